package harness

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// A Shard is one of several parts of a run, written I/N. The zero Shard is the whole.
type Shard struct{ Index, Count int } // Index is from 1 to Count

// Of returns the shard's jobs, in their order. The dearest job goes to the
// lightest shard, again and again. Only the jobs' fixed costs decide, so every
// machine finds the same split, whatever it has in its cache.
func (s Shard) Of(jobs []Job) []Job {
	if s.Count <= 1 {
		return jobs
	}
	// Whole milliseconds add up alike on every processor.
	weight := func(j Job) int64 { return 1 + int64(math.Round(1000*j.Cost)) }
	dearest := slices.SortedFunc(slices.Values(jobs), func(a, b Job) int {
		return cmp.Or(cmp.Compare(weight(b), weight(a)), cmp.Compare(a.ID, b.ID))
	})
	loads, shardOf := make([]int64, min(s.Count, len(jobs))), make(map[string]int)
	for _, job := range dearest {
		lightest := slices.Index(loads, slices.Min(loads))
		loads[lightest] += weight(job)
		shardOf[job.ID] = lightest + 1
	}
	return slices.DeleteFunc(slices.Clone(jobs), func(j Job) bool { return shardOf[j.ID] != s.Index })
}

// Set reads I/N. With String and Type, it makes a Shard a flag.
func (s *Shard) Set(text string) error {
	i, n, _ := strings.Cut(text, "/")
	index, badIndex := strconv.Atoi(i)
	count, badCount := strconv.Atoi(n)
	if badIndex != nil || badCount != nil || index < 1 || index > count {
		return errors.New("want I/N with I from 1 to N, such as 2/4")
	}
	*s = Shard{index, count}
	return nil
}

func (s *Shard) String() string {
	if s.Count == 0 {
		return ""
	}
	return fmt.Sprintf("%d/%d", s.Index, s.Count)
}

// Type names the flag's value.
func (*Shard) Type() string { return "I/N" }
