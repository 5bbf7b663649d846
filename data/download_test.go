package data

import (
	"bytes"
	"context"
	"errors"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"
)

func TestEachKindOfSource(t *testing.T) {
	more := tree{"a.data": toyFiles["a.data"], "b.data": toyFiles["b.data"], "notes.txt": []byte("unwanted")}
	address := serve(t, honest(tree{"toy.tar.gz": tarred("deep/down/", more)}))
	for _, src := range []string{address + "toy.tar.gz", serve(t, honest(more))} {
		var log strings.Builder
		wantComplete(t, Store{Dir: t.TempDir(), Progress: &log}, src)
		if got := log.String(); !strings.Contains(got, "downloading ") || strings.ContainsAny(got, "\r\x1b") {
			t.Errorf("%v: the log is not plain lines: %q", src, got)
		}
	}
}

func TestBadMirrorIsNamedAndPassedOver(t *testing.T) {
	plain := func(h http.HandlerFunc) string { return serve(t, h) }
	packed := func(name string, contents []byte) string {
		return serve(t, honest(tree{name: contents})) + name
	}
	altered := tree{"a.data": bytes.Replace(toyFiles["a.data"], []byte("7"), []byte("x"), 1)}
	tarball := tarred("", toyFiles)
	dead := httptest.NewServer(nil)
	untrusted := httptest.NewTLSServer(honest(toyFiles))
	defer untrusted.Close()
	good := plain(honest(toyFiles))

	cases := map[string]string{
		"403 Forbidden":                    plain(func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusForbidden) }),
		"404 Not Found":                    plain(honest(tree{"a.data": toyFiles["a.data"]})),
		"dial tcp":                         dead.URL + "/",
		"certificate":                      untrusted.URL + "/",
		"a.data is not the published file": plain(honest(altered)),
		"a.data is cut short (2 of":        plain(honest(tree{"a.data": []byte("no")})),
		"a.data is longer":                 plain(honest(tree{"a.data": counting(0, 9000)})),
		"unexpected EOF":                   plain(cutAfter(100, false, ignoringRange(honest(toyFiles)))),
		"gzip: invalid header":             packed("toy.tar.gz", []byte("<html>Moved</html>")),
		"a.data: unexpected EOF":           packed("toy.tar.gz", tarball[:len(tarball)/3]),
		"is not the published file":        packed("toy.tar.gz", tarred("", altered)),
		"holds no b.data":                  packed("toy.tar.gz", tarred("", tree{"a.data": toyFiles["a.data"]})),
	}
	dead.Close() // only now, so that no other server here takes its port
	for reason, bad := range cases {
		t.Run(reason, func(t *testing.T) {
			wantMissing(t, Store{Dir: t.TempDir()}, bad, reason)
			wantComplete(t, Store{Dir: t.TempDir()}, bad, good)
		})
	}
}

func TestStall(t *testing.T) {
	for name, h := range map[string]http.HandlerFunc{
		"before the header": func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() },
		"in the body":       cutAfter(100, true, ignoringRange(honest(toyFiles))),
	} {
		t.Run(name, func(t *testing.T) {
			wantMissing(t, Store{Dir: t.TempDir(), Stall: 100 * time.Millisecond}, serve(t, h), "stalled: nothing received for 100ms")
		})
	}
}

func TestABusyServerIsAskedAgain(t *testing.T) {
	busy := func(status, times int, retryAfter string) string {
		var requests atomic.Int32
		return serve(t, func(w http.ResponseWriter, r *http.Request) {
			if int(requests.Add(1)) > times {
				honest(toyFiles)(w, r)
				return
			}
			w.Header().Set("Retry-After", retryAfter)
			w.WriteHeader(status)
		})
	}
	store := func() Store { return Store{Dir: t.TempDir(), Stall: time.Second} }
	wantComplete(t, store(), busy(429, retries, ""))
	wantComplete(t, store(), busy(503, 1, "1"))
	wantMissing(t, store(), busy(500, retries+1, ""), "HTTP 500")
	wantMissing(t, store(), busy(429, 1, "3600"), "HTTP 429")
	wantMissing(t, store(), busy(403, 1, ""), "HTTP 403")
}

func TestATrickleIsLeftForTheNextSourceButNotForNone(t *testing.T) {
	const stall = 500 * time.Millisecond
	slow := serve(t, func(w http.ResponseWriter, r *http.Request) {
		ignoringRange(honest(toyFiles))(dripping{w, stall / 5}, r)
	})
	good, dead := serve(t, honest(toyFiles)), serve(t, http.NotFound)
	for _, c := range []struct {
		sources    []string
		left, from int // how often it leaves the slow source, and asks it for a.data
	}{{[]string{slow}, 0, 1}, {[]string{slow, good}, 1, 1}, {[]string{slow, dead}, 1, 2}} {
		var log strings.Builder
		wantComplete(t, Store{Dir: t.TempDir(), Stall: stall, Progress: &log}, c.sources...)
		if got := log.String(); strings.Count(got, slow+": too slow") != c.left || strings.Count(got, "a.data from "+strings.Split(slow, "/")[2]) != c.from {
			t.Errorf("from %v:\n%s", c.sources, got)
		}
	}
}

// dripping pauses after each thousand bytes.
type dripping struct {
	http.ResponseWriter
	pause time.Duration
}

func (d dripping) Write(p []byte) (int, error) {
	for drop := range slices.Chunk(p, 1000) {
		_, _ = d.ResponseWriter.Write(drop)
		d.ResponseWriter.(http.Flusher).Flush()
		time.Sleep(d.pause)
	}
	return len(p), nil
}

// No answer here is whole, so only resuming can succeed.
func TestResumeWithinARun(t *testing.T) {
	wantComplete(t, Store{Dir: t.TempDir()}, serve(t, cutAfter(1000, false, honest(toyFiles))))
	packed := honest(tree{"toy.tar.gz": tarred("", toyFiles)})
	wantComplete(t, Store{Dir: t.TempDir()}, serve(t, cutAfter(1000, false, packed))+"toy.tar.gz")
}

func TestResumeInTheNextRun(t *testing.T) {
	whole := toyFiles["a.data"]
	for name, c := range map[string]struct {
		left   []byte // by the first run
		server http.HandlerFunc
		log    string
	}{
		"from where it stopped": {whole[:1000], honest(toyFiles), "resuming a.data"},
		"server ignores Range":  {whole[:1000], ignoringRange(honest(toyFiles)), "downloading a.data"},
		"stale start":           {counting(7, 300), honest(toyFiles), "downloading a.data"},
		"nothing left to get":   {whole, honest(toyFiles), "downloading b.data"},
		"wrong range": {whole[:1000], func(w http.ResponseWriter, r *http.Request) {
			r.Header.Set("Range", "bytes=0-")
			honest(toyFiles)(w, r)
		}, "downloading a.data"},
	} {
		t.Run(name, func(t *testing.T) {
			var mended atomic.Bool
			broken := cutAfter(len(c.left), false, ignoringRange(honest(tree{"a.data": append(bytes.Clone(c.left), 0)})))
			src := serve(t, func(w http.ResponseWriter, r *http.Request) {
				if mended.Load() {
					c.server(w, r)
				} else {
					broken(w, r)
				}
			})
			var log strings.Builder
			s := Store{Dir: t.TempDir()}
			wantMissing(t, s, src, "unexpected EOF")
			mended.Store(true)
			s.Progress = &log
			wantComplete(t, s, src)
			if !strings.Contains(log.String(), c.log) {
				t.Errorf("no %q in the log:\n%s", c.log, &log)
			}
		})
	}
}

func TestCancelTriesNoOtherMirror(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	first := serve(t, func(_ http.ResponseWriter, r *http.Request) { cancel(); <-r.Context().Done() })
	second := serve(t, func(http.ResponseWriter, *http.Request) { t.Error("a request after the cancellation") })
	_, err := toy(first, second).Fetch(ctx, Store{Dir: t.TempDir()})
	if _, missing := errors.AsType[*MissingError](err); missing || !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want the cancellation", err)
	}
}

func TestProcessesShareOneDownload(t *testing.T) {
	if address := os.Getenv("TOY_MIRROR"); address != "" {
		_, err := toy(address).Fetch(t.Context(), Store{Dir: os.Getenv("TOY_DIR")})
		must(err)
		return
	}
	var requests atomic.Int32
	address := serve(t, func(w http.ResponseWriter, r *http.Request) {
		requests.Add(1)
		time.Sleep(100 * time.Millisecond) // so that the processes meet
		honest(toyFiles)(w, r)
	})
	t.Setenv("TOY_MIRROR", address)
	t.Setenv("TOY_DIR", t.TempDir())
	var children []*exec.Cmd
	for range 3 {
		child := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
		child.Stderr = new(strings.Builder)
		must(child.Start())
		children = append(children, child)
	}
	for _, child := range children {
		if err := child.Wait(); err != nil {
			t.Errorf("%v\n%s", err, child.Stderr)
		}
	}
	if n := requests.Load(); n != 2 {
		t.Errorf("%d requests for two files", n)
	}
}

func TestGoModule(t *testing.T) {
	if _, err := exec.LookPath("go"); err != nil {
		t.Skip("no go command")
	}
	proxy := serve(t, honest(tree{
		"example.test/toy/@v/v1.0.0.info": []byte(`{"Version":"v1.0.0"}`),
		"example.test/toy/@v/v1.0.0.mod":  []byte("module example.test/toy\n"),
		"example.test/toy/@v/v1.0.0.zip":  zipped("example.test/toy@v1.0.0/data/", toyFiles),
	}))
	for name, value := range map[string]string{
		"GOPROXY": proxy, "GOSUMDB": "off", "GONOPROXY": "", "GOPRIVATE": "", "GOENV": "off", "GOTOOLCHAIN": "local",
		"GOMODCACHE": filepath.Join(t.TempDir(), "modules"), "GOFLAGS": "-modcacherw",
	} {
		t.Setenv(name, value)
	}
	wantComplete(t, Store{Dir: t.TempDir()}, "example.test/toy@v1.0.0")
	wantMissing(t, Store{Dir: t.TempDir()}, "example.test/toy@v1.0.1", "404")
	t.Setenv("PATH", "")
	wantMissing(t, Store{Dir: t.TempDir()}, "example.test/toy@v1.0.0", "executable file not found")
}
