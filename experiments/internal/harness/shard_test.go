package harness

import (
	"fmt"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestShardsSplitTheJobsEvenly(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		costs := rapid.SliceOfN(rapid.IntRange(0, 300), 1, 40).Draw(t, "costs")
		count := rapid.IntRange(1, 50).Draw(t, "shards")
		slices.Sort(costs)
		var jobs []Job
		for i, cost := range costs {
			jobs = append(jobs, Job{ID: fmt.Sprintf("a/%02d", i), Cost: float64(cost)})
		}
		var all []string
		loads := make([]float64, count)
		for i := range count {
			var ids []string
			for _, job := range (Shard{i + 1, count}).Of(jobs) {
				ids, loads[i] = append(ids, job.ID), loads[i]+job.Cost
			}
			if !slices.IsSorted(ids) {
				t.Fatalf("shard %d is out of order: %v", i+1, ids)
			}
			all = append(all, ids...)
		}
		slices.Sort(all)
		if !slices.EqualFunc(all, jobs, func(id string, j Job) bool { return id == j.ID }) {
			t.Fatalf("the shards hold %v", all)
		}
		if slices.Max(loads)-slices.Min(loads) > float64(slices.Max(costs)) {
			t.Fatalf("the loads %v differ by more than one job", loads)
		}
	})
}
