package verify

import (
	"fmt"
	"maps"
	"math"
	"strings"
	"time"

	"github.com/annet/annet/experiments/internal/report"
	"github.com/annet/annet/experiments/result"
)

// One machine repeats its digits. Another instruction set rounds otherwise,
// which can move a sample across a boundary, or a singular value across the
// cut-off. FFnet's iterations magnify that into another trained network.
const (
	points, samples = 0.1, 2.0 // for an accuracy, whichever is more
	iteratedPoints  = 0.5
	failedShare     = 0.05 // of the fits
	errorFloor      = 1e-6
	errorShare      = 0.01
)

var runRule = fmt.Sprintf("To allow for another processor's rounding, an accuracy may differ by %g points or %g samples "+
	"(FFnet's by %g points), a count of failures by %g%% of the fits, and a largest error by %g plus %g%%. Times are not compared.",
	points, samples, iteratedPoints, 100*failedShare, errorFloor, 100*errorShare)

// Tolerance returns how far another run's value may lie from the cell's.
func Tolerance(c result.Cell) float64 {
	switch {
	case c.Measure == result.LargestError:
		return errorFloor + errorShare*math.Abs(c.Value)
	case c.Measure == result.Failures:
		return failedShare * float64(c.Fits)
	case strings.HasSuffix(c.ID, "/ffnet"):
		return iteratedPoints
	}
	return max(points, 100*samples/float64(c.Scored))
}

// Runs holds one run's cells against those of another, which has the given name.
func Runs(ours, theirs []result.Cell, name string) *Outcome {
	o, byID := &Outcome{Other: name, Rule: runRule, Origins: make(map[string]int)}, result.Index(theirs)
	for _, c := range ours {
		switch other, ok := byID[c.ID]; {
		case !ok:
			o.skip(c.ID, "not in the other run")
		case c.Provenance.Seed != other.Provenance.Seed:
			o.skip(c.ID, "the seeds differ")
		case c.Scope != other.Scope:
			o.skip(c.ID, fmt.Sprintf("%s here but %s there", c.Scope, other.Scope))
		case !maps.Equal(c.Provenance.Data, other.Provenance.Data):
			o.skip(c.ID, "the data differ")
		default:
			finding := difference(c, other)
			o.add(c, other.Value, finding == "", finding)
			o.Origins["ours from "+origin(c.Provenance)+" against theirs from "+origin(other.Provenance)]++
		}
	}
	skipAbsent(o, ours, byID)
	return o
}

func origin(p result.Provenance) string {
	return fmt.Sprintf("%s at commit %s", p.Finished.Format(time.DateOnly), p.Revision())
}

// difference says how two cells that were asked the same question disagree, if they do.
func difference(c, other result.Cell) string {
	tolerance := Tolerance(other)
	switch {
	case c.Measure != other.Measure || c.Fits != other.Fits || c.Scored != other.Scored:
		return fmt.Sprintf("%s of %d fits on %d samples, not %s of %d on %d", c.Measure, c.Fits, c.Scored, other.Measure, other.Fits, other.Scored)
	case c.Folds != nil && other.Folds != nil && c.Folds.Partition != other.Folds.Partition:
		return "the same seed gave other folds"
	case report.Within(c.Value-other.Value, tolerance):
		return ""
	case c.Settings != other.Settings:
		return fmt.Sprintf("over %.3g, with %q for %q", tolerance, c.Settings, other.Settings)
	}
	return fmt.Sprintf("over %.3g", tolerance)
}
