package command

import (
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/annet/annet/internal/atomicfile"
)

// The committed run has a file of every name that a run writes.
func TestEveryOutputIsGuardedAndKnownAgain(t *testing.T) {
	guarded := regexp.MustCompile(`^(` + outputs + `)\.\w+$`)
	for _, folder := range []string{"../../../results", "../../../figures"} {
		entries, err := os.ReadDir(folder)
		if err != nil {
			t.Fatal(err)
		}
		for _, e := range entries {
			path := filepath.Join(folder, e.Name())
			if filepath.Ext(path) == ".json" || e.Name()[0] == '.' { // stored cells have a header of their own
				continue
			}
			if !guarded.MatchString(e.Name()) || !atomicfile.Signed(path) {
				t.Errorf("%s: in outputs %v, signed %v", path, guarded.MatchString(e.Name()), atomicfile.Signed(path))
			}
		}
	}
}
