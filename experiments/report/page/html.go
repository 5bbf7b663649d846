package page

import (
	"bytes"
	_ "embed" // for the page's frame
	"html/template"
	"net/url"
	"path/filepath"
	"strings"

	"github.com/moby/sys/atomicwriter"
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	tables "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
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

// SaveHTML writes the page's Markdown as one HTML file that needs no other: the
// pictures are inside it, and a link to another file is left as its text.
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
	for _, n := range nodes {
		if err := dress(n, source, filepath.Dir(path)); err != nil {
			return err
		}
	}
	var body, file bytes.Buffer
	if err := markdown.Renderer().Render(&body, source, root); err != nil {
		return err
	}
	if err := frame.Execute(&file, map[string]any{"Title": p.title, "Body": template.HTML(scrolling.Replace(body.String()))}); err != nil {
		return err
	}
	return atomicwriter.WriteFile(path, file.Bytes(), 0o644)
}

// dress gives a node what Markdown cannot say.
func dress(node ast.Node, source []byte, folder string) error {
	switch n := node.(type) {
	case *ast.Heading:
		n.SetAttributeString("id", anchor(plain(n, source)))
	case *ast.Link:
		if !bytes.HasPrefix(n.Destination, []byte("#")) {
			for n.HasChildren() {
				n.Parent().InsertBefore(n.Parent(), n, n.FirstChild())
			}
			n.Parent().RemoveChild(n.Parent(), n)
		}
	case *ast.Image:
		name, err := url.PathUnescape(string(n.Destination))
		if err != nil {
			return err
		}
		small, err := thumbnailOf(filepath.Join(folder, filepath.FromSlash(name)))
		if err != nil {
			return err
		}
		n.Destination = small.address
		n.SetAttributeString("width", small.width)
		n.Parent().SetAttributeString("class", "pictures")
	case *ast.Emphasis:
		if class := tone(plain(n, source)); class != "" {
			n.SetAttributeString("class", class)
		}
	case *tables.TableCell:
		const longest = 44 // characters that stay on one line
		words := plain(n, source)
		if class := tone(words); class != "" {
			n.SetAttributeString("class", class)
		} else if len([]rune(words)) > longest && n.FirstChild().Kind() != ast.KindCodeSpan {
			n.SetAttributeString("class", "prose")
		}
	}
	return nil
}

// tones are the endings that colour a cell or a bold phrase. Colour only repeats what the words say.
var tones = []struct {
	class   string
	endings []string
}{
	{"good", []string{"●", "reproduced", "holds"}},
	{"near", []string{"○", "close", "holds in part"}},
	{"far", []string{"▲", "▼", "higher", "lower", "does not hold"}},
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
