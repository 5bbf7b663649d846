package table

import (
	"bytes"
	"slices"
	"strconv"
	"strings"
)

// namedInOptions recognises the header by the label's name.
func (l *loader) namedInOptions(r record) verdict {
	name := fold(l.options.Label)
	if name != "" && !isNumber([]byte(name)) && r.filled() > 1 && slices.ContainsFunc(r.cells, func(c []byte) bool { return fold(string(c)) == name }) {
		return isHeader
	}
	return unsure
}

// assignRoles applies the options that name columns.
func (l *loader) assignRoles() error {
	for _, name := range l.options.Ignore {
		j, err := l.find("--ignore", name)
		if err != nil {
			return err
		}
		if l.columns[j].kind == Label {
			return l.errorf(0, "the label cannot be ignored")
		}
		l.columns[j].kind = Ignored
	}
	for _, name := range l.options.Categorical {
		j, err := l.find("--categorical", name)
		if err != nil {
			return err
		}
		l.columns[j].forced = true
	}
	l.label = len(l.columns) - 1
	for l.label > 0 && l.columns[l.label].kind == Ignored {
		l.label--
	}
	if l.options.Label != "" {
		var err error
		if l.label, err = l.find("--label", l.options.Label); err != nil {
			return err
		}
	}
	if label := l.columns[l.label]; label.kind == Ignored {
		return label.errorf(0, "the label cannot be ignored")
	} else if label.kind != Label {
		label.makeLabel()
	}
	for j, c := range l.columns {
		if c.kind == "" && !c.forced && l.isIndex(j) {
			c.kind = Ignored
			l.notes.addf("left out %s, an index without a name; give it a name to use it", c.place)
		}
	}
	return nil
}

// isIndex recognises the row names that pandas and R write before the columns.
func (l *loader) isIndex(j int) bool {
	if l.names == nil || (j > 0 || l.names[0] != "") && !strings.HasPrefix(l.names[j], "Unnamed: 0") {
		return false
	}
	return !slices.ContainsFunc(l.sample, func(r record) bool { return isNumber(r.at(j)) && bytes.ContainsAny(r.at(j), ".,") })
}

// find returns the column that an option names.
func (l *loader) find(option, name string) (int, error) {
	position, err := strconv.Atoi(name)
	if position < 0 {
		position += len(l.columns) + 1
	}
	isPosition := err == nil && position >= 1 && position <= len(l.columns) && !l.libsvm
	for _, form := range []func(string) string{strings.TrimSpace, fold} {
		var found []int
		for j, n := range l.names {
			if form(n) == form(name) {
				found = append(found, j)
			}
		}
		if len(found) > 1 {
			return 0, l.errorf(0, "%s %s: columns %d and %d both have that name; rename one, or give a position", option, argument(name), found[0]+1, found[1]+1)
		}
		if len(found) == 1 {
			if isPosition && position != found[0]+1 {
				l.notes.addf("%s %s is the column of that name, at position %d", option, name, found[0]+1)
			}
			return found[0], nil
		}
	}
	if isPosition {
		return position - 1, nil
	}
	if l.names == nil {
		return 0, l.errorf(0, "%s %s: the file has no header, so give a position from 1 to %d", option, argument(name), len(l.columns))
	}
	return 0, l.errorf(0, "%s %s: no such column; the %d columns are %s", option, argument(name), len(l.columns), listNames(l.names))
}

func listNames(names []string) string {
	quoted := make([]string, len(names))
	for i, name := range names {
		quoted[i] = quote(name)
	}
	return list(quoted)
}
