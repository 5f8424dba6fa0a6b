package lower

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/model"
	"github.com/rulec/rulec/gen/internal/spec"
)

func TestPartOnRequest(t *testing.T) {
	at := new(diag.File).At(0)
	named := &spec.Setting{Key: "Extra", Keep: true, Pos: at}
	renamed := &spec.Setting{Key: "Extra", Keep: true, Name: "More", Pos: at}
	refused := &spec.Setting{Key: "Extra", Pos: at}
	list := &spec.Setting{Key: spec.Unlisted, Pos: at}
	for name, c := range map[string]struct {
		inPackage, own spec.Settings
		want           bool
	}{
		"not mentioned":                        {},
		"named":                                {own: spec.Settings{named}, want: true},
		"renamed":                              {own: spec.Settings{renamed}, want: true},
		"listed":                               {own: spec.Settings{list, named}, want: true},
		"named in the package":                 {inPackage: spec.Settings{named}, want: true},
		"named in the package, but refused":    {inPackage: spec.Settings{named}, own: spec.Settings{refused}},
		"named in the package, but not listed": {inPackage: spec.Settings{named}, own: spec.Settings{list}},
	} {
		o := &partOwner{
			api:   &api{Settings: c.own, outer: &api{Settings: c.inPackage}},
			parts: []*spec.Part{{Key: "Extra", Presence: spec.OnRequest}},
			pos:   at,
		}
		if got := o.resolvePart("Extra", "Extra").kept(); got != c.want {
			t.Errorf("%s: generated is %t, want %t", name, got, c.want)
		}
	}
}

// Whatever part a definition asks for by name, it must get either the part or an error.
// The samples have none of the keys that parts depend on, such as `scan` or `bind`.
func TestNoRequestGoesUnanswered(t *testing.T) {
	for kind, keys := range map[string]string{
		"table":      `rows = ["a"]`,
		"flags":      `members = ["a"]`,
		"keywords":   `words = ["a"]`,
		"attributes": `syntaxes.gnu = {}, rows.a.spellings = "gnu:a"`,
		"matrix":     `from = "Other", to = "Other", default = 0`,
		"rules":      `cases.a = {}`,
		"variants":   `directives.a = {}, sets.s.traits.t = {}`,
		"encoding":   `width = 8, rows.a.bits = "00000000"`,
	} {
		rulesWith := func(api string) string {
			return fmt.Sprintf("table.Other.rows = ['a']\n%s.X = { %s, api = %s }", kind, keys, api)
		}
		for address, part := range partsByAddress(kind) {
			if part.Presence == spec.Always {
				continue
			}
			_, errs := lowerText(t, rulesWith(fmt.Sprintf("[%q]", address)))
			if errs.ErrorCount() > 0 {
				if message := errs.Sorted()[0].Message; !strings.HasPrefix(message, part.Key+" ") {
					t.Errorf("%s, %s: the error is about something else: %s", kind, address, message)
				}
				continue
			}
			with := lastDefinition(t, rulesWith(fmt.Sprintf("[%q]", address)))
			without := lastDefinition(t, rulesWith(fmt.Sprintf("[{ %q = false }]", address)))
			if countParts(with) <= countParts(without) {
				t.Errorf("%s: asking for %s gives neither the part nor an error", kind, address)
			}
		}
	}
}

// partsByAddress returns the parts of a kind, and those of its secondary types as in Status.String.
func partsByAddress(kind string) map[string]*spec.Part {
	parts := map[string]*spec.Part{}
	for _, part := range spec.PartsOf(kind) {
		parts[part.Key] = part
		for _, inner := range part.Parts {
			parts[part.Key+"."+inner.Key] = inner
		}
	}
	return parts
}

// countParts counts the functions, constants and variables of a definition that `api` can leave out.
func countParts(def *model.Definition) int {
	var names []string
	for _, e := range def.Enums {
		names = append(names, e.Count, e.Type.Parsing.Err)
	}
	for _, set := range def.FlagSets {
		names = append(names, set.Type.Parsing.Err)
	}
	names = slices.DeleteFunc(names, func(name string) bool { return name == "" })
	return len(def.Funcs) + len(names)
}
