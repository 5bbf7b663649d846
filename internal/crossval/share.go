package crossval

import (
	"errors"

	"github.com/annet/annet/internal/factor"
	"github.com/annet/annet/internal/kernel"
	"github.com/annet/annet/internal/lstsq"
	"github.com/annet/annet/internal/memory"
	"github.com/annet/annet/internal/network"
)

// Shared is the work that the folds of full ANnet(b) have in common.
//
// Every fold's first layer is a submatrix of atan(ZZᵀ/c) on all rows, except
// that c = ‖Z‖ moves a little from fold to fold. So whatever is dear is worked
// out at a few values of c and interpolated. That only represents the matrix:
// no label is involved, and the held-out rows are then taken out exactly.
type Shared struct {
	Size float64 // in float64s
	// Scores, if set, returns the held-out scores of split i, given its targets.
	// A solution of rank 0 means that the fold needs a fit of its own.
	Scores func(s lstsq.Solver, i int, y kernel.Mat) (kernel.Mat, lstsq.Solution, error)
}

// Share prepares what the splits of x can share, which may be nothing, for a
// network of atan units whose weights are divided by ‖Z‖/gain.
func Share(s lstsq.Solver, x kernel.Mat, splits []Split, depth int, gain float64) (Shared, error) {
	t, fewest := s.Team, Fewest(splits)
	if depth > 3 || fewest <= lstsq.DenseLimit {
		return Shared{}, nil
	}
	f := family{z: network.Scaler{}.Augment(t, x), splits: splits, scales: make([]float64, len(splits))}
	t.For(len(splits), func(i int) { f.scales[i] = factor.Norm(t.Solo(), f.z.Pick(splits[i].Train())) / gain })
	if t.Err() != nil || !f.placeNodes() {
		return Shared{}, t.Err()
	}
	layers := make([]lstsq.Outer, len(f.nodes))
	for i, c := range f.nodes {
		layers[i] = network.Gram(f.z, c, network.Atan)
	}
	prepare := f.threeLayers
	if depth == 2 {
		prepare = f.twoLayers
	}
	shared, err := prepare(s, layers, fewest)
	if _, tooLarge := errors.AsType[*memory.Error](err); tooLarge {
		return Shared{}, nil
	}
	return shared, err
}

// twoLayers shares a basis of the hidden layer. A fold is a small eigenproblem.
func (f family) twoLayers(s lstsq.Solver, layers []lstsq.Outer, fewest int) (Shared, error) {
	r, err := s.ShareSolves(layers, fewest)
	if err != nil {
		return Shared{}, err
	}
	if r == nil { // nothing to share but the news, which saves each fold the attempt
		return Shared{0, func(s lstsq.Solver, i int, y kernel.Mat) (kernel.Mat, lstsq.Solution, error) {
			return f.lastLayer(s, s.SolveDense, f.z, i, y)
		}}, nil
	}
	k := float64(r.Basis.Rows)
	return Shared{k * (float64(f.z.Rows) + k*float64(len(layers))), func(s lstsq.Solver, i int, y kernel.Mat) (kernel.Mat, lstsq.Solution, error) {
		if err := s.Budget.Check(6 * k * k); err != nil {
			return kernel.Mat{}, lstsq.Solution{}, err
		}
		test, padded := f.splits[i].Test, kernel.New(f.z.Rows, y.Cols)
		for j, row := range f.splits[i].Train() {
			copy(padded.Row(row), y.Row(j))
		}
		solution, ok := s.SolveWithout(r.Basis, f.blend(r.Cores, i, 1), test, padded)
		if !ok {
			return kernel.Mat{}, solution, nil
		}
		return lstsq.Times(s.Team, f.heldOut(i), solution.X), solution, nil
	}}, nil
}

// threeLayers shares a basis of the first hidden layer. The second depends too
// much on the fold to be shared, but is of very low rank.
func (f family) threeLayers(s lstsq.Solver, layers []lstsq.Outer, _ int) (Shared, error) {
	r, err := s.ShareRoots(layers)
	if err != nil {
		return Shared{}, err
	}
	if r == nil {
		return f.threeDenseLayers(s, layers)
	}
	size := float64(len(r.Basis.Data))
	return Shared{size * float64(1+len(layers)), func(s lstsq.Solver, i int, y kernel.Mat) (kernel.Mat, lstsq.Solution, error) {
		s.Budget = s.Budget.Reserve(5 * size)
		c, test := f.scales[i], f.splits[i].Test
		z, ok := s.RootWithout(network.Gram(f.z, c, network.Atan), r.Basis, f.blend(r.Images, i, 1), test)
		if !ok {
			return kernel.Mat{}, lstsq.Solution{}, nil
		}
		return f.lastLayer(s, s.SolveSampled, z, i, y)
	}}, nil
}

// lastLayer fits atan(ZZᵀ/c) on fold i's training rows of z, and scores the others.
func (f family) lastLayer(s lstsq.Solver, solve func(lstsq.Outer, kernel.Mat) (lstsq.Solution, error),
	z kernel.Mat, i int, y kernel.Mat,
) (kernel.Mat, lstsq.Solution, error) {
	h := network.Gram(z.Pick(f.splits[i].Train()), f.scales[i], network.Atan)
	solution, err := solve(h, y)
	if err != nil {
		return kernel.Mat{}, solution, err
	}
	h.A = z.Pick(f.splits[i].Test)
	return lstsq.Times(s.Team, h, solution.X), solution, nil
}

// threeDenseLayers shares H₁H₁ᵀ where H₁ is not of low rank. A fold takes the
// held-out columns' part from it.
func (f family) threeDenseLayers(s lstsq.Solver, layers []lstsq.Outer) (Shared, error) {
	m := f.z.Rows
	size := float64(m) * float64(m)
	if err := s.Budget.Check(size * float64(len(layers)+4)); err != nil {
		return Shared{}, err
	}
	squares, first := make([]kernel.Mat, len(layers)), kernel.New(m, m)
	for i, h := range layers {
		squares[i] = kernel.New(m, m)
		h.Fill(s.Team, first)
		s.Team.Gram(squares[i], 1, first, 0)
	}
	return Shared{size * float64(len(layers)), func(s lstsq.Solver, i int, y kernel.Mat) (kernel.Mat, lstsq.Solution, error) {
		if err := s.Budget.Check(2 * size); err != nil {
			return kernel.Mat{}, lstsq.Solution{}, err
		}
		s.Budget = s.Budget.Reserve(size)
		t, c, test, train := s.Team, f.scales[i], f.splits[i].Test, f.splits[i].Train()
		out, second := f.heldOut(i).Values(t), f.blend(squares, i, 2)
		t.Do(kernel.Product{C: second, A: out.T(), B: out, Alpha: -1 / c, Beta: 1 / c, Upper: true, Then: kernel.Atan})
		t.Mirror(second)
		heldOut := second.Pick(test).PickCols(train)
		solution, err := s.SolveSymmetric(lstsq.Stored(second.Shrink(train)), y)
		if err != nil {
			return kernel.Mat{}, solution, err
		}
		return t.Times(heldOut, solution.X), solution, nil
	}}, s.Team.Err()
}
