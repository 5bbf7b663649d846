package table

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"
)

// An Error is a fault in a file, with its place.
type Error struct {
	File   string
	Line   int    // from 1; 0 if no one line is at fault
	Column int    // from 1; 0 if no one column is
	Name   string // the column's, if it has one
	Err    error  // the cause and the fix
}

func (e *Error) Error() string {
	place := e.File
	if e.Line > 0 {
		place += ":" + strconv.Itoa(e.Line)
	}
	if e.Column > 0 {
		place += ": column " + strconv.Itoa(e.Column)
		if e.Name != "" {
			place += " (" + printable(e.Name) + ")"
		}
	}
	return place + ": " + e.Err.Error()
}

func (e *Error) Unwrap() error { return e.Err }

// A place is where a fault may be found: a file, or one of its columns.
type place struct {
	file   string
	column int
	name   string
}

func (p place) errorf(line int, format string, args ...any) error {
	return &Error{File: p.file, Line: line, Column: p.column, Name: p.name, Err: fmt.Errorf(format, args...)}
}

// String is how a note speaks of the column.
func (p place) String() string {
	if p.name == "" {
		return "column " + strconv.Itoa(p.column)
	}
	return printable(p.name)
}

// flag is the option that applies to the column, ready to paste.
func (p place) flag(option string) string {
	if p.name == "" || strings.ContainsAny(p.name, ",\"'$`\\!") || printable(p.name) != p.name {
		return option + " " + strconv.Itoa(p.column)
	}
	return option + " " + argument(p.name)
}

// argument quotes text if a shell would need it.
func argument(text string) string {
	if printable(text) != text || strings.ContainsAny(text, " #&()*;<>?[]|~'\"$") {
		return quote(text)
	}
	return text
}

// quote shows the start of a user's text, with control characters escaped.
func quote[T string | []byte](text T) string {
	if len(text) > 60 {
		return strconv.Quote(strings.ToValidUTF8(string(text[:57]), "") + "...")
	}
	return strconv.Quote(string(text))
}

// printable is text itself, unless it needs quoting to be shown.
func printable(text string) string {
	if q := quote(text); q[1:len(q)-1] != text {
		return q
	}
	return text
}

// count is "1 row" or "1,200 rows".
func count(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return humanize.Comma(int64(n)) + " " + many
}

// list joins the first few items.
func list(items []string) string {
	const most = 12
	if len(items) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(items[:most], ", "), len(items)-most)
	}
	return strings.Join(items, ", ")
}

// notes are sentences for the user about what was done to a file.
type notes []string

func (n *notes) addf(format string, args ...any) { *n = append(*n, fmt.Sprintf(format, args...)) }
