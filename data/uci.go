package data

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/mat"
)

var digits = strings.Split("0123456789", "")

// A Layout describes a file with a sample a line, in comma-separated fields.
type Layout struct {
	Inputs  int
	LabelAt int               // the label's field, from 0
	Classes []string          // sorted
	Merged  map[string]string // labels that count as another

	// Inputs that are numbers are divided by the largest of their magnitudes.
	Largest float64
	// Inputs that are words have their levels listed. Level i of L becomes i/L.
	Levels [][]string

	Side int // of the square picture that the inputs make; 0 if they make none
}

// UCI loads the one of [Tables] that has the given name.
func (s Store) UCI(ctx context.Context, name string) (*Set, error) {
	e, err := find(name, "%q is not a UCI set", func(e Entry) bool { return e.Table != nil })
	if err != nil {
		return nil, err
	}
	return e.Load(ctx, s)
}

// Load returns a table as its Layout prepares it, with its files joined in order.
func (e Entry) Load(ctx context.Context, s Store) (*Set, error) {
	if e.Table == nil {
		return nil, fmt.Errorf("%s is not a table", e.Name)
	}
	files, err := s.locate(ctx, e)
	if err != nil {
		return nil, err
	}
	return e.Table.load(e.Name, files)
}

func (l *Layout) load(name string, files []stored) (*Set, error) {
	var rows records
	for _, f := range files {
		if err := f.read(func(r io.Reader) error { return l.parse(r, &rows) }); err != nil {
			return nil, err
		}
	}
	if len(rows.labels) == 0 {
		return nil, fmt.Errorf("%s has no rows", name)
	}
	x := mat.NewDense(len(rows.labels), l.Inputs, rows.x)
	return &Set{Name: name, X: x, Labels: rows.labels, Classes: slices.Clone(l.Classes)}, nil
}

// divisor is what the input of that number is divided by.
func (l *Layout) divisor(input int) float64 {
	if l.Levels != nil {
		return float64(len(l.Levels[input]))
	}
	return l.Largest
}

// records are the rows parsed so far.
type records struct {
	x      []float64
	labels []int
}

func (l *Layout) parse(r io.Reader, rows *records) error {
	lines := bufio.NewScanner(r)
	lines.Buffer(make([]byte, 64<<10), 0)
	for n := 1; lines.Scan(); n++ {
		if line := bytes.TrimSpace(lines.Bytes()); len(line) > 0 {
			if err := l.parseLine(string(line), rows); err != nil {
				return fmt.Errorf("line %d: %w", n, err)
			}
		}
	}
	return lines.Err()
}

func (l *Layout) parseLine(line string, rows *records) error {
	if n := strings.Count(line, ",") + 1; n != l.Inputs+1 {
		return fmt.Errorf("%d fields, expected %d", n, l.Inputs+1)
	}
	at := 0
	for field := range strings.SplitSeq(line, ",") {
		field = strings.TrimSpace(field)
		var ok bool
		switch input := len(rows.x) % l.Inputs; {
		case at == l.LabelAt:
			label := slices.Index(l.Classes, cmp.Or(l.Merged[field], field))
			rows.labels, ok = append(rows.labels, label), label >= 0
		case l.Levels != nil:
			level := slices.Index(l.Levels[input], field) + 1
			rows.x, ok = append(rows.x, float64(level)/l.divisor(input)), level > 0
		default:
			v, err := strconv.ParseFloat(field, 64)
			rows.x, ok = append(rows.x, v/l.Largest), err == nil && math.Abs(v) <= l.Largest
		}
		if at++; !ok {
			return fmt.Errorf("field %d: unexpected %q", at, field)
		}
	}
	return nil
}

// Unscaled returns a published set's inputs as the numbers of its files: pixels
// from 0 to 255, say, and Nursery's levels from 1. Any other set has not been
// scaled, and is returned as it is.
func (s *Set) Unscaled() *Set {
	e, err := Lookup(s.Name)
	if err != nil || s.X.IsEmpty() {
		return s
	}
	raw, layout := *s, cmp.Or(e.Table, &Layout{Largest: math.MaxUint8})
	raw.X = new(mat.Dense)
	raw.X.Apply(func(_, input int, v float64) float64 {
		return float64(float32(v * layout.divisor(input))) // sheds the rounding of the division
	}, s.X)
	return &raw
}
