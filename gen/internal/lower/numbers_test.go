package lower

import (
	"testing"

	"github.com/rulec/rulec/gen/internal/model"
)

func TestRowNumbers(t *testing.T) {
	showNumber := func(row *model.Row) string {
		if row.Pinned {
			return row.Number.String() + "!"
		}
		return row.Number.String()
	}
	for table, want := range map[string]string{ // a pinned number is followed by "!"
		`{ rows = ["a", "b"] }`:                             "1 2",
		`{ rows = { a = {}, b = { number = 7 }, c = {} } }`: "1 7! 8",
		`{ rows = { a = { number = -1 }, b = {} } }`:        "-1! 0",
		`{ rows = ["a", "b", "c"], reserved = ["2..4"] }`:   "1 5! 6",
		`{ rows = ["a", "b"], reserved = [1, "0x3..010"] }`: "2! 11!",
	} {
		rows := lastDefinition(t, "table.T = "+table).Table.Rows
		if got := showEach(rows, showNumber); got != want {
			t.Errorf("%s: got %s, want %s", table, got, want)
		}
	}
}
