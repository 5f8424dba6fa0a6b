package lower

import (
	"testing"

	"github.com/rulec/rulec/gen/internal/model"
)

func TestTransitiveField(t *testing.T) {
	const rules = `
		[table.T]
		fields.next = { type = "[]T", transitive = true }
		rows.a.next = ["d", "b"]
		rows.b.next = ["c", "d"]
		rows.c.next = ["d"]
		rows.d = {}`
	column := lastDefinition(t, rules).Table.Fields[0].Column
	for row, want := range []string{"b c d", "c d", "d", ""} {
		if got := showEach(column.Cell(row).Else.(model.List), model.Plain); got != want {
			t.Errorf("row %d reaches %q, want %q", row, got, want)
		}
	}
}

func TestParamNames(t *testing.T) {
	earlier := params(param("taken", model.IntType))
	for field, want := range map[string]string{
		"op_code": "opCode",
		"Size":    "size",
		"type":    "typeKey",
		"len":     "lenKey",
		"x":       "xKey",
		"taken":   "takenKey",
		"2nd":     "key",
		"_hidden": "key",
	} {
		if got := paramName(field, earlier); got != want {
			t.Errorf("%q gives %s, want %s", field, got, want)
		}
	}
}
