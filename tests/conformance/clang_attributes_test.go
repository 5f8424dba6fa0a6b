package conformance

import (
	"cmp"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/rulec/rulec/generated/clang"
	"github.com/rulec/rulec/tests/kit"
)

// contextKeywords are attributes that Clang files under its keyword syntax, though its lexer does not know them.
// The pack has them under the syntax contextkeyword.
var contextKeywords = []string{"final", "sealed", "override", "__unsafe_unretained", "__unspecified_inheritance"}

// accessorsOf returns the names of the accessors that hold for a spelling.
func accessorsOf(s clang.AttrSpelling) (names []string) {
	value := reflect.ValueOf(s)
	for i := range value.NumMethod() {
		name := value.Type().Method(i).Name
		holds, isPredicate := value.Method(i).Interface().(func() bool)
		if isPredicate && name != "IsValid" && holds() {
			names = append(names, name)
		}
	}
	return names
}

// The pack must have each spelling that Clang has, with the same version and accessors, and no other.
func TestAttributeDefinitions(t *testing.T) {
	definitions := kit.Table(t, "clang/attribute_defs.tsv")
	found := map[clang.AttrSpelling]bool{}
	for _, def := range definitions {
		if def["syntax"] == "keyword" && slices.Contains(contextKeywords, def["name"]) {
			def["syntax"] = "contextkeyword"
		}
		for s := range row[clang.Attr](t, def["attribute"]).Spellings() {
			if s.Syntax().String() != def["syntax"] || s.Scope() != def["scope"] || s.Name() != def["name"] {
				continue
			}
			found[s] = true
			if strconv.Itoa(s.Version()) != cmp.Or(def["version"], "1") {
				t.Errorf("%v has the version %d, want %s", s, s.Version(), def["version"])
			}
			if got := strings.Join(accessorsOf(s), " "); !strings.EqualFold(got, def["accessors"]) {
				t.Errorf("%v has the accessors %q, want %q", s, got, def["accessors"])
			}
		}
	}
	if len(found) != len(definitions) || clang.NumAttrSpelling != len(definitions) || clang.NumAttr != 433 {
		t.Errorf("found %d of %d spellings, among %d of %d attributes",
			len(found), len(definitions), clang.NumAttrSpelling, clang.NumAttr)
	}
}

func TestAttributeSubjectsArgumentsAndExclusions(t *testing.T) {
	for _, info := range kit.Table(t, "clang/attribute_info.tsv") {
		var attr clang.Attr
		err := attr.UnmarshalText([]byte(info["attribute"]))
		if err != nil {
			continue // it has no spelling, so the pack leaves it out
		}
		checkSubjects(t, attr, info["decl_subjects"], info["stmt_subjects"])
		checkArguments(t, attr, info["arguments"])
		checkExclusions(t, attr, info["excludes"])
	}
}

// checkSubjects takes the kinds of declaration and of statement that an attribute applies to. Either may be "none".
func checkSubjects(t *testing.T, attr clang.Attr, declarations, statements string) {
	spellings := slices.Collect(attr.Spellings())
	for name := range strings.FieldsSeq(declarations + " " + statements) {
		if name == "none" {
			continue
		}
		subject := row[clang.AttrSubject](t, name)
		applies := func(s clang.AttrSpelling) bool { return s.AppliesTo(subject) }
		if !slices.ContainsFunc(spellings, applies) {
			t.Errorf("%v does not apply to %s", attr, name)
		}
	}
	if statements == "none" && attr.SpellingsAt(0).AppliesTo(clang.AttrSubjectStmt) {
		t.Errorf("%v applies to a statement", attr)
	}
}

// checkArguments takes a list of "name:kind", with "..." after an argument that is variadic.
func checkArguments(t *testing.T, attr clang.Attr, arguments string) {
	for i, want := range strings.Fields(arguments) {
		arg := attr.ArgsAt(i)
		if !strings.HasPrefix(want, arg.Name()+":") || arg.Variadic() != strings.HasSuffix(want, "...") {
			t.Errorf("argument %d of %v is %v, want %s", i, attr, arg, want)
		}
	}
}

func checkExclusions(t *testing.T, attr clang.Attr, others string) {
	excludes := func(a, b clang.Attr) bool { return slices.Contains(slices.Collect(a.Excludes()), b) }
	for name := range strings.FieldsSeq(others) {
		other := row[clang.Attr](t, name)
		if !excludes(attr, other) || !excludes(other, attr) {
			t.Errorf("%v and %v do not exclude each other", attr, other)
		}
	}
}

// The recording has a line for each spelling, and a column for each place in a program where it was put.
func TestAttributePlaces(t *testing.T) {
	d := clangDialects(t)["cxx20"]
	checked := 0
	for _, cells := range kit.Table(t, "clang/attribute_subjects.tsv") {
		scope, name, scoped := strings.Cut(cells["spelling"], "::")
		if !scoped {
			scope, name = "", scope
		}
		spelling, found := d.LookupAttr(clang.AttrSyntaxCxx11, scope, name)
		if !found {
			t.Fatalf("there is no spelling %s", cells["spelling"])
		}
		delete(cells, "spelling")
		for place, want := range cells {
			if want == "-" { // Clang objected to something else
				continue
			}
			checked++
			if got := spelling.AppliesTo(row[clang.AttrSubject](t, place)); got != (want == "yes") {
				t.Errorf("%v applies to %s: got %t, but Clang says %s", spelling, place, got, want)
			}
		}
	}
	if checked != 1429 {
		t.Errorf("checked %d cells, want 1429", checked)
	}
}

// A probe is a call of Clang's own lookup, with a mode, a syntax, a scope and a name. A "-" is no answer.
func TestAttributeProbes(t *testing.T) {
	dialects := clangDialects(t)
	options := clangOptions(t)
	parsedKinds := map[string]string{} // what Clang's lookup returns for each attribute
	for _, def := range kit.Table(t, "clang/attribute_defs.tsv") {
		parsedKinds[def["attribute"]] = def["parsed_kind"]
	}
	for _, probe := range kit.Table(t, "clang/attribute_probes.tsv") {
		d := dialects[probe["mode"]]
		syntax := row[clang.AttrSyntax](t, probe["syntax"])
		scope, name := probe["scope"], probe["name"]
		spelling, known := clang.LookupAnyAttr(syntax, scope, name)
		kind := parsedKinds[spelling.Attr().String()]

		isMadeByParser := known && kind == "unknown"
		if isMadeByParser || isAccidentOfClang(probe, options[probe["mode"]]) {
			continue
		}
		if got := cmp.Or(kind, "unknown"); got != probe["attribute"] {
			t.Errorf("%v: got %s", probe, got)
		}
		wantInTarget := known && probe["in_target"] != "0"
		if _, inTarget := d.LookupAttr(syntax, scope, name); inTarget != wantInTarget {
			t.Errorf("%v: in_target is %t", probe, inTarget)
		}
		wantInLanguage := probe["in_language"] == "1"
		if probe["in_language"] != "-" && d.AttrInLanguage(spelling.Attr()) != wantInLanguage {
			t.Errorf("%v: wrong in_language", probe)
		}
		hasVersion := probe["has_library"] != "-" && probe["syntax"] != "hlsl" && probe["syntax"] != "pragma"
		if got := d.AttrVersion(syntax, scope, name); hasVersion && strconv.Itoa(got) != probe["has_library"] {
			t.Errorf("%v: got the version %d", probe, got)
		}
	}
}

// isAccidentOfClang reports whether a probe meets one of the differences from Clang that docs/packs.md lists.
func isAccidentOfClang(probe map[string]string, options clang.Options) bool {
	isContextKeyword := slices.Contains(contextKeywords, probe["name"]) || probe["syntax"] == "contextkeyword"
	isOpenMP := probe["scope"] == "omp" && options.OpenMP != 0
	isM68kInterrupt := probe["mode"] == "m68k" && strings.Contains(probe["name"], "interrupt")
	return isContextKeyword || isOpenMP || (isM68kInterrupt && probe["syntax"] != "gnu")
}

// One spelling means a different attribute on each target, and none on AArch64.
func TestInterruptIsEachTargetsOwn(t *testing.T) {
	dialects := clangDialects(t)
	for mode, want := range map[string]clang.Attr{
		"arm": clang.AttrARMInterrupt, "avr": clang.AttrAVRInterrupt,
		"i386": clang.AttrAnyX86Interrupt, "m68k": clang.AttrM68kInterrupt,
		"msp430": clang.AttrMSP430Interrupt, "mips": clang.AttrMipsInterrupt,
		"riscv64": clang.AttrRISCVInterrupt, "aarch64": 0,
	} {
		if got, _ := dialects[mode].LookupAttr(clang.AttrSyntaxGnu, "", "interrupt"); got.Attr() != want {
			t.Errorf("interrupt on %s is %v, want %v", mode, got.Attr(), want)
		}
	}
}
