package svm

import (
	"slices"

	"github.com/annet/annet/internal/kernel"
)

// pageSize is the number of values that a cache allocates at a time: enough for huge pages.
const pageSize = 1 << 19

// A cache keeps the kernel rows that were used most recently.
type cache struct {
	length, limit int // of a row, and the most rows to keep

	pages [][]float64 // kept from one problem to the next
	rows  [][]float64 // the places, cut from the pages
	slot  []int       // each variable's place, or -1

	owner, used []int // each place's variable, and when it was last asked for
	clock       int
}

// reset empties the cache for n variables and about so many values.
func (c *cache) reset(n, budget int) {
	c.length, c.limit = n, max(2, budget/n)
	c.slot, c.rows, c.owner, c.used = resize(c.slot, n), c.rows[:0], c.owner[:0], c.used[:0]
	for i := range c.slot {
		c.slot[i] = -1
	}
	if n > pageSize || len(c.pages) > 0 && len(c.pages[0]) > pageSize {
		c.pages = nil // rows that long have pages of their own size
	}
}

// row returns the storage of row i, and whether it holds that row already.
// The row that was returned before it stays valid.
func (c *cache) row(i int) (row []float64, found bool) {
	found = c.slot[i] >= 0
	if !found {
		c.slot[i] = c.vacate()
		c.owner[c.slot[i]] = i
	}
	c.clock++
	c.used[c.slot[i]] = c.clock
	return c.rows[c.slot[i]], found
}

// vacate returns a new place while there is room, and then the stalest one.
func (c *cache) vacate() int {
	place := len(c.rows)
	if place == c.limit {
		place = slices.Index(c.used, slices.Min(c.used))
		c.slot[c.owner[place]] = -1
		return place
	}
	perPage := max(1, pageSize/c.length)
	if place/perPage == len(c.pages) {
		c.pages = append(c.pages, kernel.New(1, max(pageSize, c.length)).Data)
	}
	c.rows = append(c.rows, c.pages[place/perPage][place%perPage*c.length:][:c.length])
	c.owner, c.used = append(c.owner, 0), append(c.used, 0)
	return place
}

// resize returns n values of no particular content, in s's storage if they fit.
func resize[T any](s []T, n int) []T { return slices.Grow(s[:0], n)[:n] }
