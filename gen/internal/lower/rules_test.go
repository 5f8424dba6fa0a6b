package lower

import (
	"testing"

	"github.com/rulec/rulec/gen/internal/model"
)

func TestCasesMoveInFrontOfOthers(t *testing.T) {
	for cases, want := range map[string]string{
		`{ a = {}, b = {}, c = {} }`:                             "a b c",
		`{ a = {}, b = {}, c = { before = "b" } }`:               "a c b",
		`{ a = {}, b = { before = "a" }, c = { before = "a" } }`: "b c a",
		`{ a = {}, b = { before = "a" }, c = { before = "b" } }`: "c b a",
	} {
		rows := lastDefinition(t, "rules.R.cases = "+cases).Enums[0].Rows
		if got := showEach(rows, func(row *model.Row) string { return row.Key }); got != want {
			t.Errorf("%s: got %s, want %s", cases, got, want)
		}
	}
}
