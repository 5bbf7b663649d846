package findings

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/annet/annet/annet"
	"github.com/annet/annet/experiments/sensitivity"
	"github.com/annet/annet/internal/page"
)

// A fit is how near one reading comes to the paper on some cells.
type fit struct {
	sensitivity.Setting
	rms, worst      float64 // of the differences, in points
	nearer, further int     // cells, against the literal reading
	clearlyFurther  int     // by more than the margin
	within          int     // cells within the margin of the paper
}

// fit fails unless the reading and the literal one have an accuracy for every target.
func (s study) fit(reading sensitivity.Setting, targets []target) (fit, bool) {
	f := fit{Setting: reading}
	for _, t := range targets {
		v, ok := s.accuracy(t, reading)
		literal, hasLiteral := s.accuracy(t, sensitivity.Unvaried)
		if !ok || !hasLiteral {
			return f, false
		}
		d, was, margin := math.Abs(v-s.paper[t.id()]), math.Abs(literal-s.paper[t.id()]), s.margin(t)
		f.rms, f.worst = f.rms+d*d, max(f.worst, d)
		f.nearer, f.further = f.nearer+count(d < was), f.further+count(d > was)
		f.clearlyFurther, f.within = f.clearlyFurther+count(d > was+margin), f.within+count(d <= margin)
	}
	f.rms = math.Sqrt(f.rms / float64(len(targets)))
	return f, len(targets) > 0
}

func count(b bool) int {
	if b {
		return 1
	}
	return 0
}

// ranking returns the readings, nearest first. A tie goes to the earlier in the grid, so to the literal one.
func (s study) ranking(readings []sensitivity.Setting, targets []target) []fit {
	var fits []fit
	for _, reading := range readings {
		if f, ok := s.fit(reading, targets); ok {
			fits = append(fits, f)
		}
	}
	slices.SortStableFunc(fits, func(a, b fit) int { return cmp.Compare(a.rms, b.rms) })
	return fits
}

func (s study) saySearch(p *page.Page) {
	grid := sensitivity.Grid()
	targets := filter(s.targets, func(t target) bool { return t.subject.Searched() })
	// A run of some sets only is ranked on those.
	targets = filter(targets, func(t target) bool { return len(s.stored(t, sensitivity.Search)) > 0 })
	fits := s.ranking(grid, targets)
	if len(fits) < 2 {
		return
	}
	p.Heading(2, "Is there a better reading of ANnet(a)?")
	p.Say("**This section is a fit to the paper's numbers, not a reproduction of them, and nothing in the main tables depends on it.** "+
		"A fixed grid of %d readings (scaling, distribution, and divisor or gain) is run whole by `annet sensitivity search`, and only then compared with the paper. "+
		"%d of them have an accuracy on each of the %d cells below. The UCI networks keep the main run's width: it is not tuned again for each reading.",
		len(grid), len(fits), len(targets))
	sayOutcome(p, fits, len(targets))
	p.Table(s.bestByCell(fits, targets), s.leftOut(fits, targets), s.wider(fits), rankingTable(fits))
}

func sayOutcome(p *page.Page, fits []fit, cells int) {
	names := func(keep func(fit) bool) (words []string) {
		for _, f := range filter(fits, keep) {
			words = append(words, "“"+f.Words+"”")
		}
		return words
	}
	if better := names(func(f fit) bool { return f.nearer == cells }); len(better) > 0 {
		p.Say("**Nearer to the paper than the literal reading on every cell: %s.**", list(better))
	} else {
		p.Say("**No reading is nearer to the paper than the literal one on every cell.**")
	}
	best := fits[0]
	literal := fits[slices.IndexFunc(fits, func(f fit) bool { return f.Setting == sensitivity.Unvaried })]
	if best == literal {
		p.Say("The literal reading is itself the nearest on the whole, %.2f points off (root mean square).", best.rms)
		return
	}
	p.Say("The nearest on the whole is “%s”, %.2f points off (root mean square) against the literal reading's %.2f. "+
		"It is nearer on %d cells and further on %d, %d of them by more than the margin. It is within the margin of the paper on %d of %d, and the literal reading on %d.",
		best.Words, best.rms, literal.rms, best.nearer, best.further, best.clearlyFurther, best.within, cells, literal.within)
	if safe := names(func(f fit) bool { return f.rms < literal.rms && f.clearlyFurther == 0 }); len(safe) > 0 {
		p.Say("Nearer on the whole, and on no cell further by more than the margin: %s.", list(safe))
	}
}

func (s study) bestByCell(fits []fit, targets []target) page.Table {
	const shown = 3
	fits = filter(fits, func(f fit) bool { return f.Setting != sensitivity.Unvaried })
	readings := []sensitivity.Setting{sensitivity.Unvaried}
	for _, f := range fits[:min(shown, len(fits))] {
		readings = append(readings, f.Setting)
	}
	return s.byCell("The nearest other readings, cell by cell", readings, targets)
}

// wider shows the readings that were also run on cells outside the ranking.
func (s study) wider(fits []fit) page.Table {
	targets := filter(s.targets, func(t target) bool { return t.subject.Variant == annet.A && !t.subject.Searched() })
	readings := []sensitivity.Setting{sensitivity.Unvaried}
	for _, f := range fits {
		if _, ok := s.fit(f.Setting, targets); ok && f.Setting != sensitivity.Unvaried {
			readings = append(readings, f.Setting)
		}
	}
	if len(readings) == 1 {
		return page.Table{}
	}
	t := s.byCell("On wider networks, which took no part in the ranking", readings, targets)
	t.Note("These fits are dear, and which reading to run was fixed before the ranking.")
	if !slices.Contains(readings, fits[0].Setting) {
		t.Note("So the nearest reading has not been checked on them.")
	}
	return t
}

func (s study) byCell(title string, readings []sensitivity.Setting, targets []target) page.Table {
	table := page.Table{Title: title, Columns: []page.Column{page.Words("Cell"), page.Number("Paper"), page.Number("Margin")}}
	for _, reading := range readings {
		table.Columns = append(table.Columns, page.Number(words(reading)))
	}
	for _, t := range targets {
		row := []string{t.id(), s.published(t), fmt.Sprintf("±%.1f", s.margin(t))}
		for _, reading := range readings {
			v, _ := s.accuracy(t, reading)
			row = append(row, fmt.Sprintf("%.2f (%+.1f)", v, v-s.paper[t.id()]))
		}
		table.Add(row...)
	}
	return table
}

// leftOut ranks without each data set in turn, and tries the winner on that set.
func (s study) leftOut(fits []fit, targets []target) page.Table {
	table := page.Table{Title: "Does the choice carry over to another data set?", Columns: []page.Column{
		page.Words("Left out"), page.Words("Nearest on the other sets"), page.Number("Its distance"), page.Number("The literal one's"), page.Words("Nearer"),
	}}
	readings := filter(sensitivity.Grid(), func(r sensitivity.Setting) bool {
		return slices.ContainsFunc(fits, func(f fit) bool { return f.Setting == r })
	})
	var done []string
	for _, t := range targets {
		set := t.subject.Set()
		own := filter(targets, func(t target) bool { return t.subject.Set() == set })
		others := filter(targets, func(t target) bool { return t.subject.Set() != set })
		if slices.Contains(done, set) || len(others) == 0 {
			continue
		}
		done = append(done, set)
		chosen, _ := s.fit(s.ranking(readings, others)[0].Setting, own)
		literal, _ := s.fit(sensitivity.Unvaried, own)
		verdict := map[int]string{-1: "the chosen one", 0: "neither", 1: "the literal one"}[cmp.Compare(chosen.rms, literal.rms)]
		table.Add(set, words(chosen.Setting), percent(chosen.rms), percent(literal.rms), verdict)
	}
	table.Note("Distance: the root mean square of the differences from the paper, in points; here, on the cells of the set left out.")
	return table
}

func rankingTable(fits []fit) page.Table {
	t := page.Table{Title: "All the readings", Columns: []page.Column{
		page.Words("Reading"), page.Number("Distance"), page.Number("Largest difference"), page.Number("Cells within the margin"),
		page.Number("Nearer than literal"), page.Number("Further"),
	}}
	for _, f := range fits {
		t.Add(words(f.Setting), percent(f.rms), percent(f.worst), fmt.Sprint(f.within), fmt.Sprint(f.nearer), fmt.Sprint(f.further))
	}
	return t
}

func words(reading sensitivity.Setting) string {
	if reading == sensitivity.Unvaried {
		return "literal"
	}
	return reading.Words
}
