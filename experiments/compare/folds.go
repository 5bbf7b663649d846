package compare

import (
	"context"
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/annet/annet/annet"
	"github.com/annet/annet/data"
	"github.com/annet/annet/data/table"
	"github.com/annet/annet/experiments/method"
	"github.com/annet/annet/experiments/protocol"
)

// task is what the protocol runs for a method. If cells are missing, each fit must
// fill them itself, so the set holds only the numbers of the table's rows.
func (c *Comparison) task(m method.Method) (*data.Set, []protocol.Setting) {
	set := *c.given
	if !c.incomplete {
		set.X = c.prepare(m, set.X)
		return &set, m.Grid
	}
	set.X = mat.NewDense(len(set.Labels), 1, nil)
	for i := range set.Labels {
		set.X.Set(i, 0, float64(i))
	}
	grid := slices.Clone(m.Grid)
	for i, setting := range m.Grid {
		grid[i].Learner = func(seed uint64, threads int) annet.Learner {
			return filler{c: c, method: m, learner: c.Plan.Limited(setting.Learner(seed, threads))}
		}
	}
	return &set, grid
}

// A filler learns from numbered rows, with the fills of those rows alone.
type filler struct {
	c       *Comparison
	method  method.Method
	learner annet.Learner
	schema  *table.Schema  // once it has learnt
	model   annet.Labeller // likewise
}

func rowNumbers(x mat.Matrix) (rows []int) {
	for _, v := range mat.Col(nil, 0, x) {
		rows = append(rows, int(v))
	}
	return rows
}

func (f filler) Learn(ctx context.Context, rows mat.Matrix, labels []int) (_ annet.Labeller, err error) {
	if f.schema, err = f.c.table.Learn(rowNumbers(rows)); err != nil {
		return nil, err
	}
	// Every fold has the whole table's inputs, which is what the ranges are of.
	for j, whole := range f.c.schema.Columns {
		if column := &f.schema.Columns[j]; column.Kind == table.Category {
			if len(column.Categories) > 0 {
				column.Fill = float64(slices.Index(whole.Categories, column.Categories[int(column.Fill)]))
			}
			column.Categories = whole.Categories
		}
	}
	x, err := f.inputs(rows)
	if err != nil {
		return nil, err
	}
	if f.model, err = f.learner.Learn(ctx, x, labels); err != nil {
		return nil, err
	}
	if net, ok := f.model.(reporter); ok {
		return struct {
			filler
			reporter
		}{f, net}, nil
	}
	return f, nil
}

func (f filler) inputs(rows mat.Matrix) (*mat.Dense, error) {
	x, _, err := f.c.table.Encode(f.schema, rowNumbers(rows))
	if err != nil {
		return nil, err
	}
	return f.c.prepare(f.method, x), nil
}

func (f filler) Classify(ctx context.Context, rows mat.Matrix) ([]int, error) {
	x, err := f.inputs(rows)
	if err != nil {
		return nil, err
	}
	return f.model.Classify(ctx, x)
}

// The rest passes on what the protocol asks of a method that has it.

type reporter interface{ Report() annet.Report }

func (f filler) Memory(rows, _, classes int) uint64 {
	if l, ok := f.learner.(interface{ Memory(int, int, int) uint64 }); ok {
		return l.Memory(rows, f.c.schema.Width(), classes)
	}
	return 0
}

func (f filler) Warning() string {
	if m, ok := f.model.(interface{ Warning() string }); ok {
		return m.Warning()
	}
	return ""
}
