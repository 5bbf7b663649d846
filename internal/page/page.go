// Package page builds a document once, and writes it as Markdown, as a
// self-contained HTML file, or for a terminal. Every string that it is given is
// plain text and stays so, except for the format of [Page.Say].
package page

import (
	"fmt"
	"io"
	"net/url"
	"slices"
	"strings"

	"github.com/annet/annet/internal/atomicfile"
)

// A Page is a document in the making.
type Page struct {
	title  string
	blocks []string // of Markdown
	tables []Table  // each with the notes that it is the first to have
	level  int      // of the last heading
	said   map[string]bool
}

// A Picture is a PNG file. Its path has slashes, and starts from the page's folder.
type Picture struct{ Caption, Path string }

// New starts a page.
func New(title string) *Page {
	p := &Page{title: oneLine(title), said: make(map[string]bool)}
	p.Heading(1, title)
	return p
}

// Heading starts a section. The tables that follow take their titles one level down.
func (p *Page) Heading(level int, text string) {
	p.level = level
	p.heading(level, text)
}

func (p *Page) heading(level int, text string) {
	p.blocks = append(p.blocks, strings.Repeat("#", level)+" "+escape(text))
}

// Say adds a paragraph. The format is Markdown; arguments of type string are escaped.
func (p *Page) Say(format string, args ...any) {
	p.blocks = append(p.blocks, string(Format(format, args...)))
}

// Format is [Page.Say] for a part of a paragraph.
func Format(format string, args ...any) Markup {
	args = slices.Clone(args)
	for i, arg := range args {
		if text, ok := arg.(string); ok {
			args[i] = escape(text)
		}
	}
	return Markup(fmt.Sprintf(format, args...))
}

// List adds a list.
func (p *Page) List(items ...string) {
	marked := make([]Markup, len(items))
	for i, item := range items {
		marked[i] = Format("%s", item)
	}
	p.MarkedList(marked...)
}

// MarkedList adds a list of items made by [Format].
func (p *Page) MarkedList(items ...Markup) {
	lines := make([]string, len(items))
	for i, item := range items {
		lines[i] = "- " + string(item)
	}
	if len(lines) > 0 {
		p.blocks = append(p.blocks, strings.Join(lines, "\n"))
	}
}

// Table adds the tables that have rows.
func (p *Page) Table(tables ...Table) {
	for _, t := range tables {
		if len(t.Rows) == 0 {
			continue
		}
		if t.Title != "" {
			p.heading(p.level+1, t.Title)
		}
		t.Notes = slices.DeleteFunc(slices.Clone(t.Notes), func(n string) bool { return p.said[n] })
		for _, n := range t.Notes {
			p.said[n] = true
		}
		p.blocks = append(p.blocks, t.Markdown())
		p.tables = append(p.tables, t)
	}
}

// Pictures adds pictures, which HTML sets side by side where there is room.
func (p *Page) Pictures(pictures ...Picture) {
	var lines []string
	for _, picture := range pictures {
		lines = append(lines, fmt.Sprintf("![%s](%s)", escape(picture.Caption), (&url.URL{Path: picture.Path}).EscapedPath()))
	}
	if len(lines) > 0 {
		p.blocks = append(p.blocks, strings.Join(lines, "\n"))
	}
}

// Include adds, under the last heading, the opening of a page that was saved in
// the same folder: all that follows its title, up to its second section.
func (p *Page) Include(saved []byte) {
	sections := strings.Split(strings.ReplaceAll(string(saved), "\r", ""), "\n## ")
	_, opening, _ := strings.Cut(strings.Join(sections[:min(2, len(sections))], "\n## "), "\n")
	p.blocks = append(p.blocks, strings.TrimSpace(strings.ReplaceAll(opening, "\n##", "\n#"+strings.Repeat("#", p.level))))
}

// Markdown returns the page in GitHub's dialect.
func (p *Page) Markdown() []byte { return []byte(strings.Join(p.blocks, "\n\n") + "\n") }

// Save writes the Markdown to a file, atomically.
func (p *Page) Save(path string) error { return atomicfile.WriteSigned(path, p.Markdown()) }

// Print writes the page's tables for a terminal, each after an empty line.
func (p *Page) Print(w io.Writer) error {
	for _, t := range p.tables {
		if _, err := io.WriteString(w, "\n"+t.String()); err != nil {
			return err
		}
	}
	return nil
}
