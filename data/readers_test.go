package data

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"errors"
	"fmt"
	"image/color"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func must(err error) {
	if err != nil {
		panic(err)
	}
}

func pin(name string, contents []byte) File {
	return File{name, int64(len(contents)), fmt.Sprintf("%x", sha256.Sum256(contents))}
}

// onDisk writes a file and pins its own digest.
func onDisk(t *testing.T, contents []byte) stored {
	path := filepath.Join(t.TempDir(), "file")
	must(os.WriteFile(path, contents, 0o600))
	return stored{File: pin("file", contents), path: path}
}

func gzipped(contents []byte) []byte {
	var b bytes.Buffer
	z := gzip.NewWriter(&b)
	_, err := z.Write(contents)
	must(errors.Join(err, z.Close()))
	return b.Bytes()
}

func wantError(t *testing.T, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Errorf("got %v\nwant an error with %q", err, part)
		}
	}
}

func TestTables(t *testing.T) {
	for name, c := range map[string]struct {
		text, class string
		first       []float64
	}{
		"nursery": {
			"pretentious,proper,foster,3,convenient,inconv,nonprob,priority,recommend\n\n", "very_recom",
			[]float64{2.0 / 3, 0.2, 1, 0.75, 1.0 / 3, 1, 1.0 / 3, 2.0 / 3},
		},
		"letter":    {"Q,15,3" + strings.Repeat(",0", 14) + "\r\n", "Q", []float64{1, 0.2, 0}},
		"optdigits": {"4,16," + strings.Repeat("0,", 62) + "9", "9", []float64{0.25, 1, 0}},
		"pendigits": {" 47,100," + strings.Repeat("  0,", 14) + " 8\n", "8", []float64{0.47, 1, 0}},
	} {
		file := onDisk(t, []byte(c.text))
		entry, _ := Lookup(name)
		set, err := entry.Table.load(name, []stored{file, file})
		must(err)
		if row := set.X.RawRowView(1); !slices.Equal(row[:len(c.first)], c.first) || set.Classes[set.Labels[1]] != c.class {
			t.Errorf("%s: got %v of class %s", name, row, set.Classes[set.Labels[1]])
		}
	}
}

func TestTableErrorsNameTheLine(t *testing.T) {
	rest := strings.Repeat(",0", 15)
	for line, want := range map[string]string{
		"A,1":          "line 2: 2 fields, expected 17",
		"a,1" + rest:   `line 2: field 1: unexpected "a"`,
		"A,16" + rest:  `field 2: unexpected "16"`,
		"A,NaN" + rest: `field 2: unexpected "NaN"`,
	} {
		file := onDisk(t, []byte("\n"+line))
		_, err := letter.Table.load("letter", []stored{file})
		wantError(t, err, file.path, want)
	}
}

func TestMNIST(t *testing.T) {
	const n = 0x0700 // images enough to reuse readPixels' blocks
	images := []byte{0, 0, 8, 3, 0, 0, 7, 0, 0, 0, 0, 28, 0, 0, 0, 28}
	labels := []byte{0, 0, 8, 1, 0, 0, 7, 0}
	for i := range n * 784 {
		images = append(images, byte(i%251))
	}
	for i := range n {
		labels = append(labels, byte(i%10))
	}
	imageFile, labelFile := onDisk(t, gzipped(images)), onDisk(t, gzipped(labels))
	set, err := readMNIST(imageFile, labelFile, n, n)
	must(err)
	for i, v := range set.X.RawMatrix().Data {
		if v != float64(i%251)/255 || set.Labels[i/784] != i/784%10 {
			t.Fatalf("pixel %d is %v, with label %d", i, v, set.Labels[i/784])
		}
	}
	if p := inkPictures(set, 28, 2)[1]; p.Class != "1" || p.Image.At(3, 2) != (color.Gray{Y: 255 - (784+2*28+3)%251}) {
		t.Errorf("a %s with pixel %v", p.Class, p.Image.At(3, 2))
	}

	_, err = readMNIST(labelFile, labelFile, n, n)
	wantError(t, err, "IDX header")
	_, err = readMNIST(onDisk(t, gzipped(images[:1000])), labelFile, n, n)
	wantError(t, err, "unexpected EOF")
}

func TestCIFAR(t *testing.T) {
	value := func(record, plane, y, x int) byte { return byte(50*record + 101*plane + 7*y + x) }
	var files []stored
	for batch := range 3 {
		var contents []byte
		for record := 2 * batch; record < 2*batch+2; record++ {
			contents = append(contents, byte(record))
			for i := range 3072 {
				contents = append(contents, value(record, i/1024, i/32%32, i%32))
			}
		}
		files = append(files, onDisk(t, contents))
	}
	train, test, err := loadCIFAR(files, Offset0)
	must(err)
	if got := slices.Concat(train.Labels, test.Labels); !slices.Equal(got, []int{0, 1, 2, 3, 4, 5}) || len(test.Labels) != 2 {
		t.Errorf("labels %v and %v", train.Labels, test.Labels)
	}
	for i, got := range train.X.RawRowView(3) {
		if want := float64(value(3, i/64, 4*(i/8%8), 4*(i%8))) / 255; got != want {
			t.Fatalf("input %d is %v, want %v", i, got, want)
		}
	}
	pictures, err := cifarPictures(files, 1, 99)
	must(err)
	want := color.RGBA{value(5, 0, 2, 9), value(5, 1, 2, 9), value(5, 2, 2, 9), 255}
	if p := pictures[1]; len(pictures) != 2 || p.Class != "dog" || p.Image.At(9, 2) != want {
		t.Errorf("%d pictures, the second a %s with pixel %v", len(pictures), p.Class, p.Image.At(9, 2))
	}
}

func TestTheDigestOverrulesTheParser(t *testing.T) {
	file := onDisk(t, []byte("published"))
	for contents, want := range map[string]string{
		"":            "cut short (0 of 9 bytes)",
		"publish":     "cut short (7 of 9 bytes)",
		"published\n": "longer than the published 9 bytes",
		"Published":   "is not the published file",
	} {
		must(os.WriteFile(file.path, []byte(contents), 0o600))
		for _, verdict := range []error{nil, io.ErrUnexpectedEOF} {
			err := file.read(func(io.Reader) error { return verdict })
			if _, ok := errors.AsType[*CorruptError](err); !ok {
				t.Errorf("%q: got %T", contents, err)
			}
			wantError(t, err, file.path, want, "delete it")
		}
	}
}
