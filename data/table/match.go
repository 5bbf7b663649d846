package table

import (
	"slices"
	"strings"
)

// named says whether the training file had a header.
func (s *Schema) named() bool {
	return s.Format != formatLIBSVM && slices.ContainsFunc(s.Columns, func(c Column) bool { return c.Name != "" })
}

// pick lists the schema's columns of the given kinds.
func (s *Schema) pick(kinds ...Kind) (columns []int) {
	for j, c := range s.Columns {
		if slices.Contains(kinds, c.Kind) {
			columns = append(columns, j)
		}
	}
	return columns
}

// matchDelimited finds the schema's columns, and prepares to read them.
func (r *Reader) matchDelimited(d Dialect) error {
	f, s := r.file, r.schema
	trained, _ := delimiterNamed(s.Delimiter)
	if d.Delimiter == "" && r.oneColumn(trained) {
		if err := f.split(trained); err != nil {
			return err
		}
	}
	t, err := f.findTop(d.Header, r.expectation())
	if err != nil {
		return err
	}
	if err := f.begin(t); err != nil {
		return err
	}
	width := f.width(t)
	r.from = slices.Repeat([]int{-1}, len(s.Columns))
	byName := f.names != nil && s.named()
	if byName {
		err = r.matchNames()
	} else {
		width, err = r.matchPositions(width, max(width, t.width))
	}
	if err != nil {
		return err
	}
	f.modes, r.cells = slices.Repeat([]mode{skipped}, width), make([]*lookup, width)
	for _, j := range s.pick(Number, Category, Label) {
		if c := s.Columns[j]; c.Kind == Number && sameScale(c.Unit, "") {
			f.modes[r.from[j]] = asNumber
		} else if r.from[j] >= 0 {
			f.modes[r.from[j]] = asText
		}
	}
	f.sniffDateOrder()
	if f.sniffDecimal(); f.mark == 0 && f.delimiter == trained {
		f.mark = s.notation().mark
	}
	for _, j := range s.pick(Number, Category) {
		r.cells[r.from[j]] = newLookup(s.Columns[j], f.column(r.from[j]), f.spelling)
	}
	if j := r.from[s.label()]; j >= 0 {
		f.modes[j] = skipped
	} else if !byName {
		return r.checkShift()
	}
	return nil
}

// oneColumn recognises a lone input, whose spaces or decimal commas pass for
// delimiters in a file that has no others.
func (r *Reader) oneColumn(trained delimiter) bool {
	f, s := r.file, r.schema
	inputs := s.pick(Number, Category)
	if len(inputs) > 1 || trained == 0 || trained == f.delimiter {
		return false
	}
	return f.delimiter == ' ' && s.Columns[inputs[0]].Kind == Category ||
		f.delimiter == ',' && s.Decimal == "," && !slices.ContainsFunc(f.sample[1:], func(r record) bool { return !isNumber(trim(r.text)) }) &&
			(len(f.sample[0].cells) == 1 || isNumber(trim(f.sample[0].text)))
}

// expectation judges a row by the names and categories that the schema knows.
func (r *Reader) expectation() func(record) verdict {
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
	return func(row record) verdict {
		found, words, known := map[string]bool{}, 0, 0
		for _, cell := range row.cells {
			name := fold(string(cell))
			if names[name] {
				found[name] = true
			}
			if !r.file.isWord(cell) {
				continue
			}
			if categories[name] {
				known++
			} else {
				words++
			}
		}
		switch {
		case len(found) > 0 && (len(found) == len(names) && (len(found) > 1 || words > 0) || 2*len(found) > len(names) && words > 1):
			return isHeader
		case known > 0 && known >= words, words == 0 && 2*len(found) <= len(names) && (s.named() || len(row.cells) < 5):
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
	for _, form := range []func(string) string{strings.TrimSpace, fold} {
		free, wanted := map[string][]int{}, map[string][]int{}
		for k, name := range f.names {
			if !taken[k] {
				free[form(name)] = append(free[form(name)], k)
			}
		}
		for j, c := range s.Columns {
			if r.from[j] < 0 {
				wanted[form(c.Name)] = append(wanted[form(c.Name)], j)
			}
		}
		for j, c := range s.Columns {
			have, want := free[form(c.Name)], wanted[form(c.Name)]
			if r.from[j] >= 0 || len(have) == 0 {
				continue
			}
			n, _ := slices.BinarySearch(want, j)
			switch {
			case len(have) == len(want), len(have) == len(want)-1 && s.Columns[want[len(have)]].Kind == Label && n < len(have):
				r.from[j], taken[have[n]] = have[n], true
			case c.input():
				return f.errorf(0, "the file has %s named %s, and the training file had %d; give each its own name",
					count(len(have), "column", "columns"), quote(c.Name), len(want))
			}
		}
	}
	var absent []string
	for _, j := range s.pick(Number, Category) {
		if r.from[j] < 0 {
			absent = append(absent, s.name(j))
		}
	}
	if absent != nil {
		return f.errorf(0, "the model needs %s that the file lacks: %s; the header has %s (to go by position, use --header no --skip %d)",
			count(len(absent), "column", "columns"), listNames(absent), listNames(f.names), f.line-1)
	}
	return nil
}

// matchPositions takes the file for the training file's columns, or those
// without the label, or the inputs alone. Empty cells at the ends of the rows
// leave its width open between least and most.
func (r *Reader) matchPositions(least, most int) (width int, err error) {
	f, s := r.file, r.schema
	all, inputs := s.pick(Number, Category, Label, Ignored), s.pick(Number, Category)
	layouts := [][]int{all, s.pick(Number, Category, Ignored), inputs}
	if s.named() && s.Columns[0].Name == "" && s.Columns[0].Kind == Ignored { // An index often goes with the header.
		layouts = append(layouts, all[1:])
	}
	var chosen []int
	for _, layout := range layouts {
		switch n := len(layout); {
		case n < least || n > most:
		case chosen == nil:
			chosen = layout
		case slices.ContainsFunc(inputs, func(j int) bool { return position(layout, j) != position(chosen, j) }):
			return 0, f.errorf(f.line, "cannot tell which columns these are; add a header, or give all %d columns with no delimiter after the last", len(all))
		}
	}
	if chosen == nil {
		return 0, f.errorf(f.line, "found %s, but going by position the model needs the training file's %d, or %d without the label",
			count(least, "column", "columns"), len(all), len(all)-1)
	}
	for k, j := range chosen {
		r.from[j] = k
	}
	how := "columns are matched by position"
	if r.from[s.label()] < 0 {
		how += ", and none is taken for the label"
	}
	if f.names != nil {
		f.notes.addf("the training file had no header, so %s", how)
	} else if s.named() || r.from[s.label()] < 0 {
		f.notes.addf("no header, so %s", how)
	}
	return len(chosen), nil
}

func position(layout []int, j int) int {
	k, _ := slices.BinarySearch(layout, j)
	return k
}
