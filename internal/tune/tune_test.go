package tune

import (
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/annet/annet/internal/kernel"
	"github.com/annet/annet/internal/memory"
)

func TestCopies(t *testing.T) {
	const n = 300
	team, twice := kernel.NewTeam(t.Context(), 1), make([]int, n)
	design := kernel.New(n, 2)
	for i := range n {
		twice[i] = i / 2 * 2
		copy(design.Row(i), []float64{float64(i % 10), float64(i / 10 % 10)})
	}
	jittered := func(by float64) kernel.Mat {
		x := kernel.Random(n, 4, 1).Pick(twice)
		x.Add(by, kernel.Random(n, 4, 2))
		return x
	}
	same := kernel.Random(n, 1, 3).Pick(twice)
	for name, c := range map[string]struct {
		x, y kernel.Mat
		want []int
	}{
		"exact":              {jittered(0), same, twice},
		"near":               {jittered(0.01), same, twice},
		"fresh observations": {jittered(0), kernel.Random(n, 1, 3), nil},
		"levels of a design": {design, kernel.New(n, 1), nil},
		"a dense line":       {kernel.Random(n, 1, 1), kernel.New(n, 1), nil},
	} {
		if got := Copies(team, c.x, c.y); !slices.Equal(got, c.want) {
			t.Errorf("%s: %v", name, got)
		}
	}
}

func TestFoldsKeepGroupsApartAndTestLaterRows(t *testing.T) {
	var rows, groups []int
	var times []float64
	for i := range 200 {
		rows, groups, times = append(rows, i), append(groups, i%13), append(times, float64(i*7%50))
	}
	for name, c := range map[string]struct {
		folds folds
		leak  func(train, test int) bool
	}{
		"groups": {newFolds(rows, groups, nil), func(a, b int) bool { return groups[a] == groups[b] }},
		"times":  {newFolds(rows, nil, times), func(a, b int) bool { return times[a] >= times[b] }},
	} {
		if c.folds.independent || len(c.folds.probes) < 100 {
			t.Errorf("%s: %d probes", name, len(c.folds.probes))
		}
		for _, s := range c.folds.splits {
			for _, test := range s.test {
				if slices.ContainsFunc(s.train, func(train int) bool { return c.leak(train, test) }) {
					t.Fatalf("%s: row %d is not held out", name, test)
				}
			}
		}
	}
}

// Past cheapRows, clear classes keep their hardest rows, and noisy ones have fewer units.
func TestLargeTablesHaveFewerUnits(t *testing.T) {
	const rows, fresh = 14_000, 2000
	for _, c := range []struct {
		noise, least float64
		most         int
	}{{0.1, 0.95, 2 * cheapRows}, {1, 0.72, rows / 4}} {
		x, noise, y := kernel.Random(rows+fresh, 3, 1), kernel.Random(rows+fresh, 1, 2), kernel.New(rows+fresh, 2)
		for i, e := range noise.Data {
			y.Set(i, min(1, max(0, int(x.At(i, 0)*x.At(i, 0)+x.At(i, 1)*x.At(i, 1)+c.noise*e-0.4))), 1)
		}
		team := kernel.NewTeam(t.Context(), 0)
		found, err := Options{Budget: memory.NewBudget(0), Classes: true}.Fit(team, x.RowRange(0, rows), y.RowRange(0, rows), func(float64) {})
		if err != nil {
			t.Fatal(err)
		}
		p, right := found.Net.Apply(team, x.RowRange(rows, rows+fresh)), 0.0
		for i := range fresh {
			right += y.At(rows+i, floats.MaxIdx(p.Row(i))) / fresh
		}
		if right < c.least || found.Tuning.Width > c.most {
			t.Errorf("noise %g: %.3f right, with %v", c.noise, right, found.Tuning)
		}
	}
}

func TestCopiesInSmallTablesAndSmallShares(t *testing.T) {
	for name, c := range map[string]struct {
		distinct, rows, classes int
		jitter                  float64
		found                   bool
	}{
		"few copies":           {200, 210, 2, 0, true},
		"few rows":             {20, 40, 2, 0, true},
		"a few clusters":       {16, 160, 2, 0.001, false},
		"a cluster each class": {50, 200, 50, 0.001, false},
	} {
		rows, y := make([]int, c.rows), kernel.New(c.rows, c.classes)
		for i := range rows {
			rows[i] = i % c.distinct
			y.Set(i, rows[i]%c.classes, 1)
		}
		x := kernel.Random(c.distinct, 5, 1).Pick(rows)
		x.Add(c.jitter, kernel.Random(c.rows, 5, 2))
		if got := Copies(kernel.NewTeam(t.Context(), 1), x, y); (got != nil) != c.found || c.found && !slices.Equal(got, rows) {
			t.Errorf("%s: %v", name, got)
		}
	}
}
