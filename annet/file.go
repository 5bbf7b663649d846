package annet

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/annet/annet/internal/atomicfile"
	"github.com/annet/annet/internal/kernel"
	"github.com/annet/annet/internal/npz"
)

// FileVersion is the version of the model files that Save writes, and the newest that Load reads.
const FileVersion = 2

const fileFormat = "annet"

// A File is what a model file holds. The file is a zip that numpy.load opens:
// see docs/model-file.md. The same File always gives the same bytes.
type File struct {
	Network *Network
	Classes []int           // a label for each output, rising; nil unless the network is a Classifier's
	Table   json.RawMessage // how a table's cells become inputs; nil unless package tabular wrote the file
}

// A fileHeader is stored as JSON. Load refuses a key, an activation or an array
// that it does not know, so a new one needs no new FileVersion, as long as its
// absence means what files mean now. Any other change does.
type fileHeader struct {
	Format  string          `json:"format"`
	Version int             `json:"version"`
	Inputs  int             `json:"inputs"`
	Outputs int             `json:"outputs"`
	Scaled  bool            `json:"scaled"`
	Mixed   bool            `json:"mixed"`
	Square  bool            `json:"square"`
	Hidden  []fileLayer     `json:"hidden"`
	Tuned   *fileTuned      `json:"tuned,omitempty"` // it then has no hidden layers of the paper's kind
	Classes []int           `json:"classes,omitempty"`
	Report  Report          `json:"report"` // no prediction depends on it
	Table   json.RawMessage `json:"table,omitempty"`
}

type fileLayer struct {
	Width int `json:"width"`
	Rank  int `json:"rank,omitempty"` // the rows of its basis, if it has one
	// Activation is absent from version 1, which has only atan.
	Activation string `json:"activation"`
}

// Save writes the network to a file, as [File.Save] does.
func (n *Network) Save(path string) error { return File{Network: n}.Save(path) }

// Save writes the classifier to a file, as [File.Save] does.
func (c *Classifier) Save(path string) error {
	return File{Network: c.Network, Classes: c.classes}.Save(path)
}

// Write writes what Save would.
func (n *Network) Write(w io.Writer) error { return File{Network: n}.Write(w) }

// Write writes what Save would.
func (c *Classifier) Write(w io.Writer) error {
	return File{Network: c.Network, Classes: c.classes}.Write(w)
}

// Write writes what Save would.
func (f File) Write(w io.Writer) error {
	header, arrays, err := f.encode()
	if err != nil {
		return err
	}
	return npz.Write(w, header, arrays)
}

// Save writes the file, atomically or not at all. It keeps the permissions of a
// file that it replaces, and otherwise honours the umask.
func (f File) Save(path string) error {
	header, arrays, err := f.encode()
	if err != nil {
		return fmt.Errorf("saving %s: %w", path, err)
	}
	return atomicfile.Write(path, func(w io.Writer) error { return npz.Write(w, header, arrays) })
}

func (f File) encode() (header []byte, arrays []npz.Array, err error) {
	n := f.Network
	if !n.fitted() {
		return nil, nil, errNotFitted
	}
	_, outputs := n.Dims()
	h := fileHeader{
		Format: fileFormat, Version: FileVersion, Inputs: n.inputs, Outputs: outputs,
		Scaled: n.net.Scaler.Gain != nil, Mixed: n.net.Scaler.Mix.Rows > 0, Square: n.net.Scaler.Square,
		Hidden: []fileLayer{}, Classes: f.Classes, Report: n.report, Table: f.Table,
	}
	h.Report.Flops = 0 // it may depend on the threads
	if err := h.checkClasses(); err != nil {
		return nil, nil, err
	}
	matrix := func(name string, m kernel.Mat) { arrays = append(arrays, npz.Matrix(name, m)) }
	if h.Scaled {
		arrays = append(arrays, npz.Vector("centre", n.net.Scaler.Centre), npz.Vector("gain", n.net.Scaler.Gain))
	}
	if h.Mixed {
		matrix("mix", n.net.Scaler.Mix)
	}
	for k, l := range n.net.Hidden {
		h.Hidden = append(h.Hidden, fileLayer{l.Weights.Cols, l.Basis.Rows, l.Activation.String()})
		if l.Basis.Rows > 0 {
			matrix(fmt.Sprint("basis", k+1), l.Basis)
		}
		matrix(fmt.Sprint("weights", k+1), l.Weights)
	}
	if n.tuned != nil {
		h.Tuned, arrays = encodeTuned(n.tuned)
	} else {
		matrix("output", n.net.Output)
	}
	if header, err = json.Marshal(h); len(header) > npz.MaxHeader {
		err = fmt.Errorf("the names of columns, categories and classes take over %d bytes", npz.MaxHeader)
	}
	return header, arrays, err
}

func (h fileHeader) checkClasses() error {
	if h.Classes != nil && len(h.Classes) != h.Outputs {
		return fmt.Errorf("%d classes for %d outputs", len(h.Classes), h.Outputs)
	}
	for i := 1; i < len(h.Classes); i++ {
		if h.Classes[i] <= h.Classes[i-1] {
			return errors.New("the classes are not in rising order")
		}
	}
	return nil
}
