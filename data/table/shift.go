package table

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"
)

// checkShift guards a file that is matched by position, and taken to be without
// its label. One that has the label and lacks another column is just as wide,
// so only the values can tell. It is refused if they suit that reading better.
func (r *Reader) checkShift() error {
	s := r.schema
	columns := append(indices(r.from, func(p int) bool { return p >= 0 }), s.label())
	slices.Sort(columns)
	// Without columns[k], the file's column p is columns[p] before k, and columns[p+1] from there on.
	width := len(columns) - 1
	misfits := make([]int, len(columns))
	for p := range width {
		here, next := r.misfit(p, columns[p]), r.misfit(p, columns[p+1])
		misfits[0] += next
		misfits[p+1] = here - next
	}
	for k := range width {
		misfits[k+1] += misfits[k]
	}
	if least := slices.Min(misfits); width > 1 && least < misfits[slices.Index(columns, s.label())] && 4*least < width {
		return r.file.errorf(r.file.nextAt, "going by their values, these %d columns include the label and lack another, perhaps %s; "+
			"give all the training file's %d columns, of which the label's may be empty", width, quote(s.name(columns[slices.Index(misfits, least)])), len(s.Columns))
	}
	return nil
}

// misfit is 0 if the file's column p could well be the schema's column j. A
// column that cannot be the label rules its reading out.
func (r *Reader) misfit(p, j int) int {
	f, s, c := r.file, r.schema, r.schema.Columns[j]
	known := s.newLookup(j, f.columnAt(p), f.notation)
	known.order = c.DateOrder
	var numbers []float64
	counts, cells, strange, commonest := map[string]int{}, 0, 0, 0
	for _, row := range f.sample[:min(len(f.sample), topRows)] {
		cell := row.at(p)
		if f.isComment(row) || f.absent(cell) || blankWord(cell) {
			continue
		}
		counts[cell]++
		cells, commonest = cells+1, max(commonest, counts[cell])
		if x, ok := known.parse(cell); ok && known.codes == nil {
			numbers = append(numbers, x.value)
		} else if known.code(cell) == newCategory {
			strange++
		}
	}
	// A nearly constant column says little of its mean, and is as likely a rare feature as a label.
	varied := cells >= 8 && 10*commonest < 9*cells
	switch {
	case c.Kind == Label && (cells == 0 || 20*strange > cells || !varied && (known.numeric || known.codes == nil)):
		return len(s.Columns)
	case c.input() && 2*strange > cells:
		return 1
	case c.Kind == Number && varied && !c.Flag:
		// New rows may drift, and a few may all miss a long tail. Less is allowed where the classes are evidence too.
		n := float64(len(numbers))
		drift := 1 + 30/n
		if s.Task == Classification {
			drift = 0.4
		}
		if mean, sd := stat.MeanStdDev(numbers, nil); math.Abs(mean-c.Fill) > sd*(drift+5/math.Sqrt(n)) {
			return 1
		}
	}
	return 0
}
