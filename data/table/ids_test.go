package table

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestIDsAreLeftOut(t *testing.T) {
	const n = 60
	sorted, mixed := func(i int) any { return "cab"[i/20 : i/20+1] }, func(i int) any { return "cab"[i%3 : i%3+1] }
	gaps, noisy := func(i int) any { return 500 + 7*i + i%5 }, func(i int) any { return float64(i+i*i%17) + 0.5 }
	except := func(at int, cell any) func(int) any {
		return func(i int) any { return map[bool]any{true: cell, false: gaps(i)}[i == at] }
	}
	for _, c := range []struct {
		what, name  string
		cell, label func(int) any
		out         bool
	}{
		{"with gaps", "case", gaps, sorted, true},
		{"falling", "case", func(i int) any { return 900 - 3*i }, sorted, true},
		{"a block a class", "case", func(i int) any { return []int{5000, 1000, 9000}[i/20] + i }, sorted, true},
		{"small classes", "case", gaps, func(i int) any { return fmt.Sprint("c", i/3) }, true},
		{"one repeat", "case", except(9, gaps(3)), sorted, true},
		{"one blank", "case", except(9, ""), sorted, true},
		{"named, one repeat", "user_id", except(9, gaps(3)), mixed, true},
		{"named, one word", "ID", except(9, "new"), mixed, true},
		{"long", "card", func(i int) any { return fmt.Sprintf("90071992547409920%02d", i*7%n) }, mixed, true},
		{"lettered", "case", func(i int) any { return fmt.Sprint("P", min(i, n-2)) }, mixed, true},
		{"with dashes", "case", func(i int) any { return fmt.Sprintf("%d-45-6000", 100+i) }, mixed, true},
		{"with dots", "host", func(i int) any { return fmt.Sprint("10.0.1.", i) }, mixed, true},
		{"names", "who", func(i int) any { return fmt.Sprintf("Ann %c. %c.", 'A'+i%20, 'A'+i/20%2) }, mixed, true},
		{"dates", "entered", func(i int) any { return fmt.Sprintf("2024-%02d-%02d", 1+i/20, 1+i%20) }, sorted, true},
		{"rank", "place", gaps, func(i int) any { return float64(i*i) + 0.5 }, true},
		{"not sorted by label", "case", gaps, mixed, false},
		{"a trend", "case", gaps, noisy, false},
		{"years", "year", func(i int) any { return 1950 + i }, func(i int) any { return float64(i*i) + 0.5 }, false},
		{"a measurement", "income", func(i int) any { return i/20*1000 + i*37%101 }, sorted, false},
		{"fractions", "depth", func(i int) any { return float64(i) / 4 }, sorted, false},
		{"groups", "site_id", func(i int) any { return i / 3 }, sorted, false},
	} {
		text := lines("u,"+c.name+",y\n", n, func(i int) string { return fmt.Sprintf("%d,%v,%v", i%4, c.cell(i), c.label(i)) })
		table := read(t, text, Options{})
		noted := slices.ContainsFunc(table.Notes, func(note string) bool { return strings.HasSuffix(note, "--use: "+c.name) })
		if out := table.schema.Columns[1].Kind == Ignored; out != c.out || noted != c.out {
			t.Errorf("%s: left out is %v, with the notes %q", c.what, out, table.Notes)
		}
		if kept := read(t, text, Options{Use: []string{c.name}, Dialect: Dialect{Missing: []string{"new"}}}); !kept.schema.Columns[1].input() {
			t.Errorf("%s: left out against the user's wish", c.what)
		}
	}
}
