package report

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/dustin/go-humanize/english"

	"github.com/annet/annet/experiments/result"
)

// machineOf names what a cell's times depend on. The kernel is part of it, since
// a virtual machine may give one name to processors of very different speeds.
func machineOf(c result.Cell) string {
	p := c.Provenance
	return english.Plural(p.Threads, "thread", "") + " on " + cmp.Or(p.CPU, "an unnamed processor") + when(p.Kernel != "", " ("+p.Kernel+")")
}

// Machines lists those that timed a report's cells, the commonest first. They are numbered from 1.
type Machines []string

func machinesOf(cells []result.Cell) Machines {
	var all Machines
	for _, group := range Commonest(cells, machineOf) {
		all = append(all, machineOf(group[0]))
	}
	return all
}

// Number says which machine timed a cell.
func (m Machines) Number(c result.Cell) int { return 1 + max(0, slices.Index(m, machineOf(c))) }

// Mark is what goes after the name of anything timed on a machine but the first.
func (m Machines) Mark(c result.Cell) string {
	return when(m.Number(c) > 1, fmt.Sprintf(" (machine %d)", m.Number(c)))
}

func (m Machines) String() string {
	text := "Our times are from " + m[0]
	for i, other := range m[1:] {
		text += fmt.Sprintf(", or where marked (machine %d) from %s", i+2, other)
	}
	return text + when(len(m) > 1, ". One machine's cannot be compared with another's") + "."
}
