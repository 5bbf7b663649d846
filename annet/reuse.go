package annet

import (
	"fmt"

	"github.com/annet/annet/internal/kernel"
	"github.com/annet/annet/internal/lstsq"
	"github.com/annet/annet/internal/memo"
)

// A sweep of the open choices makes the same hidden layers again and again.
// These two steps are the dear ones, and are made once if the context has a memo.

// drawnWeights is randomWeights.
func (cfg Config) drawnWeights(t kernel.Team, h activations, k int) kernel.Mat {
	if k > 0 { // it depends on nearly every choice
		return cfg.randomWeights(t, h, k)
	}
	cfg.Gain, cfg.Divisor = 0, PaperDivisor // they are applied afterwards
	made, _ := memo.Do(t.Context(), h.x, cfg.layerName(k), func() ([]kernel.Mat, error) {
		return []kernel.Mat{cfg.randomWeights(t, h, k)}, nil
	})
	return made[0]
}

// root is s.Root for hidden layer k of a full ANnet(b) on x.
func (cfg Config) root(s lstsq.Solver, x kernel.Mat, k int, h lstsq.Outer) (z, basis kernel.Mat, err error) {
	made, err := memo.Do(s.Team.Context(), x, cfg.layerName(k), func() ([]kernel.Mat, error) {
		z, basis, err := s.Root(h)
		return []kernel.Mat{z, basis}, err
	})
	return made[0], made[1], err
}

// layerName leaves out the settings that cannot change a hidden layer of A or B.
func (cfg Config) layerName(k int) string {
	cfg.CutOff, cfg.Threads, cfg.MaxMemory, cfg.Progress = 0, 0, 0, nil
	return fmt.Sprintf("layer %d of %#v", k, cfg)
}
