package emit

import (
	"slices"
	"testing"

	"github.com/rulec/rulec/gen/internal/model"
)

// stringColumn returns a column that has the same strings in every dialect.
func stringColumn(cells ...string) *model.Column {
	c := &model.Column{Type: model.StringType}
	for _, cell := range cells {
		c.Append(model.Fixed(model.String(cell)))
	}
	return c
}

func TestEntriesWithTheSameCellsShareARecord(t *testing.T) {
	// Entry 3 repeats entry 1. Entry 2 differs from it in one column. Entry 4 has the cells of the miss.
	columns := []*model.Column{stringColumn("", "a", "a", "a", ""), stringColumn("", "x", "y", "x", "")}
	recordOf, entryOf := shareRecords(columns, 5)
	if want := []int{0, 1, 2, 1, 3}; !slices.Equal(recordOf, want) {
		t.Errorf("the entries have the records %v; want %v", recordOf, want)
	}
	if want := []int{0, 1, 2, 4}; !slices.Equal(entryOf, want) {
		t.Errorf("the records come from the entries %v; want %v", entryOf, want)
	}
}

func TestColumnThatStartsAnotherIsNotStored(t *testing.T) {
	short := stringColumn("", "a")
	other := stringColumn("", "b")
	long := stringColumn("", "a", "c")
	distinct, storedAs := distinctColumns([]*model.Column{short, other, long})
	if !slices.Equal(distinct, []*model.Column{long, other}) {
		t.Errorf("got %d distinct columns; want the long one and then the other", len(distinct))
	}
	if storedAs[short] != long || storedAs[long] != long || storedAs[other] != other {
		t.Error("want the short column to be stored as the long one, and the rest as themselves")
	}
}
