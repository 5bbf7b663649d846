package ffnet_test

import (
	"context"
	"fmt"
	"log"

	"gonum.org/v1/gonum/mat"

	"github.com/annet/annet/experiments/method/ffnet"
)

// MATLAB's default split leaves two of XOR's four points to train on.
func ExampleFit() {
	x := mat.NewDense(4, 2, []float64{0, 0, 1, 1, 1, 0, 0, 1})
	y := mat.NewDense(4, 1, []float64{0, 0, 1, 1})
	for _, noSplit := range []bool{false, true} {
		n, err := ffnet.Fit(context.Background(), x, y, ffnet.Config{Hidden: []int{4}, Units: ffnet.Atan, NoSplit: noSplit})
		if err != nil {
			log.Fatal(err)
		}
		out, err := n.Predict(context.Background(), x)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("trained on %d points, fits all four: %t\n", n.Report().TrainingRows, mat.EqualApprox(out, y, 0.01))
	}
	// Output:
	// trained on 2 points, fits all four: false
	// trained on 4 points, fits all four: true
}
