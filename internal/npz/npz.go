// Package npz writes and reads sealed NumPy archives: uncompressed zips of .npy
// arrays, whose zip comment ends the file with a checksum of every byte before it.
//
// A zip's own checksums would not do. They leave out its headers, and any zip
// program makes them afresh around an edited array.
package npz

import (
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"strings"
)

const (
	sealFormat = "crc32c:%08x"
	sealSize   = len("crc32c:") + 8

	npyMagic  = "\x93NUMPY\x01\x00"
	npyFormat = "{'descr': '%s', 'fortran_order': False, 'shape': (%s), }"
	npySize   = 128 // of a whole preamble; two dimensions always fit

	bufferSize = 1 << 18
)

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

// An Array is a vector or a row-major matrix.
type Array struct {
	Name   string
	Shape  []int
	Values []float64
}

// preamble is the start of a .npy file. There is only one for each type and
// shape, so a reader compares it, and parses nothing.
func preamble(descr string, shape []int) []byte {
	tuple := strings.ReplaceAll(strings.Trim(fmt.Sprint(shape), "[]"), " ", ", ")
	if len(shape) == 1 {
		tuple += ","
	}
	b := binary.LittleEndian.AppendUint16([]byte(npyMagic), npySize-uint16(len(npyMagic))-2)
	b = fmt.Appendf(b, npyFormat, descr, tuple)
	return fmt.Appendf(b, "%*s", npySize-len(b), "\n")
}

func floatPreamble(shape []int) []byte { return preamble("<f8", shape) }
func textPreamble(size int) []byte     { return preamble(fmt.Sprint("|S", size), nil) }
