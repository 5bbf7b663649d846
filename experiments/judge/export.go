// Package judge lets a classifier in any language take part in Table 1. [Export]
// writes a set with its folds, and [Read] scores the labels predicted for them.
package judge

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"

	"github.com/annet/annet/data"
	"github.com/annet/annet/experiments/protocol"
	"github.com/annet/annet/internal/atomicfile"
)

// Export writes NAME.csv, with the set's inputs and labels, and NAME-folds.csv,
// with the number of each row's fold in each trial, and returns their paths. If
// either is there already with other contents, it writes nothing.
func Export(dir string, set *data.Set, plan protocol.Plan) (paths []string, err error) {
	tests, err := plan.HeldOut(set)
	if err != nil {
		return nil, err
	}
	samples := [][]string{append(numbered("x", set.X.RawMatrix().Cols), "label")}
	folds := [][]string{trialNames(plan)}
	for row, label := range set.Labels {
		var fields []string
		for _, v := range set.X.RawRowView(row) {
			fields = append(fields, strconv.FormatFloat(v, 'g', -1, 64))
		}
		samples, folds = append(samples, append(fields, set.Classes[label])), append(folds, nil)
	}
	for i, rows := range tests {
		for _, row := range rows {
			folds[1+row] = append(folds[1+row], strconv.Itoa(1+i%plan.K))
		}
	}

	paths = []string{filepath.Join(dir, set.Name+".csv"), filepath.Join(dir, set.Name+"-folds.csv")}
	var texts [2]bytes.Buffer
	for i, records := range [][][]string{samples, folds} {
		if err := errors.Join(csv.NewWriter(&texts[i]).WriteAll(records), replaceable(paths[i], texts[i].Bytes())); err != nil {
			return nil, err
		}
	}
	err = os.MkdirAll(dir, 0o777)
	for i := 0; i < len(paths) && err == nil; i++ {
		err = atomicfile.Write(paths[i], func(w io.Writer) error { _, err := texts[i].WriteTo(w); return err })
	}
	return paths, err
}

// replaceable reports a file that would be lost if the text were written to its path.
func replaceable(path string, text []byte) error {
	info, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err == nil && info.Size() == int64(len(text)) {
		var old []byte
		if old, err = os.ReadFile(path); bytes.Equal(old, text) {
			return nil
		}
	}
	if err != nil {
		return err
	}
	return fmt.Errorf("%s is there already, with other contents: move it, or choose another folder", path)
}

func trialNames(plan protocol.Plan) []string { return numbered("trial", (plan.Folds+plan.K-1)/plan.K) }

func numbered(prefix string, n int) []string {
	names := make([]string, n)
	for i := range names {
		names[i] = prefix + strconv.Itoa(i+1)
	}
	return names
}
