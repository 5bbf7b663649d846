// Package verify says whether a run agrees with the paper, or with another run.
package verify

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/annet/annet/data"
	"github.com/annet/annet/experiments/internal/report"
	"github.com/annet/annet/experiments/result"
)

const otherData = "the data differ"

// Paper holds the cells, of either reading, against the published accuracies.
func Paper(paper report.Paper, cells []result.Cell) *Outcome {
	var ids []string
	for _, f := range paper.Figures() {
		ids = append(ids, f.ID)
	}
	o := newOutcome("the paper", "A cell agrees if its verdict is reproduced: within 0.5 points, or two binomial standard errors.", cells, ids)
	o.counts = paper.Counts(cells)
	for _, c := range cells {
		figure, printed := paper.Published(c.ID)
		switch verdict := paper.Judge(c); {
		case !printed:
			o.skip(c.ID, "the paper has no such number")
		case !published(c.Provenance.Data):
			o.add(c, figure, otherData)
		case verdict == report.None:
			o.skip(c.ID, "short of the paper's protocol")
		case verdict == report.Reproduced:
			o.add(c, figure, "")
		default:
			o.add(c, figure, string(verdict))
		}
	}
	return o
}

// published reports whether each digest, by its file's name, is that of a file in the catalogue.
func published(digests map[string]string) bool {
	rest := maps.Clone(digests)
	for _, e := range data.Catalogue() {
		for _, f := range e.Files {
			if rest[f.Name] == f.SHA256 {
				delete(rest, f.Name)
			}
		}
	}
	return len(rest) == 0
}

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

// tolerance returns how far another run's value may lie from the cell's.
func tolerance(c result.Cell) float64 {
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
	byID := result.Index(theirs)
	o := newOutcome(name, runRule, ours, slices.Collect(maps.Keys(byID)))
	for _, c := range ours {
		switch other, ok := byID[c.ID]; {
		case !ok:
			o.skip(c.ID, "not in the other run")
		case !maps.Equal(c.Provenance.Data, other.Provenance.Data):
			o.add(c, other.Value, otherData)
		case c.Provenance.Seed != other.Provenance.Seed:
			o.skip(c.ID, "the seeds differ")
		case c.Scope != other.Scope:
			o.skip(c.ID, fmt.Sprintf("%s here but %s there", c.Scope, other.Scope))
		default:
			o.add(c, other.Value, difference(c, other))
			both := "ours from " + origin(c.Provenance) + " against theirs from " + origin(other.Provenance)
			o.origins[both] = append(o.origins[both], c.ID)
		}
	}
	return o
}

func origin(p result.Provenance) string {
	return strings.Replace(p.Finished.Format(time.DateOnly)+" at commit "+p.Revision(), "at commit executable", "by executable", 1)
}

// difference says how two cells that were asked the same question disagree, if they do.
func difference(c, other result.Cell) string {
	switch {
	case c.Measure != other.Measure || c.Fits != other.Fits || c.Scored != other.Scored:
		return fmt.Sprintf("%s of %d fits on %d samples, not %s of %d on %d", c.Measure, c.Fits, c.Scored, other.Measure, other.Fits, other.Scored)
	case c.Folds != nil && other.Folds != nil && c.Folds.Partition != other.Folds.Partition:
		return "the same seed gave other folds"
	case report.Within(c.Value-other.Value, tolerance(other)):
		return ""
	case c.Settings != other.Settings:
		return fmt.Sprintf("over %.3g, with %q for %q", tolerance(other), c.Settings, other.Settings)
	}
	return fmt.Sprintf("over %.3g", tolerance(other))
}
