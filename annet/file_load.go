package annet

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/annet/annet/internal/memory"
	"github.com/annet/annet/internal/network"
	"github.com/annet/annet/internal/npz"
)

// Why a model file is refused. Test for them with errors.Is.
var (
	ErrForeignFile  = npz.ErrForeign
	ErrCutShortFile = npz.ErrCutShort
	ErrAlteredFile  = npz.ErrAltered
	ErrNewerFile    = errors.New("the file is from a newer ANnet")
)

// Load reads the network in any model file. On the same kind of processor, it
// predicts bit for bit as it did before it was saved.
func Load(path string) (*Network, error) {
	f, err := LoadFile(path)
	return f.Network, err
}

// LoadClassifier is Load for a file that has classes.
func LoadClassifier(path string) (*Classifier, error) {
	f, err := LoadFile(path)
	if err != nil {
		return nil, err
	}
	return f.classifier(path)
}

// Read is Load from a stream.
func Read(r io.Reader) (*Network, error) {
	f, err := ReadFile(r)
	return f.Network, err
}

// ReadClassifier is LoadClassifier from a stream.
func ReadClassifier(r io.Reader) (*Classifier, error) {
	f, err := ReadFile(r)
	if err != nil {
		return nil, err
	}
	return f.classifier("the file")
}

// ReadFile is LoadFile from a stream, which it reads to the end.
func ReadFile(r io.Reader) (File, error) {
	whole, err := io.ReadAll(r)
	if err != nil {
		return File{}, err
	}
	return decodeFile(bytes.NewReader(whole), int64(len(whole)))
}

func (f File) classifier(name string) (*Classifier, error) {
	if f.Classes == nil {
		return nil, fmt.Errorf("%s holds a regression, not a classifier", name)
	}
	return &Classifier{f.Network, f.Classes}, nil
}

// CheckModelFile returns nil if path holds a model, even one that is damaged or
// too new to load. For any other file the error is [ErrForeignFile].
func CheckModelFile(path string) error {
	_, err := LoadFile(path)
	if errors.Is(err, ErrForeignFile) || errors.As(err, new(*os.PathError)) {
		return err
	}
	return nil
}

// LoadFile reads all that a model file holds. The whole file is checked before any weights are allocated.
func LoadFile(path string) (File, error) {
	file, err := os.Open(path)
	if err != nil {
		return File{}, err
	}
	defer file.Close() //nolint:errcheck // it was only read
	info, err := file.Stat()
	if err != nil {
		return File{}, err
	}
	if !info.Mode().IsRegular() {
		return File{}, fmt.Errorf("%s: %w: it is a folder, a pipe or a device", path, ErrForeignFile)
	}
	f, err := decodeFile(file, info.Size())
	if err != nil {
		return File{}, fmt.Errorf("%s: %w", path, err)
	}
	return f, nil
}

func decodeFile(file io.ReaderAt, size int64) (File, error) {
	archive, err := npz.Open(file, size)
	if err != nil {
		return File{}, err
	}
	// A newer header may not decode in full, but its format and version will.
	var h fileHeader
	malformed := json.Unmarshal(archive.Header, &h)
	switch {
	case h.Format != fileFormat:
		return File{}, fmt.Errorf("%w: its header does not name the format", ErrForeignFile)
	case h.Version > FileVersion:
		return File{}, fmt.Errorf("%w: it has version %d, and this one reads up to version %d", ErrNewerFile, h.Version, FileVersion)
	}
	if err := archive.Verify(); err != nil {
		return File{}, err
	}
	if h.Version < 1 {
		malformed = errors.New("it has no version")
	}
	if err := errors.Join(malformed, h.checkClasses()); err != nil {
		return File{}, fmt.Errorf("%w: %w", ErrAlteredFile, err)
	}
	strict := json.NewDecoder(bytes.NewReader(archive.Header))
	strict.DisallowUnknownFields()
	if err := strict.Decode(new(fileHeader)); err != nil {
		return File{}, fmt.Errorf("%w: in its header, %w", ErrNewerFile, err)
	}
	if err := memory.NewBudget(0).Check(float64(size) / 8); err != nil {
		return File{}, err
	}
	net, err := h.network(archive)
	if err != nil {
		return File{}, err
	}
	if unknown := archive.Unread(); len(unknown) > 0 {
		return File{}, fmt.Errorf("%w: it has the unknown array %q", ErrNewerFile, unknown[0])
	}
	return File{net, h.Classes, h.Table}, nil
}

// network reads the arrays, each in the one shape that follows from those before it.
func (h fileHeader) network(archive *npz.Reader) (*Network, error) {
	if h.Inputs < 1 || len(h.Hidden) >= maxLayers {
		return nil, fmt.Errorf("%w: %d inputs and %d hidden layers", ErrAlteredFile, h.Inputs, len(h.Hidden))
	}
	n := &Network{inputs: h.Inputs, report: h.Report}
	if h.Tuned != nil {
		var err error
		n.tuned, err = h.tuned(archive)
		return n, err
	}
	if h.Scaled {
		n.net.Scaler = network.Scaler{Centre: archive.Vector("centre", h.Inputs), Gain: archive.Vector("gain", h.Inputs)}
	}
	if h.Mixed {
		n.net.Scaler.Mix = npz.ReadMatrix[float64](archive, "mix", h.Inputs, h.Inputs)
	}
	n.net.Scaler.Square = h.Square
	width := n.net.Scaler.Columns(h.Inputs)
	for k, stored := range h.Hidden {
		l := network.Layer{Activation: Activation(slices.Index(network.ActivationNames, cmp.Or(stored.Activation, "atan")))}
		if l.Activation < 0 {
			return nil, fmt.Errorf("%w: it has the unknown activation %q", ErrNewerFile, stored.Activation)
		}
		if stored.Rank != 0 {
			l.Basis, width = npz.ReadMatrix[float64](archive, fmt.Sprint("basis", k+1), stored.Rank, width), stored.Rank
		}
		l.Weights, width = npz.ReadMatrix[float64](archive, fmt.Sprint("weights", k+1), width, stored.Width), stored.Width
		n.net.Hidden = append(n.net.Hidden, l)
	}
	n.net.Output = npz.ReadMatrix[float64](archive, "output", width, h.Outputs)
	return n, archive.Err()
}
