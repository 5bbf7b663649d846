// Package method lists the rows of the paper's Table 1. A method is one value,
// and all that runs, reports or completes a method takes it from [All]: to add
// one, write a file like svm.go, and name its value there.
//
// The rivals' algorithms are in poly, svm and ffnet, and docs/baselines.md defines them.
package method

import (
	"fmt"

	"github.com/annet/annet/annet"
	"github.com/annet/annet/experiments/protocol"
)

// All returns the methods, in the order of the tables.
func All() []Method {
	return []Method{
		rm,
		terrp, terrpInferred,
		terrm,
		svmPoly,
		svmRbf, svmRbfInferred,
		feedForward,
		networkA(2), networkAInferred(2),
		networkA(3), networkAInferred(3),
		networkB(2),
		networkB(3),
		tuned,
	}
}

// A Method is a way to classify, with the settings that it is tuned over.
type Method struct {
	ID    string // the last step of its cells' ids
	Title string
	About string // its definition, in a line; of methods that differ only in depth, the first one's is shown
	Note  string // what a reader of its row should know, if anything
	Kind  Kind

	// Grid serves all the sets, simplest setting first.
	Grid []protocol.Setting
	// Quick, if set, takes Grid's place in a quick run.
	Quick []protocol.Setting

	// Slow limits it to one trial on a set where the paper has no figure to reproduce.
	Slow bool
	// InferredOf, if set, is the id of the method of which this is another
	// reading, one that was chosen by looking at the paper's tables.
	InferredOf string
}

// A Kind is a method's part in the comparison.
type Kind int

const (
	// Rival is any method that the networks are tested against.
	Rival Kind = iota
	// ANnet is a network of the paper.
	ANnet
	// Tuned is this project's network, which chooses its own scaling and settings in every fit.
	Tuned
)

// Lookup returns the method of an id. Beyond [All], it knows the paper's
// networks at any depth, such as b-4L.
func Lookup(id string) (Method, bool) {
	known := All()
	var variant rune
	var layers int
	if _, err := fmt.Sscanf(id, "%c-%dL", &variant, &layers); err == nil && 2 <= layers && layers <= deepest {
		known = append(known, networkA(layers), networkAInferred(layers), networkB(layers))
	}
	for _, m := range known {
		if m.ID == id {
			return m, true
		}
	}
	return Method{}, false
}

// Grid makes a setting of each value, named by the format. A fit is given the
// seed of its fold, and the number of threads that it may use.
func Grid[T any](format string, learner func(value T, seed uint64, threads int) annet.Learner, values ...T) []protocol.Setting {
	settings := make([]protocol.Setting, len(values))
	for i, v := range values {
		settings[i] = protocol.Setting{
			Name:    fmt.Sprintf(format, v),
			Learner: func(seed uint64, threads int) annet.Learner { return learner(v, seed, threads) },
		}
	}
	return settings
}

// inferred returns another reading of m, and the note says what it assumes.
func (m Method) inferred(note string, grid, quick []protocol.Setting) Method {
	m.InferredOf, m.About, m.Note, m.Grid, m.Quick = m.ID, "", note, grid, quick
	m.ID, m.Title = m.ID+"-inferred", m.Title+" inferred"
	return m
}
