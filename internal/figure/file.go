package figure

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"image/png"
	"os"
	"path/filepath"
	"slices"

	"github.com/moby/sys/atomicwriter"
)

// Save draws the panels side by side, as a PNG at path, making its folder if need be.
// The file is replaced atomically, or on an error not at all.
func Save(path string, panels ...Panel) error { return save(path, panels, nil) }

// Update is [Save] with a digest of the panels in the file. If that is there already, it draws nothing.
func Update(path string, panels ...Panel) error {
	stamp := chunk("tEXt", fmt.Appendf(nil, "Comment\x00%x", sha256.Sum256(fmt.Appendf(nil, "%#v", panels))))
	if old, err := os.ReadFile(path); err == nil && bytes.Contains(old, stamp) && bytes.HasSuffix(old, chunk("IEND", nil)) {
		return nil
	}
	return save(path, panels, stamp)
}

func save(path string, panels []Panel, chunks []byte) error {
	file, err := encode(panels, chunks)
	if err != nil {
		return fmt.Errorf("figure %s: %w", path, err)
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	return atomicwriter.WriteFile(path, file, 0o644)
}

func encode(panels []Panel, chunks []byte) ([]byte, error) {
	img, err := render(panels)
	if err != nil {
		return nil, err
	}
	var file bytes.Buffer
	if err := png.Encode(&file, img); err != nil {
		return nil, err
	}
	const afterHeader = 8 + 25 // the signature and IHDR
	return slices.Insert(file.Bytes(), afterHeader, slices.Concat(resolution(), chunks)...), nil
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
