package main

import (
	"cmp"
	"io"
	"log"
	"os"
	"slices"
	"strings"
	"testing"
	"time"
)

func TestMain(m *testing.M) {
	serveIfChild()
	os.Exit(m.Run())
}

func testBench(t *testing.T) bench {
	return bench{
		python: cmp.Or(os.Getenv("ANNET_PYTHON"), "python3"), data: t.TempDir(), env: os.Environ(),
		rounds: 1, short: time.Minute, log: log.New(io.Discard, "", 0),
	}
}

func mustAgree(t *testing.T, outcomes []outcome) {
	t.Helper()
	for _, o := range outcomes {
		if _, differ := o.answers(); o.err != nil || differ || len(o.them.Outputs) == 0 {
			t.Error(o)
		}
	}
}

func TestBesideGonum(t *testing.T) {
	for _, w := range []work{gemmWork, syrkWork} {
		j := ourFit.product(w, "", 70)
		mustAgree(t, testBench(t).measure(t.Context(), []row{{path: string(w), ours: j, peer: j.by(gonumSide)}}))
	}
}

func TestBesidePython(t *testing.T) {
	b, rows := testBench(t), []row{versus("small", ourFit, "eigh", 0)}
	if err := b.describe(t.Context(), io.Discard, rows, 1); err != nil {
		t.Skip("set ANNET_PYTHON to run this: ", err)
	}
	mustAgree(t, b.measure(t.Context(), rows))

	for _, k := range []kind{kindB, kindA, kindInferred} {
		rows = nil
		for _, solver := range []string{"pinv", "lstsq", "dgels", "normal"} {
			rows = append(rows, versus("small", ourFit.fit("sinc", k, 2), solver, 0))
		}
		mustAgree(t, b.measure(t.Context(), rows))
	}
}

func TestAFailedRowSparesTheRest(t *testing.T) {
	rows := []row{{path: "absent/load", ours: job{Side: annetSide, Work: loadWork, Set: "mnist", Threads: 1}}, {path: "sinc/fit", ours: ourFit}}
	b := testBench(t)
	b.env = append(b.env, "HOME="+b.data, "XDG_CACHE_HOME="+b.data, "LocalAppData="+b.data) // no cached copy either
	var out strings.Builder
	err := b.report(t.Context(), &out, []table{{rows: rows}}, 1)
	if err == nil || strings.Count(out.String(), "failed") != 1 || !strings.Contains(out.String(), "sinc/fit") {
		t.Errorf("got error %v and\n%s", err, &out)
	}
}

func TestLimitStopsAChild(t *testing.T) {
	slow := request{job: job{Side: gonumSide, Threads: 1}.product(gemmWork, "", 2000)}
	r, err := testBench(t).run(t.Context(), slow, time.Millisecond)
	if err != nil || !r.cutShort || r.Seconds != 1e-3 {
		t.Errorf("got %v s, cut short %v, error %v", r.Seconds, r.cutShort, err)
	}
}

func TestOpenBLASSettingsAreNotInherited(t *testing.T) {
	got := untuned([]string{"OPENBLAS_CORETYPE=Haswell", "A=1", "OPENBLAS_L2_SIZE=512"})
	if !slices.Equal(got, []string{"A=1"}) {
		t.Errorf("got %v", got)
	}
	for level, forced := range map[string]bool{"": false, "avx512": false, "avx2": true} {
		if env := (job{Level: level}).settings(); slices.Contains(env, "OPENBLAS_CORETYPE=Haswell") != forced {
			t.Errorf("level %q: got %v", level, env)
		}
	}
}

func TestRateRow(t *testing.T) {
	r := row{ours: ourFit, peer: ourFit.product(gemmWork, "", 100), byRate: true}
	o := testBench(t).measure(t.Context(), []row{r})[0]
	if o.err != nil || o.them.Flops != 2e6 || o.us.Flops == 0 || !strings.Contains(o.String(), "GFLOP/s") {
		t.Errorf("%v, with %g flops against %g", o, o.us.Flops, o.them.Flops)
	}
}
