package annet_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"math"

	"gonum.org/v1/gonum/mat"

	"github.com/annet/annet/annet"
)

// The zero Config needs no scaling of the inputs, here grams and metres.
func Example() {
	x, heavy := mat.NewDense(100, 2, nil), make([]int, 100)
	for i := range heavy {
		grams, metres := 50_000+5000*float64(i%10), 1.5+0.05*float64(i/10)
		x.SetRow(i, []float64{grams, metres})
		if grams/(metres*metres) > 25_000 {
			heavy[i] = 1
		}
	}
	model, err := annet.FitClassifier(context.Background(), x, heavy, annet.Config{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(model.Classify(context.Background(), mat.NewDense(2, 2, []float64{78_000, 1.62, 78_000, 1.91})))
	// Output: [1 0] <nil>
}

func ExampleFit() {
	x, y := mat.NewDense(8, 1, nil), mat.NewDense(8, 1, nil)
	for i := range 8 {
		v := float64(i + 1)
		x.Set(i, 0, v)
		y.Set(i, 0, math.Sin(2*v)/(2*v))
	}
	net, err := annet.Fit(context.Background(), x, y, annet.Config{Variant: annet.B})
	if err != nil {
		log.Fatal(err)
	}
	g, err := net.Predict(context.Background(), x)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("rank", net.Report().Rank, "fits:", mat.EqualApprox(g, y, 1e-8))
	// Output: rank 8 fits: true
}

func ExampleFitClassifier() {
	x := mat.NewDense(4, 2, []float64{0, 0, 1, 1, 1, 0, 0, 1})
	model, err := annet.FitClassifier(context.Background(), x, []int{0, 0, 1, 1}, annet.Config{Variant: annet.B, Layers: 5})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(model.Classify(context.Background(), x))
	// Output: [0 0 1 1] <nil>
}

func ExampleCrossValidate() {
	x := mat.NewDense(6, 1, []float64{0, 0.1, 0.2, 0.8, 0.9, 1})
	labels, heldOut := []int{7, 7, 7, 9, 9, 9}, [][]int{{0, 3}, {1, 4}, {2, 5}}
	folds, err := annet.CrossValidate(context.Background(), x, labels, heldOut, annet.Config{Variant: annet.Linear})
	if err != nil {
		log.Fatal(err)
	}
	for _, fold := range folds {
		fmt.Print(fold.Predicted)
	}
	// Output: [7 9][7 9][7 9]
}

func ExampleInputError() {
	x := mat.NewDense(2, 2, []float64{1, 2, math.NaN(), 4})
	_, err := annet.FitClassifier(context.Background(), x, []int{0, 1}, annet.Config{Variant: annet.Linear})
	if bad, ok := errors.AsType[*annet.InputError](err); ok {
		fmt.Println(bad.Row, bad.Column, bad)
	}
	// Output: 1 0 x at row 1, column 0 (counted from 0) is NaN
}
