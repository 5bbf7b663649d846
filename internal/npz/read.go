package npz

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"math"
	"slices"

	"github.com/annet/annet/internal/kernel"
)

// Why an archive is refused.
var (
	ErrForeign  = errors.New("not an ANnet model file")
	ErrCutShort = errors.New("the file is cut short or damaged")
	ErrAltered  = errors.New("the file has been altered or damaged")
)

// Limits, in bytes.
const (
	MaxHeader  = 32 << 20
	maxListing = 1 << 20
)

// A Reader is an open archive. The arrays that it returns take no more memory than the file's size.
type Reader struct {
	Header []byte

	file    io.ReaderAt
	size    int64
	members map[string]*zip.File
	unread  int64 // bytes that no array has claimed
}

// Open reads an archive's list of members and its header. It does so even if
// the archive has been packed again, so that the header can name the better
// reason to refuse it. Call Verify before trusting it.
func Open(file io.ReaderAt, size int64) (*Reader, error) {
	const zipMagic, nameAt, name = "PK\x03\x04", 30, headerName + ".npy"
	start := make([]byte, min(size, int64(nameAt+len(name))))
	if _, err := io.ReadFull(io.NewSectionReader(file, 0, size), start); err != nil {
		return nil, err
	}
	if size == 0 {
		return nil, fmt.Errorf("%w: it is empty", ErrCutShort)
	}
	if n := min(len(start), len(zipMagic)); string(start[:n]) != zipMagic[:n] {
		return nil, fmt.Errorf("%w: it is not a zip archive", ErrForeign)
	}
	ration := &rationed{file, maxListing}
	archive, err := zip.NewReader(ration, size)
	if err != nil {
		if len(start) > nameAt && !bytes.HasPrefix([]byte(name), start[nameAt:]) {
			return nil, ErrForeign
		}
		return nil, fmt.Errorf("%w: its list of arrays, at the end, cannot be read", ErrCutShort)
	}
	ration.left = math.MaxInt
	r := &Reader{file: file, size: size, unread: size, members: make(map[string]*zip.File)}
	for _, f := range archive.File {
		r.members[f.Name] = f
	}
	header := r.members[name]
	if header == nil {
		return nil, fmt.Errorf("%w: it has no %s", ErrForeign, name)
	}
	r.Header, err = readText(header)
	return r, err
}

// rationed fails after so many bytes, lest a zip list millions of members.
type rationed struct {
	io.ReaderAt
	left int
}

func (r *rationed) ReadAt(p []byte, at int64) (int, error) {
	if r.left -= len(p); r.left < 0 {
		return 0, errors.New("too long")
	}
	return r.ReaderAt.ReadAt(p, at)
}

func readText(f *zip.File) ([]byte, error) {
	const mostInflated = 1 << 20 // only a copy that was packed again is compressed
	if size := f.UncompressedSize64; size > npySize+MaxHeader || f.Method != zip.Store && size > mostInflated {
		return nil, fmt.Errorf("%w: %s claims %d bytes", ErrAltered, f.Name, size)
	}
	var text []byte
	member, err := f.Open()
	if err == nil {
		text, err = io.ReadAll(member)
	}
	if err != nil {
		return nil, fmt.Errorf("%w: %s: %w", ErrAltered, f.Name, err)
	}
	_, text, _ = bytes.Cut(text, []byte("\n"))
	return text, nil
}

// Verify checks the seal.
func (r *Reader) Verify() error {
	sum, seal := crc32.New(castagnoli), make([]byte, sealSize)
	whole := io.NewSectionReader(r.file, 0, r.size)
	if _, err := io.CopyBuffer(sum, io.LimitReader(whole, r.size-int64(sealSize)), make([]byte, min(r.size, bufferSize))); err != nil {
		return err
	}
	if _, err := io.ReadFull(whole, seal); err != nil {
		return err
	}
	if string(seal) != fmt.Sprintf(sealFormat, sum.Sum32()) {
		return fmt.Errorf("%w: its checksum is wrong or missing", ErrAltered)
	}
	return nil
}

// Values reads an array, which must have the given shape and finite values.
func (r *Reader) Values(name string, shape ...int) ([]float64, error) {
	fault := func(problem string) error { return fmt.Errorf("%w: array %s %s", ErrAltered, name, problem) }
	f := r.members[name+".npy"]
	if f == nil {
		return nil, fault("is missing")
	}
	count := 1.0
	for _, n := range shape {
		count *= float64(n)
	}
	size := npySize + 8*count
	if slices.Min(shape) < 1 || size > float64(r.unread) || f.Method != zip.Store || f.CompressedSize64 != uint64(size) {
		return nil, fault(fmt.Sprint("does not hold the shape ", shape))
	}
	r.unread -= int64(size)
	at, err := f.DataOffset()
	if err != nil {
		return nil, fault("cannot be found")
	}
	member, buffer := io.NewSectionReader(r.file, at, int64(size)), make([]byte, min(int(size), bufferSize))
	if _, err := io.ReadFull(member, buffer[:npySize]); err != nil || !bytes.Equal(buffer[:npySize], floatPreamble(shape)) {
		return nil, fault(fmt.Sprint("is not float64 of shape ", shape))
	}
	values := kernel.New(1, int(count)).Data
	for part := range slices.Chunk(values, bufferSize/8) {
		if _, err := io.ReadFull(member, buffer[:8*len(part)]); err != nil {
			return nil, fault("is cut short")
		}
		for i := range part {
			const exponent = 0x7ff << 52
			bits := binary.LittleEndian.Uint64(buffer[8*i:])
			if bits&exponent == exponent {
				return nil, fault("has a value that is not finite")
			}
			part[i] = math.Float64frombits(bits)
		}
	}
	return values, nil
}
