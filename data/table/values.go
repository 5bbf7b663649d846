package table

import (
	"cmp"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"sync"
	"time"
)

// A RowEncoder turns single rows of Go values into inputs. It is safe for concurrent use.
type RowEncoder struct {
	names   []string // of the schema's columns
	width   int
	shared  string    // a name that several inputs have
	readers sync.Pool // of *Reader without a file, since lookups and encoders keep state
}

// NewRowEncoder prepares to encode rows for a schema, which must not change afterwards.
func NewRowEncoder(s *Schema) (*RowEncoder, error) {
	if err := s.Validate(); err != nil {
		return nil, err
	}
	e, taken := &RowEncoder{names: make([]string, len(s.Columns)), width: s.Width()}, map[string]bool{}
	for _, j := range s.pick(Number, Category) {
		if e.names[j] = s.name(j); taken[e.names[j]] {
			e.shared = e.names[j]
		}
		taken[e.names[j]] = true
	}
	e.readers.New = func() any {
		f := file{dialect: Dialect{Missing: s.Missing}}
		f.findNotation(nil, cmp.Or(s.Decimal, "."))
		r := &Reader{encoder: newEncoder(s), lookups: make([]*lookup, len(s.Columns))}
		for _, j := range r.encoder.inputs {
			f.order = s.Columns[j].DateOrder
			r.lookups[j] = s.newLookup(j, place{file: "the row", name: s.Columns[j].Name, column: j + 1}, f.notation)
		}
		return r
	}
	return e, nil
}

// Encode returns the inputs of a row that has a value for each input column, under its name,
// or under "column 1" and so on if the training file had no header. Other keys are ignored.
//
// A value is a number, a bool, a [time.Time] for a date, a string as the training file
// would have it, or a pointer to one of these. Nil and NaN are missing cells.
func (e *RowEncoder) Encode(row map[string]any) ([]float64, error) {
	if e.shared != "" {
		return nil, fmt.Errorf("several inputs are named %s, so a row cannot go by name: use a Reader", quote(e.shared))
	}
	r, x := e.readers.Get().(*Reader), make([]float64, e.width)
	defer e.readers.Put(r)
	for _, j := range r.encoder.inputs {
		value, given := row[e.names[j]]
		if !given {
			return nil, fmt.Errorf("the row lacks %s; give nil for a missing cell", quote(e.names[j]))
		}
		cell, err := r.lookups[j].value(reflect.Indirect(reflect.ValueOf(value)))
		if err != nil {
			return nil, err
		}
		r.encoder.put(x, j, cell)
	}
	return x, nil
}

// value is read for a Go value. All but a plain number go by way of their text.
func (l *lookup) value(v reflect.Value) (float64, *Error) {
	var x float64
	switch {
	case !v.IsValid():
		return math.NaN(), nil
	case v.CanFloat():
		x = v.Float()
	case v.CanInt() && l.codes == nil:
		x = float64(v.Int())
	case v.Kind() == reflect.String:
		return l.read(trim(v.String()), 0)
	case v.Type() == reflect.TypeFor[time.Time]():
		return l.read(v.Interface().(time.Time).Format(time.RFC3339Nano), 0)
	case v.CanInt(), v.CanUint(), v.Kind() == reflect.Bool:
		return l.read(fmt.Sprint(v), 0)
	default:
		return 0, l.errorf(0, "a %s is not a number, a string, a bool or a time", v.Type())
	}
	switch {
	case math.IsNaN(x) || slices.Contains(l.sentinels, x):
		return math.NaN(), nil
	case l.codes == nil && l.unit != date && !math.IsInf(x, 0):
		return x, nil
	}
	return l.read(strings.Replace(fmt.Sprint(v), ".", l.mark, 1), 0)
}
