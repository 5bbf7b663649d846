package result

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/annet/annet/internal/atomicfile"
)

// A Dir is the output folder of a run. It holds results/ and figures/.
type Dir string

// Results returns the path of a file in results/.
func (d Dir) Results(name string) string { return filepath.Join(string(d), "results", name) }

// Figures returns the path of a file in figures/.
func (d Dir) Figures(name string) string { return filepath.Join(string(d), "figures", name) }

// File returns the path of the stored results.
func (d Dir) File() string { return d.Results("results.json") }

// Create makes the folder and its two subfolders.
func (d Dir) Create() error {
	if err := os.MkdirAll(d.Results(""), 0o777); err != nil {
		return err
	}
	return os.MkdirAll(d.Figures(""), 0o777)
}

// Claim makes the folder ready for a command that writes the files whose names, less their
// extensions, match the regular expression. It fails if that would replace a file that annet did not write.
func (d Dir) Claim(stems string) error {
	var foreign []string
	for folder, formats := range map[string]string{d.Results(""): "md|html|csv|tex", d.Figures(""): "png|pdf"} {
		// Some file systems ignore case.
		wanted, err := regexp.Compile(`^(?i:` + stems + `)\.(?i:` + formats + `)$`)
		if err != nil {
			return err
		}
		entries, _ := os.ReadDir(folder) // one that cannot be listed is absent, or fails below
		for _, e := range entries {
			if path := filepath.Join(folder, e.Name()); wanted.MatchString(e.Name()) && !atomicfile.Signed(path) {
				foreign = append(foreign, path)
			}
		}
	}
	if slices.Sort(foreign); len(foreign) > 0 {
		return fmt.Errorf("will not replace what annet did not write: %s\nMove it away, or choose another folder", strings.Join(foreign, ", "))
	}
	if err := d.Create(); err != nil {
		return err
	}
	return errors.Join(atomicfile.Probe(d.Results("probe")), atomicfile.Probe(d.Figures("probe")))
}

// Load is [File.Load] on the folder's results.
func (d Dir) Load() ([]Cell, error) { return File(d.File()).Load() }

// Store is [File.Store] on the folder's results.
func (d Dir) Store(fresh []Cell, derive func(all []Cell) error) (passed []string, err error) {
	return File(d.File()).Store(fresh, derive)
}
