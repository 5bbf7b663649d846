package tune

import (
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"

	"github.com/annet/annet/internal/factor"
	"github.com/annet/annet/internal/kernel"
	"github.com/annet/annet/internal/network"
)

// A regression offers the units the targets, or their logarithms if all are positive, each less its mean or less a linear trend.
type regression struct {
	*tuner
	y      kernel.Mat
	spread network.Spread
	forms  []form
	all    kernel.Mat
}

// A form is a network that lacks only its units.
type form struct {
	network.Tuned
	base kernel.Mat // its sum for each row, were the row left out
}

// linear is the place among the forms of the targets less their trend, if there is one.
const linear = 1

func newRegression(tu *tuner, y kernel.Mat) *regression {
	r := &regression{tuner: tu, y: y, spread: network.NewSpread(y.Pick(tu.rows))}
	var bounds network.Tuned
	for k, span := range r.spread.Span {
		low := r.spread.Low[k] - span/50
		if r.spread.Low[k] >= 0 {
			low = max(low, r.spread.Low[k]/2)
		}
		bounds.Low, bounds.High = append(bounds.Low, low), append(bounds.High, r.spread.High[k]+span/50)
	}
	links := []network.Link{network.Identity}
	if floats.Min(bounds.Low) > 0 {
		links = append(links, network.Exp)
	}
	var rests []kernel.Mat
	for _, bounds.Link = range links {
		rest := y.Clone()
		if bounds.Link == network.Exp {
			for i, v := range rest.Data {
				rest.Data[i] = math.Log(max(v, bounds.Low[i%y.Cols])) // a wild one may be negative
			}
		}
		level, spread := form{bounds, kernel.New(y.Rows, y.Cols)}, network.NewSpread(rest.Pick(tu.rows))
		level.Bias, level.Scale = spread.Mean, spread.Deviation
		level.base.Lines(func(row []float64) { copy(row, level.Bias) })
		rest.Add(-1, level.base)
		r.forms, rests = append(r.forms, level), append(rests, rest)
		if sloped, rest, ok := r.withTrend(level, rest); ok {
			r.forms, rests = append(r.forms, sloped), append(rests, rest)
		}
	}
	r.all = kernel.New(y.Rows, len(rests)*y.Cols)
	for f, rest := range rests {
		gains := network.Reciprocals(r.forms[f].Scale)
		for i := range y.Rows {
			floats.MulTo(formOf(r.all, f, y.Cols).Row(i), rest.Row(i), gains)
		}
	}
	return r
}

// withTrend adds a ridge regression on the standardised inputs to a form, and takes it from the centred targets.
func (r *regression) withTrend(f form, y kernel.Mat) (_ form, rest kernel.Mat, ok bool) {
	const mostColumns, block = 1000, 4096
	t, d, rows := r.team, r.x.Cols, first(r.rows, 20_000)
	if d > mostColumns || d+2 > len(rows) {
		return f, y, false
	}
	f.Trend = r.columns.standard
	if f.Link == network.Exp { // an exponential would make much of a stray input
		f.Trend = r.columns.ranks
	}
	u, targets, n := f.Trend.Apply(r.x.Pick(rows)), y.Pick(rows), float64(len(rows))
	centre, level := centred(u), centred(targets)
	gram, weigh := kernel.New(d, d), network.Reciprocals(f.Scale)
	t.Gram(gram, 1, u, 0)
	least, optimism := math.Inf(1), kernel.Mat{}
	for _, ridge := range []float64{1e-9, 1e-3, 0.03, 0.3, 3} {
		root, z := gram.Clone(), u.T().Clone()
		if root.AddDiagonal(ridge * n); !factor.Cholesky(t, root) {
			continue
		}
		t.Solve(kernel.Lower, root.T(), z)
		slopes, errors, loss := t.Times(z, targets), targets.Clone(), 0.0
		t.Mul(errors, -1, z.T(), slopes, 1)
		leverages := slices.Repeat([]float64{1 / n}, len(rows))
		z.Lines(func(row []float64) { floats.Mul(row, row); floats.Add(leverages, row) })
		for i, leverage := range leverages {
			for k, e := range errors.Row(i) {
				leftOut := e / max(1-leverage, 1e-9)
				loss += leftOut * weigh[k] * leftOut * weigh[k]
				errors.Set(i, k, leftOut-e)
			}
		}
		if loss < least {
			t.Solve(kernel.Upper, root, slopes)
			least, optimism, f.Slopes = loss, errors, slopes
		}
	}
	if f.Slopes.Rows == 0 {
		return f, y, false
	}
	floats.Sub(level, t.Times(kernel.Shape(centre, 1, d), f.Slopes).Data)
	f.base, rest = f.base.Clone(), y.Clone()
	f.Bias = floats.AddTo(make([]float64, y.Cols), f.Bias, level)
	t.Chunks(y.Rows, block, func(lo, hi int) {
		trend := t.Solo().Times(f.Trend.Apply(r.x.RowRange(lo, hi)), f.Slopes)
		trend.Lines(func(row []float64) { floats.Add(row, level) })
		f.base.RowRange(lo, hi).Add(1, trend)
		rest.RowRange(lo, hi).Add(-1, trend)
	})
	for i, row := range rows {
		floats.Sub(f.base.Row(row), optimism.Row(i))
	}
	return f, rest, true
}

func (r *regression) targets() kernel.Mat { return r.all }

// outputs returns a form's outputs for some rows, given what its units predict, and the shift that unbiases an exponential.
func (r *regression) outputs(f *form, predicted kernel.Mat, rows []int) (out kernel.Mat, shifts []float64) {
	out, shifts = f.base.Pick(rows), make([]float64, r.y.Cols)
	for k := range out.Cols {
		var wanted, given float64
		for i, row := range rows {
			if out.Set(i, k, out.At(i, k)+f.Scale[k]*predicted.At(i, k)); f.Link == network.Exp {
				wanted, given = wanted+r.y.At(row, k), given+f.Output(k, out.At(i, k))
			}
		}
		if f.Link == network.Exp {
			shifts[k] = math.Log(wanted / given)
		}
		for i := range rows {
			out.Set(i, k, f.Output(k, out.At(i, k)+shifts[k]))
		}
	}
	return out, shifts
}

// losses puts each output in units of its standard deviation.
func (r *regression) losses(form int, predicted kernel.Mat, rows []int) losses {
	out, _ := r.outputs(&r.forms[form], predicted, rows)
	l, weigh := make(losses, len(rows)), network.Reciprocals(r.spread.Deviation)
	for i, row := range rows {
		for k, v := range out.Row(i) {
			e := (v - r.y.At(row, k)) * weigh[k]
			l[i] += e * e
		}
	}
	return l
}

// choose favours a plain linear trend, since no other form carries on past the training rows.
func (r *regression) choose(forms []losses, rows []int) (chosen int) {
	for f, l := range forms {
		if l.mean() < forms[chosen].mean() {
			chosen = f
		}
	}
	if r.plain(forms[chosen], rows) && !forms[chosen].beats(forms[linear], 2) {
		return linear
	}
	return chosen
}

// plain says whether the linear trend alone explains about as much as a network with the given losses.
func (r *regression) plain(network losses, rows []int) bool {
	if len(r.forms) <= linear || r.forms[linear].Slopes.Rows == 0 {
		return false
	}
	nothing := kernel.New(len(rows), r.y.Cols)
	level, trend := r.losses(0, nothing, rows).mean(), r.losses(linear, nothing, rows).mean()
	return trend < level && level-trend >= 0.9*(level-network.mean())
}

func (r *regression) finish(net *network.Tuned, chosen int, predicted kernel.Mat, rows []int) string {
	f := r.forms[chosen]
	out, shifts := r.outputs(&f, predicted, rows)
	f.Errors = out.T().Clone()
	for k := range f.Errors.Rows {
		errors := f.Errors.Row(k)
		for i, v := range errors {
			if errors[i] = math.Abs(v - r.y.At(rows[i], k)); f.Link == network.Exp {
				errors[i] = math.Abs(math.Log(v) - math.Log(r.y.At(rows[i], k))) // their ratio could overflow
			}
		}
		slices.Sort(errors)
	}
	var words []string
	if losses := r.losses(chosen, predicted, rows); chosen == linear && r.plain(losses, rows) {
		r.carryOn(&f.Tuned, math.Sqrt(losses.mean()/float64(len(r.rows))))
		words = append(words, "a linear trend that carries on")
	} else if f.Slopes.Rows > 0 {
		words = append(words, "a linear trend")
	}
	if f.Link == network.Exp {
		words = append(words, "targets on a log scale")
	}
	f.Space, f.Units, f.Bias = net.Space, net.Units, floats.AddTo(shifts, shifts, f.Bias)
	*net = f.Tuned
	return strings.Join(words, ", ")
}

// carryOn extends a trend far past the training rows, along each column whose slope is well above its standard error.
func (r *regression) carryOn(net *network.Tuned, standardError float64) {
	const spans = 100
	net.Trend = network.Warp{Knots: net.Trend.Knots.Clone(), Levels: net.Trend.Levels.Clone()}
	for j, open := range r.columns.open {
		relative := floats.MulTo(make([]float64, r.y.Cols), net.Slopes.Row(j), network.Reciprocals(net.Scale))
		stray := func(i int) bool { return r.columns.stray(j, r.x.At(i, j)) }
		if !open || floats.Norm(relative, 2) < max(3*standardError, 1e-6) || slices.ContainsFunc(r.rows, stray) {
			continue
		}
		for _, ends := range [][]float64{net.Trend.Knots.Row(j), net.Trend.Levels.Row(j)} {
			reach := spans * (ends[1] - ends[0])
			ends[0], ends[1] = ends[0]-reach, ends[1]+reach
		}
	}
	net.Low, net.High = make([]float64, r.y.Cols), slices.Repeat([]float64{math.MaxFloat64}, r.y.Cols)
	for k, low := range r.spread.Low {
		if low < 0 {
			net.Low[k] = -math.MaxFloat64
		}
	}
}
