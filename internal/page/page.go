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
	held   map[string]string // the anchor of each other page that this one holds, by its file
}

// A Picture is a PNG file. Its path has slashes, and starts from the page's folder.
type Picture struct{ Caption, Path string }

// New starts a page.
func New(title string) *Page {
	p := &Page{title: oneLine(title), said: make(map[string]bool), held: make(map[string]string)}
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

// Note adds a paragraph of plain text, which no later table will repeat.
func (p *Page) Note(text string) {
	p.Say("%s", text)
	p.said[text] = true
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

// List adds a list of items made by [Format].
func (p *Page) List(items ...Markup) {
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

// Holds says that a file's contents are under a heading here. In HTML, links to the file lead there.
func (p *Page) Holds(file, heading string) { p.held[file] = anchor(heading) }

// Split takes a saved page apart: its title, what follows up to its second section, and the rest.
// Headings go down one level, so that each part can be said in a section of another page.
func Split(saved []byte) (title string, opening, rest Markup) {
	title, body, _ := strings.Cut(strings.ReplaceAll(string(saved), "\r", ""), "\n")
	sections := strings.SplitN(strings.ReplaceAll(body, "\n##", "\n###"), "\n### ", 3)
	if len(sections) == 3 {
		rest, sections = Markup(strings.TrimSpace("### "+sections[2])), sections[:2]
	}
	return strings.TrimPrefix(title, "# "), Markup(strings.TrimSpace(strings.Join(sections, "\n### "))), rest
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
