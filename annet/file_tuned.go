package annet

import (
	"fmt"

	"github.com/annet/annet/internal/kernel"
	"github.com/annet/annet/internal/network"
	"github.com/annet/annet/internal/npz"
)

// A fileTuned is the header of a tuned network.
type fileTuned struct {
	Unit   string       `json:"unit"`
	Gain   float64      `json:"gain"`
	Recall float64      `json:"recall"`
	Width  int          `json:"width"`
	Knots  int          `json:"knots"`
	Mixed  bool         `json:"mixed"`
	Trend  int          `json:"trend"` // its knots, if there is one
	Link   network.Link `json:"link"`
	Errors int          `json:"errors"`
}

func encodeTuned(n *network.Tuned) (*fileTuned, []npz.Array) {
	u := n.Units
	h := &fileTuned{network.UnitNames[u.Norm], float64(u.Gain), u.Recall, u.Places.Rows, n.Space.Knots.Cols, n.Space.Mix.Rows > 0, n.Trend.Knots.Cols, n.Link, n.Errors.Cols}
	arrays := []npz.Array{
		npz.Matrix("knots", n.Space.Knots), npz.Matrix("levels", n.Space.Levels), npz.Matrix("places", u.Places),
		npz.Matrix("output", u.Weights), npz.Vector("scale", n.Scale), npz.Vector("bias", n.Bias),
	}
	if h.Mixed {
		arrays = append(arrays, npz.Matrix("mix", n.Space.Mix))
	}
	if h.Trend > 0 {
		arrays = append(arrays, npz.Matrix("trend_knots", n.Trend.Knots), npz.Matrix("trend_levels", n.Trend.Levels), npz.Matrix("slopes", n.Slopes))
	}
	if h.Link != network.Softmax {
		arrays = append(arrays, npz.Vector("low", n.Low), npz.Vector("high", n.High), npz.Matrix("errors", n.Errors))
	}
	return h, arrays
}

func (h fileHeader) tuned(archive *npz.Reader) (*network.Tuned, error) {
	d, q, stored := h.Inputs, h.Outputs, h.Tuned
	if stored.Knots == 1 || stored.Trend == 1 {
		return nil, fmt.Errorf("%w: a broken line has one knot", ErrAlteredFile)
	}
	matrix := func(name string, rows, cols int) kernel.Mat {
		return npz.ReadMatrix[float64](archive, name, rows, cols)
	}
	n := &network.Tuned{Link: stored.Link, Scale: archive.Vector("scale", q), Bias: archive.Vector("bias", q)}
	n.Space.Warp = network.Warp{Knots: matrix("knots", d, stored.Knots), Levels: matrix("levels", d, stored.Knots)}
	if stored.Mixed {
		n.Space.Mix = matrix("mix", d, d)
	}
	if stored.Trend != 0 {
		n.Trend, n.Slopes = network.Warp{Knots: matrix("trend_knots", d, stored.Trend), Levels: matrix("trend_levels", d, stored.Trend)}, matrix("slopes", d, q)
	}
	switch stored.Link {
	case network.Softmax:
	case network.Identity, network.Exp:
		n.Low, n.High, n.Errors = archive.Vector("low", q), archive.Vector("high", q), matrix("errors", q, stored.Errors)
	default:
		return nil, fmt.Errorf("%w: it has the unknown link %q", ErrNewerFile, stored.Link)
	}
	places, weights := npz.ReadMatrix[float32](archive, "places", stored.Width, d), npz.ReadMatrix[float32](archive, "output", q, stored.Width)
	if archive.Err() != nil {
		return nil, archive.Err()
	}
	for norm, name := range network.UnitNames {
		if name == stored.Unit {
			n.Units = network.NewUnits(norm, float32(stored.Gain), places, kernel.Convert[float64](weights).T())
			n.Units.Recall = stored.Recall
			return n, nil
		}
	}
	return nil, fmt.Errorf("%w: it has the unknown unit %q", ErrNewerFile, stored.Unit)
}
