package kernel

// A Norm measures the distance between two rows.
type Norm int

// All are summed from differences, so a near copy's distance keeps its
// digits and an exact copy's is 0.
const (
	L1 Norm = iota
	L2
	SquaredL2 // no norm, but it makes the units Gaussian
)

// leastExponent keeps the product of two units clear of subnormal numbers, which are slow.
const leastExponent = -30

// Decay sets dst to the Laplace units exp(−g·distance), for g ≥ 0, to within
// 3e-7 of each. None is less than 1e-13. dst may be distances.
func Decay(dst, distances []float32, g float32) {
	copy(dst, distances[:len(dst)])
	apply(func(x []float32) { active.decay(x, g) }, dst)
}

// Centres are rows packed for measuring other rows against. Every matrix given
// to their methods is row-major. A row gets the same digits alone as in a batch.
type Centres struct {
	level    *level
	norm     Norm
	n, depth int
	panels   []float32
}

// NewCentres packs a copy of rows.
func NewCentres(rows Mat32, norm Norm) *Centres {
	nr := active.single.nr
	c := &Centres{active, norm, rows.Rows, rows.Cols, alloc[float32](roundUp(rows.Rows, nr) * rows.Cols)}
	pack(c.panels, rows.T(), nr)
	return c
}

// Len counts the centres.
func (c *Centres) Len() int { return c.n }

// Distances sets dst(i,j) to the distance of x's row i from centre j. If dst
// has fewer columns than there are centres, they are the last ones.
func (c *Centres) Distances(t Team, dst, x Mat32) { c.Units(t, dst, x, noDecay) }

// noDecay, in place of a gain, asks for the distances themselves.
const noDecay = -1

// Units is Distances followed by Decay.
func (c *Centres) Units(t Team, dst, x Mat32, g float32) {
	c.sweep(t, x, c.n-dst.Cols, g, func(block Mat32, i, j int) {
		dst.View(i, j, block.Rows, block.Cols).Copy(block)
	})
}

// Apply sets out to the Units of x times wᵀ, without holding them.
func (c *Centres) Apply(t Team, out Mat, x Mat32, g float32, w Mat32) {
	if out.Rows != x.Rows || out.Cols != w.Rows || w.Cols != c.n {
		panic("kernel: weights or outputs of the wrong shape")
	}
	out.Zero()
	if x.Rows == 1 { // a closure that no other thread can see is not allocated
		c.measure(x, 0, g, func(block Mat32, i, j int) { c.weigh(out, block, w, i, j) })
		return
	}
	c.sweep(t, x, 0, g, func(block Mat32, i, j int) { c.weigh(out, block, w, i, j) })
}

// weigh adds what a block of units, at row i and centre j, gives to out.
func (c *Centres) weigh(out Mat, block, w Mat32, i, j int) {
	dot := c.level.single.dot
	for k := range w.Rows {
		weights := w.Data[k*w.RowStride+j:][:block.Cols]
		for r := range block.Rows {
			out.Data[(i+r)*out.RowStride+k] += float64(dot(weights, block.Data[r*block.RowStride:]))
		}
	}
}

// sweep is measure, with the rows shared out.
func (c *Centres) sweep(t Team, x Mat32, first int, g float32, visit func(block Mat32, i, j int)) {
	const most = 192 // rows whose sums stay in L2
	if x.Rows == 0 {
		return
	}
	pairs := x.Rows * (c.n - first)
	t.flops.Add(2 * int64(pairs) * int64(c.depth))
	t = t.Worth(float64(pairs) * float64(2*c.depth+32))
	t.Chunks(x.Rows, evenly(x.Rows, min(most, ceilDiv(x.Rows, t.threads)), c.level.single.mr), func(lo, hi int) {
		c.measure(x.RowRange(lo, hi), first, g, func(block Mat32, i, j int) { visit(block, lo+i, j) })
	})
}

// measure visits the units of x at centres first and on, in blocks that
// fit L1. Each comes with its row, and its column counted from first.
func (c *Centres) measure(x Mat32, first int, g float32, visit func(block Mat32, i, j int)) {
	if x.Cols != c.depth || first < 0 || !x.rowMajor() {
		panic("kernel: rows that do not match the centres")
	}
	s := scratches.Get().(*scratch)
	defer scratches.Put(s)
	l, mr, nr := c.level, c.level.single.mr, c.level.single.nr
	// A block of centres stays in L2. Deep ones are summed in several passes.
	const deepest = 256
	kc, nc, held := evenly(max(1, c.depth), deepest, 1), 768, mr
	if kc > deepest/2 {
		nc /= 2
	}
	if kc < c.depth {
		held = x.Rows
	}
	space := take[float32](&s.a, held*nc)
	for j0 := first / nr * nr; j0 < c.n; j0 += nc {
		from, j1 := max(j0, first), min(c.n, j0+nc)
		width := roundUp(j1-j0, 6*vectorRun) // whole panels and whole runs
		for d := 0; d == 0 || d < c.depth; d += kc {
			k, last := min(kc, c.depth-d), d+kc >= c.depth
			for i := 0; i < x.Rows; {
				tile, height, sums := l.strip[min(c.norm, L2)], mr, space
				if i+mr > x.Rows {
					tile, height = l.line[min(c.norm, L2)], 1
				}
				if kc < c.depth {
					sums = space[i*width:]
				}
				for j := j0; j < j1; j += nr {
					tile(k, x.Data[i*x.RowStride+d:], x.RowStride, c.panels[j*c.depth+d*nr:], sums[j-j0:], width, d > 0, last && c.norm == L2)
				}
				if last {
					if g != noDecay {
						l.decay(sums[:height*width], g)
					}
					visit(Shape(sums, height, width).ColRange(from-j0, j1-j0), i, from-first)
				}
				i += height
			}
		}
	}
}
