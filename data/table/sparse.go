package table

import (
	"math"
)

// sparseRows is what a Reader needs to spread LIBSVM's pairs over a row of cells.
type sparseRows struct {
	lowest     int // the index of the first cell
	cells      []float64
	categories map[int]*lookup // by cell
	dropped    int
}

// matchLIBSVM takes the indices for those of the training file or, if that was
// a table, for its inputs counted from 1.
func (r *Reader) matchLIBSVM() error {
	f, s := r.file, r.schema
	columns := s.pick(Number, Category)
	r.sparse = sparseRows{lowest: 1, categories: map[int]*lookup{}}
	if s.Format == formatLIBSVM {
		if columns = s.pick(Number, Category, Ignored); s.Columns[0].Name == "0" {
			r.sparse.lowest = 0
		}
	} else if len(s.pick(Category)) > 0 {
		return f.errorf(0, "this is LIBSVM, but the model has columns of categories; give it a table like its training file")
	}
	r.from, r.cells = make([]int, len(s.Columns)), make([]*lookup, 1)
	r.sparse.cells = make([]float64, len(columns))
	for k, j := range columns {
		if r.from[j] = k; s.Columns[j].Kind == Category {
			r.sparse.categories[k] = newLookup(s.Columns[j], f.place, f.spelling)
		}
	}
	return nil
}

// expand returns the cells of a LIBSVM row. An index that a LIBSVM training
// file never reached was always zero there, and so has taught the model nothing.
func (r *Reader) expand(pairs []pair, line int) ([]float64, error) {
	s := &r.sparse
	clear(s.cells)
	for _, p := range pairs {
		switch k := p.index - s.lowest; {
		case k < 0:
			return nil, r.file.errorf(line, "index 0, but the model's inputs count from 1; write the file with indices from 1")
		case k < len(s.cells):
			s.cells[k] = p.value
		case r.schema.Format == formatLIBSVM:
			s.dropped++
		default:
			return nil, r.file.errorf(line, "index %d, but the model has %s", p.index, count(len(s.cells), "input", "inputs"))
		}
	}
	for k, categories := range s.categories {
		if !math.IsNaN(s.cells[k]) {
			s.cells[k] = float64(categories.code(numberKey(s.cells[k])))
		}
	}
	return s.cells, nil
}
