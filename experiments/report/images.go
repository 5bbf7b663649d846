package report

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/annet/annet/experiments/result"
	"github.com/annet/annet/internal/page"
)

// network returns a row's variant, a or b, and its width. The linear classifier has neither.
func (r imageRow) network() (variant string, width int) {
	variant, digits, _ := strings.Cut(r.id, "-")
	width, err := strconv.Atoi(digits)
	if err != nil {
		return "", 0
	}
	return variant, width
}

// title names a row as the paper does.
func (r imageRow) title() string {
	if variant, width := r.network(); variant != "" {
		return fmt.Sprintf("(%s): %d-10", variant, width)
	}
	if r.id == tuned.id {
		return tuned.title
	}
	return "Linear"
}

// A fit is a measured row of Table 2 or 3. Either of its cells has the time and the rank.
type fit struct {
	row imageRow
	result.Cell
}

// fits returns the rows that have been measured, with the tuned network last.
func (it imageTable) fits(cells index) []fit {
	var fits []fit
	for _, row := range append(slices.Clone(it.rows), imageRow{id: tuned.id}) {
		if measured := cells.under(it.id + "/" + row.id); len(measured) > 0 {
			fits = append(fits, fit{row, measured[0]})
		}
	}
	return fits
}

func (it imageTable) heading() string { return fmt.Sprintf("Table %d: %s", it.number, it.title) }

// accuracies is Table 2 or 3 without the times.
func (it imageTable) accuracies(cells index) page.Table {
	t := newTable(it.heading()+", accuracy (%)", page.Words("Network"),
		page.Number("Paper, train"), page.Number("Ours"), page.Words("Verdict"),
		page.Number("Paper, test"), page.Number("Ours"), page.Words("Verdict"), page.Number("Matrix rank"))
	networks := 0
	for _, f := range it.fits(cells) {
		if isTuned(f.Cell) {
			t.setApart(tunedNote)
			if f.Settings != "" {
				t.Note(fmt.Sprintf("%s on %s: %s.", tuned.title, it.title, f.Settings))
			}
		} else {
			networks++
		}
		row := []string{f.row.title()}
		for _, part := range []string{"/train", "/test"} {
			if c, ok := cells[jobOf(f.Cell)+part]; ok {
				paper, ours, _ := sideBySide(c)
				row = append(row, paper, ours, t.standing(c))
			} else {
				row = append(row, "", "", "not run")
			}
		}
		t.add(f.Cell, append(row, t.rank(f.Cell))...)
		t.remarks(f.row.title()+" on "+it.title, f.Cell)
	}
	if networks < len(it.rows) {
		t.Note(fmt.Sprintf("Partial: %d of the %d networks on %s.", networks, len(it.rows), it.title))
	}
	return t.repeatable()
}

const (
	machinesNote = "The paper's CPU times and ours come from different machines, so they get no verdict, and their ratio is not a like-for-like speed-up."
	paperMachine = "The paper's are MATLAB's on an i7-7820X, summed over its 8 cores."
)

// times is the last column of Table 2 or 3.
func (it imageTable) times(cells index, notes ...string) page.Table {
	t := newTable(it.heading()+", training time",
		page.Words("Network"), page.Number("Paper CPU s"), page.Number("Our CPU s"), page.Number("Paper ÷ ours"), page.Number("Our wall s"))
	t.Note(notes...)
	timed := cells.machines()
	for _, f := range it.fits(cells) {
		paper, ratio := seconds(f.row.cpu), ""
		if isTuned(f.Cell) {
			t.setApart(tunedTime)
			paper = absent
		} else if f.Training.CPU > 0 {
			ratio = fmt.Sprintf("%.1f", f.row.cpu/f.Training.CPU)
		}
		t.add(f.Cell, f.row.title(), paper, timed.time(&t.Table, f.Cell, f.Training.CPU), ratio, seconds(f.Training.Wall))
	}
	return t.dated()
}

// seeds shows how far ANnet(a)'s random weights move its accuracy, and whether the paper's is within reach.
func seeds(cells index, sets ...imageTable) page.Table {
	t := newTable("ANnet(a) over seeds, accuracy (%)", page.Words("Cell"), page.Number("Seeds"), page.Number("Mean"), page.Number("SD"),
		page.Number("Least"), page.Number("Most"), page.Number("Paper"), page.Words("Paper is"))
	t.Note("Each seed draws ANnet(a)'s random weights anew. The verdicts rest on the first seed alone.")
	for _, it := range sets {
		for _, row := range it.rows {
			for _, part := range []string{"/train", "/test"} {
				id := it.id + "/" + row.id
				c := cells[id+"-seeds"+part]
				if len(c.Draws) == 0 {
					continue
				}
				least, most, paper := slices.Min(draws(c)), slices.Max(draws(c)), published[id+part]
				place := "within them"
				if paper < least {
					place = "below them all"
				} else if paper > most {
					place = "above them all"
				}
				t.add(c, id+part, strconv.Itoa(len(c.Draws)), percent(c.Value), deviation(c), percent(least), percent(most), percent(paper), place)
			}
		}
	}
	return t.repeatable()
}

// draws returns the accuracy of each seed that a cell tried.
func draws(c result.Cell) []float64 {
	var accuracies []float64
	for _, d := range c.Draws {
		accuracies = append(accuracies, d.Accuracy)
	}
	return accuracies
}
