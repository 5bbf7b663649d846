package page

import (
	"bytes"
	"cmp"
	_ "embed" // for the page's frame
	"fmt"
	"html/template"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	tables "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"github.com/annet/annet/internal/atomicfile"
)

var (
	//go:embed frame.html
	frameText string
	frame     = template.Must(template.New("").Parse(frameText))

	// By default goldmark passes on no raw HTML.
	markdown = goldmark.New(goldmark.WithExtensions(extension.NewTable(
		extension.WithTableCellAlignMethod(extension.TableCellAlignAttribute))))

	scrolling = strings.NewReplacer("<table>", `<div class="box" tabindex="0"><table>`, "</table>", "</table></div>")
)

// SaveHTML writes the page's Markdown as one HTML file, with the pictures inside it.
func (p *Page) SaveHTML(path string) error {
	source := p.Markdown()
	root := markdown.Parser().Parse(text.NewReader(source))
	var nodes []ast.Node // gathered first, since dressing moves some
	_ = ast.Walk(root, func(n ast.Node, entering bool) (ast.WalkStatus, error) {
		if entering {
			nodes = append(nodes, n)
		}
		return ast.WalkContinue, nil
	})
	anchors := make(map[string]int)
	for _, n := range nodes {
		p.dress(n, source, filepath.Dir(path), anchors)
	}
	var body strings.Builder
	if err := markdown.Renderer().Render(&body, source, root); err != nil {
		return err
	}
	var file bytes.Buffer
	if err := frame.Execute(&file, map[string]any{"Title": p.title, "Body": template.HTML(scrolling.Replace(body.String()))}); err != nil {
		return err
	}
	return atomicfile.WriteSigned(path, file.Bytes())
}

// embed returns the HTML of a picture, which a click enlarges, with links to its files. One that
// cannot be read leaves its caption, since a damaged figure is no reason to lose a run's report.
func embed(caption, address, folder string) string {
	name, _ := url.PathUnescape(address)
	file := filepath.Join(folder, filepath.FromSlash(name))
	caption, address = template.HTMLEscapeString(caption), template.HTMLEscapeString(address)
	small, err := thumbnailOf(file)
	if err != nil {
		return caption + ": its file is missing or damaged."
	}
	links := fmt.Sprintf(`<a href="%s">PNG</a>`, address)
	if _, err := os.Stat(strings.TrimSuffix(file, "png") + "pdf"); err == nil {
		links += fmt.Sprintf(` · <a href="%spdf">PDF</a>`, strings.TrimSuffix(address, "png"))
	}
	return fmt.Sprintf(`<span class="picture" style="width:%dpx"><span style="aspect-ratio:%[1]d/%d"><label><input type="checkbox" aria-label="Enlarge">`+
		`<img src="%s" alt="%s"></label></span>%s</span>`, small.size.X, small.size.Y, small.address, caption, links)
}

// dress gives a node what Markdown cannot say. It counts the headings of each name in anchors.
func (p *Page) dress(node ast.Node, source []byte, folder string, anchors map[string]int) {
	switch n := node.(type) {
	case *ast.Image:
		raw := ast.NewString([]byte(embed(plain(n, source), string(n.Destination), folder)))
		raw.SetCode(true) // which goldmark writes as it is
		n.Parent().SetAttributeString("class", "pictures")
		n.Parent().ReplaceChild(n.Parent(), n, raw)
	case *ast.Heading:
		id := anchor(plain(n, source))
		if anchors[id]++; anchors[id] > 1 {
			id = fmt.Sprint(id, "-", anchors[id]-1)
		}
		n.SetAttributeString("id", id)
	case *ast.Link:
		if file, section, _ := strings.Cut(string(n.Destination), "#"); p.held[file] != "" {
			n.Destination = []byte("#" + cmp.Or(section, p.held[file]))
		}
	case *tables.TableRow:
		if n.ChildCount() > 2 && plain(n, source) == plain(n.FirstChild(), source) { // it heads the rows below
			n.SetAttributeString("class", "part")
		}
	case *ast.Emphasis:
		if class := tone(plain(n, source)); class != "" {
			n.SetAttributeString("class", class)
		}
	case *tables.TableCell:
		const longest = 36 // characters that stay on one line
		words := plain(n, source)
		if class := tone(words); class != "" {
			n.SetAttributeString("class", class)
		} else if len([]rune(words)) > longest && n.FirstChild().Kind() != ast.KindCodeSpan {
			n.SetAttributeString("class", "prose")
		}
	}
}

// tones are the endings that colour a cell or a bold phrase; the first match counts.
// Colour only repeats what the words say.
var tones = []struct {
	class   string
	endings []string
}{
	{"near", []string{"○", "close", "hold in part", "holds in part"}},
	{"far", []string{"▲", "▼", "higher", "lower", "not hold"}},
	{"good", []string{"●", "reproduced", "hold", "holds"}},
	{"none", []string{"not run"}},
}

func tone(words string) string {
	const mostWords = 4 // more make a sentence, which only happens to end so
	for _, t := range tones {
		for _, ending := range t.endings {
			if strings.HasSuffix(" "+words, " "+ending) && len(strings.Fields(words)) <= mostWords {
				return t.class
			}
		}
	}
	return ""
}

// plain returns the text within a node.
func plain(n ast.Node, source []byte) string {
	if t, ok := n.(*ast.Text); ok {
		return string(util.UnescapePunctuations(t.Value(source)))
	}
	var b strings.Builder
	for c := n.FirstChild(); c != nil; c = c.NextSibling() {
		b.WriteString(plain(c, source))
	}
	return b.String()
}
