package annet

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"codeberg.org/sbinet/npyio/npy"
	"gonum.org/v1/gonum/mat"

	"github.com/annet/annet/internal/kernel"
	"github.com/annet/annet/internal/network"
	"github.com/annet/annet/internal/npz"
)

// fileSample is three classes, labelled -5, 5 and 15, that depend on the first two inputs.
func fileSample(rows int) (*mat.Dense, []int) {
	x, labels := kernel.Random(rows, 3, 7).Dense(), make([]int, rows)
	for i := range labels {
		labels[i] = 10*int(min(2, x.At(i, 0)*x.At(i, 0)+x.At(i, 1)*x.At(i, 1))) - 5
	}
	return x, labels
}

func fileBytes(t testing.TB, rows int, cfg Config) (*Classifier, string, []byte) {
	t.Helper()
	x, labels := fileSample(rows)
	c, err := FitClassifier(t.Context(), x, labels, cfg)
	if err != nil {
		t.Fatal(err)
	}
	path := filepath.Join(t.TempDir(), "model.npz")
	if err := c.Save(path); err != nil {
		t.Fatal(err)
	}
	file, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return c, path, file
}

var smallFile = Config{Variant: A, Hidden: []int{4}, Scaling: ZScore}

func decodeBytes(file []byte) (File, error) {
	return decodeFile(bytes.NewReader(file), int64(len(file)))
}

func TestFileKeepsEveryBit(t *testing.T) {
	fresh := kernel.Random(70, 3, 8).Dense()
	for _, c := range []struct {
		rows int
		cfg  Config
	}{
		{200, Config{}},
		{200, Config{Variant: Linear}},
		{200, Config{Variant: A, Hidden: []int{40, 20}, Scaling: ZScore}},
		{200, Config{Variant: B, Scaling: MaxAbs}},
		{200, Config{Variant: B, Layers: 4}},
		{200, Config{Variant: B, Layers: 3, Activation: Tanh}},
		{200, Config{Variant: InferredA, Hidden: []int{30}, Activation: ReLU}},
		{200, Config{Variant: B, Hidden: []int{30}}},
		{60, Config{Variant: Theorem1, Layers: 3}},
	} {
		saved, path, file := fileBytes(t, c.rows, c.cfg)
		loaded, err := LoadClassifier(path)
		if err != nil {
			t.Fatalf("%+v: %v", c.cfg, err)
		}
		for _, x := range []mat.Matrix{fresh, fresh.Slice(0, 1, 0, 3)} {
			want, _ := saved.Predict(t.Context(), x)
			if got, err := loaded.Predict(t.Context(), x); err != nil || !mat.Equal(got, want) {
				t.Errorf("%+v: predictions changed (%v)", c.cfg, err)
			}
		}
		if !slices.Equal(loaded.Classes(), []int{-5, 5, 15}) || loaded.Report().Rank != saved.Report().Rank {
			t.Errorf("%+v: classes %v, report %+v", c.cfg, loaded.Classes(), loaded.Report())
		}
		c.cfg.Threads = 3
		if _, _, again := fileBytes(t, c.rows, c.cfg); !bytes.Equal(again, file) {
			t.Errorf("%+v: the same fit gave other bytes", c.cfg)
		}
	}
}

func TestFileKeepsMixedInputs(t *testing.T) {
	saved, path, _ := fileBytes(t, 30, smallFile)
	saved.net.Scaler.Mix = kernel.Random(3, 3, 9).T()
	if err := saved.Save(path); err != nil {
		t.Fatal(err)
	}
	loaded, err := Load(path)
	if err != nil {
		t.Fatal(err)
	}
	x, _ := fileSample(30)
	want, _ := saved.Predict(t.Context(), x)
	if got, err := loaded.Predict(t.Context(), x); err != nil || !mat.Equal(got, want) {
		t.Errorf("predictions changed (%v)", err)
	}
}

// Only large fits give a factored layer, so this one is made by hand.
func factoredNetwork() *Network {
	row := func(values ...float64) kernel.Mat { return kernel.Shape(values, 1, len(values)) }
	basis := kernel.Shape([]float64{1, 2, 3, 4}, 2, 2).T()
	return &Network{inputs: 1, net: network.Net{Hidden: []network.Layer{{Basis: basis, Weights: row(0.5, -0.25).T(), Activation: Tanh}}, Output: row(2)}}
}

// The fixtures must never be written again. Package tabular has more.
func TestStoredFilesOpen(t *testing.T) {
	fresh := filepath.Join(t.TempDir(), "model.npz")
	if err := factoredNetwork().Save(fresh); err != nil {
		t.Fatal(err)
	}
	for path, activation := range map[string]func(float64) float64{
		fresh: math.Tanh, "testdata/v1-factored.npz": math.Atan, "testdata/v2-tanh.npz": math.Tanh,
	} {
		n, err := Load(path)
		if err != nil {
			t.Fatal(err)
		}
		const x = 0.75
		got, err := n.Predict(t.Context(), mat.NewDense(1, 1, []float64{x}))
		if want := 2 * activation(0.5*(1+3*x)-0.25*(2+4*x)); err != nil || math.Abs(got.At(0, 0)-want) > 1e-14 {
			t.Errorf("%s: got %v, want %g (%v)", path, got, want, err)
		}
	}
}

func TestFileOfRegression(t *testing.T) {
	c, path, _ := fileBytes(t, 30, smallFile)
	if err := c.Network.Save(path); err != nil {
		t.Fatal(err)
	}
	if _, err := Load(path); err != nil {
		t.Error(err)
	}
	if _, err := LoadClassifier(path); err == nil {
		t.Error("a network without classes loaded as a classifier")
	}
	if err := new(Network).Save(path); err == nil {
		t.Error("an unfitted network was saved")
	}
}

func TestFileRefusesAnyDamage(t *testing.T) {
	_, _, file := fileBytes(t, 30, smallFile)
	for i := range file {
		if _, err := decodeBytes(file[:i]); !errors.Is(err, ErrCutShortFile) {
			t.Fatalf("cut to %d of %d bytes: %v", i, len(file), err)
		}
		for _, flip := range []byte{0x01, 0xff} {
			file[i] ^= flip
			if _, err := decodeBytes(file); err == nil {
				t.Fatalf("byte %d was changed unnoticed", i)
			}
			file[i] ^= flip
		}
	}
	if _, err := decodeBytes(append(file, 0)); !errors.Is(err, ErrAlteredFile) {
		t.Errorf("with a byte more: %v", err)
	}
}

// repack copies an archive as a zip program would, with one member edited.
func repack(t *testing.T, file []byte, method uint16, name string, edit func([]byte) []byte) []byte {
	t.Helper()
	from, err := zip.NewReader(bytes.NewReader(file), int64(len(file)))
	if err != nil {
		t.Fatal(err)
	}
	var copied bytes.Buffer
	to := zip.NewWriter(&copied)
	for _, f := range from.File {
		r, _ := f.Open()
		content, _ := io.ReadAll(r)
		if f.Name == name {
			content = edit(content)
		}
		w, _ := to.CreateHeader(&zip.FileHeader{Name: f.Name, Method: method, ModifiedDate: f.ModifiedDate})
		_, _ = w.Write(content)
	}
	if err := errors.Join(to.SetComment(from.Comment), to.Close()); err != nil {
		t.Fatal(err)
	}
	return copied.Bytes()
}

// reseal mends the checksum, as only a forger would.
func reseal(file []byte) []byte {
	body := slices.Clone(file[:max(0, len(file)-len("crc32c:00000000"))])
	return fmt.Appendf(body, "crc32c:%08x", crc32.Checksum(body, crc32.MakeTable(crc32.Castagnoli)))
}

func TestFileRefusalsGiveReasonsCheaply(t *testing.T) {
	_, _, file := fileBytes(t, 30, smallFile)
	header := func(old, replacement string) []byte {
		return repack(t, file, zip.Store, "header.npy", func(b []byte) []byte {
			var text string
			var edited bytes.Buffer
			if err := npy.Read(bytes.NewReader(b), &text); err != nil || npy.Write(&edited, strings.Replace(text, old, replacement, 1)) != nil {
				t.Fatal(err)
			}
			return edited.Bytes()
		})
	}
	output := func(last ...byte) []byte {
		return repack(t, file, zip.Store, "output.npy", func(b []byte) []byte { return append(b[:len(b)-len(last)], last...) })
	}
	swell := func(b []byte) []byte { return append(b, make([]byte, 20<<20)...) }
	var other bytes.Buffer
	if err := npz.Write(&other, json.RawMessage(`{}`), nil); err != nil {
		t.Fatal(err)
	}
	for name, c := range map[string]struct {
		file []byte
		want error
	}{
		"packed again, unchanged": {output(), nil},
		"another header":          {repack(t, file, zip.Store, "header.npy", func(b []byte) []byte { return bytes.Replace(b, []byte("|S"), []byte("|V"), 1) }), ErrForeignFile},
		"malformed preamble":      {reseal(repack(t, file, zip.Store, "output.npy", func(b []byte) []byte { return bytes.Replace(b, []byte("}"), []byte(" "), 1) })), ErrAlteredFile},
		"a table":                 {[]byte("a,b\n1,2\n"), ErrForeignFile},
		"another archive":         {other.Bytes(), ErrForeignFile},
		"newer":                   {header(`"version":2,"inputs":3`, `"version":3,"input":[]`), ErrNewerFile},
		"edited array":            {output(1, 2), ErrAlteredFile},
		"edited header":           {header("[-5,5,15]", "[-5,5,16]"), ErrAlteredFile},
		"header bomb":             {reseal(repack(t, file, zip.Deflate, "header.npy", swell)), ErrAlteredFile},
		"array bomb":              {reseal(repack(t, file, zip.Deflate, "output.npy", swell)), ErrAlteredFile},
		"vast width":              {reseal(header(`"width":4`, `"width":4000000000000`)), ErrAlteredFile},
		"negative width":          {reseal(header(`"width":4`, `"width":-4`)), ErrAlteredFile},
		"too few classes":         {reseal(header("[-5,5,15]", "[-5,5]")), ErrAlteredFile},
		"NaN":                     {reseal(output(0xff, 0x7f)), ErrAlteredFile},
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := decodeBytes(c.file)
		runtime.ReadMemStats(&after)
		if spent := after.TotalAlloc - before.TotalAlloc; !errors.Is(err, c.want) || spent > 2<<20 {
			t.Errorf("%s: %v after %d bytes, want %v", name, err, spent, c.want)
		}
	}
	if _, err := Load(t.TempDir()); err == nil || !strings.Contains(err.Error(), "folder") {
		t.Errorf("a folder: %v", err)
	}
}

// A later release's file is sound and sealed, so only what is new in it may be blamed.
func TestWhateverIsNewerIsRefused(t *testing.T) {
	c, _, _ := fileBytes(t, 30, smallFile)
	header, arrays, err := File{Network: c.Network, Classes: c.classes}.encode()
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		old, replacement, reason string
		more                     []npz.Array
	}{
		{`"version":2`, `"novelty":true,"version":3`, "it has version 3, and this one reads up to version 2", nil},
		{`"inputs"`, `"link":{},"inputs"`, `"link"`, nil},
		{`"width"`, `"unit":"laplace","width"`, `"unit"`, nil},
		{`"atan"`, `"sine"`, `activation "sine"`, nil},
		{"", "", `array "quantiles.npy"`, []npz.Array{npz.Vector("quantiles", []float64{1})}},
	} {
		var file bytes.Buffer
		if err := npz.Write(&file, bytes.Replace(header, []byte(c.old), []byte(c.replacement), 1), slices.Concat(arrays, c.more)); err != nil {
			t.Fatal(err)
		}
		if _, err := decodeBytes(file.Bytes()); !errors.Is(err, ErrNewerFile) || !strings.Contains(err.Error(), c.reason) {
			t.Errorf("got %v, want %q", err, c.reason)
		}
	}
}

func FuzzLoad(f *testing.F) {
	for _, cfg := range []Config{smallFile, {Variant: B, Layers: 3}} {
		_, _, file := fileBytes(f, 5, cfg)
		f.Add(file)
	}
	f.Fuzz(func(t *testing.T, file []byte) {
		loaded, err := decodeBytes(reseal(file))
		if err != nil {
			return
		}
		inputs, _ := loaded.Network.Dims()
		if _, err := loaded.Network.Predict(t.Context(), mat.NewDense(2, inputs, nil)); err != nil {
			t.Error(err)
		}
	})
}

func BenchmarkLoad(b *testing.B) {
	net := &Network{inputs: 784, net: network.Net{Hidden: []network.Layer{{Weights: kernel.Random(785, 8000, 1)}}, Output: kernel.Random(8000, 10, 2)}}
	path := filepath.Join(b.TempDir(), "model.npz")
	if err := net.Save(path); err != nil {
		b.Fatal(err)
	}
	b.SetBytes(8 * 795 * 8000)
	for b.Loop() {
		if _, err := Load(path); err != nil {
			b.Fatal(err)
		}
	}
}
