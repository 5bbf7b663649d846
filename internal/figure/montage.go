package figure

import (
	"fmt"
	"image"
	"image/color"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// Montage shows sheets of sample pictures, one under another.
type Montage struct {
	Title  string
	Sheets []Sheet
}

// A Sheet is a titled block of pictures, ten to a row.
type Sheet struct {
	Title string
	Tiles []Tile
}

// A Tile is a picture, drawn square with its pixels sharp, over a short caption.
type Tile struct {
	Image   image.Image
	Caption string
}

const (
	tilesPerRow = 10
	tileSide    = vg.Length(42)
	tilePitch   = tileSide + 5
	rowPitch    = tileSide + 16 // with the caption
	sheetRoom   = vg.Length(20) // for a sheet's title
)

func (p Montage) check() error {
	for _, s := range p.Sheets {
		for i, t := range s.Tiles {
			if t.Image == nil || t.Image.Bounds().Empty() {
				return fmt.Errorf("tile %d of %s has no picture", i+1, s.Title)
			}
		}
	}
	return nil
}

func (s Sheet) height() vg.Length {
	return sheetRoom + rowPitch*vg.Length((len(s.Tiles)+tilesPerRow-1)/tilesPerRow)
}

func (p Montage) size() (width, height vg.Length) {
	for _, s := range p.Sheets {
		height += s.height()
	}
	width = (tilesPerRow-1)*tilePitch + tileSide
	return 2*margin + width, 2*margin + headingHeight(p.Title, width) + height
}

func (p Montage) draw(c canvas) {
	c = c.heading(p.Title)
	for _, s := range p.Sheets {
		top := c.Max.Y - sheetRoom
		c.FillText(lettering(labelSize, draw.XLeft, draw.YBottom), vg.Point{X: c.Min.X, Y: top + 4}, s.Title)
		for i, t := range s.Tiles {
			square := c
			square.Min.X = c.Min.X + vg.Length(i%tilesPerRow)*tilePitch
			square.Min.Y = top - vg.Length(i/tilesPerRow)*rowPitch - tileSide
			square.Max = square.Min.Add(vg.Point{X: tileSide, Y: tileSide})
			t.draw(square)
		}
		c.Max.Y -= s.height()
	}
}

func (t Tile) draw(c canvas) {
	// Image.At is slow, so convert each of the picture's few pixels only once.
	b := t.Image.Bounds()
	width, height := b.Dx(), b.Dy()
	pixels := make([]color.RGBA, width*height)
	for i := range pixels {
		pixels[i] = color.RGBAModel.Convert(t.Image.At(b.Min.X+i%width, b.Min.Y+i/width)).(color.RGBA)
	}
	c.paint(func(u, v float64) color.RGBA {
		return pixels[int((1-v)*float64(height))*width+int(u*float64(width))]
	})
	c.outline(grey)
	c.FillText(lettering(smallSize, draw.XCenter, draw.YTop), vg.Point{X: c.Center().X, Y: c.Min.Y - 1.5}, t.Caption)
}
