package protocol

import (
	_ "embed"
	"encoding/json"
	"sync"

	"github.com/annet/annet/experiments/result"
)

// committed is a copy. The original changes during a run, and if the program
// changed with it, an interrupted run could not find its work in the cache.
//
//go:generate cp ../../results/results.json committed.json
//go:embed committed.json
var committed []byte

// Committed returns the cells of the project's own full run, which are built into the program.
// They are shared: do not change them.
func Committed() []result.Cell { return committedCells() }

var committedCells = sync.OnceValue(func() []result.Cell {
	var file struct{ Cells []result.Cell }
	if err := json.Unmarshal(committed, &file); err != nil {
		panic(err) // the tests read it
	}
	return file.Cells
})
