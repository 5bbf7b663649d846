package report

import (
	"testing"

	"github.com/annet/annet/experiments/result"
)

func TestJudge(t *testing.T) {
	// The paper has 86.03 for MNIST and 99.54 for Pendigits. Two standard errors
	// of the first are 0.693 on 10,000 samples and 6.93 on 100; of the second, 0.13.
	const mnist, pendigits = "mnist/linear/test", "uci/pendigits/b-2L"
	for _, c := range []struct {
		id     string
		value  float64
		scored int
		scope  result.Scope
		want   Verdict
	}{
		{mnist, 86.72, 10000, result.Full, Reproduced},
		{mnist, 86.73, 10000, result.Full, Close},
		{mnist, 84.03, 10000, result.Full, Close},
		{mnist, 84.02, 10000, result.Full, Lower},
		{mnist, 88.04, 10000, result.Full, Higher},
		{mnist, 80, 100, result.Full, Reproduced},
		{pendigits, 99.04, 10992, result.Full, Reproduced},
		{pendigits, 99.03, 10992, result.Full, Close},
		{pendigits, 99.54, 10992, result.Quick, None},
		{pendigits, 99.54, 10992, result.Reduced, None},
		{"uci/letter/ffnet", 0, 20000, result.Full, None},
	} {
		if got := Judge(result.Cell{ID: c.id, Value: c.value, Scored: c.scored, Scope: c.scope}); got != c.want {
			t.Errorf("%+v: got %q", c, got)
		}
	}
}

func folds(accuracies ...float64) *result.Folds {
	return &result.Folds{PerTrial: 4, Partition: "same", Accuracies: accuracies}
}
