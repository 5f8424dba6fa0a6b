package diff

import (
	"fmt"
	"testing"

	"github.com/rulec/rulec/gen/internal/model"
)

// enumOf returns an enum whose rows are numbered from first up.
func enumOf(first int, keys ...string) *model.Enum {
	e := model.NewEnum("Op", "Op", len(keys))
	for i, key := range keys {
		e.Add(&model.Row{Key: key, Number: model.IntOf(first + i)})
	}
	return e
}

func TestRowSpacePairsRowsByKey(t *testing.T) {
	s := newRowSpace(pairOf(enumOf(1, "kept", "removed"), enumOf(1, "added", "kept")))
	want := []string{
		`0 0`,           // the zero value
		`3 "added"`,     // its own number, 1, is a row in the old version
		`"kept" "kept"`, // though its number has changed
		`"removed" 4`,
		`5 5`, // a row in neither version
	}
	for index, want := range want {
		values := s.at(index)
		if got := fmt.Sprintf("%v %v", values.old, values.new); got != want {
			t.Errorf("index %d stands for %s, want %s", index, got, want)
		}
	}
}
