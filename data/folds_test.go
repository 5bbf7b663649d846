package data

import (
	"reflect"
	"slices"
	"testing"

	"gonum.org/v1/gonum/mat"
	"pgregory.net/rapid"
)

func TestFoldsPartitionEvenly(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		labels := rapid.SliceOfN(rapid.IntRange(-2, 3), 2, 200).Draw(t, "labels")
		k := rapid.IntRange(2, min(12, len(labels))).Draw(t, "k")
		seed := rapid.Uint64().Draw(t, "seed")
		folds := StratifiedFolds(labels, k, 3, seed)
		if len(folds) != 3*k || !reflect.DeepEqual(folds[:k], StratifiedFolds(labels, k, 1, seed)) {
			t.Fatalf("%d folds, or a first trial that depends on the others", len(folds))
		}
		for trial := range slices.Chunk(folds, k) {
			rows := slices.Sorted(slices.Values(slices.Concat(trial...)))
			for i := range labels {
				if len(rows) != len(labels) || rows[i] != i {
					t.Fatalf("the held-out rows are %v", rows)
				}
			}
			const all = 99
			counts := map[int][]int{}
			for f, fold := range trial {
				for _, row := range fold {
					for _, class := range []int{labels[row], all} {
						if counts[class] == nil {
							counts[class] = make([]int, k)
						}
						counts[class][f]++
					}
				}
			}
			for class, n := range counts {
				if slices.Max(n)-slices.Min(n) > 1 {
					t.Fatalf("class %d is spread as %v", class, n)
				}
			}
		}
	})
}

func TestFoldsVaryWithTrialAndSeed(t *testing.T) {
	labels := make([]int, 100)
	a, b := StratifiedFolds(labels, 2, 2, 1), StratifiedFolds(labels, 2, 2, 2)
	if slices.Equal(a[0], a[2]) || slices.Equal(a[0], b[0]) {
		t.Error("a fold came twice")
	}
	for _, c := range [][2]int{{1, 1}, {101, 1}, {2, 0}, {-2, -1}} {
		if StratifiedFolds(labels, c[0], c[1], 1) != nil {
			t.Errorf("folds for k = %d and %d trials", c[0], c[1])
		}
	}
}

func TestSplitCopies(t *testing.T) {
	set := XOR()
	train, test := set.Split([]int{2, 0})
	if !mat.Equal(train.X, mat.NewDense(2, 2, []float64{1, 1, 0, 1})) || !slices.Equal(train.Labels, []int{0, 1}) ||
		!mat.Equal(test.X, mat.NewDense(2, 2, []float64{1, 0, 0, 0})) || !slices.Equal(test.Labels, []int{1, 0}) {
		t.Errorf("train %v %v, test %v %v", train.X, train.Labels, test.X, test.Labels)
	}
	train.X.Zero()
	if !reflect.DeepEqual(set, XOR()) {
		t.Error("the parts share the set's memory")
	}
	if _, none := set.Split(nil); !none.X.IsEmpty() {
		t.Error("no rows held out, yet a test part")
	}
}
