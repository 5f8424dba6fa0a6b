package editor

import (
	"slices"
	"strings"
	"testing"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/rulec/rulec/tests/kit"
)

// In each of the completions, rules is the whole of one more file of the package app.
// The server must offer the names at its cursor, except that it must not offer one with "-" before it.
var completions = []struct{ rules, names string }{
	// Keys.
	{"[‸", "table options -rows"},
	{"ta‸", "table keywords"},
	{"[table.T]\n‸", "rows ignore_case api -when"},
	{"[table.T]\ndoc = 'x'\n‸\n[table.U]", "rows -doc"},
	{"[table.T]\nfields.f = { type = 'int', ‸ }", "default optional -type"},
	{"[table.T]\napi = { ‸", "Values Lookup -Classify"},
	{"[table.Op.rows]\nx = { ‸", "when extends bits inverse"},
	{"[table.Op.rows.x]\nbi‸", "bits bind"},
	{"[table.Op.classes]\nunused = { ‸ }", "bits when"},
	{"[table.Op.rows]\nx = { extends = { sized = { ‸", "width"},
	{"[table.Op.rows]\n‸", "-when -bits"},
	{"[table.A.rows]\n[table.‸", "A"},
	{"[profiles.p]\n‸", "extends Modern Level -Deep"},
	{"[keywords.Word.flags]\nF = { ‸ }", "future enabled veto"},
	{"[rules.Pick.cases]\nc = { ‸", "when fast"},

	// Values.
	{"[table.T]\nignore_case = ‸", "true false"},
	{"[matrix.M]\nties = '‸'", "first eager"},
	{"[table.T]\nfields.f = '[]‸", "Op Qual WordStatus string"},
	{"[table.Op.rows]\nx = { inverse = \"‸\" }", "add mul load8 load16 -const"},
	{"[table.Op.rows]\nx = { quals = ['const', '‸\n[table.U]", "const volatile cv -add"},
	{"[table.Op.rows]\nx = { quals = 'const|‸ }", "volatile"},
	{"[table.Op.rows]\nx = { extends = \"‸, bits = 1, doc = \"d\" }", "wide spare"},
	{"[keywords.Word.words]\nyield = ['‸']", "NEW -const"},
	{"[table.Op]\nindexes.I = ['‸']", "bits bytes"},
	{"[profiles]\np = { extends = '‸", "old new"},

	// Conditions and computed values.
	{"[table.Op.rows.x]\nwhen = \"‸", "Modern Level Deep oneOf -op"},
	{"[table.Op.rows.x]\nwhen = '!(Level > 1 && Mo‸ ||'", "Modern"},
	{"[table.Op.rows.x]\nwhen = '''\nLevel > 1\n&& ‸\n'''", "Modern"},
	{"[table.Op.classes.c]\nwhen = '‸'", "Modern"},
	{"[table.T]\nfields.a = 'int'\nasserts.x = '1 < ‸'", "a -Modern"},
	{"[table.Op]\nasserts.x = 'inverse.‸'", "bits key -oneOf"},
	{"[rules.Pick.cases.c]\nwhen = '‸'", "op quals Modern has"},
	{"[rules.Pick.cases.c]\nwhen = 'op == \"‸'", "add sub -Modern -has"},
	{"[rules.Pick.cases.c]\nwhen = \"Deep && has(quals, \\\"‸", "const cv -add"},

	// Examples, also while other rules have faults.
	{"[table.T]\nrows = 3\n[examples]\ne = { call = '‸", "Pick LookupOp Op.Bits ClassifyWord"},
	{"[examples]\ne = { call = 'Op.‸' }", "Op.Bits"},
	{"[examples]\ne = { call = 'Qual.Has', args = ['‸", "const"},
	{"[examples]\ne = { call = 'LookupWord', args = ['‸", "await wait while"},
	{"[examples]\ne = { call = 'Pick', args = [{ ‸", "op quals"},
	{"[examples]\ne = { call = 'LookupOp', want = '‸", "add"},
	{"[examples]\ne = { call = 'Pick', profile = '‸", "old new"},
	{"[examples]\ne = { call = 'Pick', set = { ‸", "Modern"},
	{"attributes.A = { syntaxes = { gnu = {} }, rows.Hot.spellings = ['gnu:hot'] }\n" +
		"examples.e = { call = 'LookupA', want = '‸' }", "gnu:hot"},

	// What is broken elsewhere does not matter.
	{"[table.A]\nrows = ['a',\n[table.B]\nrows = { b = {\n= ?\n[table.C]\nfields.f = '‸'", "A B"},
	{"# table.Op.rows.x.when = '‸", "-Modern"},
	{"table.Op.doc = '‸'", "-Modern -true"},
}

func TestCompletion(t *testing.T) {
	t.Parallel()
	e := kit.NewEditor(newProject(t), rulec)
	e.Open("app/more.toml", "")
	for _, test := range completions {
		for _, lineEnd := range []string{"\n", "\r\n"} {
			before, after, _ := strings.Cut(strings.ReplaceAll(test.rules, "\n", lineEnd), cursor)
			e.Change("app/more.toml", nil, before+after)
			var labels []string
			for _, item := range e.Complete("app/more.toml", endOf(before)) {
				labels = append(labels, item.Label)
			}
			checkLabels(t, test.rules, labels, test.names)
		}
	}
}

func checkLabels(t *testing.T, rules string, labels []string, names string) {
	t.Helper()
	for name := range strings.FieldsSeq(names) {
		name, isForbidden := strings.CutPrefix(name, "-")
		isOffered := slices.Contains(labels, name)
		if isOffered && isForbidden {
			t.Errorf("%q: %s should not be among %v", rules, name, labels)
		}
		if !isOffered && !isForbidden {
			t.Errorf("%q: %s is missing from %v", rules, name, labels)
		}
	}
	if strings.Contains(strings.Join(labels, " "), "Rulec") {
		t.Errorf("%q: one of rulec's own names is among %v", rules, labels)
	}
}

// Accepting a completion must replace the whole word at the cursor, and add any quotes that TOML needs.
func TestCompletionReplacesTheWord(t *testing.T) {
	t.Parallel()
	e := kit.NewEditor(newProject(t), rulec)
	e.Open("app/more.toml", "")
	for _, test := range []struct{ rules, label, want string }{
		{`table.Op.rows.x = { doc = "😀", when = "Deep&&Mo‸dx||Deep" }`, "Modern", `"Deep&&Modern||Deep"`},
		{`table.Op.rows.x.inverse = a‸`, "add", `inverse = "add"`},
		{`examples.e.call = "Op.B‸"`, "Op.Bits", `"Op.Bits"`},
		{"table.T.fields.'a b' = 'int'\ntable.T.rows.x = { a‸ = 1 }", "a b", `{ "a b" = 1 }`},
		{"table.Op.rows.\"it's\".go = 'X'\ntable.Op.rows.x.inverse = 'i‸'", "it's", `inverse = "it's"`},
	} {
		before, after, _ := strings.Cut(test.rules, cursor)
		e.Change("app/more.toml", nil, before+after)
		items := e.Complete("app/more.toml", endOf(before))
		i := slices.IndexFunc(items, func(item protocol.CompletionItem) bool { return item.Label == test.label })
		if i < 0 {
			t.Fatalf("%s: there is no %s", test.rules, test.label)
		}
		got := applyEdits(before+after, items[i].TextEdit.(protocol.TextEdit))
		if !strings.Contains(got, test.want) {
			t.Errorf("%s becomes %s", test.rules, got)
		}
	}
}
