package findings

import (
	"math"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/annet/annet/experiments/result"
	"github.com/annet/annet/experiments/sensitivity"
)

// invent makes a whole study in which each trial lies offset from the paper, or
// gives no fit if that is NaN. The main run is 3 points below the paper throughout.
func invent(offset func(id string, setting sensitivity.Setting) float64) (trials, main []result.Cell) {
	paper := published()
	cell := func(id string, value float64) result.Cell {
		return result.Cell{ID: id, Measure: result.Accuracy, Value: value, Scored: 1e6, Fits: 1, Scope: result.Full}
	}
	for id, value := range paper {
		main = append(main, cell(id, value-3))
	}
	for i, t := range newStudy("", nil, nil).targets {
		for _, setting := range t.subject.Settings {
			c := cell(path.Join(setting.ID(t.subject), t.part), paper[t.id()]+offset(t.id(), setting))
			c.Solver = &result.Solver{Rank: int(float64(50+30*i) / math.Pow(max(setting.CutOff, 1), 0.2))}
			if math.IsNaN(c.Value) {
				c = result.Cell{ID: c.ID, Measure: result.Failures, Value: 1, Warnings: []string{"a | reason"}}
			}
			trials = append(trials, c)
		}
	}
	return trials, main
}

// sentences returns the parts of the page that need no drawing, with single spaces.
func sentences(t *testing.T, trials, main []result.Cell) string {
	dir := result.Dir(t.TempDir())
	trials = filter(trials, func(c result.Cell) bool { return !strings.HasPrefix(c.ID, "cut-off") })
	return written(t, dir, trials, main)
}

func written(t *testing.T, dir result.Dir, trials, main []result.Cell) string {
	if err := dir.Create(); err != nil {
		t.Fatal(err)
	}
	if err := Write(dir, trials, main); err != nil {
		t.Fatal(err)
	}
	text, err := os.ReadFile(PagePath(dir))
	if err != nil {
		t.Fatal(err)
	}
	return strings.Join(strings.Fields(string(text)), " ")
}

func expect(t *testing.T, text string, wanted ...string) {
	t.Helper()
	for _, want := range wanted {
		if !strings.Contains(text, want) {
			t.Errorf("the page lacks %q", want)
		}
	}
}

func TestRanges(t *testing.T) {
	highest := map[string]float64{"uci/letter/a-2L": 0.6, "uci/letter/a-3L": 0.4, "uci/letter/b-2L": -0.4, "uci/letter/b-3L": -0.6, "uci/nursery/a-3L": -2}
	trials, main := invent(func(id string, s sensitivity.Setting) float64 {
		switch {
		case s.Choice == sensitivity.Search: // which changes several choices, and must not count
			return 5
		case s.Choice == sensitivity.Gain:
			return highest[id]
		case s.Raw:
			return math.NaN()
		}
		return -3
	})
	for i, c := range main {
		switch c.ID {
		case "uci/nursery/a-3L": // a deviation of 2 between folds gives 2 folds a margin of 2·2/√2
			main[i].Folds = &result.Folds{Accuracies: []float64{88, 90, 92}}
		case "uci/pendigits/a-2L":
			main[i].Value += 3
		}
	}
	got := make(map[string]span)
	for _, sp := range newStudy("", trials, main).spans() {
		got[sp.ID] = sp
	}
	for id, want := range map[string]answer{
		"uci/letter/a-2L": inside, "uci/letter/a-3L": borderline, "uci/letter/b-2L": borderline, "uci/letter/b-3L": outside,
		"uci/nursery/a-3L": borderline, "uci/letter/rm": rival, "mnist/b-27000/test": tooDear, "mnist/a-5000/test": notRun, "uci/pendigits/a-2L": "",
	} {
		if got[id].answer != want {
			t.Errorf("%s: %q, want %q", id, got[id].answer, want)
		}
	}
	if sp := got["uci/nursery/a-3L"]; math.Abs(sp.margin-2*math.Sqrt2) > 1e-12 || sp.nearest.Choice != sensitivity.Gain || sp.fitted != sp.planned-1 {
		t.Errorf("span %+v", sp)
	}
	expect(t, sentences(t, trials, main), "| uci/letter/b-3L | 69.29 | 66.29 | 66.3 to 68.7 | ±0.5 | no | gain 0.5: 68.7 |",
		`No fit for uci/letter/b-3L with raw units: a \| reason.`, "left out for time: cifar10/a-10000/test")
}

func TestTrialsOfAnotherSeedAreNotCompared(t *testing.T) {
	trials, main := invent(func(string, sensitivity.Setting) float64 { return 0 })
	for i, c := range trials {
		if strings.HasPrefix(c.ID, "default/") {
			trials[i].Provenance.Seed = 2
		}
	}
	if sp := newStudy("", trials, main).spans(); sp[slices.IndexFunc(sp, func(s span) bool { return s.ID == "uci/letter/a-2L" })].answer != notRun {
		t.Error("trials on other folds made a range")
	}
}

func TestSearch(t *testing.T) {
	const good = "z-scores, uniform R"
	offsets := func(onLetter float64) func(string, sensitivity.Setting) float64 {
		return func(id string, s sensitivity.Setting) float64 {
			switch {
			case s == sensitivity.Unvaried:
				return -3
			case s.Words == "raw units, gain 1e4" && id == "uci/nursery/a-2L":
				return math.NaN()
			case s.Words != good:
				return -9
			case strings.Contains(id, "letter"):
				return onLetter
			}
			return 0
		}
	}
	trials, main := invent(offsets(0))
	expect(t, sentences(t, trials, main), "on every cell: “"+good+"”", "23 of them have an accuracy on each of the 12 cells",
		"| mnist/a-5000/test | 92.70 | ±0.5 | 89.70 (-3.0) | 83.70 (-9.0) |", "has not been checked on them")

	trials, main = invent(offsets(-6)) // √(2·36/12) = 2.45
	expect(t, sentences(t, trials, main), "No reading is nearer", "2.45 points off (root mean square) against the literal reading's 3.00",
		"nearer on 10 cells and further on 2, 2 of them by more", "| letter | "+good+" | 6.00 | 3.00 | the literal one |", "| mnist | "+good+" | 0.00 | 3.00 | the chosen one |")

	trials, main = invent(offsets(-20))
	expect(t, sentences(t, trials, main), "The literal reading is itself the nearest")
}

func TestTheWholePageLinksOnlyToWhatItDrew(t *testing.T) {
	trials, main := invent(func(id string, s sensitivity.Setting) float64 {
		if id == "uci/letter/b-2L" && s.CutOff < 1 && s.CutOff > 0 {
			return math.NaN()
		}
		return -math.Log10(max(s.CutOff, 1)) * float64(len(id)) / 8
	})
	dir := result.Dir(t.TempDir())
	text := written(t, dir, trials, main)
	links := regexp.MustCompile(`\.\./figures/([^)]+)`).FindAllStringSubmatch(text, -1)
	if len(links) != len(families) {
		t.Errorf("pictures %v", links)
	}
	for _, link := range links {
		if _, err := os.Stat(dir.Figures(link[1])); err != nil {
			t.Error(err)
		}
	}
	for _, section := range sections {
		expect(t, text, "## "+section.title)
	}
	expect(t, sentences(t, trials[:1], nil), "results.json has none", "It has 1 of the")
}
