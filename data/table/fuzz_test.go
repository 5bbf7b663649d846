package table

import (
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
			s, err = table.Learn(nil)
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

func checkAgainstStrconv(t *testing.T, text string) {
	got, ok := plainNumber([]byte(text), '.')
	want, err := strconv.ParseFloat(text, 64)
	if decimal := err == nil && strings.Trim(text, "0123456789+-.eE") == ""; ok != decimal || ok && math.Float64bits(got) != math.Float64bits(want) {
		t.Fatalf("%q: got %v, %v; strconv gives %v, %v", text, got, ok, want, err)
	}
}

func FuzzDecimal(f *testing.F) {
	for _, text := range []string{
		"", "-", ".", "-0", "1.", "+.5", "1e", "1e+5", "9007199254740993", "4503599627370497.5", "18446744073709551616",
		"0.000000000000000000000000001", "1e-400", "1e400", "1_0", "0x1p2", "1.2345678:", "1.2\xfa3456789",
	} {
		f.Add(text)
	}
	f.Fuzz(checkAgainstStrconv)
}

func TestDecimalsRoundAsStrconvDoes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 100_000 {
		v := random.NormFloat64() * math.Pow(10, float64(random.IntN(40)-20))
		checkAgainstStrconv(t, strconv.FormatFloat(v, "efg"[random.IntN(3)], random.IntN(24)-1, 64))
		// These lie on, and just beside, the midpoint of two floats.
		checkAgainstStrconv(t, fmt.Sprintf("%d.%d", 1<<52+random.Int64N(1<<52), 499+random.IntN(3)))
	}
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
		d, text, start := delimiter(w.Comma), []byte(b.String()), 0
		for _, want := range rows {
			r := d.record(text, start)
			if fmt.Sprintf("%q", r.cells) != fmt.Sprintf("%q", want) || d.wholeRows(text[:r.end]) != r.end || d.wholeRows(text[:r.end-1]) != start {
				t.Fatalf("got %q, want %q", r.cells, want)
			}
			start = r.end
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
