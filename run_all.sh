#!/bin/sh
# Runs all the experiments: the same as `annet reproduce "$@"`. Try --quick first.
set -eu
root=$(dirname "$0")

# Work is cached by the executable's digest. Go's stamp of the work tree would change
# that as soon as a result is written, so the build has none and is told its commit.
ANNET_COMMIT=
if [ -e "$root/.git" ] && ANNET_COMMIT=$(git -C "$root" rev-parse HEAD); then
	[ -z "$(git -C "$root" status --porcelain -- annet cmd data experiments internal go.mod go.sum)" ] || ANNET_COMMIT=$ANNET_COMMIT+dirty
fi
export ANNET_COMMIT

# Not `go run`, which would hide the exit status.
go build -C "$root" -buildvcs=false -o scratch/bin/ ./cmd/annet
exec "$root/scratch/bin/annet" reproduce "$@"
