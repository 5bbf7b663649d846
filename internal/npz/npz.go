// Package npz writes and reads sealed NumPy archives: uncompressed zips of .npy
// arrays, whose zip comment ends the file with a checksum of every byte before it.
//
// A zip's own checksums would not do. They leave out its headers, and any zip
// program makes them afresh around an edited array.
package npz

import (
	"archive/zip"
	"bufio"
	"cmp"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"io"
	"slices"
	"strings"

	"codeberg.org/sbinet/npyio/npy"
)

const (
	// headerName is the first member of every archive: a text that describes the rest.
	headerName = "header"

	sealFormat = "crc32c:%08x"
	sealSize   = len("crc32c:") + 8
	bufferSize = 1 << 16
)

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

// An Array's Values are a []float64 or a *mat.Dense.
type Array struct {
	Name   string
	Values any
}

// text is stored as bytes. A string would become UTF-32, in which older programs could not find the version.
type text struct{ bytes []byte }

func (t text) DescrNPy() string                            { return fmt.Sprintf("'|S%d'", len(t.bytes)) }
func (t text) MarshalNPy(binary.ByteOrder) ([]byte, error) { return t.bytes, nil }

// Write writes the header and the arrays. The same arguments give the same bytes.
func Write(w io.Writer, header []byte, arrays []Array) error {
	sealed := &sealer{to: w}
	archive, buffered := zip.NewWriter(sealed), bufio.NewWriterSize(nil, bufferSize)
	for _, a := range slices.Concat([]Array{{headerName, text{header}}}, arrays) {
		const epoch = 1<<5 | 1 // 1 January 1980, the first day that a zip can name
		member, err := archive.CreateHeader(&zip.FileHeader{Name: a.Name + ".npy", Method: zip.Store, ModifiedDate: epoch})
		if err != nil {
			return err
		}
		buffered.Reset(member)
		if err := cmp.Or(npy.Write(buffered, a.Values), buffered.Flush()); err != nil {
			return err
		}
	}
	if err := cmp.Or(archive.SetComment(strings.Repeat(" ", sealSize)), archive.Close()); err != nil {
		return err
	}
	_, err := fmt.Fprintf(w, sealFormat, sealed.sum)
	return err
}

// A sealer passes on and sums all but the last sealSize bytes, whose place the seal takes.
type sealer struct {
	to   io.Writer
	held []byte
	sum  uint32
}

func (s *sealer) Write(p []byte) (int, error) {
	s.held = append(s.held, p...)
	ready := s.held[:max(0, len(s.held)-sealSize)]
	s.sum = crc32.Update(s.sum, castagnoli, ready)
	_, err := s.to.Write(ready)
	s.held = slices.Delete(s.held, 0, len(ready))
	return len(p), err
}
