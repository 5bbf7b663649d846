package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"github.com/annet/annet/experiments/result"
	"github.com/annet/annet/internal/page"
)

// machineOf names what a cell's times depend on. The kernel is part of it, since
// a virtual machine may give one name to processors of very different speeds.
func machineOf(c result.Cell) string {
	p := c.Provenance
	name := english.Plural(p.Threads, "thread", "") + " on " + cmp.Or(p.CPU, "an unnamed processor")
	if p.Kernel != "" {
		name += " (" + p.Kernel + ")"
	}
	return name
}

// machines lists those that timed a report's cells, the commonest first. They are numbered from 1.
// An empty list marks nothing.
type machines []string

func (cells index) machines() machines {
	var all machines
	for _, group := range groups(cells.under(""), machineOf) {
		all = append(all, machineOf(group[0]))
	}
	return all
}

func (m machines) number(c result.Cell) int { return 1 + max(0, slices.Index(m, machineOf(c))) }

// suffix is what goes after the name of anything timed on a machine but the first.
func suffix(machine int) string {
	if machine <= 1 {
		return ""
	}
	return fmt.Sprintf(" (machine %d)", machine)
}

// time formats a time of the cell's, and explains any mark under the table.
func (m machines) time(t *page.Table, c result.Cell, s float64) string {
	if m.number(c) > 1 {
		t.Note(m.String())
	}
	return strings.TrimSpace(suffix(m.number(c)) + " " + seconds(s))
}

func (m machines) String() string {
	text := "Our times are from " + m[0]
	for i, other := range m[1:] {
		text += fmt.Sprintf(", or where marked%s from %s", suffix(i+2), other)
	}
	if len(m) > 1 {
		text += ". One machine's cannot be compared with another's"
	}
	return text + "."
}
