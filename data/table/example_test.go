package table_test

import (
	"errors"
	"fmt"
	"io"
	"log"
	"strings"

	"github.com/annet/annet/data/table"
)

const plants = `Greenhouse trial

height;soil;outcome
1,5;clay;wilted
2,5;sand;grew
;sand;grew
`

func ExampleRead() {
	t, err := table.Read(strings.NewReader(plants), "plants.csv", table.Options{})
	if err != nil {
		log.Fatal(err)
	}
	schema, err := t.SchemaFrom(nil)
	if err != nil {
		log.Fatal(err)
	}
	x, counts, err := t.Encode(schema, nil)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(t.Task, "because", t.Reason)
	fmt.Println(schema.Features(), x.RawRowView(2), t.Classes[t.Labels[2]])
	fmt.Println(strings.Join(append(t.Notes, counts.Notes()...), "\n"))
	// Output:
	// classification because the label is text
	// [height height is missing soil=clay soil=sand] [2 1 0 1] grew
	// skipped 1 line above the table, from "Greenhouse trial"
	// the decimal mark is a comma
	// read as categories: soil (2)
	// missing cells are filled in, and marked where the training rows had any: height (1)
}

func ExampleReader() {
	t, err := table.Read(strings.NewReader(plants), "plants.csv", table.Options{})
	if err != nil {
		log.Fatal(err)
	}
	schema, err := t.SchemaFrom(nil)
	if err != nil {
		log.Fatal(err)
	}
	r, err := table.NewReader(strings.NewReader("soil,height\nclay,3.25\npeat,1\n"), "new.csv", schema, table.Dialect{})
	if err != nil {
		log.Fatal(err)
	}
	for {
		batch, err := r.Next()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			log.Fatal(err)
		}
		fmt.Println(batch.X.RawMatrix().Data)
	}
	fmt.Println(r.Notes())
	// Output:
	// [3.25 0 1 0 1 0 0 0]
	// [some cells have a new category, which the training rows lack: soil (1)]
}
