package page

import (
	"bytes"
	_ "embed" // for the page's frame
	"html/template"
	"net/url"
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

// SaveHTML writes the page's Markdown as one HTML file that needs no other: the
// pictures are inside it, and a link to another page is left as its text.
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
		dress(n, source, filepath.Dir(path))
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

// embed puts a picture's pixels in its place. One that cannot be read leaves
// its caption, since a damaged figure is no reason to lose a run's report.
func embed(picture *ast.Image, folder string) {
	name, _ := url.PathUnescape(string(picture.Destination))
	small, err := thumbnailOf(filepath.Join(folder, filepath.FromSlash(name)))
	if err != nil {
		picture.AppendChild(picture, ast.NewString([]byte(": its file is missing or damaged.")))
		unwrap(picture)
		return
	}
	picture.Destination = small.address
	picture.SetAttributeString("width", small.width)
	picture.Parent().SetAttributeString("class", "pictures")
}

// unwrap leaves a node's children in its place.
func unwrap(n ast.Node) {
	parent := n.Parent()
	for n.HasChildren() {
		parent.InsertBefore(parent, n, n.FirstChild())
	}
	parent.RemoveChild(parent, n)
}

// dress gives a node what Markdown cannot say.
func dress(node ast.Node, source []byte, folder string) {
	switch n := node.(type) {
	case *ast.Image:
		embed(n, folder)
	case *ast.Heading:
		n.SetAttributeString("id", anchor(plain(n, source)))
	case *ast.Link:
		if !bytes.HasPrefix(n.Destination, []byte("#")) {
			unwrap(n)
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
		const longest = 44 // characters that stay on one line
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
