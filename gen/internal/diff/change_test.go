package diff

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

// summary returns "old -> new", or "" for no change.
func summary(c *Change) string {
	if c == nil {
		return ""
	}
	return c.Old + " -> " + c.New
}

func TestSetAndOrderChanges(t *testing.T) {
	tests := []struct{ before, after, asSet, asOrder string }{
		{before: "a b", after: "a b"},
		{before: "a b", after: "b a", asOrder: "a before b -> b before a"},
		{before: "a", after: "x a", asSet: "without x -> with x"},
		{before: "a b", after: "a c", asSet: "with b and without c -> with c and without b"},
		{before: "x a b c", after: "a c b", asSet: "with x -> without x", asOrder: "b before c -> c before b"},
	}
	for _, test := range tests {
		words := pairOf(strings.Fields(test.before), strings.Fields(test.after))
		if got := summary(setChange("s", words)); got != test.asSet {
			t.Errorf("setChange(%v) = %q, want %q", words, got, test.asSet)
		}
		if got := summary(orderChange("s", words)); got != test.asOrder {
			t.Errorf("orderChange(%v) = %q, want %q", words, got, test.asOrder)
		}
	}
}

func similarChanges(count int) (changes []*Change) {
	for i := range count {
		changes = append(changes, &Change{Subject: fmt.Sprint("row", i), similarity: similarBy("same")})
	}
	return changes
}

func TestFoldNeedsMoreThanTenChanges(t *testing.T) {
	if got := foldSimilar(similarChanges(10)); len(got) != 10 {
		t.Errorf("10 changes become %d, want them all kept", len(got))
	}
	got := foldSimilar(similarChanges(11))
	if len(got) != 1 || len(got[0].Likewise) != 10 {
		t.Errorf("11 changes become %d, the first with %v; want one that names ten more", len(got), got[0].Likewise)
	}
}

func TestFoldKeepsAChangeThatSaysMore(t *testing.T) {
	edits := map[string]func(*Change){
		"breaking":       func(c *Change) { c.Breaking = true },
		"other options":  func(c *Change) { c.When = "CUDA" },
		"more functions": func(c *Change) { c.Also = []string{"Lookup"} },
	}
	for name, edit := range edits {
		changes := similarChanges(20)
		odd := changes[15]
		edit(odd)
		if got := foldSimilar(changes); len(got) != 2 || !slices.Contains(got, odd) {
			t.Errorf("%s: got %d changes, want the folded run and the odd one", name, len(got))
		}
	}
}
