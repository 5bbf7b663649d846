package ffnet

import "github.com/annet/annet/internal/kernel"

// byLevels sums over inputs that take few values, as categories do.
//
// Among samples that agree in some of the inputs, any product of two of those
// is a constant. One sum of dᵀd over each such group therefore serves all of
// those products. Nursery's 45 need only a handful of groupings.
type byLevels struct {
	x, d              kernel.Mat // d has a sample to a row
	quadratic, linear plan
}

// A plan is groupings that between them serve each term once.
type plan struct {
	groupings []grouping
	sums      kernel.Mat // a row for each term
	scratch   []scratch  // for each thread
}

// scratch is a group's rows of two matrices, and their product.
type scratch struct{ u, v, product kernel.Mat }

func newPlan(groupings []grouping, sums kernel.Mat, uCols, vCols, threads int) plan {
	p := plan{groupings: groupings, sums: sums}
	for range min(threads, len(groupings)) {
		p.scratch = append(p.scratch, scratch{kernel.New(mostGroup, uCols), kernel.New(mostGroup, vCols), kernel.New(uCols, vCols)})
	}
	return p
}

// newByLevels reports false if the inputs take too many values for it to pay.
func newByLevels(x kernel.Mat, hidden, threads int) (byLevels, bool) {
	inputs := make([]category, x.Rows)
	var quadratic, linear []term
	for a := range x.Rows {
		inputs[a] = newCategory(x.Row(a))
		linear = append(linear, term{a, x.Rows - 1, a})
		for b := a; b < x.Rows; b++ {
			quadratic = append(quadratic, term{a, b, len(quadratic)})
		}
	}
	// A grouping costs as much as two or three terms do in byPairs.
	first, ok := cover(quadratic, inputs, len(quadratic)/4)
	if !ok {
		return byLevels{}, false
	}
	second, _ := cover(linear, inputs, len(linear))
	return byLevels{
		x, kernel.New(x.Cols, hidden),
		newPlan(first, kernel.New(len(quadratic), hidden*(hidden+1)/2), hidden, hidden, threads),
		newPlan(second, kernel.New(len(linear), hidden*(hidden+1)), hidden, hidden+1, threads),
	}, true
}

func (s byLevels) sum(t kernel.Team, zz, za, d, a kernel.Mat) {
	t.Copy(s.d, d.T())
	s.quadratic.sum(t, s.x, s.d, s.d, true)
	zz.Copy(s.quadratic.sums.T())
	s.linear.sum(t, s.x, s.d, a, false)
	for row := range za.Rows {
		copy(za.Row(row), s.linear.sums.Row(row % s.x.Rows)[row/s.x.Rows*a.Cols:])
	}
}

// sum sets each term's row to uᵀ·diag(term)·v, or to its upper triangle if u
// and v are the same.
func (p plan) sum(t kernel.Team, x, u, v kernel.Mat, same bool) {
	p.sums.Zero()
	t.For(len(p.scratch), func(part int) {
		s := p.scratch[part]
		for i := part; i < len(p.groupings); i += len(p.scratch) {
			for _, group := range p.groupings[i].groups {
				values := s.sum(t.Solo(), u, v, group, same)
				for _, term := range p.groupings[i].terms {
					kernel.Axpy(x.At(term.a, group[0])*x.At(term.b, group[0]), values, p.sums.Row(term.row))
				}
			}
		}
	})
}

// sum returns uᵀv over one group.
func (s scratch) sum(t kernel.Team, u, v kernel.Mat, group []int, same bool) []float64 {
	u = gather(s.u, u, group)
	if same {
		t.Gram(s.product, 1, u, 0)
		return packUpper(s.product)
	}
	t.Mul(s.product, 1, u.T(), gather(s.v, v, group), 0)
	return s.product.Data
}

// gather copies the listed rows of src to the top of dst, and returns them.
func gather(dst, src kernel.Mat, rows []int) kernel.Mat {
	for i, row := range rows {
		copy(dst.Row(i), src.Row(row))
	}
	return dst.RowRange(0, len(rows))
}

// packUpper moves the upper triangle of m to the start of its storage.
func packUpper(m kernel.Mat) []float64 {
	packed := m.Data[:0]
	for j := range m.Rows {
		packed = append(packed, m.Row(j)[j:]...)
	}
	return packed
}
