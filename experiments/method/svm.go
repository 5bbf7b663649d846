package method

import (
	"fmt"

	"github.com/annet/annet/annet"
	"github.com/annet/annet/experiments/method/svm"
	"github.com/annet/annet/experiments/protocol"
)

var (
	gammas, quickGammas = []float64{1. / 32, 1. / 8, 1. / 2, 2, 8, 32}, []float64{0.5, 2}

	svmPoly = Method{
		ID: "svm-poly", Title: "SVM-Poly", About: "A support vector machine with a polynomial kernel.",
		Grid: polyGrid([]int{1, 2, 3, 4, 5}, 1, 10, 100), Quick: polyGrid([]int{2, 3}, 10),
	}
	svmRbf = Method{
		ID: "svm-rbf", Title: "SVM-Rbf", About: "A support vector machine with a Gaussian kernel.",
		Grid: rbfGrid(gammas, 1, 10, 100), Quick: rbfGrid(quickGammas, 10),
	}
	svmRbfInferred = svmRbf.inferred("SVM-Rbf, inferred: only γ is tuned, and C is left at LIBSVM's default of 1.",
		rbfGrid(gammas, 1), rbfGrid(quickGammas, 1))
)

func polyGrid(degrees []int, costs ...float64) (grid []protocol.Setting) {
	for _, degree := range degrees {
		grid = append(grid, Grid(fmt.Sprintf("degree %d C=%%g", degree), func(c float64, _ uint64, threads int) annet.Learner {
			return svm.Poly{Degree: degree, C: c, Threads: threads}
		}, costs...)...)
	}
	return grid
}

func rbfGrid(gammas []float64, costs ...float64) (grid []protocol.Setting) {
	for _, gamma := range gammas {
		grid = append(grid, Grid(fmt.Sprintf("γ=%g C=%%g", gamma), func(c float64, _ uint64, threads int) annet.Learner {
			return svm.RBF{Gamma: gamma, C: c, Threads: threads}
		}, costs...)...)
	}
	return grid
}
