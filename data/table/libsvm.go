package table

import (
	"errors"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

var (
	libsvmPairs = regexp.MustCompile(`^([^\s,;|"]+\s+|[\d,]+\s+)?(qid:\d+\s+)?-?\d+:[^\s,;|:]+(\s|$)`)
	clockOnly   = regexp.MustCompile(`^\S+\s+\d\d?:\d\d(\s+[^\s:]+)*$`)
)

// looksLikeLIBSVM says whether the first line that is more than a number goes on with index:value.
func looksLikeLIBSVM(lines []string) bool {
	for _, line := range lines {
		if line, _, _ = strings.Cut(line[:min(len(line), 1000)], "#"); trim(line) != "" && !isNumber(trim(line)) {
			label, _, _ := strings.Cut(trim(line), " ")
			timed := clockOnly.MatchString(trim(line)) && (dateLike.MatchString(label) || len(strings.Fields(line)) > 2)
			return libsvmPairs.MatchString(trim(line)) && !timed
		}
	}
	return false
}

// nextPairs reads a line of LIBSVM, and hands each index:value to put. It returns a row whose one cell is the label.
func (f *file) nextPairs(put func(index int, value string) error) (r row, err error) {
	for r.text == "" {
		if r.text, err = f.nextLine(); err != nil {
			return r, err
		}
		r.text, _, _ = strings.Cut(r.text, "#")
		r = row{line: f.line, text: trim(r.text), cells: []string{""}}
	}
	for i, token := range strings.Fields(r.text) {
		name, value, isPair := strings.Cut(token, ":")
		switch index, bad := strconv.ParseUint(name, 10, 64); {
		case i == 0 && !isPair && strings.Contains(token, ","):
			return r, f.errorf(r.line, "%s is several labels, and a row may have only one; if this is not LIBSVM, use %s", quote(token), Setting{"Format", formatCSV})
		case i == 0 && !isPair:
			r.cells[0] = token
		case name == "qid":
		case bad != nil || value == "":
			return r, f.errorf(r.line, "%s is not index:value, as in 3:0.5; if this is not LIBSVM, use %s", quote(token), Setting{"Format", formatCSV})
		case index > MaxInputs:
			return r, f.errorf(r.line, "index %d is past the limit of %s, as rows are held dense; renumber or select the features", index, count(MaxInputs, "input"))
		default:
			if err := put(int(index), value); err != nil {
				return r, err
			}
		}
	}
	return r, nil
}

// spreadLIBSVM makes the file a table with a column for each of so many indices,
// and then the label. A higher index is dropped if beyond allows it.
func (f *file) spreadLIBSVM(lowest, indices int, beyond func(index int) error) {
	for i := range indices {
		f.names = append(f.names, strconv.Itoa(lowest+i))
	}
	f.names = append(f.names, "label")
	f.read = func() (row, error) {
		cells, given := slices.Repeat([]string{"0"}, indices+1), make([]bool, indices)
		r, err := f.nextPairs(func(index int, value string) error {
			switch j := index - lowest; {
			case j < 0:
				return f.errorf(f.line, "index 0, but the model's inputs count from 1; write the file with indices from 1")
			case j >= indices:
				return beyond(index)
			case given[j]:
				return f.errorf(f.line, "index %d is given twice; keep one", index)
			default:
				cells[j], given[j] = value, true
				return nil
			}
		})
		cells[indices], r.cells = r.at(0), cells
		return r, err
	}
}

// measureLIBSVM reads a training file once for its indices, which count from 0 only if that occurs.
func (l *loader) measureLIBSVM() error {
	if l.options.Label != "" {
		return l.errorf(0, "a LIBSVM file has its label first on each line; leave out %s", option("Label"))
	}
	var kept []string
	start, lowest, highest := l.line, 1, 0
	for rows := 1; ; rows++ {
		r, err := l.nextPairs(func(index int, _ string) error {
			lowest, highest = min(lowest, index), max(highest, index)
			return nil
		})
		if errors.Is(err, io.EOF) {
			l.ahead, l.line = kept, start
			l.spreadLIBSVM(lowest, highest+1-lowest, nil)
			return nil
		}
		if err = errors.Join(err, l.checkSize(rows, highest+2-lowest, 0)); err != nil {
			return err
		}
		kept = append(append(kept, make([]string, r.line-1-start-len(kept))...), r.text)
	}
}
