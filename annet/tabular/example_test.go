package tabular_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/annet/annet/annet"
	"github.com/annet/annet/annet/tabular"
	"github.com/annet/annet/data/table"
)

func Example() {
	const known = `grams,skin,fruit
150,smooth,apple
170,smooth,apple
,smooth,apple
160,rough,orange
180,rough,orange
140,rough,orange
`
	ctx := context.Background()
	t, err := table.Read(strings.NewReader(known), "known", table.Options{Label: "fruit"})
	if err != nil {
		log.Fatal(err)
	}
	model, err := tabular.Fit(ctx, t, annet.Config{})
	if err != nil {
		log.Fatal(err)
	}
	rows, err := table.NewReader(strings.NewReader("skin,grams\nrough,165\nsmooth,155\n"), "new", model.Schema(), table.Dialect{})
	if err != nil {
		log.Fatal(err)
	}
	err = model.Predict(ctx, rows, func(p tabular.Predictions) error {
		_, err := fmt.Println(p.Labels)
		return err
	})
	if err != nil {
		log.Fatal(err)
	}
	p, err := model.PredictRow(ctx, map[string]any{"grams": 158, "skin": "rough"})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(p.Labels[0])
	// Output:
	// [orange apple]
	// orange
}
