package data

import (
	"fmt"
	"slices"
	"strings"
)

// Catalogue lists the data sets, in the paper's order. A new one is a file like
// letter.go, and its name here.
func Catalogue() []Entry {
	return []Entry{nursery, letter, optdigits, pendigits, mnist, cifar10}
}

// Tables lists the sets that are cross-validated: the columns of Table 1.
func Tables() []Entry {
	return slices.DeleteFunc(Catalogue(), func(e Entry) bool { return e.Table == nil })
}

// An Entry describes a published data set.
type Entry struct {
	Name    string // as on the command line, and the folder in a Store
	Title   string
	Licence string
	Credit  string
	Files   []File  // the training files come first
	Table   *Layout // of each file; nil for a set of images

	// The sources, in the order to try, of a set that is not built in. Each is the address of a
	// .tar.gz, the address of a folder with a slash at its end, or a Go module's path@version.
	sources []string

	// A set of images has a format of its own. Part 0 is for training, and 1 for testing.
	images   func(files []stored) (train, test *Set, err error)
	pictures func(files []stored, part, n int) ([]Picture, error)
}

// A File is one file of a data set. The digest is pinned on the file and not
// on an archive that holds it, so that any mirror will do.
type File struct {
	Name   string
	Size   int64
	SHA256 string
}

// Size returns the bytes that the set's files take on disk.
func (e Entry) Size() int64 {
	var size int64
	for _, f := range e.Files {
		size += f.Size
	}
	return size
}

// Lookup returns the catalogue's entry of the given name.
func Lookup(name string) (Entry, error) {
	return find(name, "unknown data set %q", func(Entry) bool { return true })
}

// find looks among the entries of one kind. The fault is a format for the name.
func find(name, fault string, kind func(Entry) bool) (Entry, error) {
	var names []string
	for _, e := range Catalogue() {
		if !kind(e) {
			continue
		}
		if e.Name == name {
			return e, nil
		}
		names = append(names, e.Name)
	}
	return Entry{}, fmt.Errorf(fault+": choose from %s", name, strings.Join(names, ", "))
}
