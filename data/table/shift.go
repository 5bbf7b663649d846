package table

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"
)

// checkShift guards a file that is matched by position, and taken to be without its
// label. One that has the label and lacks another column is just as wide, so it is
// refused if the column in the label's place suits the label and not the input.
func (r *Reader) checkShift() error {
	f, s := r.file, r.schema
	p := min(len(indices(r.from[:s.label()], func(p int) bool { return p >= 0 })), f.width-1)
	cells := mapped(f.sample[:min(len(f.sample), topRows)], func(r row) string { return r.at(p) })
	cells = slices.DeleteFunc(cells, func(cell string) bool { return f.absent(cell) || blankWord(cell) })
	read := func(j int) []float64 {
		l := s.newLookup(j, f.place, f.notation)
		return present(mapped(cells, func(cell string) float64 {
			if x, ok := l.parse(cell); ok && l.codes == nil {
				return x.value
			} else if code := l.code(cell); code != newCategory {
				return float64(code)
			}
			return math.NaN()
		}))
	}
	j := slices.Index(r.from, p)
	c, inputs, labels, n := s.Columns[j], read(j), read(s.label()), float64(len(cells))
	drift := 0.4 // in deviations; more is allowed where no classes add to the evidence
	if s.Task == Regression {
		drift = 1 + 30/n
	}
	mean, sd := stat.MeanStdDev(inputs, nil)
	_, commonest := stat.Mode(inputs, nil)
	drifted := c.Kind == Number && !c.Flag && n >= 8 && commonest < 0.9*n && math.Abs(mean-c.Fill) > sd*(drift+5/math.Sqrt(n))
	if f.width > 1 && c.input() && 20*len(labels) >= 19*len(cells) && (2*len(inputs) < len(cells) || drifted) {
		return f.errorf(f.nextAt, "going by its values, column %d is the label, and another is lacking; give all the training file's %d columns, of which the label's may be empty", p+1, len(s.Columns))
	}
	return nil
}
