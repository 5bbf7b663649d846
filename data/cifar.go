package data

import (
	"bufio"
	"io"

	"golang.org/x/sync/errgroup"
)

const (
	cifarSide   = 32
	cifarPlane  = cifarSide * cifarSide
	cifarRecord = 1 + 3*cifarPlane // a label, then the red, green and blue planes
	cifarStep   = 4                // of the paper's sub-sampling
	cifarInputs = 3 * cifarPlane / (cifarStep * cifarStep)
)

var cifarClasses = []string{"airplane", "automobile", "bird", "cat", "deer", "dog", "frog", "horse", "ship", "truck"}

// loadCIFAR reads batches of equal size, the last being the test part.
func loadCIFAR(files []stored, how Subsampling) (train, test *Set, err error) {
	batch, last := int(files[0].Size/cifarRecord), len(files)-1
	train = newSet("cifar10", last*batch, cifarInputs, cifarClasses)
	test = newSet("cifar10", batch, cifarInputs, cifarClasses)
	var g errgroup.Group
	for i, f := range files {
		set, first := train, i*batch
		if i == last {
			set, first = test, 0
		}
		g.Go(func() error {
			return readCIFAR(f, batch, func(row, label int, planes []byte) {
				set.Labels[first+row] = label
				how.apply(set.X.RawRowView(first+row), planes)
			})
		})
	}
	if err := g.Wait(); err != nil {
		return nil, nil, err
	}
	return train, test, nil
}

// readCIFAR visits the first n records of a batch. planes is reused.
func readCIFAR(f stored, n int, visit func(row, label int, planes []byte)) error {
	return f.read(func(r io.Reader) error {
		r = bufio.NewReaderSize(r, 128<<10)
		record := make([]byte, cifarRecord)
		for row := range n {
			if _, err := io.ReadFull(r, record); err != nil {
				return err
			}
			visit(row, int(record[0]), record[1:])
		}
		return nil
	})
}
