package verify

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/annet/annet/experiments/internal/report"
	"github.com/annet/annet/experiments/protocol"
	"github.com/annet/annet/experiments/result"
)

const linear = "mnist/linear/test"

func cell(id string, measure result.Measure, value float64) result.Cell {
	return result.Cell{ID: id, Measure: measure, Value: value, Scored: 10000, Fits: 100, Scope: result.Full}
}

func expect(t *testing.T, o *Outcome, agrees bool, words string) {
	t.Helper()
	var text strings.Builder
	if err := o.Print(&text); (err == nil) != agrees || !strings.Contains(strings.Join(strings.Fields(text.String()), " "), words) {
		t.Errorf("got %v, want agreement %v and %q in\n%s", err, agrees, words, &text)
	}
}

func TestPaper(t *testing.T) {
	const other = "mnist/linear-inferred/test"
	paper := report.NewPaper(report.Experiment{Published: []report.Figure{{ID: linear, Value: 86, InferredID: other}, {ID: "a/b", Value: 1}}})
	off := func(points float64) result.Cell {
		return cell(linear, result.Accuracy, 86+points)
	}
	quick, unprinted := off(0), cell("sinc/b-2L", result.LargestError, 0)
	quick.Scope = result.Quick
	expect(t, Paper(paper, []result.Cell{off(0.4), unprinted}), true, "1 agree (0 exactly), 0 differ, 2 not compared")
	expect(t, Paper(paper, []result.Cell{off(1.5)}), false, "+1.5 close")
	expect(t, Paper(paper, []result.Cell{off(3)}), false, "+3 higher")
	expect(t, Paper(paper, []result.Cell{quick}), false, "short of the paper's protocol (1): "+linear)
	expect(t, Paper(paper, []result.Cell{unprinted}), false, "not in this run (2): a/b, "+linear)
	foreign := off(0)
	foreign.Provenance.Data = map[string]string{"t10k-labels-idx1-ubyte.gz": "00"}
	expect(t, Paper(paper, []result.Cell{foreign, cell(other, result.Accuracy, 86)}), false, "+0 the data differ")
	both := Paper(paper, []result.Cell{off(3), cell(other, result.Accuracy, 86.1)})
	expect(t, both, false, "Read literally: 0 reproduced, 0 close, 1 higher, 0 lower, 1 not run. With the inferred readings: 1 reproduced, 0 close, 0 higher")
	expect(t, both, false, "1 agree (0 exactly), 1 differ")
}

func TestRunsMayDifferByRoundingAlone(t *testing.T) {
	for _, c := range []struct {
		theirs          result.Cell
		within, outside float64
	}{
		{cell(linear, result.Accuracy, 86), 85.9, 86.11},
		{cell("uci/letter/ffnet", result.Accuracy, 88), 88.5, 87.4},
		{cell("xor/ffnet-2L/split", result.Failures, 98), 93, 92},
		{cell("sinc/b-2L", result.LargestError, 6e-11), 1e-9, 1e-5},
		{cell("sinc/b-5L", result.LargestError, 0.142), 0.143, 0.145},
	} {
		ours, theirs := []result.Cell{c.theirs}, []result.Cell{c.theirs}
		expect(t, Runs(ours, theirs, "it"), true, "1 agree (1 exactly)")
		ours[0].Value = c.within
		expect(t, Runs(ours, theirs, "it"), true, "1 agree (0 exactly)")
		ours[0].Value = c.outside
		expect(t, Runs(ours, theirs, "it"), false, "─ "+c.theirs.ID)
	}
}

func TestCellsThatWereNotRecomputedShow(t *testing.T) {
	ours := []result.Cell{cell(linear, result.Accuracy, 86), cell("mnist/linear/train", result.Accuracy, 85)}
	for i := range ours {
		ours[i].Provenance = result.Provenance{Commit: "abc", Finished: time.Date(2020, 1, 2, 0, 0, 0, 0, time.UTC)}
	}
	theirs := slices.Clone(ours)
	ours[1].Provenance = result.Provenance{Commit: "def", Modified: true, Finished: time.Date(2021, 3, 4, 0, 0, 0, 0, time.UTC)}
	o := Runs(ours, theirs, "it")
	expect(t, o, true, "ours from 2020-01-02 at commit abc against theirs from 2020-01-02 at commit abc (1)")
	expect(t, o, true, "ours from 2021-03-04 at commit def with changes against theirs from 2020-01-02 at commit abc (1)")
}

func TestEqualValuesAreNotEnough(t *testing.T) {
	theirs := cell(linear, result.Accuracy, 86)
	theirs.Folds = &result.Folds{Partition: "a"}
	for words, change := range map[string]func(*result.Cell){
		"the seeds differ (1)":          func(c *result.Cell) { c.Provenance.Seed++ },
		"0 agree (0 exactly), 1 differ": func(c *result.Cell) { c.Provenance.Data = map[string]string{"file": "00"} },
		"quick here but full there":     func(c *result.Cell) { c.Scope = result.Quick },
		"not in the other run (1)":      func(c *result.Cell) { c.ID = "a/b" },
		"accuracy of 10 fits":           func(c *result.Cell) { c.Fits = 10 },
		"gave other folds":              func(c *result.Cell) { c.Folds = &result.Folds{Partition: "b"} },
	} {
		ours := theirs
		change(&ours)
		expect(t, Runs([]result.Cell{ours}, []result.Cell{theirs}, "it"), false, words)
	}
}

func TestAWrongCountIsRefused(t *testing.T) {
	known := protocol.Committed()
	for _, against := range [][]result.Cell{known, nil} {
		if err := CheckCounts(known, against); err != nil {
			t.Error(err)
		}
		for _, id := range []string{linear, "uci/letter/rm", "mnist/a-1000-seeds/test"} {
			wrong := result.Index(known)[id]
			wrong.Scored = 101
			if CheckCounts([]result.Cell{wrong}, against) == nil {
				t.Errorf("%s passes on 101 samples, against %d known cells", id, len(against))
			}
		}
	}
	bare := result.Index(known)["uci/letter/rm"]
	if bare.Folds = nil; CheckCounts([]result.Cell{bare}, known) == nil {
		t.Error("a cross-validated cell passes without its folds")
	}
}
