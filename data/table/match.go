package table

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/stat"
)

// named says whether the training file had a header.
func (s *Schema) named() bool {
	return s.Format != formatLIBSVM && slices.ContainsFunc(s.Columns, func(c Column) bool { return c.Name != "" })
}

// match finds the schema's columns, and prepares to read them.
func (r *Reader) match() error {
	f, s := r.file, r.schema
	r.reconsiderOneColumn()
	var err error
	if f.format == formatLIBSVM {
		err = r.matchIndices()
	} else if err = f.start(r.expectation()); err == nil && f.names != nil && s.named() {
		err = r.matchNames()
	} else if err == nil {
		err = r.matchPositions()
	}
	if err != nil {
		return err
	}
	read := slices.DeleteFunc(s.pick(Number, Category, Label), func(j int) bool { return r.from[j] < 0 })
	trainedMark := ""
	if delimiterName(f.delimiter) == s.Delimiter || f.width == 1 && f.format == formatCSV {
		trainedMark = s.Decimal
	}
	f.findNotation(mapped(read, func(j int) int { return r.from[j] }), trainedMark)
	// Only a phrase that could never be answered may pass for a remark.
	f.numberFirst = slices.ContainsFunc(s.pick(Number), func(j int) bool { return r.from[j] == 0 })
	r.lookups = make([]*lookup, len(s.Columns))
	for _, j := range read {
		n := f.notation
		if n.order = cmp.Or(f.dialect.DateOrder, s.Columns[j].DateOrder); n.order == "" && s.Columns[j].Unit == date {
			n.order = f.orderOf(mapped(f.sample, func(row row) string { return row.at(r.from[j]) }))
		}
		r.lookups[j] = s.newLookup(j, f.columnAt(r.from[j]), n)
	}
	if r.from[s.label()] < 0 && (f.names == nil || !s.named()) {
		return r.checkShift()
	}
	return nil
}

// reconsiderOneColumn recognises a lone input, whose spaces or decimal commas pass
// for delimiters, and LIBSVM's rows of zeros, which are bare labels.
func (r *Reader) reconsiderOneColumn() {
	f, s := r.file, r.schema
	if f.format != formatCSV || f.dialect.Delimiter != "" || len(f.ahead) == 0 {
		return
	}
	inputs := s.pick(Number, Category)
	numbers := !slices.ContainsFunc(f.ahead[1:], func(line string) bool { return trim(line) != "" && !isNumber(trim(line)) }) &&
		(isNumber(trim(f.ahead[0])) || !strings.ContainsRune(f.ahead[0], f.delimiter))
	switch c := s.Columns[inputs[0]]; {
	case s.Format == formatLIBSVM && f.dialect.Format == "" && len(inputs) > 1 && numbers && !strings.ContainsRune(f.ahead[0], f.delimiter):
		f.format = formatLIBSVM
	case len(inputs) > 1 || delimiterName(f.delimiter) == s.Delimiter:
	case f.delimiter == ' ' && (c.Kind == Category || c.Unit != "" || fold(f.ahead[0]) == fold(c.Name)), f.delimiter == ',' && s.Decimal == "," && numbers:
		f.delimiter = '\t'
	}
}

// matchIndices takes LIBSVM's indices for those of the training file or, if that
// was a table, for its inputs counted from 1.
func (r *Reader) matchIndices() error {
	f, s := r.file, r.schema
	columns, lowest := s.pick(Number, Category), 1
	if s.Format == formatLIBSVM {
		if columns = s.pick(Number, Category, Ignored); s.Columns[0].Name == "0" {
			lowest = 0
		}
	} else if len(s.pick(Category)) > 0 {
		return f.errorf(0, "this is LIBSVM, but the model has columns of categories; give it a table like its training file")
	}
	f.spreadLIBSVM(lowest, len(columns), func(index int) error {
		if s.Format != formatLIBSVM {
			return f.errorf(f.line, "index %d, but the model has %s", index, count(len(columns), "input"))
		}
		f.notes.add("left out the indices that the training file never reached, which have taught the model nothing")
		return nil
	})
	for p, j := range append(columns, s.label()) {
		r.from[j] = p
	}
	return f.start(nil)
}

// expectation judges a row by the names and categories that the schema knows.
func (r *Reader) expectation() func(row) verdict {
	s := r.schema
	names, categories := map[string]bool{}, map[string]bool{}
	for _, c := range s.Columns {
		if c.input() && c.Name != "" && s.named() {
			names[fold(c.Name)] = true
		}
		for _, category := range c.Categories {
			categories[fold(category)] = true
		}
	}
	return func(row row) verdict {
		cells := slices.Compact(slices.Sorted(slices.Values(mapped(row.cells, fold))))
		found := len(indices(cells, func(cell string) bool { return names[cell] }))
		cells = slices.DeleteFunc(mapped(row.cells, fold), func(cell string) bool { return !r.file.isWord(cell) })
		known := len(indices(cells, func(cell string) bool { return categories[cell] }))
		switch words := len(cells) - known; {
		case found > 0 && (found == len(names) && (found > 1 || words > 0) || 2*found > len(names) && words > 1):
			return isHeader
		case known > 0 && known >= words, words == 0 && 2*found <= len(names) && (s.named() || len(row.cells) < 5):
			return isData
		}
		return unsure
	}
}

// matchNames pairs columns of the same name, then those that differ in case or
// spacing. Columns that share a name pair off in order.
func (r *Reader) matchNames() error {
	f, s := r.file, r.schema
	taken := make([]bool, len(f.names))
	for _, form := range nameForms {
		free := map[string][]int{}
		for _, p := range indices(taken, func(taken bool) bool { return !taken }) {
			free[form(f.names[p])] = append(free[form(f.names[p])], p)
		}
		for j, c := range s.Columns {
			if have := free[form(c.Name)]; r.from[j] < 0 && len(have) > 0 {
				r.from[j], taken[have[0]], free[form(c.Name)] = have[0], true, have[1:]
			}
		}
		for _, c := range s.Columns {
			if c.input() && len(free[form(c.Name)]) > 0 && len(indices(f.names, func(name string) bool { return name == c.Name })) != 1 {
				return f.errorf(0, "the file has more columns named %s than the training file; give each its own name", quote(c.Name))
			}
		}
	}
	if absent := slices.DeleteFunc(s.pick(Number, Category), func(j int) bool { return r.from[j] >= 0 }); len(absent) > 0 {
		return f.errorf(0, "the model needs %s that the file lacks: %s; the header has %s (to go by position, use %s %s)",
			count(len(absent), "column"), listNames(mapped(absent, s.name)), listNames(f.names), Setting{"Header", "no"}, Setting{"Skip", strconv.Itoa(max(0, f.top-1))})
	}
	return nil
}

// matchPositions takes the file for the training file's columns, or those without the
// label, or the inputs alone. Empty cells at the ends of the rows leave its width open.
func (r *Reader) matchPositions() error {
	f, s := r.file, r.schema
	all, inputs := s.pick(Number, Category, Label, Ignored), s.pick(Number, Category)
	layouts := [][]int{all, s.pick(Number, Category, Ignored), inputs}
	layouts = slices.DeleteFunc(layouts, func(layout []int) bool { return len(layout) < f.width || len(layout) > max(f.width, f.widest) })
	if len(layouts) == 0 {
		return f.errorf(f.top, "found %s, but going by position the model needs the training file's %d, or %d without the label", count(f.width, "column"), len(all), len(all)-1)
	}
	for p, j := range layouts[0] {
		r.from[j] = p
	}
	for _, layout := range layouts {
		if slices.ContainsFunc(inputs, func(j int) bool { return r.from[j] >= len(layout) || layout[r.from[j]] != j }) {
			return f.errorf(f.top, "cannot tell which columns these are; add a header, or give all %d columns with no delimiter after the last", len(all))
		}
	}
	if f.width = len(layouts[0]); r.from[s.label()] < 0 || f.names != nil || s.named() {
		f.notes.add("columns are matched by position, for want of a header in both files")
	}
	return nil
}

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
		return f.errorf(f.top, "going by its values, column %d is the label, and another is lacking; give all the training file's %d columns, of which the label's may be empty", p+1, len(s.Columns))
	}
	return nil
}
