package data

import (
	"errors"
	"net/http"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"testing"
)

// isolate points the user's cache at an empty folder, and returns the store's default.
func isolate(t *testing.T) string {
	home := t.TempDir()
	for _, name := range []string{"HOME", "XDG_CACHE_HOME", "LocalAppData"} {
		t.Setenv(name, home)
	}
	t.Setenv("ANNET_DATA", "")
	cache, err := os.UserCacheDir()
	must(err)
	return filepath.Join(cache, "annet", "data")
}

// readers calls every public way of reading each set that is not built in.
func readers(t *testing.T, s Store, visit func(e Entry, err error)) {
	for _, e := range []Entry{mnist, cifar10} {
		_, err := s.Fetch(t.Context(), e.Name)
		visit(e, err)
		_, _, err = s.Images(t.Context(), e.Name)
		visit(e, err)
		_, _, err = s.Samples(t.Context(), e.Name, 1)
		visit(e, err)
	}
}

func TestMissingSetSaysWhereToPutWhichFiles(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "absent")
	readers(t, Store{Dir: dir, Offline: true}, func(e Entry, err error) {
		missing, ok := errors.AsType[*MissingError](err)
		if !ok || !errors.Is(err, ErrOffline) || len(missing.Files) != len(e.Files) {
			t.Fatalf("%s: %v", e.Name, err)
		}
		wantError(t, err, filepath.Join(dir, e.Name), e.Files[0].Name, "https://")
	})
	if _, err := os.Stat(dir); err == nil {
		t.Error("an offline store made its folder")
	}
}

func TestCorruptSetIsRefused(t *testing.T) {
	dir := t.TempDir()
	for _, e := range Catalogue() {
		must(os.Mkdir(filepath.Join(dir, e.Name), 0o700))
		for _, f := range e.Files {
			must(os.WriteFile(filepath.Join(dir, e.Name, f.Name), []byte("<html>Not found</html>"), 0o600))
		}
	}
	readers(t, Store{Dir: dir, Offline: true}, func(e Entry, err error) {
		if corrupt, ok := errors.AsType[*CorruptError](err); !ok || filepath.Dir(corrupt.Path) != filepath.Join(dir, e.Name) {
			t.Errorf("%s: %v", e.Name, err)
		}
	})
}

func TestWrongRequests(t *testing.T) {
	s := Store{Dir: t.TempDir(), Offline: true}
	_, err := s.Fetch(t.Context(), "iris")
	wantError(t, err, `"iris"`, "nursery, letter")
	_, err = s.UCI(t.Context(), "mnist")
	wantError(t, err, "not a UCI set")
	_, _, err = s.Images(t.Context(), "letter")
	wantError(t, err, "not an image set")
	_, _, err = s.Samples(t.Context(), "letter", 1)
	wantError(t, err, "has no pictures")
	_, _, err = s.Samples(t.Context(), "mnist", 0)
	wantError(t, err, "at least 1")
	s.Dir = onDisk(t, nil).path
	_, err = s.Fetch(t.Context(), "mnist")
	wantError(t, err, "is a file")
	_, err = s.UCI(t.Context(), "letter") // which needs no folder
	must(err)
}

func TestDefaultFolder(t *testing.T) {
	cache, named := isolate(t), t.TempDir()
	_, err := Store{Offline: true}.Fetch(t.Context(), "mnist")
	wantError(t, err, filepath.Join(cache, "mnist"))
	t.Setenv("ANNET_DATA", named)
	_, err = Store{Offline: true}.Fetch(t.Context(), "mnist")
	wantError(t, err, filepath.Join(named, "mnist"))
}

func TestOfflineAsksNoServer(t *testing.T) {
	address := serve(t, func(http.ResponseWriter, *http.Request) { t.Error("a request was made") })
	_, err := toy(address).Fetch(t.Context(), Store{Dir: t.TempDir(), Offline: true})
	if !errors.Is(err, ErrOffline) {
		t.Error(err)
	}
}

func TestReadOnlyFolderOverflowsIntoTheCache(t *testing.T) {
	if runtime.GOOS == "windows" || os.Geteuid() == 0 {
		t.Skip("permission bits do not make a folder read-only for this user")
	}
	cache, s := isolate(t), Store{Dir: t.TempDir()}
	dir := filepath.Join(s.Dir, "toy")
	must(os.Mkdir(dir, 0o700))
	must(os.WriteFile(filepath.Join(dir, "a.data"), toyFiles["a.data"], 0o400))
	must(os.Chmod(dir, 0o500))
	defer func() { must(os.Chmod(dir, 0o700)) }()

	want := []string{filepath.Join(dir, "a.data"), filepath.Join(cache, "toy", "b.data")}
	for _, s.Offline = range []bool{false, true} {
		if got, err := toy(serve(t, honest(toyFiles))).Fetch(t.Context(), s); !slices.Equal(got, want) {
			t.Errorf("offline %v: got %v, %v; want %v", s.Offline, got, err, want)
		}
	}
}
