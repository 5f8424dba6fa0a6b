package editor

import (
	"os"
	"strings"
	"testing"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/rulec/rulec/tests/kit"
)

// A fault is a rule file that gets exactly one diagnostic.
type fault struct {
	rules   string
	marked  string // the text in the diagnostic's range, or "" if that does not matter
	message string // a part of its message
	fixed   string // a part of the file after the quick fix, or "" if there must be none
}

var faults = []fault{
	{`table.T.rows."😀é" = { go = "X", wehn = "Modern" }`, "wehn", `did you mean "when"`, " when = "},
	{`table.T.rows."😀" = { go = "X", when = "Level > 1 && Modren" }`, "Modren", "unknown option", "&& Modern"},
	{"table.T.rows.a.when = '''\nLevel > 1\n&& Modren'''", "Modren", "unknown option", "&& Modern"},
	{`table.T.rows.a.when = "\"\u00e9\" == \"\" || Modren"`, "Modren", "unknown option", "|| Modern"},
	{`table.Op.rows.x.quals = "const|volatle"`, "volatle", "unknown flag", "const|volatile"},
	{`table.Op.rows.x.extends = ["wdie"]`, "wdie", "unknown class", `["wide"]`},
	{`table.T.fields.f = "[]Qaul"`, "Qaul", "unknown type", "[]Qual"},
	{"table.T.rows = ['a']\ntable.T.doc = [1,\n 2] # c", "[1,\n 2]", "expected a string", ""},
	{`table.Op.rows.x.bits = "wide"`, `"wide"`, "expected an integer", ""},
	{`table.T.rows.a.when = "Modern = true"`, "=", "does not compare", ""},
	{"table.T.rows.a = {\ntable", "", "", ""},
	{`options.Idle = "bool"`, "Idle", "is not used", ""},
	{"[rules.R]\ninputs.a = 'bool'\noutputs.b = 'bool'\ncases.x = { when = 'a', b = true }",
		"R", "see: rulec query", ""},
	{`examples."it's wrong" = { call = "Op.Bits", args = ["add"], want = 1 }`, `"it's wrong"`, "is false", ""},
}

// A diagnostic must mark just the faulty text, even inside a string, after wide characters, or with Windows' line ends.
func TestDiagnosticsMarkTheFault(t *testing.T) {
	t.Parallel()
	encodings := map[string]func(string) string{
		"LF":           func(text string) string { return text },
		"BOM and CRLF": func(text string) string { return "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n") },
	}
	for name, encode := range encodings {
		t.Run(name, func(t *testing.T) {
			e := kit.NewEditor(newProject(t), rulec)
			const unsaved = "base/unsaved.toml"
			e.Open(unsaved, "")
			for _, f := range faults {
				f.check(e, unsaved, encode(f.rules+"\n"))
			}
		})
	}
}

// check puts the text of a fault into an open buffer, and checks the diagnostic and the quick fix.
func (f fault) check(e *kit.Editor, name, text string) {
	e.Change(name, nil, text)
	found := e.Diagnostics(name)
	if len(found) != 1 || !strings.Contains(found[0].Message, f.message) {
		e.T.Errorf("%s: got %+v", f.rules, found)
		return
	}
	d := found[0]
	marked := strings.ReplaceAll(textIn(text, d.Range), "\r", "")
	if f.marked != "" && marked != f.marked {
		e.T.Errorf("%s: marked %q, want %q", f.rules, marked, f.marked)
	}
	isWarning := *d.Severity == protocol.DiagnosticSeverityWarning
	wantWarning := f.message == "is not used"
	if isWarning != wantWarning {
		e.T.Errorf("%s: the severity is %d", f.rules, *d.Severity)
	}
	fixed := quickFix(e, name, text, d.Range)
	hasFix := fixed != ""
	wantFix := f.fixed != ""
	if hasFix != wantFix || !strings.Contains(fixed, f.fixed) {
		e.T.Errorf("%s: the quick fix gives %q", f.rules, fixed)
	}
}

// quickFix returns a text after the one fix on offer for a range, or "" if there is none.
func quickFix(e *kit.Editor, name, text string, at protocol.Range) string {
	params := protocol.CodeActionParams{TextDocument: protocol.TextDocumentIdentifier{URI: e.URI(name)}, Range: at}
	var actions []protocol.CodeAction
	kit.Must(e.T, e.Call("textDocument/codeAction", params, &actions))
	if len(actions) != 1 {
		return ""
	}
	return applyEdits(text, actions[0].Edit.Changes[e.URI(name)]...)
}

func hasSome(p protocol.PublishDiagnosticsParams) bool { return len(p.Diagnostics) > 0 }
func hasNone(p protocol.PublishDiagnosticsParams) bool { return len(p.Diagnostics) == 0 }

// Misspelling an option where it is declared must mark each use, even in a package that is not open.
func TestAnEditReachesOtherFilesAndPackages(t *testing.T) {
	t.Parallel()
	e := kit.NewEditor(newProject(t), rulec)
	text := e.Read(base)
	e.Open(base, text)
	if found := e.Diagnostics(base); len(found) > 0 {
		t.Fatalf("%+v", found)
	}

	inName := find(t, text, "Mod‸ern = {")
	e.Change(base, &protocol.Range{Start: inName, End: inName}, "x")
	if found := e.Await(app, hasSome); textIn(e.Read(app), found[0].Range) != "Modern" {
		t.Errorf("%+v", found)
	}
	if found := e.Diagnostics(base); len(found) != 3 { // one for each use, though both packages report it
		t.Errorf("%+v", found)
	}

	// Closing the buffer drops its edits.
	e.Notify("textDocument/didClose", e.At(base, inName))
	e.Await(app, hasNone)
	e.Await(base, hasNone)
}

func TestNotesPointAtOtherFiles(t *testing.T) {
	t.Parallel()
	e := kit.NewEditor(newProject(t), rulec)
	e.Open(app, e.Read(app)+"[options]\nLevel = 'int'\n")
	note := e.Diagnostics(app)[0].RelatedInformation[0]
	if got := show(e, []protocol.Location{note.Location}); got != "base/rulec.toml:3 Level" {
		t.Error(got)
	}
}

// Here a new Go file declares a name that the rules need.
func TestChangesOnDiskAreSeen(t *testing.T) {
	t.Parallel()
	e := kit.NewEditor(newProject(t), rulec)
	e.Open(app, e.Read(app))
	e.Diagnostics(app)
	e.Write("app/hand.go", "package app\n\nconst OpMul = 1\n")
	e.Notify("workspace/didChangeWatchedFiles", protocol.DidChangeWatchedFilesParams{})
	if found := e.Await(app, hasSome); !strings.Contains(found[0].Message, "OpMul") {
		t.Errorf("%+v", found)
	}
}

func TestTemplatesAreRun(t *testing.T) {
	t.Parallel()
	e := kit.NewEditor(newProject(t), rulec)
	e.Write("app/list.tmpl", "{{nonsense}}")
	e.Open(app, e.Read(app)+"[templates]\n'list.c' = 'list.tmpl'\n")
	if found := e.Await("app/list.tmpl", hasSome); !strings.Contains(found[0].Message, "nonsense") {
		t.Errorf("%+v", found)
	}
}

// If the editor reaches the project through a symbolic link, diagnostics must use that path too.
func TestFilesKeepTheNamesThatTheEditorKnows(t *testing.T) {
	t.Parallel()
	m := newProject(t)
	linked := &kit.Module{T: t, Dir: t.TempDir() + "/a link #1 é"}
	if err := os.Symlink(m.Dir, linked.Dir); err != nil {
		t.Skip("there are no symbolic links here")
	}
	e := kit.NewEditor(linked, rulec)
	e.Open(base, strings.Replace(e.Read(base), "Modern =", "Other =", 1))
	e.Await(base, hasSome)
	e.Await(app, hasSome)
}

// An editor sends the server every TOML file. It must say nothing about those that belong to no rule package.
func TestOtherTOMLIsLeftAlone(t *testing.T) {
	t.Parallel()
	m := newProject(t)
	m.Write("tool/rulec.toml", "[package]\nfiles = ['more/*.toml']\n")
	m.Write("tool/more/rules.toml", "")
	e := kit.NewEditor(m, rulec)
	const faulty = "[table.T]\nwehn = "
	for _, name := range []string{"Cargo.toml", "tool/pyproject.toml", "base/.golangci.toml", "base/sub/x.toml"} {
		e.Open(name, faulty)
		for request := range strings.FieldsSeq("hover definition references documentSymbol codeAction rename") {
			var result any
			kit.Must(t, e.Call("textDocument/"+request, e.At(name, find(t, faulty, "table.‸T")), &result))
			if result != nil {
				t.Errorf("%s in %s: %v", request, name, result)
			}
		}
		if items := e.Complete(name, find(t, faulty, "we‸hn")); len(items) > 0 {
			t.Errorf("%s has completions", name)
		}
	}
	e.Open("tool/more/rules.toml", faulty)
	e.Await("tool/more/rules.toml", hasSome)
	if published := e.Published(); len(published) != 1 {
		t.Errorf("%+v", published)
	}
}
