package data_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/annet/annet/data"
)

func ExampleStratifiedFolds() {
	set := data.Spirals(100, 10, 1)
	for _, heldOut := range data.StratifiedFolds(set.Labels, 3, 1, 1) {
		train, test := set.Split(heldOut)
		fmt.Println(len(train.Labels), len(test.Labels))
	}
	// Output:
	// 200 100
	// 200 100
	// 200 100
}

func ExampleMissingError() {
	store := data.Store{Dir: filepath.Join(os.TempDir(), "no-such-folder"), Offline: true}
	_, _, err := store.Images(context.Background(), "mnist")
	if missing, ok := errors.AsType[*data.MissingError](err); ok {
		fmt.Println(missing.Set, "needs", len(missing.Files), "files")
	}
	// Output: mnist needs 4 files
}
