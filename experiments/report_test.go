package experiments

import (
	"cmp"
	"encoding/csv"
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"gonum.org/v1/gonum/stat"

	"github.com/annet/annet/experiments/compare"
	"github.com/annet/annet/experiments/internal/report"
	"github.com/annet/annet/experiments/internal/synthetic"
	"github.com/annet/annet/experiments/result"
	"github.com/annet/annet/internal/figure"
)

func validated(id string, scope result.Scope, accuracies ...float64) result.Cell {
	return result.Cell{
		ID: id, Measure: result.Accuracy, Scope: scope, Protocol: "a " + string(scope) + " run",
		Value: stat.Mean(accuracies, nil), Scored: 20000, Fits: len(accuracies),
		Training: result.Time{CPU: 2, Wall: 1}, Folds: &result.Folds{PerTrial: 4, Partition: "same", Accuracies: accuracies},
	}
}

func example() []result.Cell {
	cells := []result.Cell{
		validated("uci/letter/b-2L", result.Full, 91, 92, 91, 92, 92, 93, 92, 93),
		validated("uci/letter/b-3L", result.Full, 64, 64, 64, 64),
		validated("uci/letter/a-2L", result.Quick, 99, 99),
		validated("uci/letter/terrp", result.Full, 70, 72, 71, 71),
		validated("uci/letter/ffnet", result.Reduced, 92, 91, 93, 91),
		{ID: "mnist/linear/test", Measure: result.Accuracy, Scope: result.Full, Value: 86.03, Scored: 10000, Fits: 1, Training: result.Time{CPU: 1}},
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

// written writes a report, and returns a way to read its files.
func written(t *testing.T, dir result.Dir, cells []result.Cell) (read func(name string) string) {
	t.Helper()
	if err := errors.Join(dir.Create(), paper.Write(dir, cells)); err != nil {
		t.Fatal(err)
	}
	return reader(t, dir)
}

func reader(t *testing.T, dir result.Dir) func(name string) string {
	return func(name string) string {
		text, err := os.ReadFile(dir.Results(name))
		if err != nil {
			t.Fatal(err)
		}
		return string(text)
	}
}

func printed(t *testing.T, cells []result.Cell) string {
	var text strings.Builder
	if err := paper.Print(&text, cells); err != nil {
		t.Fatal(err)
	}
	return text.String()
}

func TestPrint(t *testing.T) {
	text := printed(t, example())
	expect(t, text,
		"ANnet(b)-2L 91.79 92.00 +0.21 0.71 reproduced ≈593 0.250",
		"ANnet(a)-2L 90.38 99.00 +8.62 (partial)",
		"FFnet(2L) OM 91.75 (reduced), not converged",
		"FFnet(2L) on Letter: a reduced run.",
		"FFnet(2L) on Letter: stopped at the epoch limit (1 of 4 fits).",
		"TERRP is a reconstruction",
		"Letter: ANnet(b)-2L (92.00%", // not the higher quick cell
		"Linear not run 86.03 86.03 reproduced",
		"Partial: 1 of the 9 networks on MNIST.",
		"73 accuracies Read literally: 2 reproduced, 0 close, 0 higher, 2 lower, 69 not run. "+
			"With the inferred readings: 2 reproduced, 0 close, 0 higher, 1 lower, 70 not run.")
	for _, row := range []string{`TERRP† +71.00 .* \+20.50 .* better`, `FFnet\(2L\) +91.75 .* -0.25 .* not shown to differ`} {
		if !regexp.MustCompile(row).MatchString(text) {
			t.Errorf("no test like %q in:\n%s", row, text)
		}
	}
}

func TestWrite(t *testing.T) {
	dir := result.Dir(t.TempDir())
	read := written(t, dir, example())
	expect(t, read("table1.md"), "| ANnet(b)-2L | not run | 91.79 / 92.00 ● |", "| OM / 91.75 ‡ § |", `| =a\|b \*c\* |`)
	expect(t, read("table2.md"), " Figure 6 shows", "`annet reproduce mnist/pictures`")
	expect(t, read("README.md"),
		"73 accuracies: **2 reproduced**, **0 close**, **0 higher**, **2 lower**, **69 not run**", "**6 not run**",
		"| uci/letter/b-3L | 69.29 | 64.00 | -5.29 | lower |",
		"annet reproduce uci/letter/b-2L --seed 0 --fresh", "come from different machines", "](../figures/time-letter.png)",
		"## CIFAR-10 Not run. `annet reproduce cifar10` runs it.", "**Three-layer ANnet(a)** had no run", "20 not run). No inferred reading had a full run.",
		"**ANnet(b)** so far partly reproduced under the literal reading (1 of 2 accuracies, 22 not run).")
	expect(t, read("table1.tex"), `\toprule Method & Nursery & Letter`, `ANnet(b)-2L & not run & 91.79 / 92.00 $\bullet$ &`)
	expect(t, read("../figures/verdicts.pdf")[:5], "%PDF-")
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

func TestTunedRowsStandApart(t *testing.T) {
	cells := append(example(), validated("uci/letter/tuned", result.Reduced, 97, 98, 97, 98),
		result.Cell{ID: "mnist/tuned/test", Measure: result.Accuracy, Scope: result.Full, Value: 98.4, Scored: 10000, Fits: 1, Settings: "8000 units"})
	read := written(t, result.Dir(t.TempDir()), cells)
	expect(t, read("README.md"), "**2 reproduced**, **0 close**, **0 higher**, **2 lower**",
		"| Not in the paper | | | | | | Tuned | not run | – / 97.50 ‡ |", "| Tuned | not run | – | 98.40 | |",
		"Tuned on MNIST: 8000 units.", "| Letter | Tuned | ANnet(b)-2L | 4 | +6.00 | 0 | better |", "Partial: 1 of the 9 networks")
	expect(t, read("comparison.md"), "Letter: ANnet(b)-2L (92.00%", "Letter: Tuned (97.50%", "its time includes that")
	if strings.Contains(read("comparison.md"), "| Tuned  ") {
		t.Error("the tuned network is taken for a rival")
	}
}

func TestSeedsReuseAndMixedOrigins(t *testing.T) {
	cells := append(example(), result.Cell{
		ID: "mnist/a-1000-seeds/test", Measure: result.Accuracy, Scope: result.Full, Value: 93, Scored: 10000, Fits: 3,
		Draws:  []result.Draw{{Seed: 1, Accuracy: 93}, {Seed: 2, Accuracy: 92}, {Seed: 3, Accuracy: 94}},
		Reused: &result.Reuse{Whole: true, Computed: time.Date(2026, 3, 4, 5, 6, 7, 0, time.UTC)},
	})
	cells[0].Provenance = result.Provenance{Commit: "0123456789abcdef", Modified: true, Seed: 7, Data: map[string]string{"letter.data": "aaaa"}}
	cells[1].Provenance.Data = map[string]string{"letter.data": "bbbb"}
	read := written(t, result.Dir(t.TempDir()), cells)
	expect(t, read("table2.md"), "| mnist/a-1000/test | 3 | 93.00 | 1.00 | 92.00 | 94.00 | 91.41 | below them all | 2026-03-04 05:06 |")
	expect(t, read("README.md"),
		"Work from the cache went into 1 of the 7 cells", "| 6 | unknown |", "| 1 | 0123456789ab with changes |", "Row 2 is uci/letter/b-2L.",
		"annet reproduce uci/letter/b-2L --seed 7 ", "| letter | letter.data | `aaaa` |", "did not all read the same letter.data")
	expect(t, read("cells.csv"), "mnist/a-1000-seeds/test,,93,1.0000,3,,", ",2026-03-04T05:06:07Z")
}

var (
	markdownLink = regexp.MustCompile(`\]\(([^)#]*)#?([^)]*)\)`)
	htmlLink     = regexp.MustCompile(`(?:href|src)="([^"#]*)#?([^"]*)"`)
)

// checkLinks follows every link of every page.
func checkLinks(t *testing.T, dir result.Dir) {
	t.Helper()
	read := reader(t, dir)
	html := read("report.html")
	text := regexp.MustCompile(`base64,[^"]*`).ReplaceAllString(html, "")
	links := htmlLink.FindAllStringSubmatch(text, -1)
	pages, _ := filepath.Glob(dir.Results("*.md"))
	for _, path := range pages {
		links = append(links, markdownLink.FindAllStringSubmatch(read(filepath.Base(path)), -1)...)
	}
	for _, link := range links {
		file, anchor := link[1], link[2]
		if _, err := os.Stat(dir.Results(file)); err != nil && file != "results.json" && !strings.Contains(file, ":") {
			t.Errorf("broken link: %v", err)
		}
		if anchor != "" && !strings.Contains(html, `id="`+anchor+`"`) {
			t.Errorf("no heading for %s", link[0])
		}
	}
	for _, path := range pages { // the HTML has all that the Markdown has
		for _, number := range regexp.MustCompile(`\d+\.\d+`).FindAllString(read(filepath.Base(path)), -1) {
			if !strings.Contains(text, number) {
				t.Errorf("the HTML lacks %s of %s", number, path)
			}
		}
	}
	if pictures := strings.Count(read("README.md"), "!["); strings.Count(html, `<img src="data:image/`) != pictures {
		t.Errorf("the HTML does not hold README.md's %d pictures", pictures)
	}
}

func TestAnySubsetMakesAWholeReport(t *testing.T) {
	cells := agreeing()
	subsets := [][]result.Cell{nil, cells.Under("")}
	for _, id := range []string{"sinc/b-5L", "xor/ffnet-2L/whole", "uci/letter/rm", "mnist/a-5000/train", "cifar10/b-1000/test"} {
		subsets = append(subsets, []result.Cell{cells[id]})
	}
	for _, subset := range subsets {
		dir := result.Dir(t.TempDir())
		written(t, dir, subset)
		checkLinks(t, dir)
	}
}

func TestPlotsFollowTheCells(t *testing.T) {
	dir, cells := result.Dir(t.TempDir()), example()[5:]
	before := written(t, dir, cells)("../figures/verdicts.png")
	cells[0].Value = 50
	if written(t, dir, cells)("../figures/verdicts.png") == before {
		t.Error("the plot still shows the old value")
	}
}

// Git ignores the samples, so the pages must be the same in a clone that lacks them.
func TestSamplesChangeNoPage(t *testing.T) {
	with, without, cells := result.Dir(t.TempDir()), result.Dir(t.TempDir()), example()[4:]
	for _, file := range []string{"figure5.png", "figure6.png", "figure7.png"} {
		if err := figure.Save(with.Figures(file), figure.Montage{}); err != nil {
			t.Fatal(err)
		}
	}
	drawn, bare := written(t, with, cells), written(t, without, cells)
	for _, name := range []string{"README.md", "report.html", "table1.md", "table2.md"} {
		if drawn(name) != bare(name) {
			t.Errorf("%s depends on the data sets' images", name)
		}
	}
	expect(t, bare("README.md"), "`annet reproduce mnist/pictures` draws it, as `figures/figure6.png`.")
}

func TestTimesFromAnotherMachineAreMarked(t *testing.T) {
	cells := agreeing()
	cells["uci/letter/tuned"] = validated("uci/letter/tuned", result.Reduced, 97, 98, 97, 98)
	cells["uci/letter/rm"] = validated("uci/letter/rm", result.Full, 70, 72, 71, 71)
	cells["uci/letter/b-2L"] = validated("uci/letter/b-2L", result.Full, 92, 93, 92, 93)
	for id, c := range cells {
		c.Provenance, c.Training = result.Provenance{CPU: "Chip", Kernel: "avx512", Threads: 2, Commit: "old"}, result.Time{CPU: float64(c.Fits), Wall: 1}
		if job := report.JobOf(c); job == "uci/letter/tuned" || job == "uci/letter/rm" || job == "mnist/b-5000" {
			c.Provenance.Kernel, c.Provenance.Commit, c.Training.CPU = "avx2", "new", 3*c.Training.CPU
		}
		cells[id] = c
	}
	read := written(t, result.Dir(t.TempDir()), cells.Under(""))
	for _, name := range []string{"README.md", "table1.md", "table2.md", "comparison.md"} {
		text := read(name)
		expect(t, text, "from 2 threads on Chip (avx512), or where marked (machine 2) from 2 threads on Chip (avx2)")
		if !strings.Contains(text, "(machine 2) 3.00") || strings.Contains(text, "(machine 2) 1.00") {
			t.Errorf("%s lacks the other machine's times, or marks the first's", name)
		}
		if unmarked := regexp.MustCompile(`[^)] 3\.00 (\||CPU)`).FindString(text); unmarked != "" {
			t.Errorf("%s has the unmarked time %q", name, unmarked)
		}
	}
	expect(t, read("README.md"), "| new | | | 2: 2 threads on Chip (avx2) |", "Row 2 is mnist/b-5000, uci/letter/rm, uci/letter/tuned.")
	expect(t, read("cells.csv"), ",new,2 threads on Chip (avx2)", ",old,2 threads on Chip (avx512)")
}

func TestClaimsShowTheirEvidence(t *testing.T) {
	cells := agreeing()
	c := cells["mnist/a-10000/test"]
	c.Value = 95
	cells[c.ID] = c
	expect(t, written(t, result.Dir(t.TempDir()), cells.Under(""))("README.md"), "**5 hold**, **1 holds in part**",
		"| On MNIST, ANnet(a) peaks at 5000 units and then declines | holds in part | holds |",
		"**does not hold** · It peaks there: the highest is 95.00 at 10000. *With the inferred readings, **holds**: the highest is 92.70 at 5000.* *On the paper's figures it holds: the highest is 92.70 at 5000.*")
}

func TestInferredCellsSayWhatChoseThem(t *testing.T) {
	read := written(t, result.Dir(t.TempDir()), agreeing().Under(""))
	expect(t, read("README.md"), "12 cells chose it, with **12 reproduced**: uci/nursery/a-2L-inferred,",
		"8 cells tested it, with **8 reproduced**: mnist/a-10000-inferred, mnist/a-27000-inferred, cifar10/a-10000-inferred, cifar10/a-25000-inferred.",
		"| (a): 5000-10 inferred | 94.49 | 94.49 | reproduced | 92.70 | 92.70 | reproduced | chose it |", "has lost its equations")
	expect(t, read("cells.csv"), "mnist/a-10000-inferred/test,92.56,92.56,", ",tested it")
}

// Beside the paper's networks alone, the tuned one would look better than it is.
func TestTheTunedNetworkMeetsTheBestRival(t *testing.T) {
	read := written(t, result.Dir(t.TempDir()), append(example(),
		validated("uci/letter/tuned", result.Reduced, 95, 96, 95, 96), validated("uci/letter/svm-rbf", result.Full, 98, 98, 98, 98)))
	expect(t, read("README.md"), "| Letter | ANnet(b)-2L | SVM-Rbf |", "| Letter | Tuned | SVM-Rbf | 4 | -2.50 |", "| Letter | Tuned | ANnet(b)-2L |")
}

func TestAFitBetweenTwoTicksIsPlottedAtItsWallTime(t *testing.T) {
	for cpu, want := range map[float64]float64{0: 0.002, 0.02: 0.01} {
		if got := report.Plotted(result.Cell{Fits: 2, Training: result.Time{CPU: cpu, Wall: 0.004}}); got != want {
			t.Errorf("%g CPU s in all is plotted at %g, want %g", cpu, got, want)
		}
	}
}

func TestTheSpiralsAreToldApart(t *testing.T) {
	figures := synthetic.Figures{"paper": "4", "other": "4-small"}
	if a, b := figures.Of("paper").Caption, figures.Of("other").Caption; a >= b {
		t.Errorf("%q does not sort before %q", a, b)
	}
}

func TestOpenChoicesAreIncluded(t *testing.T) {
	dir := result.Dir(t.TempDir())
	study := "# Study\n\nIn short.\n\n## Ranges\n\nA table.\n\n## Details\n\nAt length.\n"
	if err := errors.Join(dir.Create(), os.WriteFile(dir.Results("sensitivity.md"), []byte(study), 0o600)); err != nil {
		t.Fatal(err)
	}
	read := written(t, dir, nil)
	expect(t, read("README.md"), "## Open choices In short. ### Ranges A table. [sensitivity.md](sensitivity.md) has")
	expect(t, read("report.html"), `<a href="#study">sensitivity.md</a>`, `<h2 id="study">Study</h2> <h3 id="details">Details</h3> <p>At length.</p>`)
}

func TestTheConclusionFollowsTheVerdicts(t *testing.T) {
	cells := agreeing()
	for _, f := range paper.Figures() {
		if c := cells[f.ID]; f.Family.Name == "Two-layer ANnet(a)" || f.Method == "SVM-Poly" {
			c.Value -= 3
			cells[f.ID] = c
		}
	}
	delete(cells, "mnist/a-27000-inferred/test")
	expect(t, written(t, result.Dir(t.TempDir()), cells.Under(""))("README.md"),
		"**Two-layer ANnet(a)** did not reproduce under the literal reading (0 of 20 accuracies), and so far reproduced under an inferred one "+
			"(19 of 19 accuracies, 1 not run). Of the 8 that had no part in choosing that reading, 7 reproduced, with 1 not run.",
		"**The comparison methods** mostly reproduced under the literal reading (17 of 21 accuracies)",
		"26 accuracies under the literal reading, and 6 with the inferred ones, from SVM-Poly (4) and ANnet(b)-2L (2).", "- **SVM-Rbf.** A support", "docs/method.md)")
}

// Every line of the HTML's block of commands runs as it is shown.
func TestTheCommandsShownRun(t *testing.T) {
	t.Chdir(t.TempDir())
	t.Setenv("ANNET_CACHE", t.TempDir())
	run(t, paper, "reproduce", "sinc/b-2L", "--seed", "5", "--offline", "--out", ".")
	block := regexp.MustCompile(`(?s)<pre><code[^>]*>(annet reproduce .*\nannet verify .*?)</code>`).FindStringSubmatch(reader(t, ".")("report.html"))
	if block == nil {
		t.Fatal("the page shows no commands")
	}
	for line := range strings.Lines(block[1]) {
		run(t, paper, strings.Fields(line)[1:]...)
	}
}

func TestCompare(t *testing.T) {
	const title = "<b>a|b</b> *c*"
	dir := result.Dir(t.TempDir())
	cells := []result.Cell{
		validated("own/tuned", result.Full, 97, 98, 97, 98), validated("own/rm", result.Full, 70, 72, 71, 71), validated("own/b-2L", result.Full, 71, 71, 71, 71),
	}
	var text strings.Builder
	if err := compare.Report(&text, dir, title, cells, []string{"[a](b)"}, []string{"absent.png"}); err != nil {
		t.Fatal(err)
	}
	expect(t, text.String(), title+", accuracy (%)", "Tuned 97.50 0.500", "[a](b)", "+26.50", "better", "not shown to differ")
	html := reader(t, dir)("compare.html")
	expect(t, html, "&lt;b&gt;a|b&lt;/b&gt; *c*, accuracy", "<p>[a](b)</p>", `<img src="data:image/`)
	if strings.Contains(html, "<b>") || strings.Contains(html, "absent.png") || strings.Contains(html, "Paper") {
		t.Errorf("markup, an absent figure or the paper's column in:\n%s", reader(t, dir)("compare.md"))
	}
}

// BenchmarkWrite is what a run pays after a job, which here changes three plots.
func BenchmarkWrite(b *testing.B) {
	dir, cells := result.Dir(b.TempDir()), agreeing().Under("")
	if err := errors.Join(dir.Create(), paper.Write(dir, cells)); err != nil {
		b.Fatal(err)
	}
	for b.Loop() {
		cells[slices.IndexFunc(cells, func(c result.Cell) bool { return c.ID == "uci/letter/rm" })].Value += 0.01
		if err := paper.Write(dir, cells); err != nil {
			b.Fatal(err)
		}
	}
}

func TestTheReadmeCountsTheCommittedVerdicts(t *testing.T) {
	readme, readErr := os.ReadFile("../README.md")
	cells, err := result.Dir("..").Load()
	if err = errors.Join(readErr, err); err != nil {
		t.Fatal(err)
	}
	counts := regexp.MustCompile(`(?m)^(.*): (\d+) reproduced, (\d+) close, (\d+) higher, (\d+) lower(?:, (\d+) not run)?`)
	lines := counts.FindAllStringSubmatch(paper.Counts(cells), -1)
	if len(lines) != 2 {
		t.Fatalf("the counts are %q", lines)
	}
	for _, line := range lines {
		if row := "| " + strings.Join(line[1:6], " | ") + " | " + cmp.Or(line[6], "0") + " |"; !strings.Contains(string(readme), row) {
			t.Errorf("README.md should have the row %s", row)
		}
	}
}
