package lstsq

import (
	"math"
	"slices"

	"github.com/annet/annet/internal/factor"
	"github.com/annet/annet/internal/kernel"
)

// blockSize is how many vectors join a basis at a time.
const blockSize = 192

// A basis is a growing set of orthonormal rows.
type basis struct {
	kernel.Mat
	team kernel.Team
}

func newBasis(t kernel.Team, length int) *basis { return &basis{kernel.New(0, length), t} }

// extend adds what it takes to bring every row of y, which it destroys, within
// floor of the span, or within rounding if that is more. It returns y's
// coordinates in the old basis, a column for each row, and the largest distance
// from that.
func (q *basis) extend(y kernel.Mat, floor float64) (coordinates kernel.Mat, distance float64) {
	t := q.team
	floor = max(floor, 8*factor.Eps*largestRow(y), negligible*factor.Eps)
	coordinates = remove(t, y, q.Mat)
	distance = largestRow(y)
	// Cholesky QR sees five decades at a time, so take those and go round again.
	for size := distance; size > floor && t.Err() == nil; size = largestRow(y) {
		taken, fresh := factor.Orthonormal(t, y, max(floor, 1e-5*size))
		if len(taken) == 0 {
			break
		}
		// A second pass restores orthogonality, and shows up what was only rounding.
		remove(t, fresh, q.Mat)
		_, fresh = factor.Orthonormal(t, fresh, 0.3)
		q.append(fresh)
		var rest []int
		for i := range y.Rows {
			if !slices.Contains(taken, i) {
				rest = append(rest, i)
			}
		}
		y = y.Pick(rest)
		remove(t, y, fresh)
	}
	return coordinates, distance
}

func (q *basis) append(rows kernel.Mat) {
	if need := (q.Rows + rows.Rows) * q.Cols; need > cap(q.Data) {
		grown := kernel.New(min(q.Cols+rows.Rows, 2*(q.Rows+rows.Rows)), q.Cols)
		q.Data = grown.Data[:copy(grown.Data, q.Data)]
	}
	q.Mat = kernel.Shape(append(q.Data, rows.Data...), q.Rows+rows.Rows, q.Cols)
}

// remove projects the orthonormal rows of q out of y, and returns q·yᵀ.
func remove(t kernel.Team, y, q kernel.Mat) kernel.Mat {
	coordinates := t.Times(q, y.T())
	if q.Rows > 0 {
		t.Mul(y, -1, coordinates.T(), q, 1)
	}
	return coordinates
}

func largestRow(y kernel.Mat) (norm float64) {
	for i := range y.Rows {
		norm = max(norm, kernel.Dot(y.Row(i), y.Row(i)))
	}
	return math.Sqrt(norm)
}
