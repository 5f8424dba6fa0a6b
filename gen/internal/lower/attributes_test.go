package lower

import (
	"slices"
	"testing"

	"github.com/rulec/rulec/gen/internal/model"
)

func TestSubjectsWithExceptions(t *testing.T) {
	const rules = `
		[attributes.A]
		syntaxes.gnu = {}
		subjects.decl = {}
		subjects.function.within = "decl"
		subjects.method.within = "function"
		subjects.variable.within = "decl"
		rows.a.spellings = "gnu:a"
		rows.a.subjects = `
	for subjects, want := range map[string]string{
		`["method"]`:               "method",
		`["variable", "function"]`: "function method variable",
		`["decl", "!method"]`:      "decl function variable",
		`["!function", "decl"]`:    "decl variable",
	} {
		fields := lastDefinition(t, rules+subjects).Spellings.Fields
		i := slices.IndexFunc(fields, func(f *model.Field) bool { return f.Name == "subjects" })
		covered := fields[i].Accessor.Body.(model.Read).Column.Cell(0).Else.(model.List)
		if got := showEach(covered, model.Plain); got != want {
			t.Errorf("%s covers %q, want %q", subjects, got, want)
		}
	}
}
