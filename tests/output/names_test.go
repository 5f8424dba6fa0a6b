package output

import (
	"fmt"
	"go/token"
	"go/types"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rulec/rulec/gen"
	"github.com/rulec/rulec/tests/kit"
)

// indispensable holds the predeclared names that some output cannot do without, and so a host may not redeclare.
// The output can use byte in place of uint8 and rune in place of int32, but these tests hide those as well.
var indispensable = strings.Fields(`
	append bool comparable error false float64 int int16 int32 int64 int8 len nil string true
	uint uint16 uint32 uint64 uint8`)

// constants declares a constant of each name, one to a line, as goyacc does for the tokens of a grammar.
func constants(names []string) (declarations string) {
	const firstToken = 57346
	for i, name := range names {
		declarations += fmt.Sprintf("const %s = %d\n", name, firstToken+i)
	}
	return declarations
}

// dispensable returns the other predeclared names, such as min, any and copy.
func dispensable() []string {
	return slices.DeleteFunc(types.Universe.Names(), func(name string) bool {
		return slices.Contains(indispensable, name)
	})
}

// The generated code and its tests must work in a host that redeclares every dispensable name.
func TestTestsPassBesideConstantsWithGosNames(t *testing.T) {
	t.Parallel()
	var packages []goPackage
	for _, s := range slices.Concat(packs(t), extremes(t), revisions(t, 1)) {
		alone := s.underGo(oldestGo).generate(t)
		inHost := alone.withHandWritten(t, constants(dispensable())).generate(t)
		packages = append(packages, inHost)
	}
	m := moduleOf(t, oldestGo, packages)
	testAll(m)
}

// refusedNames returns the hand-written names that rulec's errors point at.
// Each error must show the place of the name in hand.go, and offer a fix.
func refusedNames(t *testing.T, s sample) (names []string) {
	t.Helper()
	_, diagnostics := s.source().Compile()
	for _, d := range diagnostics {
		if d.Severity != gen.Error {
			continue
		}
		places := []gen.Place{d.Place}
		for _, note := range d.Notes {
			places = append(places, note.Place)
		}
		i := slices.IndexFunc(places, func(place gen.Place) bool { return path.Base(place.File) == "hand.go" })
		if i < 0 || d.Fix == "" {
			t.Fatalf("%s: an error lacks the place of the declaration, or a fix: %+v", s.name, d)
		}
		fromName := places[i].Excerpt[places[i].Column-1:]
		names = append(names, strings.Fields(fromName)[0])
	}
	return names
}

// A declarer returns Go code that declares some names.
type declarer func(names []string) string

// tryDeclaring declares some names in the host of a package, and drops those that rulec refuses until it refuses none.
// The output must then type-check together with the rest.
func tryDeclaring(t *testing.T, p goPackage, names []string, declare declarer) (dropped []string) {
	t.Helper()
	for {
		s := p.withHandWritten(t, declare(names))
		refused := refusedNames(t, s)
		if refused == nil {
			s.generate(t).mustCheck(t, newestGo)
			return dropped
		}
		dropped = append(dropped, refused...)
		isRefused := func(name string) bool { return slices.Contains(refused, name) }
		names = slices.DeleteFunc(slices.Clone(names), isRefused)
	}
}

// If the host hides a predeclared name, rulec must do without it or report an error, but never write broken code.
func TestHiddenNameIsWorkedRoundOrAnError(t *testing.T) {
	kit.Slow(t)
	t.Parallel()
	isSynonym := func(name string) bool { return name == "byte" || name == "rune" }
	names := slices.DeleteFunc(types.Universe.Names(), isSynonym)
	for _, s := range slices.Concat(packs(t), extremes(t), revisions(t)) {
		refused := tryDeclaring(t, s.generate(t), names, constants)
		for _, name := range refused {
			if !slices.Contains(indispensable, name) {
				t.Errorf("%s cannot do without %s", s.name, name)
			}
		}
	}
}

// A host may hide byte or uint8, and rune or int32, but not both of a pair.
func TestOneOfTwoNamesForATypeIsEnough(t *testing.T) {
	kit.Slow(t)
	const rules = "[table.Op]\nfields = { a = 'byte', b = 'rune' }\nrows.add = { a = 1, b = 2 }"
	p := sampleOf("synonyms", rules).generate(t)
	works := map[string]bool{"byte rune": true, "uint8 int32": true, "byte uint8": false, "rune int32": false}
	for names, want := range works {
		dropped := tryDeclaring(t, p, strings.Fields(names), constants)
		if (dropped == nil) != want {
			t.Errorf("of %s, rulec refuses %v", names, dropped)
		}
	}
}

// ownNames returns the names that the output uses for itself, in any scope: those of its imports,
// and those that it declares, other than its exported API.
func ownNames(info *types.Info) []string {
	names := map[string]bool{}
	for ident := range info.Defs {
		if !token.IsExported(ident.Name) || reserved.MatchString(ident.Name) {
			names[ident.Name] = true
		}
	}
	for ident, object := range info.Uses {
		if _, isImport := object.(*types.PkgName); isImport {
			names[ident.Name] = true
		}
	}
	delete(names, "_")
	for _, predeclared := range types.Universe.Names() {
		delete(names, predeclared)
	}
	return slices.Sorted(maps.Keys(names))
}

// imports imports a package under each name.
func imports(names []string) string {
	var specs, uses strings.Builder
	for _, name := range names {
		fmt.Fprintf(&specs, "import %s \"os\"\n", name)
		fmt.Fprintf(&uses, "var _ %s.File\n", name)
	}
	return specs.String() + uses.String()
}

// reserved matches the names that the manual keeps for rulec.
var reserved = regexp.MustCompile(`^(rulec|(Test|Fuzz|Benchmark)Rulec)`)

// If the host declares or imports a name that the output would use for itself, rulec must choose another.
// It may refuse only the names that are reserved, or that come from the rules.
func TestOwnNamesAvoidTheHosts(t *testing.T) {
	kit.Slow(t)
	t.Parallel()
	for _, s := range slices.Concat(extremes(t), revisions(t, 0, 1)) {
		p := s.generate(t)
		names := ownNames(p.mustCheck(t, newestGo))
		for _, declare := range []declarer{constants, imports} {
			refused := tryDeclaring(t, p, names, declare)
			for _, name := range refused {
				isFromRules := strings.Contains(strings.ToLower(s.files["p/rulec.toml"]), strings.ToLower(name))
				if !isFromRules && !reserved.MatchString(name) {
					t.Errorf("%s does not let a person declare %s", s.name, name)
				}
			}
		}
	}
}

// This gives a table a constant for each predeclared name. Without the rows that rulec refuses, it must type-check.
func TestRowWithGosNameWorksOrIsAnError(t *testing.T) {
	kit.Slow(t)
	t.Parallel()
	rules := everything(t).files["p/rulec.toml"] + "\n[table.Name]\nnames = '{key}'\n[table.Name.rows]\n"
	for _, name := range types.Universe.Names() {
		rules += name + " = {}\n"
	}
	_, diagnostics := sampleOf("rows", rules).source().Compile()
	for _, d := range diagnostics { // delete the line that it points at
		rules = strings.Replace(rules, "\n"+d.Place.Excerpt, "\n", 1)
	}
	sampleOf("rows", rules).generate(t).mustCheck(t, newestGo)
	for _, name := range []string{"any", "min", "max", "new", "copy", "recover"} {
		if !strings.Contains(rules, "\n"+name+" = {}") {
			t.Errorf("a row cannot be called %s", name)
		}
	}
}
