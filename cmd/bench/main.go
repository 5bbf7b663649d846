// Bench times ANnet beside NumPy, SciPy and scikit-learn on OpenBLAS, and beside
// plain gonum, checks that the answers agree, and prints the Markdown tables of
// docs/performance.md.
//
//	go run ./cmd/bench [--python PATH] [--data DIR] [ROW-SELECTOR...]
//
// Every measurement is a process of its own, and only one runs at a time. This
// process holds no data, since Linux starts a child's peak memory at its parent's.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"os/signal"
	"runtime"
	"syscall"
	"time"

	"github.com/spf13/cobra"
)

func main() {
	serveIfChild()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := command().ExecuteContext(ctx)
	stop()
	if err != nil {
		os.Exit(1)
	}
}

// A bench holds the settings of a run.
type bench struct {
	python   string
	data     string
	env      []string // the children's environment
	window   float64  // seconds that a child goes on repeating quick work, for its best lap
	rounds   int
	short    time.Duration
	patience float64
	log      *log.Logger
}

func command() *cobra.Command {
	var (
		b       = bench{env: untuned(os.Environ()), window: 0.5}
		threads int
		list    bool
	)
	cmd := &cobra.Command{
		Use:   "bench [ROW-SELECTOR...]",
		Short: "Time ANnet beside its peers, and print Markdown tables",
		Long: `Time ANnet beside its peers, and print Markdown tables.

A selector is the start of a row's path, such as kernel or tall/mnist/b-5000,
and may hold wildcards, as in 'tall/*/*-1000'. With none, every row runs, which
takes over an hour. Nothing is downloaded: fetch the sets first with annet data.`,
		SilenceUsage: true,
		RunE: func(cmd *cobra.Command, selectors []string) error {
			if threads < 1 || b.rounds < 1 || b.patience != 0 && !(b.patience > 1 && b.patience <= 1000) {
				return errors.New("--threads and --rounds must be at least 1, and --patience 0, or above 1 and at most 1000")
			}
			tables, err := choose(catalogue(threads), selectors)
			if err != nil {
				return err
			}
			if list {
				for _, r := range allRows(tables) {
					fmt.Fprintln(cmd.OutOrStdout(), r.path)
				}
				return nil
			}
			b.log = log.New(cmd.ErrOrStderr(), "", log.Ltime)
			return b.report(cmd.Context(), cmd.OutOrStdout(), tables, threads)
		},
	}
	f := cmd.Flags()
	f.StringVar(&b.python, "python", "python3", "a Python with numpy, scipy, scikit-learn and threadpoolctl")
	f.StringVar(&b.data, "data", "", "folder of the data sets (default $ANNET_DATA, else the user's cache)")
	f.IntVar(&threads, "threads", runtime.GOMAXPROCS(0), "threads for every side")
	f.IntVar(&b.rounds, "rounds", 3, "turns that each side of a short row gets; its best counts")
	f.DurationVar(&b.short, "short", 5*time.Second, "a row is short if both sides take less; no peer is stopped sooner")
	f.Float64Var(&b.patience, "patience", 0, "stop a peer after this many times what the target requires (0: always wait)")
	f.BoolVar(&list, "list", false, "name the selected rows, and run nothing")
	return cmd
}

// report measures and prints the tables. A row that fails does not stop the
// others, and an interruption still prints the rows that were finished.
func (b bench) report(ctx context.Context, w io.Writer, tables []table, threads int) error {
	if err := b.describe(ctx, w, allRows(tables), threads); err != nil {
		return err
	}
	failures := 0
	for _, t := range tables {
		var done []outcome
		for _, rows := range byProblem(t.rows) {
			outcomes := b.measure(ctx, rows)
			if ctx.Err() != nil {
				return errors.Join(t.write(w, done), context.Cause(ctx))
			}
			for _, o := range outcomes {
				b.log.Print(o)
				if o.err != nil {
					failures++
				}
			}
			done = append(done, outcomes...)
		}
		if err := t.write(w, done); err != nil {
			return err
		}
	}
	if failures > 0 {
		return fmt.Errorf("%d of the rows could not be measured", failures)
	}
	return nil
}
