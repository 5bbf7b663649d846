// Package npz writes and reads sealed NumPy archives: uncompressed zips of .npy
// arrays, whose zip comment ends the file with a checksum of every byte before it.
//
// A zip's own checksums would not do. They leave out its headers, and any zip
// program makes them afresh around an edited array.
package npz

import (
	"archive/zip"
	"cmp"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"io"
	"slices"
	"strings"

	"github.com/annet/annet/internal/kernel"
)

const (
	// headerName is the first member of every archive: a text that describes the rest.
	headerName = "header"

	sealFormat = "crc32c:%08x"
	sealSize   = len("crc32c:") + 8
	bufferSize = 1 << 16
)

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

// An Array is a member of an archive.
type Array struct {
	name, kind, shape string // the last two as Python writes them
	body              func(io.Writer) error
}

// Vector returns a one-dimensional array.
func Vector(name string, values []float64) Array {
	a := Matrix(name, kernel.Shape(values, 1, len(values)))
	a.shape = fmt.Sprintf("(%d,)", len(values))
	return a
}

// Matrix returns a two-dimensional array.
func Matrix[T kernel.Float](name string, m kernel.Matrix[T]) Array {
	size := binary.Size(T(0))
	return Array{name, floatType(size), fmt.Sprintf("(%d, %d)", m.Rows, m.Cols), func(w io.Writer) error {
		if m.ColStride != 1 || m.RowStride != m.Cols {
			m = m.Clone()
		}
		for part := range slices.Chunk(m.Data[:m.Rows*m.Cols], bufferSize/size) {
			if err := binary.Write(w, binary.LittleEndian, part); err != nil {
				return err
			}
		}
		return nil
	}}
}

func floatType(size int) string { return fmt.Sprintf("'<f%d'", size) }

// text is stored as bytes. A string would become UTF-32, in which older programs could not find the version.
func text(name string, bytes []byte) Array {
	return Array{name, fmt.Sprintf("'|S%d'", len(bytes)), "()", func(w io.Writer) error { _, err := w.Write(bytes); return err }}
}

// preamble starts a .npy file. Package npy cannot write one for a matrix of float32.
func (a Array) preamble() []byte {
	const magic, align = "\x93NUMPY\x01\x00", 64
	line := fmt.Sprintf("{'descr': %s, 'fortran_order': False, 'shape': %s, }", a.kind, a.shape)
	line += strings.Repeat(" ", align-1-(len(magic)+2+len(line))%align) + "\n"
	return append(binary.LittleEndian.AppendUint16([]byte(magic), uint16(len(line))), line...)
}

// Write writes the header and the arrays. The same arguments give the same bytes.
func Write(w io.Writer, header []byte, arrays []Array) error {
	sealed := &sealer{to: w}
	archive := zip.NewWriter(sealed)
	for _, a := range slices.Concat([]Array{text(headerName, header)}, arrays) {
		const epoch = 1<<5 | 1 // 1 January 1980, the first day that a zip can name
		member, err := archive.CreateHeader(&zip.FileHeader{Name: a.name + ".npy", Method: zip.Store, ModifiedDate: epoch})
		if err != nil {
			return err
		}
		_, err = member.Write(a.preamble())
		if err := cmp.Or(err, a.body(member)); err != nil {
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
