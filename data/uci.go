package data

import (
	"bufio"
	"bytes"
	"context"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/mat"
)

// UCI returns nursery, letter, optdigits or pendigits, with the training and
// test files joined in that order.
//
// Nursery's level i of L becomes i/L, and its two "recommend" rows join
// "very_recom". The other sets are divided by their largest value.
func (s Store) UCI(ctx context.Context, name string) (*Set, error) {
	t, ok := tables[name]
	if !ok {
		return nil, fmt.Errorf("%q is not a UCI set: choose from nursery, letter, optdigits, pendigits", name)
	}
	files, err := s.open(ctx, name)
	if err != nil {
		return nil, err
	}
	return t.load(name, files)
}

// A table is the layout of a comma-separated UCI file.
type table struct {
	rows, inputs int
	labelAt      int               // the label's field
	largest      int               // of the inputs, when they are integers from 0
	levels       [][]string        // of each input, when they are words
	classes      []string          // sorted
	merged       map[string]string // labels that count as another
}

var digits = strings.Split("0123456789", "")

var tables = map[string]table{
	"nursery": {
		rows: 12960, inputs: 8, labelAt: 8,
		levels: [][]string{
			{"usual", "pretentious", "great_pret"},
			{"proper", "less_proper", "improper", "critical", "very_crit"},
			{"complete", "completed", "incomplete", "foster"},
			{"1", "2", "3", "more"},
			{"convenient", "less_conv", "critical"},
			{"convenient", "inconv"},
			{"nonprob", "slightly_prob", "problematic"},
			{"recommended", "priority", "not_recom"},
		},
		classes: []string{"not_recom", "priority", "spec_prior", "very_recom"},
		merged:  map[string]string{"recommend": "very_recom"},
	},
	"letter":    {rows: 20000, inputs: 16, largest: 15, classes: strings.Split("ABCDEFGHIJKLMNOPQRSTUVWXYZ", "")},
	"optdigits": {rows: 5620, inputs: 64, labelAt: 64, largest: 16, classes: digits},
	"pendigits": {rows: 10992, inputs: 16, labelAt: 16, largest: 100, classes: digits},
}

func (t table) load(name string, files []stored) (*Set, error) {
	rows := records{x: make([]float64, 0, t.rows*t.inputs), labels: make([]int, 0, t.rows)}
	for _, f := range files {
		if err := f.read(func(r io.Reader) error { return t.parse(r, &rows) }); err != nil {
			return nil, err
		}
	}
	x := mat.NewDense(len(rows.labels), t.inputs, rows.x)
	return &Set{Name: name, X: x, Labels: rows.labels, Classes: slices.Clone(t.classes)}, nil
}

// records are the rows parsed so far.
type records struct {
	x      []float64
	labels []int
}

func (t table) parse(r io.Reader, rows *records) error {
	lines := bufio.NewScanner(r)
	lines.Buffer(make([]byte, 64<<10), 0)
	for n := 1; lines.Scan(); n++ {
		if line := bytes.TrimSpace(lines.Bytes()); len(line) > 0 {
			if err := t.parseLine(string(line), rows); err != nil {
				return fmt.Errorf("line %d: %w", n, err)
			}
		}
	}
	return lines.Err()
}

func (t table) parseLine(line string, rows *records) error {
	if n := strings.Count(line, ",") + 1; n != t.inputs+1 {
		return fmt.Errorf("%d fields, expected %d", n, t.inputs+1)
	}
	at := 0
	for field := range strings.SplitSeq(line, ",") {
		field = strings.TrimSpace(field)
		var ok bool
		switch {
		case at == t.labelAt:
			if other, found := t.merged[field]; found {
				field = other
			}
			label := slices.Index(t.classes, field)
			rows.labels, ok = append(rows.labels, label), label >= 0
		case t.levels != nil:
			level := slices.Index(t.levels[at], field) + 1
			rows.x, ok = append(rows.x, float64(level)/float64(len(t.levels[at]))), level > 0
		default:
			v, err := strconv.Atoi(field)
			rows.x, ok = append(rows.x, float64(v)/float64(t.largest)), err == nil && 0 <= v && v <= t.largest
		}
		if at++; !ok {
			return fmt.Errorf("field %d: unexpected %q", at, field)
		}
	}
	return nil
}
