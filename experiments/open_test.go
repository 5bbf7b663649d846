package experiments

import (
	"crypto/sha256"
	"fmt"
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/spf13/cobra"

	"github.com/annet/annet/annet"
	"github.com/annet/annet/data"
	"github.com/annet/annet/experiments/internal/command"
	"github.com/annet/annet/experiments/internal/report"
	"github.com/annet/annet/experiments/method"
	"github.com/annet/annet/experiments/result"
	"github.com/annet/annet/experiments/uci/uci"
)

// run gives a command's output.
func run(t *testing.T, paper report.Paper, args ...string) string {
	t.Helper()
	var out strings.Builder
	root := new(cobra.Command)
	root.AddCommand(command.All(paper)...)
	root.SetArgs(args)
	root.SetOut(&out)
	root.SetErr(t.Output())
	if err := root.ExecuteContext(t.Context()); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

// A set and a method that the paper does not have are each one more value in a list.
func TestANewSetAndMethodAreInEverything(t *testing.T) {
	var rows []byte
	for i := range 100 { // the class is whether the point lies in a disc
		x, y := i/10, i%10
		rows = fmt.Appendf(rows, "%d,%d,%t\n", x, y, (x-4)*(x-4)+(y-5)*(y-5) < 12)
	}
	toy := data.Entry{
		Name: "toy", Title: "Toy", Files: []data.File{{Name: "toy.csv", Size: int64(len(rows)), SHA256: fmt.Sprintf("%x", sha256.Sum256(rows))}},
		Table: &data.Layout{Inputs: 2, LabelAt: 2, Largest: 9, Classes: []string{"false", "true"}},
	}
	plane := method.Method{ID: "plane", Title: "Plane", Grid: method.Grid("%s", func(string, uint64, int) annet.Learner {
		return annet.Config{Variant: annet.Linear}
	}, "as it is")}
	wider := report.NewPaper(uci.New(append(data.Tables(), toy), append(method.All(), plane)))

	dir := t.TempDir()
	if err := os.CopyFS(dir, fstest.MapFS{"toy/toy.csv": {Data: rows}}); err != nil {
		t.Fatal(err)
	}
	expect(t, run(t, wider, "__complete", "reproduce", "uci/t"), "uci/toy/")
	expect(t, run(t, wider, "__complete", "reproduce", "uci/letter/p"), "uci/letter/plane")
	terminal := run(t, wider, "reproduce", "uci/toy/plane", "uci/toy/rm", "uci/toy/b-2L", "uci/toy/b-4L", "uci/toy/a-7",
		"--offline", "--data", dir, "--out", dir, "--cache", dir)
	expect(t, terminal, "Table 1: Toy", "Not in the paper Plane – ", "ANnet(b)-4L – ", "a-7 – ")

	read := reader(t, result.Dir(dir))
	expect(t, read("README.md"), "| Pendigits | Toy |", "| Plane | not run | not run | not run | not run | – / ", "**37 not run**", "time-toy.png")
	expect(t, read("table1.md"), "| uci/toy/plane | 100 |")
	expect(t, read("comparison.md"), "| Plane | ", "| better |")
	expect(t, read("cells.csv"), "uci/toy/plane,,")
	for _, invented := range []string{"0.00 against", "Comparable on Toy", "OM", "NaN", "| 0.00 /"} {
		if strings.Contains(read("README.md")+terminal, invented) {
			t.Errorf("the report says %q", invented)
		}
	}
	checkLinks(t, result.Dir(dir))
}

func TestAnOutsiderStandsInTable1(t *testing.T) {
	theirs := validated("", result.Full, 80, 81, 80, 82)
	theirs.Training = result.Time{}
	var out strings.Builder
	if err := uci.Standing(&out, "letter", "rm", theirs, example()); err != nil {
		t.Fatal(err)
	}
	expect(t, out.String(), "Not in the paper rm – 80.75 Letter:", "Letter: rm (80.75%) against", "ANnet(b)-2L 92.00 0.250 4 -10.75", "worse", "better")
}
