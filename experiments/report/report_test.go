package report

import (
	"encoding/csv"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat"

	"github.com/annet/annet/experiments/result"
)

func validated(id string, scope result.Scope, accuracies ...float64) result.Cell {
	return result.Cell{
		ID: id, Measure: result.Accuracy, Scope: scope, Protocol: "a " + string(scope) + " run",
		Value: stat.Mean(accuracies, nil), Scored: 20000, Fits: len(accuracies),
		Training: result.Time{CPU: 2, Wall: 1}, Folds: folds(accuracies...),
	}
}

func example() []result.Cell {
	cells := []result.Cell{
		validated("uci/letter/b-2L", result.Full, 91, 92, 91, 92, 92, 93, 92, 93),
		validated("uci/letter/b-3L", result.Full, 64, 64, 64, 64),
		validated("uci/letter/a-2L", result.Quick, 99, 99),
		validated("uci/letter/terrp", result.Full, 70, 72, 71, 71),
		validated("uci/letter/ffnet", result.Reduced, 92, 91, 93, 91),
		{ID: "mnist/linear/test", Measure: result.Accuracy, Scope: result.Full, Value: 86.03, Scored: 10000, Fits: 1},
	}
	cells[0].Solver = &result.Solver{Rank: 593, Estimated: true}
	cells[1].Settings = "=a|b\n*c*"
	cells[4].Warnings = []string{"stopped at the epoch limit (1 of 4 fits)"}
	return cells
}

func expect(t *testing.T, text string, phrases ...string) {
	t.Helper()
	plain := regexp.MustCompile(`\s+`).ReplaceAllString(text, " ")
	for _, phrase := range phrases {
		if !strings.Contains(plain, phrase) {
			t.Errorf("no %q in:\n%s", phrase, text)
		}
	}
}

func TestPrint(t *testing.T) {
	var text strings.Builder
	if err := Print(&text, example()); err != nil {
		t.Fatal(err)
	}
	expect(t, text.String(),
		"ANnet(b)-2L 91.79 92.00 +0.21 0.71 reproduced ≈593 0.250",
		"ANnet(a)-2L 90.38 99.00 +8.62 (partial)",
		"FFnet(2L) OM 91.75 (reduced), not converged",
		"FFnet(2L) on Letter: a reduced run.",
		"FFnet(2L) on Letter: stopped at the epoch limit (1 of 4 fits).",
		"TERRP is a reconstruction",
		"Letter: ANnet(b)-2L (92.00%", // not the higher quick cell
		"linear test 86.03 86.03 0.00 reproduced",
		"Partial: 1 of the 9 networks on MNIST.",
		"Verdicts on 4 of the paper's 73 accuracies: 2 reproduced, 0 close, 0 higher, 2 lower.")
	for _, row := range []string{`TERRP† +71.00 .* \+20.50 .* better`, `FFnet\(2L\) +91.75 .* -0.25 .* not shown to differ`} {
		if !regexp.MustCompile(row).MatchString(text.String()) {
			t.Errorf("no test like %q in:\n%s", row, &text)
		}
	}
}

func TestWrite(t *testing.T) {
	dir := result.Dir(t.TempDir())
	for _, err := range []error{dir.Create(), Plot(dir, example()), Write(dir, example())} {
		if err != nil {
			t.Fatal(err)
		}
	}
	read := func(name string) string {
		text, err := os.ReadFile(dir.Results(name))
		if err != nil {
			t.Fatal(err)
		}
		return string(text)
	}
	expect(t, read("table1.md"), "| ANnet(b)-2L | not run | 91.79 / 92.00 (+0.21) |", "| OM / 91.75 ‡ § |", `| =a\|b \*c\* |`)
	expect(t, read("table2.md"), " [Figure 6](../figures/figure6.png)")
	expect(t, read("comparison.md"), "](../figures/time-letter.png)")
	if _, err := os.Stat(dir.Results("table3.md")); err == nil {
		t.Error("wrote a page with no cell")
	}

	records, err := csv.NewReader(strings.NewReader(read("cells.csv"))).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	for i, want := range []string{"id,paper,ours,sd,n,verdict,rank,cpu_s,wall_s", "uci/letter/b-2L,91.79,92,0.7071,8,reproduced,593,2.0000,1.0000"} {
		if got := strings.Join(records[i][:9], ","); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
	if got := records[2][slices.Index(records[0], "settings")]; got != "'=a|b\n*c*" {
		t.Errorf("a spreadsheet would run %q", got)
	}
}
