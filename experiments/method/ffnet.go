package method

import (
	"github.com/annet/annet/annet"
	"github.com/annet/annet/experiments/method/ffnet"
	"github.com/annet/annet/experiments/protocol"
)

var feedForward = Method{
	ID: "ffnet", Title: "FFnet(2L)", About: "A two-layer network trained by Levenberg-Marquardt, as MATLAB's trainlm does.",
	Slow: true, Grid: ffnetGrid(100, 1000), Quick: ffnetGrid(15, 100),
}

func ffnetGrid(units, epochs int) []protocol.Setting {
	return Grid("h=%d", func(h int, seed uint64, threads int) annet.Learner {
		return ffnet.Config{Hidden: []int{h}, Epochs: epochs, Seed: seed, Threads: threads}
	}, units)
}
