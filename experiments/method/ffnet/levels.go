package ffnet

import "github.com/annet/annet/internal/kernel"

// byLevels sums over inputs that take few values, as categories do.
//
// Among samples that agree in some of the inputs, any product of two of those
// is a constant. One sum of dᵀd over each such group therefore serves all of
// those products. Nursery's 45 need only a handful of groupings.
type byLevels[F kernel.Float] struct {
	x, d              kernel.Matrix[F] // d has a sample to a row
	quadratic, linear plan[F]
}

// A plan is groupings that between them serve each term once.
type plan[F kernel.Float] struct {
	groupings []grouping
	panels    []panel
	sums      kernel.Matrix[F] // a row for each term: its panels, one after another
	scratch   []scratch[F]     // for each thread
}

// A panel is the first rows of some columns of a product, stored from an offset.
// Groups are so small that the kernel's ragged tiles would be much of their cost.
type panel struct{ offset, rows, column, cols int }

// The kernel's tiles divide these, on every instruction set.
const tileRows, tileCols = 8, 48

// scratch is a group's rows of two matrices, and their product.
type scratch[F kernel.Float] struct {
	u, v    kernel.Matrix[F]
	product []F
}

// newPlan sums products of n rows and n+1 columns, or only their upper triangles.
func newPlan[F kernel.Float](groupings []grouping, terms, n, threads int, upper bool) plan[F] {
	rows, width := (n+tileRows-1)/tileRows*tileRows, (n/tileCols+1)*tileCols
	p, size := plan[F]{groupings: groupings, panels: []panel{{0, rows, 0, width}}}, rows*width
	if upper {
		p.panels, size = nil, 0
		for end := rows; end > 0; end -= tileCols {
			p.panels, size = append(p.panels, panel{size, end, max(0, end-tileCols), tileCols}), size+end*tileCols
		}
	}
	p.sums = kernel.Make[F](terms, size)
	for range min(threads, len(groupings)) {
		p.scratch = append(p.scratch, scratch[F]{kernel.Make[F](mostGroup, width), kernel.Make[F](mostGroup, width), make([]F, size)})
	}
	return p
}

// newByLevels reports false if the inputs take too many values for it to pay.
func newByLevels[F kernel.Float](x kernel.Matrix[F], hidden, threads int) (byLevels[F], bool) {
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
		return byLevels[F]{}, false
	}
	second, _ := cover(linear, inputs, len(linear))
	return byLevels[F]{
		x, kernel.Make[F](x.Cols, hidden),
		newPlan[F](first, len(quadratic), hidden, threads, true),
		newPlan[F](second, len(linear), hidden, threads, false),
	}, true
}

func (s byLevels[F]) Sum(t kernel.Team, zz, za, d, a kernel.Matrix[F]) {
	s.d.Copy(d.T())
	s.quadratic.sum(t, s.x, s.d, kernel.Matrix[F]{})
	for k := range d.Rows {
		p := s.quadratic.panels[(s.quadratic.panels[0].rows-1-k)/tileCols]
		for j := range k + 1 {
			row := zz.Row(upperIndex(j, k, d.Rows))
			for term := range row {
				row[term] = s.quadratic.sums.At(term, p.offset+j*p.cols+k-p.column)
			}
		}
	}
	s.linear.sum(t, s.x, s.d, a)
	for row := range za.Rows {
		copy(za.Row(row), s.linear.sums.Row(row % s.x.Rows)[row/s.x.Rows*s.linear.panels[0].cols:])
	}
}

// sum sets each term's row to the panels of uᵀ·diag(term)·v. An empty v stands for u.
func (p plan[F]) sum(t kernel.Team, x, u, v kernel.Matrix[F]) {
	p.sums.Zero()
	t.For(len(p.scratch), func(part int) {
		s := p.scratch[part]
		for i := part; i < len(p.groupings); i += len(p.scratch) {
			for _, group := range p.groupings[i].groups {
				left := gather(s.u, u, group)
				right := left
				if v.Rows > 0 {
					right = gather(s.v, v, group)
				}
				for _, c := range p.panels {
					kernel.Mul(t.Solo(), kernel.Shape(s.product[c.offset:], c.rows, c.cols), 1, left.ColRange(0, c.rows).T(), right.ColRange(c.column, c.column+c.cols), 0)
				}
				for _, term := range p.groupings[i].terms {
					if value := x.At(term.a, group[0]) * x.At(term.b, group[0]); value != 0 {
						kernel.Axpy(value, s.product, p.sums.Row(term.row))
					}
				}
			}
		}
	})
}

// gather copies the listed rows of src to the top left of dst, and returns those rows.
func gather[F kernel.Float](dst, src kernel.Matrix[F], rows []int) kernel.Matrix[F] {
	for i, row := range rows {
		copy(dst.Row(i), src.Row(row))
	}
	return dst.RowRange(0, len(rows))
}
