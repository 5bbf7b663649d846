package annet

import (
	"context"
	"errors"
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/annet/annet/internal/factor"
	"github.com/annet/annet/internal/kernel"
	"github.com/annet/annet/internal/lstsq"
	"github.com/annet/annet/internal/memory"
	"github.com/annet/annet/internal/sample"
)

// widestSpectrum is the most units for which all the singular values are found.
const widestSpectrum = 2500

// SingularValues returns those of the network's last hidden layer on the rows of
// x, largest first. On the training rows, Report().Rank of them exceed Report().CutOff.
//
// A layer of more than 2500 units must be that of a full ANnet(b) on its own
// training rows, and of low rank. The list then stops some way below the default cut-off.
func (n *Network) SingularValues(ctx context.Context, x mat.Matrix) ([]float64, error) {
	rows, err := sample.Inputs(x, n.inputs)
	if err != nil {
		return nil, err
	}
	s := lstsq.Solver{Team: kernel.NewTeam(ctx, n.threads), Budget: memory.NewBudget(0)}
	h := n.net.LastLayer(rows)
	var values []float64
	if _, units := h.Dims(); units <= widestSpectrum {
		values = allSingularValues(s.Team, h)
	} else if values, err = leadingEigenvalues(s, h); err != nil {
		return nil, err
	}
	for i, v := range values {
		values[i] = math.Abs(v)
	}
	slices.Sort(values)
	slices.Reverse(values)
	return values[:min(len(values), rows.Rows)], ctx.Err()
}

// allSingularValues takes them from R in H = QR, up to their signs.
func allSingularValues(t kernel.Team, h lstsq.Matrix) []float64 {
	m, n := h.Dims()
	r, space := factor.NewTriangle(n, 0), kernel.New(n, min(m, lstsq.BlockRows)).T()
	for lo := 0; lo < m && t.Err() == nil; lo += space.Rows {
		block := space.RowRange(0, min(space.Rows, m-lo))
		h.Rows(t, lo, lo+block.Rows, 1).Fill(t, block)
		r.Absorb(t, block)
	}
	return factor.NewSVD(t, r.Square()).Values
}

// leadingEigenvalues takes them from T in H ≈ QᵀTQ.
func leadingEigenvalues(s lstsq.Solver, h lstsq.Matrix) ([]float64, error) {
	errWide := errors.New("the layer is too wide for its singular values to be found: it is not symmetric and of low rank")
	m, n := h.Dims()
	if m != n {
		return nil, errWide
	}
	whole := h.Rows(s.Team, 0, m, 1)
	if !looksSymmetric(s.Team, whole) {
		return nil, errWide
	}
	r, err := s.ShareSolves([]lstsq.Outer{whole}, m)
	if err != nil {
		return nil, err
	}
	if r == nil {
		return nil, errWide
	}
	return factor.NewEigen(s.Team, r.Cores[0]).Values, nil
}

// looksSymmetric compares the first column with the first row.
func looksSymmetric(t kernel.Team, h lstsq.Outer) bool {
	row := h.Rows(t, 0, 1, 1).Values(t).Clone()
	size := row.SumSquares()
	h.B = h.B.ColRange(0, 1)
	row.Add(-1, h.Values(t).T().Clone())
	return row.SumSquares() <= 1e-18*size
}
