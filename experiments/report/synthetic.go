package report

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/annet/annet/experiments/result"
)

// The paper gives pictures and words for these, and no numbers.
var syntheticSets = []struct {
	named
	claim   string
	figures []string
}{
	{named{"sinc", "Sinc regression"}, "two layers pass through every point, and five under-fit", []string{"1a", "1b"}},
	{named{"xor", "XOR"}, "ANnet(b) fits at two and five layers, where trainlm stops early", []string{"2a", "2b", "3a", "3b"}},
	{named{"spiral", "Three spirals"}, "three layers of ANnet(b) map the three arms. It does not give their radius, on which the fit depends", []string{"4", "4-small"}},
}

func syntheticPage(cells map[string]result.Cell) page {
	p := page{file: "synthetic.md", title: "Synthetic problems"}
	for _, set := range syntheticSets {
		t := table{title: set.title, columns: []column{words("Cell"), words("Settings"), words("Ours"), number("Rank")}}
		t.note("The paper says that " + set.claim + ".")
		for _, id := range slices.Sorted(maps.Keys(cells)) {
			if c := cells[id]; strings.HasPrefix(id, set.id+"/") {
				t.add(id, c.Settings, describe(c), t.rank(c))
				t.remarks(id, c)
				p.cells = append(p.cells, c)
			}
		}
		for _, figure := range set.figures {
			t.figures = append(t.figures, picture{caption: "Figure " + figure, file: "figure" + figure + ".png"})
		}
		p.tables = append(p.tables, t)
	}
	return p
}

func describe(c result.Cell) string {
	switch c.Measure {
	case result.LargestError:
		return fmt.Sprintf("largest error %.3g", c.Value)
	case result.Failures:
		return fmt.Sprintf("%.0f of %d seeds fail", c.Value, c.Fits)
	default:
		return fmt.Sprintf("%.2f%% of %d points", c.Value, c.Scored)
	}
}
