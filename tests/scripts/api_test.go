package scripts

import (
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/rulec/rulec/gen"
	"github.com/rulec/rulec/tests/kit"
)

// boundTable has the only parts that kit.Everything lacks.
const boundTable = `
[table.Bound]
bind = { type = "go/token.Token" }
rows = ["add"]
`

// writeWithAPI writes rules that have every part into dir, with the given value for the `api` of [package].
func writeWithAPI(m *kit.Module, dir, api string) {
	rules, _, _ := strings.Cut(kit.Everything(m.T), "[examples]") // which call functions by their usual names
	rules = strings.Replace(rules, "[keywords.Keyword]\n", "[keywords.Keyword]\nwide = true\n", 1)
	m.Write(dir+"/rulec.toml", "[package]\nname = \"p\"\napi = "+api+"\n"+rules+boundTable)
}

// renameOnly lists the types, constants and functions that the rest of the output cannot do without.
var renameOnly = []string{
	"Options", "Dialect", "NewDialect", "RankType", "Unranked", "ErrAmbiguous", "ErrNoMatch",
	"Input", "Result", "Operands",
}

// canLeaveOut reports whether `api` can set a part to false.
func canLeaveOut(part string) bool {
	isParser := part == "ParseSelector" || part == "ParseContext"
	return !isParser && !slices.Contains(renameOnly, part)
}

// decodeDump decodes the dump of the package in dir.
func decodeDump(m *kit.Module, dir string, into any) {
	m.T.Helper()
	pkg, err := gen.OnDisk(m.Path(dir)).Load()
	kit.Must(m.T, err)
	text, err := pkg.Dump()
	kit.Must(m.T, err)
	kit.Must(m.T, json.Unmarshal(text, into))
}

// dumpWithoutFunctions returns the dump of a package with its functions taken out, and their signatures.
func dumpWithoutFunctions(m *kit.Module, dir string) (dump map[string]any, signatures []string) {
	decodeDump(m, dir, &dump)
	for _, item := range dump["definitions"].([]any) {
		definition := item.(map[string]any)
		for _, f := range definition["functions"].([]any) {
			signatures = append(signatures, f.(map[string]any)["signature"].(string))
		}
		delete(definition, "functions")
	}
	return dump, signatures
}

// Leaving a part out must take at least one function from the dump, and change nothing else in it.
func TestLeavingOutTakesOnlyFunctions(t *testing.T) {
	t.Parallel()
	m := kit.NewModule(t)
	for _, part := range kit.PartKeys(t) {
		isDumpedAsFunction := part != "Profile" && part != "ErrInvalid" && !strings.HasSuffix(part, "Num")
		if !canLeaveOut(part) || !isDumpedAsFunction {
			continue
		}
		writeWithAPI(m, "p", fmt.Sprintf("{ %q = true }", part))
		dumpWith, functionsWith := dumpWithoutFunctions(m, "p")
		writeWithAPI(m, "p", fmt.Sprintf("{ %q = false }", part))
		dumpWithout, functionsWithout := dumpWithoutFunctions(m, "p")
		if len(functionsWithout) >= len(functionsWith) {
			t.Errorf("%s = false leaves out no function", part)
		}
		if !reflect.DeepEqual(dumpWithout, dumpWith) {
			t.Errorf("%s = false changes more of the dump than its functions", part)
		}
	}
}

// The key `api` can be set in [package], on a definition in an included package, and on the same definition here.
// Each case gives those three, and the functions that result. An included package's own [package] has no say.
func TestWhichSettingWins(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ inPackage, included, own, want string }{
		{`[]`, `{}`, `{}`, ""},
		{`["String"]`, `{}`, `{}`, "W.String WStatus.String WFlags.String"},
		{`["String"]`, `{}`, `{ Status.String = false }`, "W.String WFlags.String"},
		{`["Status.String"]`, `{}`, `{ String = false }`, ""},
		{`{}`, `{}`, `"Lookup"`, "LookupW"},
		{`[]`, `{}`, `{ Status = true, Text = false }`, "WStatus.String WStatus.IsValid WStatusValues " +
			"WStatus.MarshalText WStatus.UnmarshalText"},
		{`["String"]`, `{}`, `{ Flags = ["Has"], Status = false }`, "W.String WFlags.Has"},
		{`[]`, `{}`, `{ Values = "All" }`, "All WStatusValues"},
		{`[]`, `{}`, `{ Values = "all{Name}" }`, "allW allWStatus"},
		{`[]`, `{}`, `{ Members = "Each", Flags = "Why", "Flags.Has" = true }`, "Why.Has Why.Each"},
		{`{ Values = "All{Name}" }`, `{}`, `["Values"]`, "AllW AllWStatus"},
		{`{ Lookup = "Find{Name}" }`, `{}`, `["LookupAt"]`, "FindWAt"},
		{`{ LookupAt = "Far" }`, `{}`, `["LookupAt", { Lookup = "Near" }]`, "Near NearAt"},
		{`{}`, `["Lookup"]`, `{ Classify = true }`, "ClassifyW LookupW"},
		{`{}`, `["Lookup", "FlagsOf"]`, "{ Lookup = false }\noverride = true", "WFlagsOf"},
		{`{}`, `{ Lookup = "Find" }`, "[\"Lookup\"]\noverride = true", "LookupW"},
	} {
		m := kit.NewModule(t)
		const base = "package.api = { Classify = 'Never' }\n[keywords.W]\nwords = ['a']\napi = "
		m.Write("base/rulec.toml", base+c.included)
		m.Write("p/rulec.toml", "[package]\ninclude = '../base'\napi = "+c.inPackage+"\n[keywords.W]\napi = "+c.own)
		var dump struct {
			Definitions []struct{ Functions []struct{ Call string } }
		}
		decodeDump(m, "p", &dump)
		var calls []string
		for _, f := range dump.Definitions[0].Functions {
			calls = append(calls, f.Call)
		}
		if got := strings.Join(calls, " "); got != c.want {
			t.Errorf("%+v: got %s", c, got)
		}
	}
}
