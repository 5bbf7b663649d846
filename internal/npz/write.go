package npz

import (
	"archive/zip"
	"bufio"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"io"
	"math"
	"slices"
	"strings"
)

// headerName is the first member of every archive: a text that describes the rest.
const headerName = "header"

// Write writes the header and the arrays. The same arguments give the same bytes.
func Write(w io.Writer, header []byte, arrays []Array) error {
	out := bufio.NewWriterSize(w, bufferSize)
	sealed := &sealer{to: out}
	archive := zip.NewWriter(sealed)
	member := func(name string, preamble []byte) (io.Writer, error) {
		const epoch = 1<<5 | 1 // 1 January 1980, the first day that a zip can name
		w, err := archive.CreateHeader(&zip.FileHeader{Name: name + ".npy", Method: zip.Store, ModifiedDate: epoch})
		if err == nil {
			_, err = w.Write(preamble)
		}
		return w, err
	}
	if _, err := member(headerName, append(textPreamble(len(header)), header...)); err != nil {
		return err
	}
	var buffer []byte
	for _, a := range arrays {
		w, err := member(a.Name, floatPreamble(a.Shape))
		if err != nil {
			return err
		}
		for values := range slices.Chunk(a.Values, bufferSize/8) {
			buffer = buffer[:0]
			for _, v := range values {
				buffer = binary.LittleEndian.AppendUint64(buffer, math.Float64bits(v))
			}
			if _, err := w.Write(buffer); err != nil {
				return err
			}
		}
	}
	if err := archive.SetComment(strings.Repeat(" ", sealSize)); err != nil {
		return err
	}
	if err := archive.Close(); err != nil {
		return err
	}
	fmt.Fprintf(out, sealFormat, sealed.sum)
	return out.Flush()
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
