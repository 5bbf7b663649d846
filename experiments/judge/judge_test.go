package judge

import (
	"encoding/csv"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
	"gonum.org/v1/gonum/mat"
	"pgregory.net/rapid"

	"github.com/annet/annet/data"
	"github.com/annet/annet/experiments/method"
	"github.com/annet/annet/experiments/protocol"
	"github.com/annet/annet/experiments/result"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func records(path string) [][]string {
	return must(csv.NewReader(strings.NewReader(string(must(os.ReadFile(path))))).ReadAll())
}

// outsider knows only the exported files, and returns the text of its predictions.
func outsider(t *testing.T, paths []string, setting protocol.Setting) string {
	samples, folds := records(paths[0])[1:], records(paths[1])
	inputs := len(samples[0]) - 1
	set := &data.Set{X: mat.NewDense(len(samples), inputs, nil)}
	for row, fields := range samples {
		for j, field := range fields[:inputs] {
			set.X.Set(row, j, must(strconv.ParseFloat(field, 64)))
		}
		if !slices.Contains(set.Classes, fields[inputs]) {
			set.Classes = append(set.Classes, fields[inputs])
		}
		set.Labels = append(set.Labels, slices.Index(set.Classes, fields[inputs]))
	}
	for trial := range folds[0] {
		heldOut := make(map[string][]int)
		for row, fields := range folds[1:] {
			heldOut[fields[trial]] = append(heldOut[fields[trial]], row)
		}
		for _, rows := range heldOut {
			train, test := set.Split(rows)
			model := must(setting.Learner(0, 0).Learn(t.Context(), train.X, train.Labels))
			for i, label := range must(model.Classify(t.Context(), test.X)) {
				folds[1+rows[i]][trial] = set.Classes[label]
			}
		}
	}
	var text strings.Builder
	must(0, csv.NewWriter(&text).WriteAll(folds))
	return text.String()
}

func sameScore(t *testing.T, got, want result.Cell) {
	t.Helper()
	if got.Value != want.Value || got.Scored != want.Scored || !reflect.DeepEqual(got.Folds, want.Folds) {
		t.Errorf("got  %v of %d, %+v\nwant %v of %d, %+v", got.Value, got.Scored, got.Folds, want.Value, want.Scored, want.Folds)
	}
}

func TestAMethodScoresTheSameFromOutside(t *testing.T) {
	set, plan := data.Spirals(50, 1, 1), protocol.Table1()
	rm, _ := method.Lookup("rm")
	text := outsider(t, must(Export(t.TempDir(), set, plan)), rm.Grid[5])
	sameScore(t, must(Read(strings.NewReader(text), set, plan)), must(plan.Evaluate(t.Context(), set, rm.Grid[5:6], nil)))
}

func TestACommittedMethodGetsItsCommittedAccuracy(t *testing.T) {
	set, err := data.Store{Offline: true}.UCI(t.Context(), "nursery")
	if errors.Is(err, data.ErrOffline) {
		t.Skip("needs Nursery in ANNET_DATA")
	}
	rm, _ := method.Lookup("rm")
	want := result.Index(protocol.Committed())["uci/nursery/rm"]
	chosen := rm.Grid[slices.IndexFunc(rm.Grid, func(s protocol.Setting) bool { return s.Name == want.Settings })]
	text := outsider(t, must(Export(t.TempDir(), must(set, err), protocol.Table1())), chosen)
	sameScore(t, must(Read(strings.NewReader(text), set, protocol.Table1())), want)
}

func TestExportLosesNoFile(t *testing.T) {
	dir, set := t.TempDir(), data.Spirals(5, 1, 1)
	paths := must(Export(filepath.Join(dir, "new"), set, protocol.Table1()))
	must(Export(filepath.Join(dir, "new"), set, protocol.Table1())) // the same again is harmless

	mine, theirs := filepath.Join(dir, "spiral-folds.csv"), must(os.ReadFile(paths[1]))
	theirs[0]++
	must(0, os.WriteFile(mine, theirs, 0o600))
	_, err := Export(dir, set, protocol.Table1())
	if err == nil || !strings.Contains(err.Error(), mine) || !slices.Equal(must(os.ReadFile(mine)), theirs) || len(must(os.ReadDir(dir))) != 2 {
		t.Errorf("got %v, and the files %v", err, must(os.ReadDir(dir)))
	}
}

// XOR has four rows, of the classes 0, 0, 1, 1.
var small = protocol.Plan{K: 2, Folds: 6, Seed: 1}

const clean = "trial1,trial2,trial3\n0,0,1\n0,1,1\n1,1,1\n1,1,0\n"

func TestFilesAsTheyAreSaved(t *testing.T) {
	want := must(Read(strings.NewReader(clean), data.XOR(), small))
	if got := fmt.Sprintf("%.2f", want.Value); got != "66.67" {
		t.Errorf("8 of 12 right is %s%%", got)
	}
	with := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(clean) }
	for name, text := range map[string]string{
		"Excel":             "\ufeff" + with("\n", "\r\n") + ",,\r\n",
		"Excel, European":   with(",", ";", "0", "0,0"),
		"Excel, Macintosh":  with("\n", "\r"),
		"Excel, Unicode":    must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(with(",", "\t"))),
		"NumPy":             "# trial1 trial2 trial3\n-0.0e+00 0.0e+00 1.0e+00\n0 1 1\n1 1 1\n1 1 0",
		"pandas":            ",0,1,2\n0,0.0,0.0,1.0\n1,0,1,1\n2,1,1,1\n3,1,1,0\n",
		"pandas, reordered": "index,trial3,trial1,trial2\n0,1,0,0\n1,1,0,1\n2,1,1,1\n3,0,1,1\n",
		"R, write.csv":      `"","V1","V2","V3"` + "\n\"1\",\"0\",0,1\n2,0,1,1\n3,1,1,1\n4,1,1,0\n",
		"R, write.table":    `"V1" "V2" "V3"` + "\n\"1\" 0 0 1\n2 0 1 1\n3 1 1 1\n4 1 1 0\n",
		"by hand":           with(",", ", ") + "\n\n",
	} {
		t.Run(name, func(t *testing.T) { sameScore(t, must(Read(strings.NewReader(text), data.XOR(), small)), want) })
	}
}

func TestFaultsNameTheLine(t *testing.T) {
	with := func(old, other string) string { return strings.Replace(clean, old, other, 1) }
	for text, want := range map[string]string{
		"":                                 "is empty",
		"PK\x03\x04\x14\x00":               "is not plain text",
		with(",trial3", ""):                "line 1: want a column for each of the 3 trials, not 2",
		with("trial3", "trial3,trial4"):    "line 1: want a column for each of the 3 trials, not 4",
		with("trial1", ""):                 "line 1: want a column for each of the 3 trials, not 2",
		with("trial1,trial2,trial3\n", ""): "line 1: the header is missing",
		with("0,1,1", "0,1"):               "line 3: want a label for each of the 3 trials, not 2",
		with("0,1,1", "1,0,1,1"):           "line 3: want a label for each of the 3 trials, not 4",
		with("0,1,1", "\n0,0.5,1"):         `line 4: unknown label "0.5" in trial2: want one of 0, 1`,
		with("0,1,1", ",,"):                `line 3: unknown label "" in trial1`,
		with("0,1,1", `0,1",1`):            "line 3",
		with("1,1,0\n", ""):                "line 4: the file ends after 3 rows under its header, but xor has 4",
		clean + "1,1,1\n":                  "line 6: one row too many",
		",a,b,c\n0,0,0,1\n2,1,1,1\n":       `line 3: a column before the 3 trials must number the rows in their order, but has "2" for 1`,
	} {
		if _, err := Read(strings.NewReader(text), data.XOR(), small); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q:\ngot  %v\nwant %s", text, err, want)
		}
	}
}

func TestADamagedFileIsScoredWholeOrRefused(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		at := rapid.IntRange(0, len(clean)-1).Draw(t, "at")
		text := clean[:at] + rapid.StringOfN(rapid.SampledFrom([]rune("01,;\t \n\"#")), 0, 3, -1).Draw(t, "instead") + clean[at+1:]
		if cell, err := Read(strings.NewReader(text), data.XOR(), small); err == nil && (cell.Scored != 4 || cell.Fits != 6) {
			t.Fatalf("%q gave %+v", text, cell)
		}
	})
}
