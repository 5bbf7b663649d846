package ridge

import "github.com/annet/annet/internal/kernel"

// A Kernel is the square matrix K of the training rows' units on those same
// rows. It is made a block at a time, and never held whole.
type Kernel struct {
	// fill sets dst to the rows of K from lo on, and its last columns.
	fill func(t kernel.Team, dst kernel.Mat32, lo int)
}

// Laplace is the kernel exp(−g·‖xᵢ − xⱼ‖).
func Laplace(x kernel.Mat32, norm kernel.Norm, g float32) Kernel {
	return units(x, kernel.NewCentres(x, norm), g)
}

// units need not be square.
func units(x kernel.Mat32, centres *kernel.Centres, g float32) Kernel {
	return Kernel{func(t kernel.Team, dst kernel.Mat32, lo int) {
		centres.Units(t, dst, x.RowRange(lo, lo+dst.Rows), g)
	}}
}

// fill is K's fill in either precision.
func fill[F kernel.Float](t kernel.Team, k Kernel, dst kernel.Matrix[F], lo int) {
	if single, ok := any(dst).(kernel.Mat32); ok {
		k.fill(t, single, lo)
		return
	}
	var s store
	defer s.release()
	single := borrow[float32](&s, dst.Rows, dst.Cols)
	k.fill(t, single, lo)
	kernel.Assign(dst, single)
}
