package figure

import (
	"image"
	"time"

	"codeberg.org/go-pdf/fpdf"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/vgpdf"
)

// The same panels must give the same PDF, and vgpdf keeps its document out of reach.
func init() {
	fpdf.SetDefaultCatalogSort(true)
	fpdf.SetDefaultCreationDate(time.Unix(0, 0).UTC())
	fpdf.SetDefaultModificationDate(time.Unix(0, 0).UTC())
}

// uprightPDF mends vgpdf, which draws an image upside down.
type uprightPDF struct{ *vgpdf.Canvas }

func (c uprightPDF) DrawImage(r vg.Rectangle, img image.Image) {
	c.Push()
	defer c.Pop()
	c.Translate(vg.Point{Y: r.Min.Y + r.Max.Y})
	c.Scale(1, -1)
	c.Canvas.DrawImage(r, img)
}

// outlined draws letters as shapes. As text they would need the reader to have
// the font in an SVG, and in a PDF all but ASCII would be garbled, a minus sign included.
type outlined struct{ vg.CanvasWriterTo }

func (c outlined) FillString(face font.Face, at vg.Point, text string) {
	const em = 2048
	place := func(p fixed.Point26_6) vg.Point {
		return at.Add(vg.Point{X: vg.Length(p.X), Y: -vg.Length(p.Y)}.Scale(face.Font.Size / em))
	}
	for _, r := range text {
		// A letter that the font lacks is left blank.
		glyph, _ := face.Face.GlyphIndex(nil, r)
		segments, _ := face.Face.LoadGlyph(nil, glyph, em, nil)
		var outline vg.Path
		for _, s := range segments {
			switch s.Op {
			case sfnt.SegmentOpMoveTo:
				outline.Move(place(s.Args[0]))
			case sfnt.SegmentOpLineTo:
				outline.Line(place(s.Args[0]))
			default: // TrueType's curves are quadratic, and PDF's cubic
				from, control, to := outline[len(outline)-1].Pos, place(s.Args[0]).Scale(2), place(s.Args[1])
				outline.CubeTo(from.Add(control).Scale(1./3), to.Add(control).Scale(1./3), to)
			}
		}
		if len(outline) > 0 {
			c.Fill(outline)
		}
		at.X += face.Width(string(r))
	}
}
