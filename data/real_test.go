package data

import (
	"encoding/binary"
	"errors"
	"hash/crc32"
	"image"
	"math"
	"slices"
	"testing"
)

// published returns a set's parts from the real files, or skips.
func published(tb testing.TB, name string) []*Set {
	tb.Helper()
	store, parts := Store{Offline: true}, make([]*Set, 2)
	var err error
	if e, _ := Lookup(name); e.Table != nil {
		parts = parts[:1]
		parts[0], err = store.UCI(tb.Context(), name)
	} else {
		parts[0], parts[1], err = store.Images(tb.Context(), name)
	}
	if errors.Is(err, ErrOffline) {
		tb.Skipf("ANNET_DATA lacks %s", name)
	} else if err != nil {
		tb.Fatal(err)
	}
	return parts
}

// A fingerprint has the CRC-32 of X, as little-endian float64 row by row, and
// of the labels, as bytes.
type fingerprint struct {
	rows, inputs int
	x, labels    uint32
}

func fingerprintOf(s *Set) (f fingerprint) {
	f.rows, f.inputs = s.X.Dims()
	var row []byte
	for i, label := range s.Labels {
		row = row[:0]
		for _, v := range s.X.RawRowView(i) {
			row = binary.LittleEndian.AppendUint64(row, math.Float64bits(v))
		}
		f.x = crc32.Update(f.x, crc32.IEEETable, row)
		f.labels = crc32.Update(f.labels, crc32.IEEETable, []byte{byte(label)})
	}
	return f
}

// The fingerprints are those of an independent reader, written with NumPy.
func TestPublishedSetsMatchNumPy(t *testing.T) {
	for name, want := range map[string][]fingerprint{
		"nursery":   {{12960, 8, 0x58d0138f, 0x094ce1b7}},
		"letter":    {{20000, 16, 0x1014527d, 0x90d9c382}},
		"optdigits": {{5620, 64, 0xfe31c90e, 0xf02c4c37}},
		"pendigits": {{10992, 16, 0xaf1df4af, 0x2eb22fce}},
		"mnist":     {{60000, 784, 0xf389f08d, 0xba07e8ef}, {10000, 784, 0xa2ffece3, 0xee8604d9}},
		"cifar10":   {{50000, 192, 0x6f3f2f39, 0x4ee6ac62}, {10000, 192, 0x46fd485c, 0xbada58c9}},
	} {
		t.Run(name, func(t *testing.T) {
			for i, part := range published(t, name) {
				if got := fingerprintOf(part); got != want[i] {
					t.Errorf("part %d: got %x, want %x", i, got, want[i])
				}
				if !slices.IsSorted(part.Classes) || slices.Max(part.Labels) != len(part.Classes)-1 {
					t.Errorf("part %d: the labels do not index the sorted classes %v", i, part.Classes)
				}
			}
		})
	}
}

func TestPublishedSamples(t *testing.T) {
	for name, want := range map[string]struct {
		side  int
		third [2]string // the classes of the third training and test picture
	}{
		"optdigits": {8, [2]string{"7", "2"}},
		"mnist":     {28, [2]string{"4", "1"}},
		"cifar10":   {32, [2]string{"truck", "ship"}},
	} {
		t.Run(name, func(t *testing.T) {
			published(t, name)
			train, test, err := Store{Offline: true}.Samples(t.Context(), name, 3)
			if err != nil || len(train) != 3 || len(test) != 3 {
				t.Fatalf("%d and %d pictures: %v", len(train), len(test), err)
			}
			for i, p := range []Picture{train[2], test[2]} {
				if p.Class != want.third[i] || p.Image.Bounds() != image.Rect(0, 0, want.side, want.side) {
					t.Errorf("part %d: a %s of %v", i, p.Class, p.Image.Bounds())
				}
			}
		})
	}
}

func BenchmarkLoad(b *testing.B) {
	for _, e := range Catalogue() {
		b.Run(e.Name, func(b *testing.B) {
			b.SetBytes(e.Size())
			for b.Loop() {
				published(b, e.Name)
			}
		})
	}
}
