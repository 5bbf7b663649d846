package atomicfile

import (
	"bytes"
	"errors"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"testing"
)

func TestOnlyOurFilesAreSigned(t *testing.T) {
	var picture bytes.Buffer
	if err := png.Encode(&picture, image.NewGray(image.Rect(0, 0, 2, 2))); err != nil {
		t.Fatal(err)
	}
	for name, contents := range map[string]string{
		"a.md": "# ANnet\n", "a.html": "<!DOCTYPE html>\n", "a.tex": "", "a.pdf": "%%EOF\n", "a.png": picture.String(),
	} {
		path := filepath.Join(t.TempDir(), name)
		if err := WriteBytes(path, []byte(contents)); err != nil || Signed(path) {
			t.Errorf("a user's %s is taken for ours (%v)", name, err)
		}
		if err := WriteSigned(path, []byte(contents)); err != nil || !Signed(path) {
			t.Errorf("our %s is not known again (%v)", name, err)
		}
		signed, err := os.ReadFile(path)
		if name == "a.png" {
			_, err = png.Decode(bytes.NewReader(signed))
		}
		if err := errors.Join(err, WriteBytes(path, append(signed, "NB"...))); err != nil || Signed(path) {
			t.Errorf("%s with a note at its end is taken for ours (%v)", name, err)
		}
	}
}

func TestTheFirstReleasesFilesCountAsSigned(t *testing.T) {
	for _, start := range []string{
		"id,paper,ours,sd,n,verdict,rank\n",
		"# ANnet: does the paper reproduce?\n",
		"# ANnet and its rivals on iris.csv\n",
		"# The choices that the paper leaves open\n",
		"# Table 2: MNIST\r\n\r\nPart of [the report](README.md), which gives the",
		"<!DOCTYPE html>\n<html lang=\"en\">\n<title>ANnet: does the paper reproduce?</title>",
		"\x89PNG\r\n\x1a\n" + resolution + "\x00\x00\x80\x00IDAT",
	} {
		path := filepath.Join(t.TempDir(), "file")
		if err := WriteBytes(path, []byte(start)); err != nil || !Signed(path) {
			t.Errorf("%q is not taken for ours (%v)", start, err)
		}
	}
}
