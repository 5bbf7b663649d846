package crossval

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/annet/annet/internal/sample"
)

func TestGroupedFoldsHoldOutWholeGroups(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for range 200 {
		rows, k := 40+rng.IntN(100), 2+rng.IntN(4)
		labels, groups := make([]int, rows), make([]int, rows)
		for i := range rows {
			labels[i], groups[i] = rng.IntN(3)-1, 7*rng.IntN(1+rng.IntN(30))
		}
		folds, err := Grouped(labels, groups, k, 2, rng.Uint64())
		if err != nil {
			t.Fatal(err)
		}
		for trial := range slices.Chunk(folds, k) {
			if !slices.Equal(slices.Sorted(slices.Values(slices.Concat(trial...))), sample.Others(rows, nil)) {
				t.Fatalf("%v does not hold out each row once", trial)
			}
			for _, test := range trial {
				if train := sample.Others(rows, test); len(test) == 0 || len(strangers(train, test, groups)) < len(train) {
					t.Fatalf("the fold %v is empty, or parts one of the groups %v", test, groups)
				}
			}
		}
	}
}

func TestGroupedFoldsSpreadARareClass(t *testing.T) {
	labels, groups := make([]int, 300), make([]int, 300)
	for i := range groups {
		if groups[i] = i / 3; i < 15 {
			labels[i] = 1
		}
	}
	folds, _ := Grouped(labels, groups, 5, 2, 1)
	for _, test := range folds {
		if len(test) != 60 || test[2] >= 15 || test[3] < 15 {
			t.Errorf("want 60 rows, three of them rare: %v", test)
		}
	}
	if slices.Equal(folds[0], folds[5]) {
		t.Error("the trials are alike")
	}
	if _, err := Grouped(labels, groups, 101, 1, 1); err == nil {
		t.Error("split 100 groups into 101 folds")
	}
}

func TestForward(t *testing.T) {
	for _, c := range []struct {
		times  []float64
		groups []int
		k      int
		want   string
	}{
		// The first is scikit-learn's TimeSeriesSplit(2).
		{[]float64{1, 2, 3, 4, 5, 6, 7}, nil, 2, "[0 1 2]>[3 4] [0 1 2 3 4]>[5 6]"},
		{[]float64{9, 1, 5, 1, 9, 5}, nil, 2, "[1 3]>[2 5] [1 2 3 5]>[0 4]"},
		{[]float64{1, 2, 3, 3, 3, 3, 3, 3}, nil, 2, "[0]>[1] [0 1]>[2 3 4 5 6 7]"},
		{[]float64{1, 1, 1, 1, 1, 1, 2, 3}, nil, 2, "[0 1 2 3 4 5]>[6] [0 1 2 3 4 5 6]>[7]"},
		{[]float64{1, 2, 3, 4, 5, 6}, []int{0, 1, 1, 2, 0, 3}, 2, "[0]>[2 3] [1 2 3]>[4 5]"},
		{[]float64{1, 2, 3, 4, 5, 6}, []int{0, 1, 0, 1, 0, 1}, 2, "nothing to train on"},
		{[]float64{1, 1, 2, 2}, nil, 2, "need 3 different times, and the rows have 2"},
	} {
		splits, err := Forward(c.times, c.groups, c.k)
		got := fmt.Sprint(err)
		for _, s := range splits {
			got += fmt.Sprintf(" %v>%v", s.Train(), s.Test)
		}
		if !strings.Contains(got, c.want) {
			t.Errorf("%v, %v: got %s, want %s", c.times, c.groups, got, c.want)
		}
	}
}
