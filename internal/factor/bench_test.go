package factor

import (
	"fmt"
	"testing"

	"github.com/annet/annet/internal/kernel"
)

func BenchmarkFactorisations(b *testing.B) {
	team := kernel.NewTeam(b.Context(), 0)
	run := func(name string, a kernel.Mat, flops int, work func(a kernel.Mat)) {
		b.Run(fmt.Sprint(name, a.Rows), func(b *testing.B) {
			spare := a.Clone()
			for b.Loop() {
				team.Copy(spare, a)
				work(spare)
			}
			b.ReportMetric(float64(flops)*float64(b.N)/b.Elapsed().Seconds()/1e9, "GFLOP/s")
		})
	}
	for _, n := range []int{200, 1000, 5000} {
		a, r := kernel.Random(n, n, 1), NewTriangle(n, 0)
		r.Reset(100)
		run("Absorb", kernel.Random(n, 3848, 1), 2*3848*n*n, func(a kernel.Mat) { r.Absorb(team, a.T()) })
		run("LU", a, 2*n*n*n/3, func(a kernel.Mat) { NewLU(team, a) })
		run("Cholesky", kernel.Identity(n, 1), n*n*n/3, func(a kernel.Mat) { Cholesky(team, a) })
		if n <= 1000 {
			run("Eigen", a, 4*n*n*n/3, func(a kernel.Mat) { NewEigen(team, a) })
			run("SVD", a, 8*n*n*n/3, func(a kernel.Mat) { NewSVD(team, a) })
		}
	}
}

func BenchmarkTriangleSolves(b *testing.B) {
	const n = 5000
	team, r, v := kernel.NewTeam(b.Context(), 0), NewTriangle(n, 0), kernel.Random(n, 24, 1)
	r.Reset(1)
	for name, solve := range map[string]func(kernel.Team, kernel.Mat){"R": r.Solve, "Rᵀ": r.SolveT} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				solve(team, v)
			}
		})
	}
}
