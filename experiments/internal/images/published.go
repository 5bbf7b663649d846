package images

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/annet/annet/experiments/internal/report"
	"github.com/annet/annet/experiments/internal/variant"
	"github.com/annet/annet/experiments/method"
	"github.com/annet/annet/experiments/result"
)

// Printed is a row of the paper's table: two accuracies, and CPU seconds.
type Printed struct {
	Network          string
	Train, Test, CPU float64
}

// chosenUpTo is the widest ANnet(a) that was looked at while its inferred reading was being picked.
const chosenUpTo = 5000

func (set Set) figures() []report.Figure {
	reading, _ := method.Lookup("a-2L" + variant.Suffix)
	var all []report.Figure
	for _, row := range set.Published {
		n, isNetwork := variant.Parse(row.Network)
		for i, value := range []float64{row.Train, row.Test} {
			f := report.Figure{ID: set.ID(row.Network + "/" + parts[i]), Value: value, Family: report.Family{Place: 5, Name: "The linear classifier"}}
			f.Method, f.Label = "the linear classifier", set.Data.Title+" "+parts[i]
			if isNetwork {
				f.Family, f.Method, f.Label = n.Family(), "ANnet("+n.Letter+")-2L", fmt.Sprint(f.Label, ", ", n.Width)
			}
			if n.Letter == "a" {
				f.InferredID, f.Assumes, f.Role = set.ID(row.Network+variant.Suffix+"/"+parts[i]), reading.Note, report.Tested
				if n.Width <= chosenUpTo {
					f.Role = report.Chose
				}
			}
			all = append(all, f)
		}
	}
	return all
}

// Tests returns the ids of the test accuracies of ANnet(a) or (b), at each of the widths.
func (set Set) Tests(letter string) []string {
	var ids []string
	for _, h := range set.Widths {
		ids = append(ids, set.ID(fmt.Sprint(letter, "-", h, "/test")))
	}
	return ids
}

// Highest returns the place of the first of the largest values.
func Highest(cells []result.Cell) int {
	top := slices.MaxFunc(cells, func(a, b result.Cell) int { return cmp.Compare(a.Value, b.Value) })
	return slices.IndexFunc(cells, func(c result.Cell) bool { return c.ID == top.ID })
}
