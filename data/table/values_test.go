package table

import (
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"
)

func TestGoValuesEncodeAsTheirText(t *testing.T) {
	const text = "size;zone;day;paid;y\n1,5;7;13/01/2024;true;a\n-999;2,5;14/01/2024;false;b\n3;;15/01/2024;true;a\n"
	known, err := Read(strings.NewReader(text), "t", Options{Categorical: []string{"zone"}, Dialect: Dialect{Missing: []string{"-999"}}})
	if err != nil {
		t.Fatal(err)
	}
	schema, _ := known.SchemaFrom(nil)
	want, _, _ := known.Encode(schema, nil)
	e, err := NewRowEncoder(schema)
	if err != nil {
		t.Fatal(err)
	}
	first := map[string]any{"size": 1.5, "zone": 7, "day": time.Date(2024, 1, 13, 0, 0, 0, 0, time.UTC), "paid": true, "other": struct{}{}}
	for i, rows := range [][]map[string]any{
		{first, {"size": "1,5", "zone": 7.0, "day": "13/01/2024", "paid": "TRUE"}},
		{{"size": -999, "zone": float32(2.5), "day": "2024-01-14", "paid": 0}, {"size": math.NaN(), "zone": " 2,5", "day": "14/01/2024", "paid": new(false)}},
		{{"size": uint8(3), "zone": nil, "day": "15/01/2024", "paid": true}, {"size": new(3), "zone": (*int)(nil), "day": "15/01/2024", "paid": true}},
	} {
		for _, row := range rows {
			if got, err := e.Encode(row); err != nil || !slices.Equal(got, want.RawRowView(i)) {
				t.Errorf("%v: got %v, %v; want %v", row, got, err, want.RawRowView(i))
			}
		}
	}
	for name, values := range map[string][]any{"size": {"big", math.Inf(1), []int{1}, time.Now(), true}, "day": {1705104000, 19735.0}} {
		for _, value := range values {
			row := maps.Clone(first)
			row[name] = value
			if _, err := e.Encode(row); err == nil || !strings.Contains(err.Error(), name) {
				t.Errorf("%s = %v: %v", name, value, err)
			}
		}
	}
	delete(first, "zone")
	if _, err := e.Encode(first); err == nil || !strings.Contains(err.Error(), `lacks "zone"`) {
		t.Errorf("without a column: %v", err)
	}
}

func TestANoteNamesAGroup(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	luck := rng.Perm(40)
	for _, c := range []struct {
		name, format string
		label        func(value int) any
		group        bool
	}{
		{"ward", "W%d", func(v int) any { return luck[v] % 2 }, true},
		{"ward", "%d", func(v int) any { return float64(luck[v]) + rng.Float64() }, true},
		{"Patient", "%d", func(int) any { return rng.IntN(2) }, true},
		{"shop_id", "%d", func(int) any { return rng.IntN(2) }, true},
		{"town", "T%d", func(int) any { return rng.IntN(2) }, false},
		{"age", "%d", func(v int) any { return v / 20 }, false},
		{"age", "%d", func(v int) any { return 1.5 * float64(v) }, false},
	} {
		text := c.name + ",x,y\n"
		for range 200 {
			v := rng.IntN(len(luck))
			text += fmt.Sprintf(c.format+",%.3f,%v\n", v, rng.Float64(), c.label(v))
		}
		for _, group := range []string{"", c.name} {
			read, err := Read(strings.NewReader(text), "t", Options{Group: group})
			if err != nil {
				t.Fatal(err)
			}
			if notes := strings.Join(read.Notes, "\n"); strings.Contains(notes, c.name+" looks like a group") != (c.group && group == "") {
				t.Errorf("%s as %s, with Group %q: %q", c.name, c.format, group, notes)
			}
		}
	}
}
