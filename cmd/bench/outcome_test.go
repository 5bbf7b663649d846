package main

import (
	"errors"
	"slices"
	"strings"
	"testing"
	"time"
)

var (
	ourFit  = job{Side: annetSide, Work: fitWork, Threads: 1, Set: "sinc"}
	peerFit = ourFit.solvedBy("eigh")
)

// labels returns 1000 labels, of which the first few are 1 and the rest 0.
func labels(ones int) []int {
	return slices.Concat(slices.Repeat([]int{1}, ones), make([]int, 1000-ones))
}

func TestVerdict(t *testing.T) {
	for _, c := range []struct {
		name     string
		row      row
		us, them result
		want     string
	}{
		{"no target", row{}, result{Seconds: 2}, result{Seconds: 1}, ""},
		{"at the target", row{target: 2}, result{Seconds: 1}, result{Seconds: 2}, "met"},
		{"short of it", row{target: 2}, result{Seconds: 1}, result{Seconds: 1.99}, "missed: speed"},
		{"bound above it", row{target: 2}, result{Seconds: 1}, result{Seconds: 2.2, cutShort: true}, "met"},
		{"bound below it", row{target: 2}, result{Seconds: 1}, result{Seconds: 1, cutShort: true}, "not settled"},
		{"too large", row{target: 2, memory: 9}, result{Seconds: 1, Peak: 10}, result{Seconds: 3}, "missed: memory"},
		{"no peak", row{target: 2, memory: 9}, result{Seconds: 1}, result{Seconds: 3}, "speed met, memory unknown"},
		{"fold for fold", row{target: 5, perFold: true}, result{Seconds: 100}, result{Seconds: 5}, "met"},
		{"rate", row{target: 0.75, byRate: true}, result{Seconds: 10, Flops: 80}, result{Seconds: 1, Flops: 10}, "met"},
		{"low rate", row{target: 0.75, byRate: true}, result{Seconds: 10, Flops: 70}, result{Seconds: 1, Flops: 10}, "missed: speed"},
	} {
		if got := (outcome{row: c.row, us: c.us, them: c.them}).verdict(); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func TestAnswers(t *testing.T) {
	machine := result{Labels: labels(0), Truth: labels(0), Vectors: 100}
	for _, c := range []struct {
		work     work
		us, them result
		want     string
	}{
		{fitWork, result{Rank: 7, RankEstimated: true, Labels: labels(0), Outputs: []float64{3, 4.05}},
			result{Rank: 8, Labels: labels(5), Outputs: []float64{3, 4}}, "rank ≈7 / 8, 99.50% same labels, outputs 1e-02 apart"},
		{fitWork, result{Labels: labels(0)}, result{Labels: labels(6)}, "differ: 99.40% same labels"},
		{fitWork, result{Outputs: []float64{1.001}}, result{Outputs: []float64{1}}, "differ: outputs 1e-03 apart"},
		{fitWork, result{Labels: labels(0)}, result{}, "differ in shape"},
		{fitWork, result{Labels: labels(0)}, result{cutShort: true}, "not compared"},
		{fitWork, result{Labels: labels(0)}, result{Breakdown: "why"}, "none from the peer: why"},
		{gemmWork, result{Outputs: []float64{1}}, result{Outputs: []float64{1}}, "same digits"},
		{gemmWork, result{Outputs: []float64{1 + 1e-9}}, result{Outputs: []float64{1}}, "differ: outputs 1e-09 apart"},
		{svmWork, machine, result{Labels: labels(2), Vectors: 102}, "99.80% same labels, 1000 / 998 right, 100 / 102 support vectors"},
		{svmWork, machine, result{Labels: labels(3), Vectors: 100}, "differ: 99.70% same labels, 1000 / 997 right, 100 / 100 support vectors"},
		{svmWork, machine, result{Labels: labels(0), Vectors: 97}, "differ: 100.00% same labels, 1000 / 1000 right, 100 / 97 support vectors"},
	} {
		got, differ := outcome{row: row{ours: job{Work: c.work}, peer: peerFit}, us: c.us, them: c.them}.answers()
		if got != c.want || differ != strings.HasPrefix(c.want, "differ") {
			t.Errorf("got %q, %v; want %q", got, differ, c.want)
		}
	}
}

func TestTable(t *testing.T) {
	r := row{path: "p", ours: ourFit, peer: peerFit, against: "lstsq", target: 2}
	var out strings.Builder
	err := table{title: "Title", note: "Note."}.write(&out, []outcome{
		{row: r, us: result{Seconds: 41.4}, them: result{Seconds: 91.08, cutShort: true}},
		{row: r, us: result{Seconds: 2e-5, Labels: labels(0)}, them: result{Seconds: 0.25, Labels: labels(100)}},
		{row: r, err: errors.New("no")},
	})
	if err != nil {
		t.Fatal(err)
	}
	got := strings.Join(strings.Fields(out.String()), " ")
	for _, want := range []string{
		"### Title Note. | Row | Ours | Peer | Its time |", // nobody has a peak
		`| p | 41.4 s | lstsq | \> 91.1 s | \> 2.20× | ≥ 2× | met | not compared |`,
		"| p | 20.0 µs | lstsq | 250 ms | 12500× | ≥ 2× | met; answers differ | differ: 90.00% same labels |",
		"| p | | lstsq | | | | failed | |",
	} {
		if !strings.Contains(got, want) {
			t.Errorf("no %q in\n%s", want, &out)
		}
	}
}

func TestLimitSettlesEveryTargetOfAPeer(t *testing.T) {
	other, untargeted := ourFit.solvedBy("pinv"), ourFit.solvedBy("lstsq")
	outcomes := []*outcome{
		{row: row{peer: peerFit, target: 10}, us: result{Seconds: 3}},
		{row: row{peer: peerFit, target: 1}, us: result{Seconds: 40}},
		{row: row{peer: other, target: 2}, us: result{Seconds: 0.1}},
		{row: row{peer: untargeted}, us: result{Seconds: 50}},
	}
	for peer, want := range map[job]time.Duration{peerFit: time.Minute, other: 5 * time.Second, untargeted: 0} {
		if got := (bench{patience: 1.5, short: 5 * time.Second}).limit(peer, outcomes); got != want {
			t.Errorf("%s: got %v, want %v", peer.Solver, got, want)
		}
		if got := (bench{short: 5 * time.Second}).limit(peer, outcomes); got != 0 {
			t.Errorf("%s: limit of %v without --patience", peer.Solver, got)
		}
	}
}

func TestChoose(t *testing.T) {
	all := catalogue(2)
	for selector, want := range map[string]int{"tall/mnist/b-1000": 1, "tall/*/b-5000/": 8, "square": 16, "tall/mnist/b-100": 0, "[": 0} {
		chosen, err := choose(all, []string{selector})
		if got := len(allRows(chosen)); got != want || (err != nil) != (want == 0) {
			t.Errorf("%s: got %d rows and error %v, want %d rows", selector, got, err, want)
		}
	}
	for _, r := range allRows(all) {
		if chosen, err := choose(all, []string{r.path}); err != nil || len(allRows(chosen)) != 1 {
			t.Errorf("%s does not name one row", r.path)
		}
	}
}
