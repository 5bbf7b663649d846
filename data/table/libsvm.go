package table

import (
	"cmp"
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

// splitPairs hands each index:value of a line of LIBSVM to put, and returns its label.
func (f *file) splitPairs(text string, put func(index int, value string) error) (label string, err error) {
	text, _, _ = strings.Cut(text, "#")
	for i, token := range strings.Fields(text) {
		name, value, isPair := strings.Cut(token, ":")
		switch index, bad := strconv.ParseUint(name, 10, 64); {
		case err != nil, name == "qid":
		case i == 0 && !isPair && strings.Contains(token, ","):
			err = f.errorf(f.line, "%s is several labels, and a row may have only one; if this is not LIBSVM, use %s", quote(token), Setting{"Format", formatCSV})
		case i == 0 && !isPair:
			label = token
		case bad != nil || value == "":
			err = f.errorf(f.line, "%s is not index:value, as in 3:0.5; if this is not LIBSVM, use %s", quote(token), Setting{"Format", formatCSV})
		case index > MaxInputs:
			err = f.errorf(f.line, "index %d is past the limit of %s, as rows are held dense; renumber or select the features", index, count(MaxInputs, "input"))
		default:
			err = put(int(index), value)
		}
	}
	return label, err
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
		text, end := f.nextText("#")
		label, err := f.splitPairs(text, func(index int, value string) error {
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
		cells[indices] = label
		return row{line: f.line, cells: cells}, cmp.Or(end, err)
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
		text, end := l.nextText("#")
		_, err := l.splitPairs(text, func(index int, _ string) error {
			lowest, highest = min(lowest, index), max(highest, index)
			return nil
		})
		if errors.Is(end, io.EOF) {
			l.ahead, l.line, l.bytes = kept, start, 0
			l.spreadLIBSVM(lowest, highest+1-lowest, nil)
			return nil
		}
		if err = cmp.Or(end, err, l.checkSize(rows, highest+2-lowest, 0)); err != nil {
			return err
		}
		kept = append(append(kept, make([]string, l.line-1-start-len(kept))...), text)
	}
}
