package ridge

import (
	"github.com/annet/annet/internal/factor"
	"github.com/annet/annet/internal/kernel"
)

// leaveOut turns the probes' weights w into their left-out residuals, and
// returns the diagonal of their block B of (K + λI)⁻¹.
//
// With RᵀR = K + λI, B is root·rootᵀ, where root inverts the probes' corner of
// R. Leaving out the rows G gives them the residuals B(G,G)⁻¹·w(G).
func leaveOut[F kernel.Float](t kernel.Team, w kernel.Mat, root kernel.Matrix[F], groups []int) (diagonal []float64, ok bool) {
	members := map[int][]int{}
	for i, group := range groups {
		members[group] = append(members[group], i)
	}
	diagonal = make([]float64, w.Rows)
	for i := range diagonal {
		row := root.Row(i)[i:]
		diagonal[i] = float64(kernel.Dot(row, row))
		if groups == nil || len(members[groups[i]]) == 1 {
			kernel.Scale(1/diagonal[i], w.Row(i))
		} else if rows := members[groups[i]]; rows[0] == i && !leaveOutGroup(t, w, root, rows) {
			return nil, false
		}
	}
	return diagonal, true
}

func leaveOutGroup[F kernel.Float](t kernel.Team, w kernel.Mat, root kernel.Matrix[F], rows []int) bool {
	var s store
	defer s.release()
	z, block, residuals := borrow[float64](&s, len(rows), root.Cols), kernel.New(len(rows), len(rows)), w.Pick(rows)
	for k, i := range rows {
		clear(z.Row(k)[:i])
		kernel.Assign(z.View(k, i, 1, z.Cols-i), root.View(i, i, 1, z.Cols-i))
	}
	t.Gram(block, 1, z.ColRange(rows[0], z.Cols).T(), 0)
	if !factor.Cholesky(t, block) {
		return false
	}
	t.Solve(kernel.Lower, block.T(), residuals)
	t.Solve(kernel.Upper, block, residuals)
	for k, i := range rows {
		copy(w.Row(i), residuals.Row(k))
	}
	return true
}
