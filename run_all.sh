#!/bin/sh
# Runs all the experiments: the same as `annet reproduce "$@"`. Try --quick first.
set -eu
root=$(dirname "$0")

# Not `go run`, which would hide the exit status.
go build -C "$root" -o scratch/bin/ ./cmd/annet
exec "$root/scratch/bin/annet" reproduce "$@"
