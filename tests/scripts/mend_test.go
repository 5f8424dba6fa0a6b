package scripts

import (
	"fmt"
	"maps"
	"regexp"
	"strings"
	"testing"

	"github.com/BurntSushi/toml"

	"github.com/rulec/rulec/tests/kit"
)

// A collision is a rule package in which two things want the same Go name.
type collision struct {
	name     string
	rules    string
	included string // rules that the package includes
	hand     string // Go declarations beside the output
	entries  string // the TOML table of the entry that a fix may name by its key alone
	ways     int    // how many different fixes the first error must offer
}

var collisions = []collision{
	{name: "word", rules: `keywords.K.words = { values = {} }`, entries: "keywords.K.words", ways: 2},
	{name: "type", rules: `keywords.K.words = { status = {}, flags = {} }`, entries: "keywords.K.words", ways: 2},
	{name: "status", rules: `keywords.K = { statuses = ["values"], words = ["a"] }`, ways: 1},
	{name: "taken", rules: `table.T.rows = { values = {}, values2 = {} }` + "\ntable.AllT = {}",
		entries: "table.T.rows", ways: 2},
	{name: "list", rules: `table.T = { api = ["Values", "Num"], rows.values = {} }`, entries: "table.T.rows", ways: 2},
	{name: "rows", rules: `table.T.rows = { a_b = {}, a-b = {}, "a.b" = {} }`, entries: "table.T.rows", ways: 1},
	{name: "field", rules: `table.T.fields.string.type = "int"`, entries: "table.T.fields", ways: 2},
	{name: "text", rules: `table.T.fields.marshal_text.type = "int"`, entries: "table.T.fields", ways: 2},
	{name: "index", rules: "table.T = { fields.n = 'int', indexes.values.fields = 'n' }",
		entries: "table.T.indexes", ways: 2},
	{name: "condition", rules: "options.On = { type = 'bool', allow = 'x' }\n" +
		"table.T.fields.values.type = 'condition'", entries: "table.T.fields", ways: 2},
	{name: "output", rules: "rules.R.outputs.Case.type = 'int'\nrules.R.default.Case = 1",
		entries: "rules.R.outputs", ways: 1},
	{name: "definitions", rules: "table.A_b.rows = ['x']\ntable.AB.rows = ['x']", ways: 1},
	{name: "everywhere", rules: "package.api.Lookup = 'Find'\ntable = { A = {}, B = {}, C = {} }", ways: 1},
	{name: "options", rules: "options.On = { type = 'bool', allow = 'x' }\ntable.Dialect = {}", ways: 2},
	{name: "rank", rules: "table.Rank.rows = ['a']\nmatrix.M = { from = 'Rank', to = 'Rank', default = 0 }", ways: 2},
	{name: "method", rules: `table.T.rows = ["a"]`, hand: `func (T) String() string { return "" }`, ways: 1},
	{name: "unmarshal", rules: `flags.F.members = ["a"]`,
		hand: `func (*F) UnmarshalText([]byte) error { return nil }`, ways: 1},
	{name: "secondary", rules: `keywords.K.words = ["a"]`, hand: `const NumKStatus, KStatusEnabled = 1, 2`, ways: 1},
	{name: "constant", rules: `flags.F.members.a = {}`, hand: `const FA = 1`, entries: "flags.F.members", ways: 1},
	{name: "declared", rules: `table.T.rows = ["a"]`, hand: `type T struct{}`, ways: 1},
	{name: "parser", rules: "variants.V = { directives.d = {}, sets.s.traits = ['t'] }",
		hand: `var ParseVContext, VError int`, ways: 1},
	{name: "import", rules: `table.token.rows = ["a"]`, hand: "import \"go/token\"\nvar _ token.Pos", ways: 1},
	{name: "imported", rules: `table.T.api.Values = "maps"`,
		hand: "import \"maps\"\nvar _ = maps.Clone[map[int]int]", ways: 1},
	{name: "included", included: `table.T.rows = ["values"]`, entries: "table.T.rows", ways: 2},
	{name: "overridden", included: `table.T = { api.Num = "TA", rows = ["a"] }`, entries: "table.T.rows", ways: 2},
}

// A fix is one change that an error suggests, such as `set go = "Other" on "values"`.
type fix struct {
	setting string // the line of TOML to add
	section string // the table to add it to, if the fix says "in [section]"
	key     string // otherwise, the key of the entry to add it to
	also    string // a second line to add, such as "override = true", or ""
}

var (
	fixLine = regexp.MustCompile(`(?m)^  fix: (.*)$`)
	// fixText has a group for each field of a fix.
	fixText = regexp.MustCompile(`^set (.*) (?:in \[(.*)\]|on "(.*)")(?:,.* with (\w+ = true))?$`)
)

// offeredFixes returns, for each error that rulec has printed, the fixes that it offers a choice of.
func offeredFixes(printed string) (byError [][]fix) {
	for _, line := range fixLine.FindAllStringSubmatch(printed, -1) {
		var fixes []fix
		for text := range strings.SplitSeq(line[1], ", or ") {
			if groups := fixText.FindStringSubmatch(text); groups != nil {
				fixes = append(fixes, fix{setting: groups[1], section: groups[2], key: groups[3], also: groups[4]})
			}
		}
		byError = append(byError, fixes)
	}
	return byError
}

// generate writes the package into dir with some fixes applied, runs `rulec gen`, and returns what that prints.
func (c collision) generate(m *kit.Module, dir string, fixes []fix) string {
	rules := c.rules
	if c.included != "" {
		m.Write(dir+"/_base/rulec.toml", c.included)
		rules += "\npackage.include = '_base'"
	}
	if len(fixes) > 0 {
		rules = c.applyFixes(m.T, rules, fixes)
	}
	m.Write(dir+"/rulec.toml", rules)
	m.Write(dir+"/hand.go", "package p\n"+c.hand)
	printed, _ := m.TryGenerate(dir)
	return printed
}

func (c collision) applyFixes(t testing.TB, rules string, fixes []fix) string {
	root := map[string]any{}
	kit.Must(t, toml.Unmarshal([]byte(rules), &root))
	for _, f := range fixes {
		path := strings.Split(f.section, ".")
		if f.section == "" {
			path = append(strings.Split(c.entries, "."), f.key)
		}
		var settings map[string]any
		kit.Must(t, toml.Unmarshal([]byte(f.setting+"\n"+f.also), &settings))
		maps.Copy(tableAt(root, path), settings)
	}
	text, err := toml.Marshal(root)
	kit.Must(t, err)
	return string(text)
}

// tableAt returns the table at a path in decoded TOML, and creates it if needed.
func tableAt(table map[string]any, path []string) map[string]any {
	for _, key := range path {
		if table[key] == nil {
			table[key] = map[string]any{}
		}
		table = table[key].(map[string]any)
	}
	return table
}

// mend does as the first error says until there are no errors. Each time it takes the fix with the index way,
// or the last one if there are fewer. Every step must leave fewer errors than before.
func (c collision) mend(m *kit.Module, way int) {
	dir := fmt.Sprint(c.name, way)
	printed := c.generate(m, dir, nil)
	remaining := offeredFixes(printed)
	if len(remaining) == 0 || len(remaining[0]) != c.ways {
		m.T.Fatalf("%s: want an error that offers %d fixes, got\n%s", c.name, c.ways, printed)
	}
	var applied []fix
	for len(remaining) > 0 {
		choices := remaining[0]
		applied = append(applied, choices[min(way, len(choices)-1)])
		printed = c.generate(m, dir, applied)
		left := offeredFixes(printed)
		if len(left) >= len(remaining) {
			m.T.Fatalf("%s: after %q there is still\n%s", c.name, applied, printed)
		}
		remaining = left
	}
}

// Whichever of its fixes an author takes, doing as the first error says must lead to a package that builds.
func TestOfferedLinesMendCollisions(t *testing.T) {
	t.Parallel()
	m := kit.NewModule(t)
	for _, c := range collisions {
		for way := range c.ways {
			c.mend(m, way)
		}
	}
	m.Run("go", "vet", "./...")
}
