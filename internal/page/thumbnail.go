package page

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/base64"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"os"
	"slices"
	"strconv"
	"sync"
)

// A thumbnail is a figure for print, made fit for a screen: half as many dots
// an inch and 256 colours, in about a quarter of the bytes.
type thumbnail struct {
	digest  [sha256.Size]byte // of the file that it was made from
	address []byte            // a data: URL
	width   string            // in CSS pixels
}

// thumbnails holds each path's last thumbnail, since a run saves its report after every job.
var thumbnails sync.Map

func thumbnailOf(path string) (thumbnail, error) {
	file, err := os.ReadFile(path)
	if err != nil {
		return thumbnail{}, err
	}
	digest := sha256.Sum256(file)
	if old, ok := thumbnails.Load(path); ok && old.(thumbnail).digest == digest {
		return old.(thumbnail), nil
	}
	large, err := png.Decode(bytes.NewReader(file))
	if err != nil {
		return thumbnail{}, err
	}
	var small bytes.Buffer
	if err := png.Encode(&small, fewColours(halve(large))); err != nil {
		return thumbnail{}, err
	}
	const dotsPerPixel = 3
	t := thumbnail{
		digest:  digest,
		address: base64.StdEncoding.AppendEncode([]byte("data:image/png;base64,"), small.Bytes()),
		width:   strconv.Itoa(large.Bounds().Dx() / dotsPerPixel),
	}
	thumbnails.Store(path, t)
	return t, nil
}

// halve averages each square of four pixels.
func halve(img image.Image) *image.RGBA {
	size := img.Bounds().Size()
	from := image.NewRGBA(image.Rect(0, 0, max(2, size.X), max(2, size.Y)))
	draw.Draw(from, from.Rect, img, img.Bounds().Min, draw.Src)
	to := image.NewRGBA(image.Rectangle{Max: from.Rect.Max.Div(2)})
	for y := range to.Rect.Dy() {
		upper, lower, row := from.Pix[2*y*from.Stride:], from.Pix[(2*y+1)*from.Stride:], to.Pix[y*to.Stride:][:to.Stride]
		for i := range row {
			j := 2*i - i%4
			row[i] = uint8((int(upper[j]) + int(upper[j+4]) + int(lower[j]) + int(lower[j+4]) + 2) / 4)
		}
	}
	return to
}

// fewColours sorts the pixels into cubes of like colour, and keeps the mean colours of the fullest.
func fewColours(img *image.RGBA) *image.Paletted {
	type cube struct {
		r, g, b, count int
		index          uint8
	}
	place := func(p []uint8) int { return int(p[0]>>3)<<10 | int(p[1]>>3)<<5 | int(p[2]>>3) }
	mean := func(c *cube) color.Color {
		round := func(sum int) uint8 { return uint8((sum + c.count/2) / c.count) }
		return color.RGBA{R: round(c.r), G: round(c.g), B: round(c.b), A: 255}
	}
	cubes := make([]cube, 1<<15)
	for p := range slices.Chunk(img.Pix, 4) {
		c := &cubes[place(p)]
		c.r, c.g, c.b, c.count = c.r+int(p[0]), c.g+int(p[1]), c.b+int(p[2]), c.count+1
	}
	var used []*cube
	for i := range cubes {
		if cubes[i].count > 0 {
			used = append(used, &cubes[i])
		}
	}
	slices.SortStableFunc(used, func(a, b *cube) int { return cmp.Compare(b.count, a.count) })
	out := image.NewPaletted(img.Rect, nil)
	for _, c := range used {
		if len(out.Palette) < 256 {
			out.Palette = append(out.Palette, mean(c))
		}
		c.index = uint8(out.Palette.Index(mean(c)))
	}
	for i := range out.Pix {
		out.Pix[i] = cubes[place(img.Pix[4*i:])].index
	}
	return out
}
