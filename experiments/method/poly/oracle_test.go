package poly

import (
	"math/big"

	"github.com/annet/annet/internal/kernel"
)

// The oracle follows the published formulas to the letter, with every term and
// with normal equations, in so many digits that their condition does not matter.

func exact(v float64) *big.Float { return new(big.Float).SetPrec(320).SetFloat64(v) }

func times(a, b *big.Float) *big.Float { return new(big.Float).Mul(a, b) }

func publishedTerms(x []float64, order int) []*big.Float {
	power := func(v *big.Float, k int) *big.Float {
		p := exact(1)
		for range k {
			p.Mul(p, v)
		}
		return p
	}
	s := exact(0)
	for _, v := range x {
		s.Add(s, exact(v))
	}
	terms := []*big.Float{exact(1)}
	for k := 1; k <= order; k++ {
		terms = append(terms, power(s, k))
		for _, v := range x {
			terms = append(terms, power(exact(v), k))
			if k > 1 {
				terms = append(terms, times(exact(v), power(s, k-1)))
			}
		}
	}
	return terms
}

// oracle returns one class's scores on the test rows. balanced selects the
// total error rate.
func oracle(terms func(x []float64) []*big.Float, train, test kernel.Mat, member []bool, balanced bool) []float64 {
	n, count := len(terms(train.Row(0))), map[bool]float64{}
	for _, in := range member {
		count[in]++
	}
	system := make([][]*big.Float, n) // the upper triangle of [A b]
	for i := range system {
		for range n + 1 {
			system[i] = append(system[i], exact(0))
		}
		system[i][i] = exact(1e-4)
	}
	product := exact(0)
	addRow := func(i int, scale *big.Float, row []*big.Float) {
		for j := i; j <= n; j++ {
			system[i][j].Add(system[i][j], product.Mul(scale, row[j]))
		}
	}
	for row, in := range member {
		p, weight := append(terms(train.Row(row)), exact(0)), exact(1)
		if in {
			p[n] = exact(1)
		}
		if balanced {
			weight.Quo(weight, exact(count[in]))
		}
		for i := range n {
			addRow(i, times(weight, p[i]), p)
		}
	}
	for k, pivot := range system {
		for i := k + 1; i < n; i++ {
			scale := new(big.Float).Quo(pivot[i], pivot[k])
			addRow(i, scale.Neg(scale), pivot)
		}
	}
	alpha := make([]*big.Float, n)
	for i := n - 1; i >= 0; i-- {
		alpha[i] = system[i][n]
		for j := i + 1; j < n; j++ {
			alpha[i].Sub(alpha[i], times(system[i][j], alpha[j]))
		}
		alpha[i].Quo(alpha[i], system[i][i])
	}
	scores := make([]float64, test.Rows)
	for row := range scores {
		sum := exact(0)
		for j, term := range terms(test.Row(row)) {
			sum.Add(sum, times(term, alpha[j]))
		}
		scores[row], _ = sum.Float64()
	}
	return scores
}
