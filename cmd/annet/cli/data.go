package cli

import (
	"errors"
	"fmt"
	"path/filepath"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"github.com/annet/annet/data"
	"github.com/annet/annet/internal/shell"
)

func dataCommand() *cobra.Command {
	var store data.Store
	cmd := &cobra.Command{
		Use:     "data [SET...]",
		Short:   "Download the data sets that are absent, and check them all",
		Example: "  annet data\n  annet data mnist letter --offline",
	}
	shell.DataFlags(cmd, &store.Dir, &store.Offline)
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
			paths, err := e.Fetch(cmd.Context(), store)
			switch {
			case cmd.Context().Err() != nil:
				return shell.Failed(shell.ErrInterrupted)
			case err != nil:
				faults = append(faults, err)
			default:
				where := "built in"
				if paths[0] != "" {
					where = filepath.Dir(paths[0])
				}
				fmt.Fprintf(cmd.OutOrStdout(), "%-9s  ok  %7s  %s\n", e.Name, humanize.Bytes(uint64(e.Size())), where)
			}
		}
		return shell.Failed(errors.Join(faults...))
	}
	return cmd
}
