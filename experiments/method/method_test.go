package method

import (
	"reflect"
	"slices"
	"testing"

	"github.com/annet/annet/annet"
)

func TestTheListIsWellFormed(t *testing.T) {
	var ids []string
	for _, m := range All() {
		if m.ID == "" || m.Title == "" || slices.Contains(ids, m.ID) {
			t.Errorf("%q, %q: want a title, and an id of its own", m.ID, m.Title)
		}
		if m.InferredOf != "" && (!slices.Contains(ids, m.InferredOf) || m.Note == "") {
			t.Errorf("%s must follow %s, and say what it assumes", m.ID, m.InferredOf)
		}
		ids = append(ids, m.ID)
		var names []string
		for _, setting := range m.Grid {
			names = append(names, setting.Name)
		}
		if slices.Sort(names); len(names) == 0 || len(slices.Compact(names)) < len(m.Grid) {
			t.Errorf("%s: each setting needs a name of its own", m.ID)
		}
	}
}

func TestLookupMakesAnyDepth(t *testing.T) {
	for id, want := range map[string]annet.Config{
		"a-3L":          {Variant: annet.A, Hidden: []int{2, 1}},
		"a-4L-inferred": {Variant: annet.InferredA, Hidden: []int{3, 2, 1}},
		"b-12L":         {Variant: annet.B, Layers: 12},
	} {
		if m, ok := Lookup(id); !ok || !reflect.DeepEqual(m.Grid[0].Learner(0, 0), want) {
			t.Errorf("%s is %+v", id, m)
		}
	}
	for _, id := range []string{"", "b-1L", "b-04L", "b-+4L", "b-4Lx", "c-4L", "b-4L-inferred", "a-99999999L"} {
		if m, ok := Lookup(id); ok {
			t.Errorf("%q is %s", id, m.Title)
		}
	}
}
