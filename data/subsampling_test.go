package data

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/mat"
)

func shrink(how Subsampling, pixel func(plane, row, column int) int) []float64 {
	planes, x := make([]byte, 3*cifarPlane), make([]float64, cifarInputs)
	for i := range planes {
		planes[i] = byte(pixel(i/cifarPlane, i/cifarSide%cifarSide, i%cifarSide))
	}
	how.apply(x, planes)
	return x
}

// On a ramp, every way gives the ramp's value at the point that it stands for.
func TestSubsamplingARamp(t *testing.T) {
	for how, offset := range map[Subsampling]float64{Offset0: 0, Offset1: 1, Offset2: 2, Offset3: 3, Average: 1.5, Bicubic: 1.5} {
		for i, got := range shrink(how, func(plane, row, column int) int { return 20*plane + 5*row + column }) {
			plane, row, column := i/64, i/8%8, i%8
			if how == Bicubic && (min(row, column) < 2 || max(row, column) > 5) {
				continue // the mirror bends the ramp
			}
			if want := float64(20*plane+20*row+4*column) + 6*offset; math.Abs(255*got-want) > 1e-10 {
				t.Fatalf("way %d, input %d: %v, want %v", how, i, 255*got, want)
			}
		}
	}
}

func TestFiltersKeepAFlatPlaneAndSmoothAChequer(t *testing.T) {
	for _, how := range []Subsampling{Average, Bicubic} {
		for i, got := range shrink(how, func(plane, _, _ int) int { return 100 * plane }) {
			if want := float64(i / 64 * 100); math.Abs(255*got-want) > 1e-10 {
				t.Fatalf("way %d, input %d of a flat plane: %v, want %v", how, i, 255*got, want)
			}
		}
		if got := shrink(how, func(_, row, column int) int { return 255 * ((row + column) % 2) })[27]; math.Abs(got-0.5) > 1e-12 {
			t.Errorf("way %d turns a chequer to %v", how, got)
		}
	}
}

func TestUnknownSubsampling(t *testing.T) {
	if _, _, err := (Store{Dir: t.TempDir(), Offline: true}).CIFAR10(t.Context(), Bicubic+1); err == nil || err.Error() != "sub-sampling 6 is none of the constants" {
		t.Errorf("got %v", err)
	}
}

func TestUnscaled(t *testing.T) {
	for name, c := range map[string]struct{ scaled, want []float64 }{
		"nursery":   {[]float64{2. / 3, 4. / 5}, []float64{2, 4}},
		"pendigits": {[]float64{0.07, 1}, []float64{7, 100}},
		"mnist":     {[]float64{intensity[33], 0}, []float64{33, 0}},
		"spiral":    {[]float64{0.25, -3}, []float64{0.25, -3}},
	} {
		set := &Set{Name: name, X: mat.NewDense(1, 2, slices.Clone(c.scaled)), Labels: []int{0}}
		if got := set.Unscaled().X.RawRowView(0); !slices.Equal(got, c.want) || !slices.Equal(set.X.RawRowView(0), c.scaled) {
			t.Errorf("%s: %v, want %v; the original is now %v", name, got, c.want, set.X.RawRowView(0))
		}
	}
}
