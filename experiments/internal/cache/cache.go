// Package cache keeps finished work on disk, so that it need not be done twice.
//
// It is never needed for a right answer. An entry that is absent or damaged is
// a miss, and one that cannot be written costs only a warning. Any number of
// processes may share a cache.
package cache

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"sync"
	"time"
)

// KeptFor is how long a program's work is kept after its last use.
const KeptFor = 30 * 24 * time.Hour

// A Cache is the work of one program. A nil Cache keeps nothing.
type Cache struct {
	dir   string
	scope string // the keys that lead to dir
	fresh bool
	warn  func(error)
}

// Open returns the program's part of the folder root, and writes nothing yet.
// If fresh, it stores work but finds none. It calls warn for the first entry
// that it cannot store.
func Open(root, program string, fresh bool, warn func(error)) *Cache {
	var once sync.Once
	return &Cache{
		dir: filepath.Join(root, "work-"+name(program)), scope: program, fresh: fresh,
		warn: func(err error) { once.Do(func() { warn(err) }) },
	}
}

func name(key string) string {
	sum := sha256.Sum256([]byte(key))
	return fmt.Sprintf("%x", sum[:16])
}

// Sub returns a cache within this one, which can be cleared alone.
func (c *Cache) Sub(key string) *Cache {
	if c == nil {
		return nil
	}
	return &Cache{filepath.Join(c.dir, name(key)), c.scope + "\n" + key, c.fresh, c.warn}
}

func (c *Cache) path(key string) string { return filepath.Join(c.dir, name(key)+".entry") }

// checksum is an entry's first line. It covers the key, so a file under another's name is damaged too.
func (c *Cache) checksum(key string, body []byte) []byte {
	return fmt.Appendf(nil, "%x", sha256.Sum256(fmt.Appendf(nil, "%q %q %s", c.scope, key, body)))
}

// Get decodes the key's entry into value, and reports whether there is a sound one.
func (c *Cache) Get(key string, value any) bool {
	if c == nil || c.fresh {
		return false
	}
	text, err := os.ReadFile(c.path(key))
	sum, body, _ := bytes.Cut(text, []byte("\n"))
	return err == nil && bytes.Equal(sum, c.checksum(key, body)) && json.Unmarshal(body, value) == nil
}

// Put stores value as JSON, and reports whether it did. It does not wait for
// the disk: an entry that a crash has cut short fails its checksum.
func (c *Cache) Put(key string, value any) bool {
	if c == nil {
		return false
	}
	body, err := json.Marshal(value)
	if err == nil {
		err = os.MkdirAll(c.dir, 0o755)
	}
	if err == nil {
		err = os.WriteFile(c.path(key), fmt.Appendf(nil, "%s\n%s", c.checksum(key, body), body), 0o644)
		if errors.Is(err, fs.ErrNotExist) {
			return false // another process has just cleared it, having finished the same work
		}
	}
	if err != nil {
		c.warn(err)
	}
	return err == nil
}

// Empty reports whether there is nothing to find.
func (c *Cache) Empty() bool {
	if c == nil || c.fresh {
		return true
	}
	entries, _ := os.ReadDir(c.dir)
	return len(entries) == 0
}

// Clear removes the entries. What it cannot remove now, Prune will.
func (c *Cache) Clear() {
	if c != nil {
		_ = os.RemoveAll(c.dir)
	}
}

var workFolder = regexp.MustCompile(`^work-[0-9a-f]{32}$`)

// Prune marks this program's work as used now, and removes that of programs
// unused for [KeptFor]. It touches nothing else in the folder.
func (c *Cache) Prune(now time.Time) {
	if c == nil {
		return
	}
	_ = os.Chtimes(c.dir, now, now) // there may be no work yet
	root := filepath.Dir(c.dir)
	entries, _ := os.ReadDir(root)
	for _, entry := range entries {
		info, err := entry.Info()
		if err == nil && info.IsDir() && workFolder.MatchString(entry.Name()) && now.Sub(info.ModTime()) > KeptFor {
			_ = os.RemoveAll(filepath.Join(root, entry.Name()))
		}
	}
}
