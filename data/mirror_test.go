package data

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"errors"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"
)

// This file has the stand-ins for a data set and its mirrors, all on loopback.

type tree = map[string][]byte

var toyFiles = tree{"a.data": counting(0, 2000), "b.data": counting(2000, 3000)}

// counting returns text in which a misplaced byte would show.
func counting(from, to int) (text []byte) {
	for i := from; i < to; i++ {
		text = append(strconv.AppendInt(text, int64(i), 10), '\n')
	}
	return text
}

func toy(sources ...string) Entry {
	files := []File{pin("a.data", toyFiles["a.data"]), pin("b.data", toyFiles["b.data"])}
	return Entry{Name: "toy", Files: files, sources: sources}
}

func serve(t *testing.T, h http.HandlerFunc) (address string) {
	server := httptest.NewServer(h)
	t.Cleanup(server.Close)
	return server.URL + "/"
}

func honest(files tree) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if contents, ok := files[r.URL.Path[1:]]; ok {
			http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(contents))
		} else {
			http.NotFound(w, r)
		}
	}
}

// cutAfter sends only the first n bytes of each of h's answers, then hangs up or hangs.
func cutAfter(n int, hang bool, h http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		answer := httptest.NewRecorder()
		h(answer, r)
		w.Header().Set("Content-Length", strconv.Itoa(answer.Body.Len()))
		maps.Copy(w.Header(), answer.Header())
		w.WriteHeader(answer.Code)
		_, _ = w.Write(answer.Body.Next(n))
		w.(http.Flusher).Flush()
		if hang && answer.Body.Len() > 0 {
			<-r.Context().Done()
		}
	}
}

func ignoringRange(h http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		r.Header.Del("Range")
		h(w, r)
	}
}

func zipped(prefix string, files tree) []byte {
	var b bytes.Buffer
	z := zip.NewWriter(&b)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		w, err := z.Create(prefix + name)
		must(err)
		_, err = w.Write(files[name])
		must(err)
	}
	must(z.Close())
	return b.Bytes()
}

func tarred(prefix string, files tree) []byte {
	var b bytes.Buffer
	w := tar.NewWriter(&b)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		must(w.WriteHeader(&tar.Header{Name: prefix + name, Size: int64(len(files[name]))}))
		_, err := w.Write(files[name])
		must(err)
	}
	must(w.Close())
	return gzipped(b.Bytes())
}

// wantComplete fetches the toy set, which must leave its files and nothing else.
func wantComplete(t *testing.T, s Store, sources ...string) {
	t.Helper()
	if _, err := toy(sources...).Fetch(t.Context(), s); err != nil {
		t.Fatal(err)
	}
	entries, err := os.ReadDir(filepath.Join(s.Dir, "toy"))
	must(err)
	if len(entries) != 3 {
		t.Errorf("the folder holds %v, want the lock and two files", entries)
	}
	for name, want := range toyFiles {
		if got, err := os.ReadFile(filepath.Join(s.Dir, "toy", name)); !bytes.Equal(got, want) {
			t.Errorf("%s differs (%v)", name, err)
		}
	}
}

// wantMissing fetches the toy set, which must fail for the reason given and
// leave no wrong file under a published name.
func wantMissing(t *testing.T, s Store, src string, reason string) {
	t.Helper()
	_, err := toy(src).Fetch(t.Context(), s)
	if _, ok := errors.AsType[*MissingError](err); !ok {
		t.Fatalf("got %v, want a MissingError", err)
	}
	wantError(t, err, reason, src, "b.data in "+filepath.Join(s.Dir, "toy"))
	entries, _ := os.ReadDir(filepath.Join(s.Dir, "toy"))
	for _, e := range entries {
		got, _ := os.ReadFile(filepath.Join(s.Dir, "toy", e.Name()))
		if !strings.HasPrefix(e.Name(), ".") && !bytes.Equal(got, toyFiles[e.Name()]) {
			t.Errorf("a wrong %s was installed", e.Name())
		}
	}
}
