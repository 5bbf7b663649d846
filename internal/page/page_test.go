package page

import (
	"bytes"
	"encoding/base64"
	"html"
	"image"
	"image/color"
	"image/png"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func saved(t rapid.TB, p *Page, folder string) string {
	path := filepath.Join(folder, "page.html")
	if err := p.SaveHTML(path); err != nil {
		t.Fatal(err)
	}
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

var tag = regexp.MustCompile(`<(/?\w+)[^>]*>`)

// Whatever the text, the page has the tags that a plain word gives it, and shows the text as typed.
func TestTextStaysText(t *testing.T) {
	folder := t.TempDir()
	parts := func(t rapid.TB, text string) (tags, shown string) {
		p := New(text)
		p.Say("%s", text)
		p.List(Format("%s", text))
		p.Table(Table{Title: text, Columns: []Column{Words(text), Number(text)}, Rows: [][]string{{text, text}}, Notes: []string{text}})
		_, body, _ := strings.Cut(saved(t, p, folder), "<main>")
		for _, match := range tag.FindAllStringSubmatch(body, -1) {
			tags += match[1] + " "
		}
		return tags, oneLine(html.UnescapeString(tag.ReplaceAllString(body, " ")))
	}
	plainTags, plainShown := parts(t, "word")
	pieces := strings.Fields("a 1 1. 2) - -- + = * _ ` ``` \\ | # > < <b> </table> & &amp; ! [ ] (x) ~ $ : http://x.y www.x % é")
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOfN(rapid.SampledFrom(append(pieces, " ", "\n", "\x1b")), 1, 6).Draw(t, "pieces"), "")
		if oneLine(text) == "" {
			return
		}
		if tags, shown := parts(t, text); tags != plainTags || shown != strings.ReplaceAll(plainShown, "word", oneLine(text)) {
			t.Fatalf("%q gives the tags %s and shows %q", text, tags, shown)
		}
	})
}

func TestCodeAndNotes(t *testing.T) {
	p := New("Title")
	table := Table{Columns: []Column{Words("Name"), Code("Command")}, Rows: [][]string{{"one", "a|`b`"}, {"short"}}, Notes: []string{"Said once."}}
	p.Table(table, table, Table{Title: "Empty"})
	if got := saved(t, p, t.TempDir()); !strings.Contains(got, "<code>a|`b`</code>") || strings.Count(got, "Said once.") != 1 || strings.Contains(got, "Empty") {
		t.Error(got)
	}
	var terminal strings.Builder
	if err := p.Print(&terminal); err != nil || strings.Contains(terminal.String(), "Command") || strings.Count(terminal.String(), "short") != 2 {
		t.Error(err, terminal.String())
	}
}

func TestLaTeX(t *testing.T) {
	p := New("Title")
	p.Table(Table{Title: "Table 2: 5% of $x_1", Columns: []Column{Words("a&b"), Number("γ")}, Rows: [][]string{{`[\end{x}`, "1 ●"}, {"*--漢"}}, Notes: []string{"#~^<|>"}})
	for _, want := range []string{
		`\caption{5\% of \$x\_1}`, `{@{}lr@{}}`, `a\&b & $\gamma$ \\`, `{[}\textbackslash{}end\{x\} & 1 $\bullet$ \\`, `{*}-{}-U+6F22 \\`,
		`\#\textasciitilde{}\textasciicircum{}$<$$|$$>$`,
	} {
		if got := string(p.LaTeX()); !strings.Contains(got, want) {
			t.Errorf("no %s in:\n%s", want, got)
		}
	}
}

func TestPicturesAreEmbeddedAndKeptUpToDate(t *testing.T) {
	folder := t.TempDir()
	path := filepath.Join(folder, "a (1).png")
	p := New("Title")
	p.Pictures(Picture{"Caption", "a (1).png"})
	inks := color.Palette{color.RGBA{255, 255, 255, 255}, color.RGBA{0, 114, 178, 255}}
	for _, ink := range inks {
		var file bytes.Buffer
		if err := png.Encode(&file, image.NewPaletted(image.Rect(0, 0, 31, 20), color.Palette{ink})); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, file.Bytes(), 0o600); err != nil {
			t.Fatal(err)
		}
		_, rest, _ := strings.Cut(saved(t, p, folder), "base64,")
		encoded, _, _ := strings.Cut(rest, `"`)
		img, err := png.Decode(base64.NewDecoder(base64.StdEncoding, strings.NewReader(encoded)))
		if err != nil || img.Bounds().Size() != image.Pt(15, 10) || inks.Convert(img.At(14, 9)) != ink {
			t.Fatalf("want 15 by 10 pixels of %v, got %v (%v)", ink, img, err)
		}
	}
	if err := os.Truncate(path, 40); err != nil {
		t.Fatal(err)
	}
	if got := saved(t, p, folder); !strings.Contains(got, ">Caption: its file is missing or damaged.</p>") {
		t.Error(got)
	}
}
