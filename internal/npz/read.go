package npz

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"maps"
	"math"
	"slices"

	"codeberg.org/sbinet/npyio/npy"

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
	members map[string]*zip.File // those not yet read
	unread  float64              // bytes that no array has claimed
	err     error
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
	r := &Reader{file: file, size: size, unread: float64(size), members: make(map[string]*zip.File)}
	for _, f := range archive.File {
		r.members[f.Name] = f
	}
	if r.members[name] == nil {
		return nil, fmt.Errorf("%w: it has no %s", ErrForeign, name)
	}
	var text string
	err = r.read(headerName, func(f *zip.File, array *npy.Reader, _ io.Reader) error {
		const mostInflated = 1 << 20 // only a copy that was packed again is compressed
		if size := f.UncompressedSize64; size > 2*MaxHeader || f.Method != zip.Store && size > mostInflated {
			return fmt.Errorf("it claims %d bytes", size)
		}
		return array.Read(&text)
	})
	if errors.Is(err, npy.ErrTypeMismatch) {
		return nil, fmt.Errorf("%w: its header is no text", ErrForeign)
	}
	r.Header = []byte(text)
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

// read hands the named array to use, and blames the file for any error.
func (r *Reader) read(name string, use func(f *zip.File, array *npy.Reader, body io.Reader) error) (err error) {
	defer func() {
		if recover() != nil { // as npy does on some malformed preambles
			err = errors.New("it is malformed")
		}
		if err != nil {
			err = fmt.Errorf("%w: array %s: %w", ErrAltered, name, err)
		}
	}()
	f := r.members[name+".npy"]
	if f == nil {
		return errors.New("it is missing")
	}
	delete(r.members, f.Name)
	member, err := f.Open()
	if err != nil {
		return err
	}
	array, err := npy.NewReader(member)
	if err != nil {
		return err
	}
	return use(f, array, member)
}

// Unread names the members that have not been read, in order.
func (r *Reader) Unread() []string { return slices.Sorted(maps.Keys(r.members)) }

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

// Err is the first fault that Vector or ReadMatrix met. After one, they return nothing.
func (r *Reader) Err() error { return r.err }

// Vector reads an array, which must have so many finite values.
func (r *Reader) Vector(name string, n int) []float64 { return values[float64](r, name, n) }

// ReadMatrix reads an array, which must have the given type and shape, and finite values.
func ReadMatrix[T kernel.Float](r *Reader, name string, rows, cols int) kernel.Matrix[T] {
	if v := values[T](r, name, rows, cols); v != nil {
		return kernel.Shape(v, rows, cols)
	}
	return kernel.Matrix[T]{}
}

func values[T kernel.Float](r *Reader, name string, shape ...int) (all []T) {
	if r.err != nil {
		return nil
	}
	count, size := 1.0, binary.Size(T(0))
	for _, n := range shape {
		count *= float64(n)
	}
	r.unread -= float64(size) * count
	r.err = r.read(name, func(f *zip.File, array *npy.Reader, body io.Reader) error {
		stored := array.Header.Descr
		if slices.Min(shape) < 1 || r.unread < 0 || f.Method != zip.Store || stored.Type != floatType(size) || stored.Fortran || !slices.Equal(stored.Shape, shape) {
			return fmt.Errorf("it is not float%d of shape %v", 8*size, shape)
		}
		all = kernel.Make[T](1, int(count)).Data
		// array.Read, which takes a value at a time, would be four times as slow.
		for part := range slices.Chunk(all, bufferSize/size) {
			if err := binary.Read(body, binary.LittleEndian, part); err != nil {
				return err
			}
			if slices.ContainsFunc(part, func(v T) bool { return v-v != 0 }) { //nolint:gocritic // true of NaN and ±Inf
				return errors.New("it has a value that is not finite")
			}
		}
		return nil
	})
	if r.err != nil {
		return nil
	}
	return all
}
