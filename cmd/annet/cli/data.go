package cli

import (
	"errors"
	"fmt"
	"path/filepath"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"github.com/annet/annet/data"
)

func storeFlags(cmd *cobra.Command, store *data.Store) {
	cmd.Flags().StringVar(&store.Dir, "data", "", "keep the data sets in `DIR` (default $ANNET_DATA, else the user's cache)")
	cmd.Flags().BoolVar(&store.Offline, "offline", false, "download nothing")
}

func dataCommand() *cobra.Command {
	var store data.Store
	cmd := &cobra.Command{
		Use:     "data [SET...]",
		Short:   "Download the data sets that are absent, and check them all",
		Example: "  annet data\n  annet data mnist letter --offline",
	}
	storeFlags(cmd, &store)
	cmd.RunE = func(cmd *cobra.Command, names []string) error {
		entries := data.Catalogue()
		if len(names) > 0 {
			entries = make([]data.Entry, len(names))
		}
		for i, name := range names {
			var err error
			if entries[i], err = data.Lookup(name); err != nil {
				return err
			}
		}
		store.Progress = cmd.ErrOrStderr()
		var faults []error
		for _, e := range entries {
			paths, err := store.Fetch(cmd.Context(), e.Name)
			switch {
			case cmd.Context().Err() != nil:
				return failed(errInterrupted)
			case err != nil:
				faults = append(faults, err)
			default:
				fmt.Fprintf(cmd.OutOrStdout(), "%-9s  ok  %7s  %s\n", e.Name, humanize.Bytes(uint64(e.Size())), filepath.Dir(paths[0]))
			}
		}
		return failed(errors.Join(faults...))
	}
	return cmd
}
