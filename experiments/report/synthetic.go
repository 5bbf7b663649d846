package report

import (
	"fmt"
	"os"
	"slices"

	"github.com/annet/annet/experiments/result"
	"github.com/annet/annet/internal/page"
)

// A syntheticSet is a problem for which the paper gives pictures and words, and no numbers.
type syntheticSet struct {
	named
	figures []string
}

var syntheticSets = []syntheticSet{
	{named{"sinc", "Figure 1: sinc regression"}, []string{"1a", "1b"}},
	{named{"xor", "Figures 2 and 3: XOR"}, []string{"2a", "3a", "2b", "3b"}},
	{named{"spiral", "Figure 4: three spirals"}, []string{"4", "4-small"}},
}

func (set syntheticSet) table(cells index) page.Table {
	t := newTable(set.title, page.Words("Cell"), page.Words("Settings"), page.Words("Ours"), page.Number("Matrix rank"))
	for _, c := range cells.under(set.id) {
		t.add(c, c.ID, c.Settings, describe(c), t.rank(c))
		t.remarks(c.ID, c)
	}
	return t.repeatable()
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

// synthetic adds Figures 1 to 4, each under the cells that it shows.
func (s source) synthetic(p *page.Page) {
	for _, set := range syntheticSets {
		t := set.table(s.cells)
		if len(t.Rows) == 0 {
			continue
		}
		p.Table(t)
		var pictures []page.Picture
		for _, number := range set.figures {
			pictures = slices.Concat(pictures, drawn(s.dir, "Figure "+number, "figure"+number+".png"))
		}
		p.Pictures(pictures...)
	}
}

// samples names one of Figures 5 to 7. They show the data sets' own images, which no page may carry.
// Nor does it link to one: the pages are committed, and must not depend on a file that is not.
func samples(p *page.Page, number int, set named) {
	p.Say("Figure %d shows images from %s, and is not kept in the repository. %s draws it, as %s.",
		number, set.title, page.Literal("annet reproduce "+set.id+"/pictures"), page.Literal(fmt.Sprintf("figures/figure%d.png", number)))
}

// drawn returns the picture for a file of figures/, or none if it is not there.
func drawn(dir result.Dir, caption, file string) []page.Picture {
	if _, err := os.Stat(dir.Figures(file)); err != nil {
		return nil
	}
	return []page.Picture{{Caption: caption, Path: "../figures/" + file}}
}
