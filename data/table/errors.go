package table

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"
)

// A Setting is a field of [Options], by name, and a value to give it or add to it.
type Setting struct{ Option, Value string }

func option(name string) Setting { return Setting{Option: name} }

func (s Setting) String() string {
	if s.Value == "" {
		return "the option " + s.Option
	}
	return s.Option + ": " + strconv.Quote(s.Value)
}

// advise is Sprintf, with each Setting as the caller spells it.
func advise(spell func(Setting) string, format string, args ...any) string {
	for i, arg := range args {
		if s, ok := arg.(Setting); ok && spell != nil {
			args[i] = spell(s)
		}
	}
	return fmt.Sprintf(format, args...)
}

// An Error is a fault in a file, with its place. Faults in several columns come
// together, as by [errors.Join].
type Error struct {
	File   string
	Line   int       // from 1; 0 if no one line is at fault
	Column int       // from 1; 0 if no one column is
	Name   string    // the column's, if it has one
	Err    error     // the cause, and the ways round it
	Fix    []Setting // one of those ways, if options alone can take it
}

func (e *Error) Error() string {
	place := e.File
	if e.Line > 0 {
		place += ":" + strconv.Itoa(e.Line)
	}
	if e.Column > 0 {
		place += ": column " + strconv.Itoa(e.Column)
	}
	if e.Name != "" {
		place += " (" + printable(e.Name) + ")"
	}
	return place + ": " + e.Err.Error()
}

func (e *Error) Unwrap() error { return e.Err }

func (e *Error) fixedBy(fix ...Setting) *Error { e.Fix = fix; return e }

// A place is where a fault may be found: a file, or one of its columns.
type place struct {
	file, name string
	column     int
	spell      func(Setting) string
}

func (p place) errorf(line int, format string, args ...any) *Error {
	return p.wrap(line, fmt.Errorf("%s", advise(p.spell, format, args...)))
}

func (p place) wrap(line int, err error) *Error {
	return &Error{File: p.file, Line: line, Column: p.column, Name: p.name, Err: err}
}

// String is how a note speaks of the column.
func (p place) String() string {
	if p.name == "" {
		return "column " + strconv.Itoa(p.column)
	}
	return printable(p.name)
}

// notes tell the user what was done to a file. Each is a sentence, and the
// columns or lines of which it is true.
type notes []note

type note struct {
	sentence string
	items    []string // the first few
	all      int
}

const mostListed = 12

func (n *notes) add(sentence string, items ...string) {
	i := slices.IndexFunc(*n, func(old note) bool { return old.sentence == sentence })
	if i < 0 {
		i, *n = len(*n), append(*n, note{sentence: sentence})
	}
	to := &(*n)[i]
	to.items, to.all = append(to.items, items[:min(len(items), mostListed-len(to.items))]...), to.all+len(items)
}

func (n notes) sentences() (all []string) {
	for _, note := range n {
		if note.all > 0 {
			note.sentence += ": " + list(note.items, note.all)
		}
		all = append(all, note.sentence)
	}
	return all
}

// list joins the first few of so many items.
func list(items []string, all int) string {
	if all > mostListed {
		return fmt.Sprintf("%s and %d more", strings.Join(items[:mostListed], ", "), all-mostListed)
	}
	return strings.Join(items, ", ")
}

func listNames(names []string) string { return list(mapped(names, quote), len(names)) }

func mapped[A, B any](all []A, f func(A) B) []B {
	out := make([]B, len(all))
	for i, a := range all {
		out[i] = f(a)
	}
	return out
}

// quote shows the start of a user's text, with control characters escaped.
func quote(text string) string {
	if len(text) > 60 {
		text = strings.ToValidUTF8(text[:57], "") + "..."
	}
	return strconv.Quote(text)
}

// printable is text itself, unless it needs quoting to be shown.
func printable(text string) string {
	if q := quote(text); q[1:len(q)-1] != text {
		return q
	}
	return text
}

// count is "1 row" or "1,200 rows".
func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return humanize.Comma(int64(n)) + " " + noun
}
