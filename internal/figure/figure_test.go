package figure

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

var (
	axes = Axes{Title: "Title", X: "x", Y: "y"}
	tiny = Grid{XMax: 1, YMax: 1, Columns: 2, Rows: 2}
)

func sampled[T any](g Grid, f func(x, y float64) T) []T {
	points := g.Points()
	values := make([]T, g.Rows*g.Columns)
	for i := range values {
		values[i] = f(points.At(i, 0), points.At(i, 1))
	}
	return values
}

// typical returns one panel of each kind, as full as the paper's.
func typical() []Panel {
	curves := Curves{Axes: axes, Series: make([]Series, 11)}
	for i := range curves.Series {
		s := &curves.Series[i]
		s.Label = []string{"clean", "noisy"}[min(i, 1)]
		for x := 1.0; x <= 8; x += 1.0 / 32 {
			s.Line = append(s.Line, Point{x, math.Sin(2*x) / x * (1 + float64(i)/50)})
			if x == math.Floor(x) {
				s.Points = append(s.Points, s.Line[len(s.Line)-1])
			}
		}
	}
	grid := Grid{XMin: -1, XMax: 1, YMin: -1, YMax: 1, Columns: 300, Rows: 300}
	groups := []Group{{Label: "one"}, {Label: "two"}, {Label: "three"}}
	for i := range 1500 {
		sin, cos := math.Sincos(float64(i))
		groups[i%3].Points = append(groups[i%3].Points, Point{cos * float64(i) / 1500, sin * float64(i) / 1500})
	}
	scatter, sheet := Line{Loose: true}, Sheet{Title: "Sheet"}
	for i := range 10 {
		scatter.Names, scatter.Points = append(scatter.Names, fmt.Sprint("method ", i)), append(scatter.Points, Point{math.Exp(float64(i)), float64(i % 3)})
		tile := Tile{image.NewGray(image.Rect(0, 0, 28, 28)), "0"}
		sheet.Tiles = append(sheet.Tiles, tile, tile)
	}
	return []Panel{
		curves,
		Surface{Axes: axes, Z: "z", Grid: grid, Values: sampled(grid, func(x, y float64) float64 { return x * y })},
		Regions{axes, grid, sampled(grid, func(x, y float64) int { return int(9*math.Hypot(x, y)) % 3 }), groups, nil},
		Lines{Axes: axes, LogX: true, Lines: []Line{scatter}},
		Montage{"Title", []Sheet{sheet, sheet}},
		Lines{axes, true, false, []Line{{Label: "line", Points: curves.Series[0].Points, Dashed: true}}, []Rule{{"rule", 2, true}}},
	}
}

func TestSaveWritesTheSamePNGEachTime(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new", "figure.png")
	var files [2][]byte
	for i := range files {
		err := Save(path, typical()...)
		if err == nil {
			files[i], err = os.ReadFile(path)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	if !bytes.Equal(files[0], files[1]) {
		t.Error("the two files differ")
	}
	if _, err := png.Decode(bytes.NewReader(files[0])); err != nil { // checks each chunk's CRC
		t.Error(err)
	}
	if !bytes.Contains(files[0], []byte("pHYs\x00\x00\x2e\x23")) {
		t.Error("the file does not state 11811 dots a metre")
	}
}

func TestAPDFDependsOnNeitherTimeNorTitle(t *testing.T) {
	pdf := func(titles ...string) string {
		var panels []Panel
		for _, title := range titles {
			panels = append(panels, Montage{title, []Sheet{{Tiles: []Tile{{Image: image.NewPaletted(image.Rect(0, 0, 1, 1), color.Palette{palette[len(panels)]})}}}}})
		}
		path := filepath.Join(t.TempDir(), "figure.pdf")
		saveErr := Save(path, panels...)
		file, err := os.ReadFile(path)
		if err = errors.Join(saveErr, err); err != nil {
			t.Fatal(err)
		}
		return string(file)
	}
	if one := pdf("One"); one != pdf("Another") || !strings.Contains(one, "/CreationDate (D:1970") {
		t.Error("a lone panel's title, or the date, is in the file")
	}
	if pair := pdf("One: a", "One: b", "c", "d"); pair != pdf("Two: a", "Two: b", "c", "d") || pair == pdf("One: b", "One: a", "c", "d") {
		t.Error("panels side by side should keep what follows the colon, and no more")
	}
}

func TestUpdateDrawsOnlyWhatChanged(t *testing.T) {
	path := filepath.Join(t.TempDir(), "figure.png")
	update := func(y float64) os.FileInfo {
		if err := Update(path, Lines{Rules: []Rule{{At: y}}}); err != nil {
			t.Fatal(err)
		}
		info, err := os.Stat(path)
		if err != nil {
			t.Fatal(err)
		}
		return info
	}
	size, long := update(1).Size(), time.Unix(1e9, 0)
	if err := os.Chtimes(path, long, long); err != nil {
		t.Fatal(err)
	}
	if !update(1).ModTime().Equal(long) {
		t.Error("the same panel was drawn again")
	}
	if err := os.Truncate(path, size/2); err != nil {
		t.Fatal(err)
	}
	if update(1).Size() != size {
		t.Error("a file cut short was kept")
	}
	if update(200).Size() == size {
		t.Error("another panel was not drawn")
	}
}

func TestDegenerateInputIsDrawn(t *testing.T) {
	surface := func(values ...float64) Panel { return Surface{Grid: tiny, Values: values} }
	for name, p := range map[string]Panel{
		"no curves":        Curves{},
		"one point":        Curves{Series: []Series{{Line: []Point{{1, 1}}, Points: []Point{{1, 1}}}}},
		"huge curve":       Curves{Series: []Series{{Line: []Point{{-1e300, 1e300}, {1e300, 1e300}}}}},
		"endless title":    Curves{Axes: Axes{Title: strings.Repeat("word ", 400)}},
		"zero surface":     surface(0, 0, 0, 0),
		"rounding error":   surface(0.5, 0.5+1e-16, 0.5, 0.5-1e-16),
		"minute surface":   surface(0, 1e-290, 5e-324, 0),
		"huge surface":     surface(-1e300, 1e300, 0, 0),
		"beyond the range": Surface{Grid: tiny, Values: []float64{-1e300, 0, 1, 1e300}, Max: 1},
		"mark off the map": Regions{Grid: tiny, Classes: make([]int, 4), Groups: []Group{{Points: []Point{{1e200, 0}}}}},
		"extreme times":    Lines{LogX: true, Lines: []Line{{Points: []Point{{X: 5e-324}, {X: 1e300}}, Names: []string{"a", "b"}}}},
		"no lines":         Lines{LogX: true, LogY: true},
		"only a rule":      Lines{LogY: true, Rules: []Rule{{At: 1e-300}}},
		"no sheets":        Montage{},
		"an empty sheet":   Montage{Sheets: []Sheet{{}}},
	} {
		if img, err := pixelsOf(p); err != nil || img.Rect.Empty() {
			t.Errorf("%s: no picture: %v", name, err)
		}
	}
}

func TestBadInputLeavesTheOldFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "figure.png")
	if err := os.WriteFile(path, []byte("old"), 0o600); err != nil {
		t.Fatal(err)
	}
	four := make([]float64, 4)
	for want, p := range map[string]Panel{
		"a panel is missing":                nil,
		"point 2 of fit: cannot draw NaN":   Curves{Series: []Series{{Label: "fit", Line: []Point{{}, {Y: math.NaN()}}}}},
		"too small":                         Surface{},
		"3 values for a grid of 2 by 2":     Surface{Grid: tiny, Values: four[:3]},
		"has no area":                       Surface{Grid: Grid{XMin: 1, YMax: 1, Columns: 2, Rows: 2}, Values: four},
		"surface: cannot draw +Inf":         Surface{Grid: tiny, Values: []float64{0, 0, 0, math.Inf(1)}},
		"[2, 1] is empty":                   Surface{Grid: tiny, Values: four, Min: 2, Max: 1},
		"has class 1":                       Regions{Grid: tiny, Classes: []int{0, 0, 0, 1}, Groups: make([]Group, 1)},
		"RM: more names than points":        Lines{Lines: []Line{{Label: "RM", Names: []string{"a"}}}},
		"point 1 of zero: cannot draw -Inf": Lines{LogY: true, Lines: []Line{{Label: "zero", Points: []Point{{}}}}},
		"tile 1 of Test has no picture":     Montage{Sheets: []Sheet{{"Test", []Tile{{}}}}},
	} {
		if err := Save(path, p); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
	if kept, err := os.ReadFile(path); string(kept) != "old" {
		t.Errorf("the file was replaced (%v)", err)
	}
}

func BenchmarkSave(b *testing.B) {
	for _, p := range typical() {
		b.Run(strings.TrimPrefix(fmt.Sprintf("%T", p), "figure."), func(b *testing.B) {
			path := filepath.Join(b.TempDir(), "figure.png")
			for b.Loop() {
				if err := Save(path, p); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
