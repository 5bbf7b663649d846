package figure

import (
	"fmt"
	"slices"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
)

// GridAround returns a fine grid over the points of the groups, and a margin.
func GridAround(groups ...Group) Grid {
	const side, margin = 241, 0.05
	x, y := noSpan, noSpan
	for _, g := range groups {
		for _, p := range g.Points {
			x.include(p.X)
			y.include(p.Y)
		}
	}
	x, y = x.padded(margin), y.padded(margin)
	return Grid{XMin: x.lo, XMax: x.hi, YMin: y.lo, YMax: y.hi, Columns: side, Rows: side}
}

// Thin returns evenly spaced items, and at least one, so that about 3000 are left of
// a total that they are part of. More points would hide what lies behind them.
func Thin[T any](items []T, total int) (kept []T) {
	const most = 3000
	for run := range slices.Chunk(items, (total-1)/most+1) {
		kept = append(kept, run[0])
	}
	return kept
}

// Legible puts a name on one short line, and spells out the characters that the font lacks.
func Legible(name string) string {
	const half = 22
	face := font.DefaultCache.Lookup(plot.DefaultFont, 1).Face
	var shown []rune
	for _, r := range strings.Join(strings.Fields(name), " ") {
		if glyph, _ := face.GlyphIndex(nil, r); glyph == 0 {
			shown = append(shown, []rune(fmt.Sprintf("<%U>", r))...)
		} else {
			shown = append(shown, r)
		}
	}
	if len(shown) > 2*half+1 {
		shown = slices.Replace(shown, half, len(shown)-half, '…')
	}
	return string(shown)
}
