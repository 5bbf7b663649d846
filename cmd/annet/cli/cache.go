package cli

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"strings"

	"github.com/spf13/cobra"

	source "github.com/annet/annet"
	"github.com/annet/annet/experiments/cache"
	"github.com/annet/annet/internal/kernel"
)

type cacheFlags struct {
	dir   string
	fresh bool
}

func (f *cacheFlags) add(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.dir, "cache", "", "keep finished work in `DIR` (default $ANNET_CACHE, else the user's cache)")
	cmd.Flags().BoolVar(&f.fresh, "fresh", false, "reuse nothing from the cache")
}

// open returns the cache, or nil if there is nowhere to keep one.
func (f *cacheFlags) open(stderr io.Writer) *cache.Cache {
	warn := func(err error) {
		fmt.Fprintf(stderr, "warning: work is not being cached, so a stopped run may have to repeat it (see --cache): %v\n", err)
	}
	dir := cmp.Or(f.dir, os.Getenv("ANNET_CACHE"))
	if dir == "" {
		home, err := os.UserCacheDir()
		if err != nil {
			warn(err)
			return nil
		}
		dir = filepath.Join(home, "annet", "runs")
	}
	return cache.Open(dir, program(), f.fresh, warn)
}

// program names the code, and all else that decides how it rounds.
func program() string {
	parts := []string{source.Digest(), runtime.Version(), runtime.GOOS, runtime.GOARCH, kernel.Level()}
	if build, ok := debug.ReadBuildInfo(); ok {
		for _, s := range build.Settings {
			if strings.HasPrefix(s.Key, "GO") || s.Key == "-tags" || s.Key == "-gcflags" { // GOAMD64=v3 fuses multiply-adds
				parts = append(parts, s.Key+"="+s.Value)
			}
		}
	}
	return strings.Join(parts, " ")
}
