package tabular

import (
	"encoding/csv"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/annet/annet/data/table"
)

// Each model in testdata was written by a program of its version, and must never be written
// again. Beside it is what that program predicted. The orders have an ID, blanks, dates,
// and codes such as 07 and 7, which version 1 took for one.
func TestStoredModelsPredictAsTheyDid(t *testing.T) {
	for name, rows := range map[string]string{
		"v1-tuned": "rows.csv", "v1-regression": "rows.csv", "v1-mixed": "rows.csv", "v1-paper": "rows.csv",
		"v1-orders": "orders.csv", "v2-orders": "orders.csv", "v2-tuned": "rows.csv", "v2-tuned-regression": "rows.csv",
	} {
		m := must(Load(filepath.Join("testdata", name+".npz")))
		r := must(table.Open(filepath.Join("testdata", rows), m.Schema(), table.Dialect{}))
		labels, scores, err := predict(t.Context(), m, r)
		if err != nil || r.Close() != nil {
			t.Fatalf("%s: %v", name, err)
		}
		var wantLabels []string
		var wantScores []float64
		stored := must(os.ReadFile(filepath.Join("testdata", name+".csv")))
		for i, record := range must(csv.NewReader(strings.NewReader(string(stored))).ReadAll()) {
			if m.Classes() != nil {
				if i == 0 {
					continue
				}
				wantLabels, record = append(wantLabels, record[0]), record[1:]
			}
			for _, cell := range record {
				wantScores = append(wantScores, must(strconv.ParseFloat(cell, 64)))
			}
		}
		tolerance := 1e-9 // another kind of processor rounds differently
		if strings.HasPrefix(name, "v2-tuned") {
			tolerance = 1e-3 // and these units are float32s
		}
		if !slices.Equal(labels, wantLabels) || !floats.EqualApprox(scores, wantScores, tolerance) || len(scores) == 0 {
			t.Errorf("%s: got %q %v, want %q %v", name, labels, scores, wantLabels, wantScores)
		}
	}
}
