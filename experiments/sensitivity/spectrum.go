package sensitivity

import (
	"context"
	"fmt"
	"slices"

	"github.com/annet/annet/annet"
	"github.com/annet/annet/data"
	"github.com/annet/annet/experiments/protocol"
	"github.com/annet/annet/experiments/result"
	"github.com/annet/annet/internal/figure"
)

// Only the hidden layers are wanted, and a high cut-off makes the rest of a fit cheap.
var spectra = cross(spectrum, on(slices.Concat(a2(1), a3, b2(1), b3(1)), "nursery", "letter"), cutOffs("1e6")...)

// A spectrum is stored as the notes of its trial's cell. Each network has a cut-off of its own, so that is the unit.
const spectrumNote = "singular value %g is %g times MATLAB's cut-off"

// measureSpectrum fits a network, and notes the singular values of its last hidden layer.
func measureSpectrum(ctx context.Context, train, test *data.Set, cfg annet.Config) ([]result.Cell, error) {
	const (
		lowest = 0.1 // below it the values of a full ANnet(b) are not resolved
		step   = 1.5 // a value that is left out is within this factor of the last one noted
	)
	net, err := annet.FitClassifier(ctx, train.X, train.Labels, cfg)
	if err != nil {
		return nil, err
	}
	values, err := net.SingularValues(ctx, train.X)
	if err != nil {
		return nil, err
	}
	cell := result.Cell{Measure: result.Accuracy, Fits: 1, Scored: len(test.Labels)}
	unit, noted := net.Report().CutOff/cfg.CutOff, 0.0
	for j, v := range values {
		last := j == len(values)-1 || v < lowest*unit
		if j == 0 || last || values[j+1] < noted/step {
			cell.Notes, noted = append(cell.Notes, fmt.Sprintf(spectrumNote, float64(j+1), float32(max(v/unit, lowest)))), v
		}
		if last {
			break
		}
	}
	cell.Value, err = protocol.Score(ctx, net, test)
	return []result.Cell{cell}, err
}

// spectrumOf reads the notes back.
func spectrumOf(c result.Cell) (points []figure.Point) {
	for _, note := range c.Notes {
		var p figure.Point
		if _, err := fmt.Sscanf(note, spectrumNote, &p.X, &p.Y); err == nil && p.X > 0 && p.Y > 0 {
			points = append(points, p)
		}
	}
	return points
}
