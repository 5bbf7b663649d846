package factor

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/annet/annet/internal/kernel"
	"github.com/annet/annet/internal/mattest"
)

// The values fall a decade every 25, so an error of 1e-8 takes 200 rows at the very least.
func TestSkeletonRebuildsTheOtherRows(t *testing.T) {
	const rows, tolerance = 500, 1e-8
	rng, team := mattest.Rand(1), kernel.NewTeam(t.Context(), 2)
	values := floats.LogSpan(make([]float64, 300), 1, 1e-12)
	a := mattest.Compose(mattest.Orthonormal(rng, rows, len(values)), values, mattest.Orthonormal(rng, 400, len(values)))

	s := NewSkeleton(team, a.Clone(), tolerance)
	k := int(s.Size)
	if s.Order == nil || k < 200 || k > 280 {
		t.Fatalf("took %v rows", s.Size)
	}
	missed := a.Pick(s.Order[k:])
	missed.Add(-1, mattest.Times(s.Rest, a.Pick(s.Order[:k])))
	if norm := math.Sqrt(missed.SumSquares()); norm > tolerance {
		t.Errorf("missed %g", norm)
	}

	if short := NewSkeleton(team, a.ColRange(0, 120).Clone(), tolerance); short.Order != nil || short.Size < 150 || short.Size > 300 {
		t.Errorf("on too few columns it foretold %v rows", short.Size)
	}
}
