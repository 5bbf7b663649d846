package cache

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"
	"pgregory.net/rapid"
)

func open(t *testing.T, root, program string, fresh bool) *Cache {
	return Open(root, program, fresh, func(err error) { t.Error(err) })
}

func must(t rapid.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestOnlyTheSameProgramAndKeyFindAnEntry(t *testing.T) {
	root, want := t.TempDir(), 1.0/3
	open(t, root, "program", true).Put("key", want)
	c, got := open(t, root, "program", false), 0.0
	if !c.Get("key", &got) || got != want {
		t.Errorf("got %v, want %v", got, want)
	}
	for name, other := range map[string]*Cache{
		"another program": open(t, root, "other", false), "a fresh run": open(t, root, "program", true), "a part": c.Sub("key"), "nil": nil,
	} {
		if other.Get("key", &got) || !other.Empty() {
			t.Errorf("%s finds the entry", name)
		}
	}
	must(t, os.Rename(c.path("key"), c.path("other")))
	if c.Get("other", &got) {
		t.Error("an entry passes under another's name")
	}
}

func TestAnyDamageIsAMiss(t *testing.T) {
	c := open(t, t.TempDir(), "program", false)
	c.Put("key", []float64{97.31, 12})
	sound, err := os.ReadFile(c.path("key"))
	must(t, err)
	rapid.Check(t, func(t *rapid.T) {
		text, at := []byte(string(sound)), rapid.IntRange(0, len(sound)-1).Draw(t, "at")
		if rapid.Bool().Draw(t, "cut") {
			text = text[:at]
		} else {
			text[at] ^= rapid.ByteMin(1).Draw(t, "flip")
		}
		must(t, os.WriteFile(c.path("key"), text, 0o644))
		if c.Get("key", new([]float64)) {
			t.Fatalf("accepted %q", text)
		}
	})
}

func TestACacheThatCannotBeWrittenWarnsOnce(t *testing.T) {
	file := filepath.Join(t.TempDir(), "file")
	must(t, os.WriteFile(file, nil, 0o644))
	warnings := 0
	c := Open(file, "program", false, func(error) { warnings++ })
	if c.Put("a", 1) || c.Sub("b").Put("c", 1) || warnings != 1 {
		t.Errorf("%d warnings, or an entry said to be stored", warnings)
	}
}

func TestWritersAtOnceLeaveASoundEntry(t *testing.T) {
	root := t.TempDir()
	var group errgroup.Group
	for range 8 {
		group.Go(func() error {
			Open(root, "program", false, func(error) {}).Put("key", make([]int, 10000))
			return nil
		})
	}
	must(t, group.Wait())
	if got := []int{}; !open(t, root, "program", false).Get("key", &got) || len(got) != 10000 {
		t.Errorf("read %d values", len(got))
	}
}

func TestPruneRemovesOnlyWorkLongUnused(t *testing.T) {
	root, now := t.TempDir(), time.Now()
	mine, recent, old := open(t, root, "mine", false), open(t, root, "recent", false), open(t, root, "old", false)
	users := &Cache{dir: filepath.Join(root, "work-notes")}
	for c, age := range map[*Cache]time.Duration{mine: 2 * KeptFor, recent: KeptFor / 2, old: 2 * KeptFor, users: 2 * KeptFor} {
		c.Put("key", 1)
		must(t, os.Chtimes(c.dir, now, now.Add(-age)))
	}
	mine.Prune(now)
	if mine.Empty() || recent.Empty() || users.Empty() || !old.Empty() {
		t.Errorf("gone: mine %v, recent %v, the user's %v, old %v", mine.Empty(), recent.Empty(), users.Empty(), old.Empty())
	}
}
