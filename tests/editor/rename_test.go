package editor

import (
	"cmp"
	"strings"
	"testing"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/rulec/rulec/tests/kit"
)

// rename returns the text that each file on disk would have after a rename, by its name.
func rename(e *kit.Editor, at protocol.TextDocumentPositionParams, name string) (map[string]string, error) {
	var edit protocol.WorkspaceEdit
	err := e.Call("textDocument/rename", protocol.RenameParams{TextDocumentPositionParams: at, NewName: name}, &edit)
	texts := map[string]string{}
	for uri, edits := range edit.Changes {
		texts[nameOf(e, uri)] = applyEdits(e.Read(nameOf(e, uri)), edits...)
	}
	return texts, err
}

// A rename must change every use of a name and nothing else, and leave rules that compile without a warning.
func TestRename(t *testing.T) {
	t.Parallel()
	for _, test := range []struct {
		file, snippet, name string
		replaced            []string // all that must change in the project, as arguments for strings.NewReplacer
	}{
		{app, "&& Mod‸ern", "Recent", []string{"Modern", "Recent"}},
		{ops, "a‸dd  ", "sum", []string{"add", "sum"}},
		{ops, "s‸ub  ", "sub.w", []string{"\nsub ", "\n\"sub.w\" ", `"sub"`, `"sub.w"`}},
		{base, `["c‸onst"`, "fixed", []string{"const", "fixed"}},
		{base, "words.a‸wait", "yield", []string{".await", ".yield", `"await"`, `"yield"`}},
		{base, "flags.N‸EW", "LATE", []string{"NEW", "LATE"}},
		{base, "n‸ew = {", "late", []string{"new = ", "late = ", `"new"`, `"late"`}},
		{base, `"f‸uture"`, "later", []string{"future", "later"}},
		{ops, "classes.w‸ide", "long", []string{".wide", ".long", `"wide"`, `"long"`}},
		{ops, `["w‸idth"]`, "n_bytes", []string{"width", "n_bytes"}},
		{ops, "fields.b‸its", "size", []string{"\nbits = ", "\nbits = ", "bits", "size", "Op.Bits", "Op.Size"}},
		{app, "[table.O‸p", "Inst", []string{"Op", "Inst"}},
		{app, "{ o‸p =", "code", []string{"{ op", "{ code", `"op`, `"code`}},
		{app, "[rules.P‸ick", "pick_one", []string{".Pick", ".pick_one", `"Pick"`, `"pickOne"`}},
	} {
		t.Run(test.name, func(t *testing.T) {
			m := newProject(t)
			m.Write(ops, strings.ReplaceAll(m.Read(ops), "\n", "\r\n")) // one file has Windows' line ends
			e := kit.NewEditor(m, rulec)
			texts, err := rename(e, at(e, test.file, test.snippet), test.name)
			kit.Must(t, err)
			for _, file := range []string{base, ops, app} {
				want := strings.NewReplacer(test.replaced...).Replace(m.Read(file))
				if text, isChanged := texts[file]; isChanged {
					m.Write(file, text)
				}
				if got := m.Read(file); got != want {
					t.Errorf("%s:\n%s\nwant\n%s", file, got, want)
				}
			}
			out, err := m.TryGenerate("...")
			if err != nil || out != "" {
				t.Error(out)
			}
		})
	}
}

// If a rename could break the rules or change their meaning, the server must refuse it, and say why.
// The field more is the text of one more rule file.
func TestRenameRefuses(t *testing.T) {
	t.Parallel()
	for _, test := range []struct{ more, file, snippet, name, why string }{
		{"", ops, "lo‸ad{n}", "x", "made by the loop"},
		{"", ops, `want = "l‸oad8"`, "x", "made by the loop"},
		{"", ops, "Op.B‸its", "x", `derived from "bits"`},
		{"", ops, "opt‸ional", "x", "no name here"},
		{"", ops, "s‸ub  ", "", "cannot be empty"},
		{"", ops, "s‸ub  ", "half", "twice"},
		{"", ops, "s‸ub  ", "mul", "twice"}, // in the package that includes it
		{"", base, "Le‸vel  =", "a b", "expression"},
		{"", base, "Le‸vel  =", "op", "both an input and an option"},
		{"table.Op.rows.'x{n}' = { for.n = ['ub'], inverse = 's{n}' }", ops, "s‸ub  ", "x", "is computed"},
		{`table.Op.fields.f = { type = "bool", is = 'key == "sub"' }`, ops, "s‸ub  ", "x", "compares a key"},
		{"templates.'x.c' = 'x.tmpl'", ops, "s‸ub  ", "x", "the template x.tmpl"},
		{"table.Op.rows.x.wehn = 'Modern'", base, "Mod‸ern = {", "X", "mend it first"},
		{"table.T.rows = ['t']\ntable.U.ignore_case = true", "app/more.toml", ".‸U", "T", "mean something else"},
		{"table.T.fields = { f = 'bool', c = { type = 'condition', is = 'f && Modern' } }\ntable.T.rows.t.f = true",
			"app/more.toml", "{ ‸f =", "Modern", "mean something else"},
	} {
		m := newProject(t)
		m.Write("app/more.toml", test.more)
		m.Write("app/x.tmpl", `{{if eq .package "sub"}}{{end}}`)
		e := kit.NewEditor(m, rulec)
		_, err := rename(e, at(e, test.file, test.snippet), test.name)
		if err == nil || !strings.Contains(err.Error(), test.why) {
			t.Errorf("%s to %q: %v", test.snippet, test.name, err)
		}
	}
}

func TestRenameFollowsRangesImplicationsAndRemovals(t *testing.T) {
	t.Parallel()
	const rules = `
table.Reg.rows = ["first", "middle", "last"]
table.Set.fields.regs = "[]Reg"
table.Set.rows.all = { regs = ["first..last"], aliases = ["every", "each"] }
flags.CPU.members = { sse = {}, avx = { implies = ["sse"] } }`
	const more = `table.Set.rows.all = { append = true, remove = ["every"] }`
	m := kit.NewModule(t)
	m.Write("p/rulec.toml", rules)
	m.Write("p/z.toml", more)
	e := kit.NewEditor(m, rulec)
	for _, old := range []string{"middle", "last", "sse", "every"} {
		texts, err := rename(e, at(e, "p/rulec.toml", cursor+old), "other")
		kit.Must(t, err)
		got := texts["p/rulec.toml"] + cmp.Or(texts["p/z.toml"], more)
		if got != strings.ReplaceAll(rules+more, old, "other") {
			t.Errorf("%s: %s", old, got)
		}
	}
}

func TestPrepareRename(t *testing.T) {
	t.Parallel()
	e := kit.NewEditor(newProject(t), rulec)
	var found protocol.RangeWithPlaceholder
	kit.Must(t, e.Call("textDocument/prepareRename", at(e, ops, "|vol‸atile"), &found))
	if found.Placeholder != "volatile" || textIn(e.Read(ops), found.Range) != "volatile" {
		t.Errorf("%+v", found)
	}
	err := e.Call("textDocument/prepareRename", at(e, ops, "lo‸ad{n}"), nil)
	if err == nil {
		t.Error("a loop's key is offered for renaming")
	}
}
