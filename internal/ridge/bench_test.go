package ridge

import (
	"fmt"
	"testing"

	"github.com/annet/annet/internal/kernel"
)

// BenchmarkSearch is one setting of a search: one thread, and every row a probe.
func BenchmarkSearch(b *testing.B) {
	team := kernel.NewTeam(b.Context(), 1)
	for _, n := range []int{300, 1000} {
		run(b, team, Problem{K: Laplace(points(n, 20), kernel.L2, 0.2), Y: kernel.Random(n, 2, 2), Ridge: 0.01, Probes: n})
	}
}

func BenchmarkSolve(b *testing.B) {
	for _, n := range []int{5000, 15000} {
		run(b, kernel.NewTeam(b.Context(), 0), Problem{K: Laplace(points(n, 20), kernel.L1, 0.05), Y: kernel.Random(n, 2, 2), Ridge: 0.01})
	}
}

func run(b *testing.B, team kernel.Team, p Problem) {
	n, probes := float64(p.Y.Rows), float64(p.Probes)
	b.Run(fmt.Sprint(n), func(b *testing.B) {
		for b.Loop() {
			if _, err := p.Solve(team); err != nil {
				b.Fatal(err)
			}
		}
		b.ReportMetric((n*n*n+probes*probes*probes)/3*float64(b.N)/b.Elapsed().Seconds()/1e9, "GFLOP/s")
	})
}

func BenchmarkFewer(b *testing.B) {
	const n, m = 30000, 2500
	x := points(n, 50)
	p := Fewer{X: x, Centres: x.RowRange(0, m), Norm: kernel.L2, Gain: 0.1, Y: wave(x, 0.3), Ridge: 0.01, Probes: 1000}
	for b.Loop() {
		mustSolve(b, 0, p)
	}
	b.ReportMetric(n*m*m*float64(b.N)/b.Elapsed().Seconds()/1e9, "GFLOP/s")
}
