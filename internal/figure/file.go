package figure

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/annet/annet/internal/atomicfile"
)

// Formats are the extensions that a figure's file may have.
var Formats = []string{"png", "svg", "pdf"}

// FormatOf is the extension of path, as Formats would spell it.
func FormatOf(path string) string {
	return strings.ToLower(strings.TrimPrefix(filepath.Ext(path), "."))
}

// Save draws the panels side by side, in the format of path, making its folder if need be.
// The file is replaced atomically, or on an error not at all.
func Save(path string, panels ...Panel) error { return save(path, panels, nil) }

// PDF returns the name of the PDF that goes beside a PNG.
func PDF(png string) string { return strings.TrimSuffix(png, ".png") + ".pdf" }

// Update saves a PNG and its [PDF], unless they already show these panels: the PNG holds their digest.
func Update(path string, panels ...Panel) error {
	stamp := chunk("tEXt", fmt.Appendf(nil, "Comment\x00%x", sha256.Sum256(fmt.Appendf(nil, "%#v", panels))))
	old, _ := os.ReadFile(path)
	if _, err := os.Stat(PDF(path)); err == nil && bytes.Contains(old, stamp) && bytes.HasSuffix(old, chunk("IEND", nil)) {
		return nil
	}
	if err := Save(PDF(path), panels...); err != nil {
		return err
	}
	return save(path, panels, stamp)
}

func save(path string, panels []Panel, chunks []byte) error {
	page, err := render(FormatOf(path), panels)
	if err != nil {
		return fmt.Errorf("figure %s: %w", path, err)
	}
	var encoded bytes.Buffer
	if _, err := page.WriteTo(&encoded); err != nil {
		return err
	}
	file := encoded.Bytes()
	switch FormatOf(path) {
	case "svg": // vgsvg mislabels its images, and does not stretch them to their frames
		file = bytes.ReplaceAll(file, []byte(`xlink:href="data:image/jpg;`), []byte(`preserveAspectRatio="none" xlink:href="data:image/png;`))
	case "png":
		const afterHeader = 8 + 25 // the signature and IHDR
		file = slices.Insert(file, afterHeader, slices.Concat(resolution(), chunks)...)
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	return atomicfile.WriteSigned(path, file)
}

// resolution is the chunk from which a typesetter takes the figure's size. image/png does not write it.
func resolution() []byte {
	perMetre := binary.BigEndian.AppendUint32(nil, dpi*10000/254)
	return chunk("pHYs", slices.Concat(perMetre, perMetre, []byte{1})) // the unit is the metre
}

func chunk(kind string, data []byte) []byte {
	c := slices.Concat(binary.BigEndian.AppendUint32(nil, uint32(len(data))), []byte(kind), data)
	return binary.BigEndian.AppendUint32(c, crc32.ChecksumIEEE(c[4:]))
}
