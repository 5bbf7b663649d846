package judge

import (
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/annet/annet/data"
	"github.com/annet/annet/experiments/protocol"
	"github.com/annet/annet/experiments/result"
)

// maxBytes is many times what the labels of any set take.
const maxBytes = 64 << 20

// Read scores a file that is shaped like the folds of [Export], header too, and
// holds predicted labels. The rows may be numbered in a first column, as pandas and R do it.
func Read(r io.Reader, set *data.Set, plan protocol.Plan) (result.Cell, error) {
	file, err := open(r)
	if err != nil {
		return result.Cell{}, err
	}
	s := sheet{set: set, trials: trialNames(plan)}
	for line := 0; ; {
		fields, err := file.Read()
		if errors.Is(err, io.EOF) {
			if len(s.labels) < len(set.Labels) {
				return result.Cell{}, fmt.Errorf("line %d: the file ends after %d rows under its header, but %s has %d", line, len(s.labels), set.Name, len(set.Labels))
			}
			return plan.Judge(set, func(row, trial int) int { return s.labels[row][trial] })
		}
		if err != nil {
			return result.Cell{}, err
		}
		line, _ = file.FieldPos(0)
		if err := s.add(fields); err != nil {
			return result.Cell{}, fmt.Errorf("line %d: %w", line, err)
		}
	}
}

// open takes the commonest separator of the first line to be the file's.
func open(r io.Reader) (*csv.Reader, error) {
	contents, err := io.ReadAll(io.LimitReader(transform.NewReader(r, unicode.BOMOverride(transform.Nop)), maxBytes+1))
	text := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(contents))
	switch {
	case err != nil:
		return nil, err
	case len(contents) > maxBytes:
		return nil, fmt.Errorf("is over %d MiB, too large to be predicted labels", maxBytes>>20)
	case strings.Contains(text, "\x00"):
		return nil, errors.New("is not plain text: save it as CSV, uncompressed")
	case strings.TrimSpace(text) == "":
		return nil, errors.New("is empty")
	}
	text = strings.TrimPrefix(text, "# ") // as NumPy starts a header
	header, _, _ := strings.Cut(strings.TrimSpace(text), "\n")
	file := csv.NewReader(strings.NewReader(text))
	file.Comma = slices.MaxFunc([]rune(",;\t "), func(a, b rune) int {
		return cmp.Compare(strings.Count(header, string(a)), strings.Count(header, string(b)))
	})
	file.FieldsPerRecord = -1
	return file, nil
}

// A sheet gathers the predictions, line by line.
type sheet struct {
	set    *data.Set
	trials []string

	columns []int   // of each trial, not counting the rows' numbers
	labels  [][]int // by row and trial
	indexed bool    // the rows are numbered,
	from    int     // from 0 or from 1
}

func (s *sheet) add(fields []string) error {
	for i := range fields {
		fields[i] = strings.TrimSpace(fields[i])
	}
	switch {
	case s.columns == nil:
		return s.header(fields)
	case len(s.labels) < len(s.set.Labels):
		return s.row(fields)
	case strings.Join(fields, "") == "": // Excel keeps rows that once held something
		return nil
	}
	return fmt.Errorf("one row too many, since %s has %d", s.set.Name, len(s.set.Labels))
}

// header finds the trials by their names, or else by their places.
func (s *sheet) header(names []string) error {
	if names[0] == "" || len(names) == len(s.trials)+1 && !slices.Contains(s.trials, names[0]) {
		names = names[1:]
	}
	if len(names) != len(s.trials) {
		return fmt.Errorf("want a column for each of the %d trials, not %d", len(s.trials), len(names))
	}
	for i, name := range names {
		if slices.Index(names, name) < i {
			return fmt.Errorf("the header is missing, or has %q twice: want %s", name, strings.Join(s.trials, ","))
		}
		s.columns = append(s.columns, slices.Index(names, s.trials[i]))
	}
	if slices.Contains(s.columns, -1) {
		for i := range s.columns {
			s.columns[i] = i
		}
	}
	return nil
}

func (s *sheet) row(fields []string) error {
	if len(s.labels) == 0 && len(fields) == len(s.trials)+1 {
		if s.indexed = true; plain(fields[0]) == "1" {
			s.from = 1
		}
	}
	if s.indexed {
		if want := strconv.Itoa(s.from + len(s.labels)); plain(fields[0]) != want {
			return fmt.Errorf("a column before the %d trials must number the rows in their order, but has %.40q for %s", len(s.trials), fields[0], want)
		}
		fields = fields[1:]
	}
	if len(fields) != len(s.trials) {
		return fmt.Errorf("want a label for each of the %d trials, not %d", len(s.trials), len(fields))
	}
	labels := make([]int, len(fields))
	for trial, column := range s.columns {
		field := fields[column]
		if labels[trial] = slices.Index(s.set.Classes, field); labels[trial] < 0 {
			labels[trial] = slices.Index(s.set.Classes, plain(field))
		}
		if labels[trial] < 0 {
			return fmt.Errorf("unknown label %.40q in %s: want one of %s", field, s.trials[trial], strings.Join(s.set.Classes, ", "))
		}
	}
	s.labels = append(s.labels, labels)
	return nil
}

// plain rewrites a number without needless digits: 7.0, 7,0 and 7e+00 are 7.
func plain(field string) string {
	if v, err := strconv.ParseFloat(strings.Replace(field, ",", ".", 1), 64); err == nil {
		return strconv.FormatFloat(v+0, 'f', -1, 64) // adding 0 turns −0 into 0
	}
	return field
}
