package data

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/mat"
)

func TestSinc(t *testing.T) {
	x, y := Sinc(1)
	if rows, columns := y.Dims(); rows != 8 || columns != 11 || x.At(7, 0) != 8 || math.Abs(y.At(0, 0)-0.4546487134) > 1e-10 {
		t.Fatalf("x = %v, y = %v", x, y)
	}
	lo, hi := 1.0, 1.0
	for i := range 8 {
		for _, v := range y.RawRowView(i) {
			lo, hi = min(lo, v/y.At(i, 0)), max(hi, v/y.At(i, 0))
		}
	}
	if lo < 0.8 || lo > 0.83 || hi > 1.2 || hi < 1.17 {
		t.Errorf("the copies vary from %v to %v, want about 0.8 to 1.2", lo, hi)
	}
}

func TestSpiralsFollowTheirArms(t *testing.T) {
	set := Spirals(500, 10, 1)
	var squares float64
	for i, arm := range set.Labels {
		// Undo the arm's rotation and the winding; the radial noise remains.
		along := (float64(i%500) + 0.5) / 500
		sin, cos := math.Sincos(4*math.Pi*along + 2*math.Pi*float64(arm)/3)
		squares += math.Pow(set.X.At(i, 0)*cos+set.X.At(i, 1)*sin-(1+9*along), 2)
	}
	if sd := math.Sqrt(squares / 1500); len(set.Labels) != 1500 || math.Abs(sd-0.15) > 0.01 {
		t.Errorf("%d points with noise %v, want 1500 with 0.15", len(set.Labels), sd)
	}

	var scaled mat.Dense
	scaled.Scale(10, Spirals(500, 1, 1).X)
	if !mat.EqualApprox(&scaled, set.X, 1e-14) {
		t.Error("the radius changes more than the scale")
	}
	if mat.Equal(Spirals(500, 10, 2).X, set.X) {
		t.Error("another seed gave the same points")
	}
	if !Spirals(0, 10, 1).X.IsEmpty() {
		t.Error("points on arms of none")
	}
}
