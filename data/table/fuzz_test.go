package table

import (
	"bufio"
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func addFiles(f *testing.F) {
	for _, text := range spellings() {
		f.Add(text, uint8(0))
	}
	for i, c := range readCases {
		f.Add(c.text, uint8(i))
	}
	for i, c := range faults {
		f.Add(c.text[:min(len(c.text), 200)], uint8(i))
	}
}

var fuzzDialects = []Dialect{
	{}, {Header: "yes"}, {Header: "no"}, {Delimiter: "space"}, {Decimal: ","}, {Format: "libsvm"}, {Skip: 1, Missing: []string{"1", "a"}},
}

func finite(x []float64) bool {
	return !slices.ContainsFunc(x, func(v float64) bool { return math.IsNaN(v) || math.IsInf(v, 0) })
}

// Any bytes give an Error, or finite inputs and a schema that survives JSON.
func FuzzRead(f *testing.F) {
	addFiles(f)
	f.Fuzz(func(t *testing.T, text string, choice uint8) {
		o := Options{Dialect: fuzzDialects[int(choice)%len(fuzzDialects)], MaxMemory: 50e6}
		if choice >= 128 {
			o.Categorical = []string{"1"}
		}
		table, err := Read(strings.NewReader(text), "f", o)
		var s *Schema
		if err == nil {
			s, err = table.SchemaFrom(nil)
		}
		if _, placed := errors.AsType[*Error](err); placed {
			return
		} else if err != nil {
			t.Fatal(err)
		}
		x, _, err := table.Encode(s, nil)
		if err != nil || !finite(x.RawMatrix().Data) || !finite(table.Targets) || len(table.Labels)+len(table.Targets) != table.Len() {
			t.Fatal(x, table.Targets, err)
		}
		var loaded *Schema
		stored, err := json.Marshal(s)
		if err := errors.Join(err, json.Unmarshal(stored, &loaded)); err != nil || !reflect.DeepEqual(s, loaded) {
			t.Fatalf("%s: %v", stored, err)
		}
	})
}

func FuzzReader(f *testing.F) {
	addFiles(f)
	var schemas []*Schema
	for _, c := range readCases {
		s, _ := encodeAll(f, read(f, c.text, c.options))
		schemas = append(schemas, s)
	}
	f.Fuzz(func(t *testing.T, text string, choice uint8) {
		b, r, err := stream(text, schemas[int(choice)%len(schemas)], fuzzDialects[int(choice)/len(schemas)%len(fuzzDialects)], choice%3 == 0)
		if _, placed := errors.AsType[*Error](err); placed {
			return
		}
		if err != nil || !finite(b.X.RawMatrix().Data) || slices.ContainsFunc(b.Labels, func(y int) bool { return y < -1 || y >= len(r.Classes()) }) {
			t.Fatal(b, err)
		}
	})
}

func TestCellsAreWhatEncodingCSVWrote(t *testing.T) {
	cell := rapid.Map(rapid.StringOf(rapid.RuneFrom([]rune("a1\",;\t\n é"))), strings.TrimSpace)
	rapid.Check(t, func(t *rapid.T) {
		rows := rapid.SliceOfN(rapid.SliceOfN(cell, 2, 4), 1, 5).Draw(t, "rows")
		var b strings.Builder
		w := csv.NewWriter(&b)
		w.Comma = rapid.SampledFrom([]rune(",;\t")).Draw(t, "delimiter")
		if err := w.WriteAll(rows); err != nil {
			t.Fatal(err)
		}
		c := &file{lines: bufio.NewScanner(strings.NewReader(b.String())), delimiter: w.Comma}
		next, lines := c.csvRows(), strings.Split(b.String(), "\n")
		for _, want := range rows {
			r, err := next()
			loose, _ := looseCells(strings.Join(lines[r.line-1:c.line], "\n"), w.Comma)
			// Lines that are each as wide as the row cannot be told from rows with two stray quotes.
			ambiguous := c.line > r.line && len(want)+c.line-r.line > 3 &&
				!slices.ContainsFunc(lines[r.line-1:c.line], func(line string) bool { return strings.Count(line, string(w.Comma)) != len(want)-1 })
			if (err != nil) != ambiguous || !slices.Equal(r.cells, want) || !slices.Equal(loose, want) {
				t.Fatalf("got %q and %q, want %q (%v)", r.cells, loose, want, err)
			}
		}
	})
}

func BenchmarkReadAndEncode(b *testing.B) {
	for _, format := range []string{"%.6f,", "%v,"} {
		random := rand.New(rand.NewPCG(1, 2))
		text := lines("", 100_000, func(i int) string {
			var row []byte
			for range 50 {
				row = fmt.Appendf(row, format, random.NormFloat64())
			}
			return string(row) + strconv.Itoa(i%3)
		})
		b.Run(format, func(b *testing.B) {
			b.SetBytes(int64(len(text)))
			b.ReportAllocs()
			for b.Loop() {
				encodeAll(b, read(b, text, Options{}))
			}
		})
	}
}

// Whatever mix of faults a table has, the settings that its errors offer get past them all at once.
func TestFixesWork(t *testing.T) {
	kinds := [][]string{
		{"1", "2.5", "3"}, {"1", "2", "tbc", "3", "4"}, {`"1,234"`, "7", `"2,345"`, "n.k."}, {"01/02/2024", "03/04/2024", "soon"}, {"13/02/2024", "02/13/2024"},
		{"1.5 kg", "2.5 kg"}, {"$1", "€2", "3", "?", "free"}, {"5%", "6", "inf"}, {"u", "v", ""}, {"caf\xe9", "u"}, {"1", "2", "2024-01-01"},
	}
	rapid.Check(t, func(t *rapid.T) {
		columns := rapid.SliceOfN(rapid.SampledFrom(kinds), 1, 4).Draw(t, "columns")
		text := lines("x,"+"a,b,a,d,"[:2*len(columns)]+"y\n", 12, func(i int) string {
			cells := mapped(columns, func(kind []string) string { return rapid.SampledFrom(kind).Draw(t, "cell") })
			return fmt.Sprintf("%d,%s,%c", i%5, strings.Join(cells, ","), "pq"[i%2])
		})
		o := Options{Dialect: Dialect{Header: "yes"}}
		_, err := Read(strings.NewReader(text), "f", o)
		faults, ok := err.(interface{ Unwrap() []error })
		if !ok {
			return
		}
		for _, fault := range faults.Unwrap() {
			e, _ := errors.AsType[*Error](fault)
			if e.Fix == nil {
				t.Fatalf("no fix for %v", e)
			}
			for _, s := range e.Fix {
				if field := reflect.ValueOf(&o).Elem().FieldByName(s.Option); field.Kind() == reflect.String {
					field.SetString(s.Value)
				} else {
					field.Set(reflect.Append(field, reflect.ValueOf(s.Value)))
				}
			}
		}
		if _, again := Read(strings.NewReader(text), "f", o); again != nil {
			t.Fatalf("%s\n%v\nwith %+v: %v", text, err, o, again)
		}
	})
}
