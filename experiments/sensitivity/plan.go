package sensitivity

import (
	"path"
	"slices"
	"strings"

	"github.com/annet/annet/annet"
)

// A Subject is a network of the main run, with the settings to try on it.
type Subject struct {
	ID      string // as in the main run, such as uci/letter/b-3L or mnist/a-1000
	Variant annet.Variant
	Layers  int
	Hidden  []int
	// Folds is how many of the main run's folds are used, from the first. It is 0
	// where the data have a test part of their own.
	Folds    int
	Settings []Setting

	seconds float64 // of one setting on two cores, on average
}

// Set names the subject's data.
func (s Subject) Set() string { return path.Base(path.Dir(s.ID)) }

// Searched reports whether the subject is tried with every reading of the Grid.
func (s Subject) Searched() bool {
	return slices.ContainsFunc(s.Settings, func(s Setting) bool { return s.Choice == Search })
}

// Parts returns the last steps of the ids of the subject's cells, if it has several.
func (s Subject) Parts() []string {
	if s.Folds > 0 {
		return nil
	}
	return []string{"train", "test"}
}

// ID returns the id of the setting's trial on a subject, such as gain/uci/letter/b-3L/2.
func (s Setting) ID(subject Subject) string { return path.Join(string(s.Choice), subject.ID, s.Name) }

// Plan returns all that is tried. The time goes first to the networks that differ from the paper.
func Plan() []Subject {
	const width = 500 // what the main run's inner loop chooses, on every set
	var (
		spectra  = []Setting{{Choice: Spectrum, Words: "singular values"}}
		unvaried = []Setting{Unvaried}
		scalings = []Setting{raw, plusMinusOne, zScore}
		decades  = cutOffs(1e-2, 1e2, 1e4, 1e6)
		searched = slices.DeleteFunc(Grid(), func(s Setting) bool { return s.Choice != Search })

		forA = slices.Concat(unvaried, scalings, []Setting{uniform, inputNorm, weightNorm, rowCount}, gains(1e-4, 1e-2, 1e2, 1e4), decades, searched)
		forB = slices.Concat(unvaried, scalings, []Setting{undivided, rowCount}, gains(0.5, 2), decades)

		// On Letter's 18,000 rows, a setting that makes the weights much larger leaves no layer of low rank.
		forLetter = slices.Concat(unvaried, []Setting{plusMinusOne, rowCount}, gains(0.5, 2), decades)
		condensed = append(slices.Clip(forB), inputNorm, byStride)
		cutOnly   = slices.Concat(unvaried, decades)
	)
	// more adds what makes a difference only to some subjects.
	more := func(s Subject, settings []Setting) Subject {
		s.Settings = slices.Clone(settings)
		every := len(settings) > len(cutOnly)
		if every && s.Set() == "nursery" { // the other sets' columns all but fill [0, 1]
			s.Settings = append(s.Settings, unitRange)
		}
		if every && s.Layers > 2 { // in the first layer H is X
			s.Settings = append(s.Settings, layerNorm)
		}
		if s.Set() == "cifar10" {
			s.Settings = append(s.Settings, subsamplings...)
		}
		return s
	}
	uci := func(id string, seconds float64, settings []Setting) Subject {
		s := Subject{ID: "uci/" + id, Variant: annet.B, Layers: 2, Folds: 1, seconds: seconds}
		switch _, method, _ := strings.Cut(id, "/"); method {
		case "a-2L":
			s.Variant, s.Hidden, s.Folds = annet.A, []int{width}, 4
		case "a-3L":
			s.Variant, s.Layers, s.Hidden, s.Folds = annet.A, 3, []int{2 * width, width}, 2
		case "b-3L":
			s.Layers = 3
		}
		return more(s, settings)
	}
	image := func(id string, variant annet.Variant, seconds float64, settings []Setting, hidden ...int) Subject {
		return more(Subject{ID: id, Variant: variant, Layers: 1 + len(hidden), Hidden: hidden, seconds: seconds}, settings)
	}
	return []Subject{
		uci("nursery/a-2L", 0.2, forA), uci("letter/a-2L", 0.3, forA), uci("optdigits/a-2L", 0.15, forA), uci("pendigits/a-2L", 0.2, forA),
		uci("nursery/a-3L", 0.4, forA), uci("letter/a-3L", 0.65, forA), uci("optdigits/a-3L", 0.25, forA), uci("pendigits/a-3L", 0.35, forA),
		image("mnist/a-1000", annet.A, 1.8, forA, 1000), image("cifar10/a-1000", annet.A, 0.9, forA, 1000),
		image("mnist/a-5000", annet.A, 35, []Setting{raw}, 5000), // unvaried, it is the main run's very fit

		uci("nursery/b-2L", 0.75, cutOnly), uci("letter/b-2L", 4.2, forLetter), uci("optdigits/b-2L", 2, forB),
		uci("nursery/b-3L", 0.45, cutOnly), uci("letter/b-3L", 2.2, append([]Setting{raw}, forLetter...)), uci("pendigits/b-3L", 0.55, cutOnly),
		image("mnist/b-1000", annet.B, 1.5, append(slices.Clip(cutOnly), raw, zScore, inputNorm, byStride), 1000),
		image("cifar10/b-1000", annet.B, 0.7, condensed, 1000),
		{ID: "spiral/b-3L", Variant: annet.B, Layers: 3, Settings: slices.Concat(cutOnly, radii(0.3, 1, 2, 3, 5, 30, 100)), seconds: 0.1},

		image("mnist/linear", annet.Linear, 0.85, cutOnly), image("cifar10/linear", annet.Linear, 0.2, cutOnly),
		{ID: "uci/nursery/all", Folds: 1, Settings: spectra, seconds: 3.5}, {ID: "uci/letter/all", Folds: 1, Settings: spectra, seconds: 11},
	}
}
