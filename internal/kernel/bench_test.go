package kernel_test

import (
	"fmt"
	"testing"

	"github.com/annet/annet/internal/kernel"
	"github.com/annet/annet/internal/mattest"
)

func rate(b *testing.B, name string, flops int, work func()) {
	b.Run(name, func(b *testing.B) {
		for b.Loop() {
			work()
		}
		b.ReportMetric(float64(flops)*float64(b.N)/b.Elapsed().Seconds()/1e9, "GFLOP/s")
	})
}

func BenchmarkProducts(b *testing.B) {
	rng, team := mattest.Rand(1), kernel.NewTeam(b.Context(), 0)
	for _, s := range [][3]int{{500, 500, 500}, {3000, 3000, 3000}, {4096, 5000, 193}, {5000, 192, 4096}, {5000, 24, 5000}} {
		m, n, k := s[0], s[1], s[2]
		x, y, c := mattest.Normal(rng, m, k), mattest.Normal(rng, k, n), kernel.New(m, n)
		rate(b, fmt.Sprint("Mul", s), 2*m*n*k, func() { team.Mul(c, 1, x, y, 1) })
	}
	for _, n := range []int{200, 1000, 5000} {
		x, c := mattest.Normal(rng, 3072, n), kernel.New(n, n)
		rate(b, fmt.Sprint("Gram", n), n*n*x.Rows, func() { team.Gram(c, 1, x, 1) })
		tri := kernel.Identity(n, 1)
		rate(b, fmt.Sprint("Solve", n), n*n*x.Rows, func() { team.Solve(kernel.Lower, tri, x.T()) })
	}
}

func BenchmarkAtan(b *testing.B) {
	x := mattest.Normal(mattest.Rand(1), 1, 1024).Data
	for b.Loop() {
		kernel.Atan(x)
	}
}

func BenchmarkCentres(b *testing.B) {
	team := kernel.NewTeam(b.Context(), 0)
	normal := func(rows, cols int) kernel.Mat32 {
		return kernel.Convert[float32](kernel.Random(rows, cols, uint64(rows)))
	}
	for _, s := range [][4]int{{1, 16, 1, 8000}, {2000, 16, 1, 8000}, {2000, 16, 26, 8000}, {2000, 192, 1, 384}, {2000, 192, 10, 8000}, {2000, 784, 10, 8000}} {
		n := s[3]
		x, w, out := normal(s[0], s[1]), normal(s[2], n), kernel.New(s[0], s[2])
		for _, norm := range []kernel.Norm{kernel.L1, kernel.L2} {
			c := kernel.NewCentres(normal(n, s[1]), norm)
			rate(b, fmt.Sprint("L", norm+1, s), 2*n*s[0]*(s[1]+s[2]), func() { c.Apply(team, out, x, 0.01, w) })
		}
	}
}
