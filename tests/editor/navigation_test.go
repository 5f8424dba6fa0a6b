package editor

import (
	"fmt"
	"strings"
	"testing"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/rulec/rulec/tests/kit"
)

func TestDefinition(t *testing.T) {
	t.Parallel()
	e := kit.NewEditor(newProject(t), rulec)
	for _, test := range []struct{ file, snippet, want string }{
		{app, "&& Mod‸ern", "base/rulec.toml:2 Modern"},
		{app, `\"‸add\"`, "base/ops.toml:13 add, app/rulec.toml:5 add"},
		{app, "has(quals‸,", "app/rulec.toml:9 quals"},
		{app, `op = "‸Op"`, "base/ops.toml:1 Op, app/rulec.toml:4 Op"},
		{app, `"c‸v"`, "base/rulec.toml:12 cv"},
		{app, "{ b‸its = 16", "base/ops.toml:3 bits"},
		{app, "want = { f‸ast", "app/rulec.toml:10 fast"},
		{app, `call = "P‸ick"`, "app/rulec.toml:8 Pick"},
		{ops, "const|vol‸atile", "base/rulec.toml:11 volatile"},
		{ops, `extends = "w‸ide"`, "base/ops.toml:8 wide"},
		{ops, "{w‸idth * 8}", "base/ops.toml:9 width"},
		{ops, "!M‸odern", "base/rulec.toml:2 Modern"},
		{ops, "Op.B‸its", "base/ops.toml:3 bits"},
		{ops, `want = "l‸oad8"`, "base/ops.toml:16 load{n}"},
		{base, `profile = "n‸ew"`, "base/rulec.toml:8 new"},
		{base, "{ en‸abled =", "base/rulec.toml:15 enabled"},
		{base, "Turns ‸the", ""},
	} {
		var found []protocol.Location
		kit.Must(t, e.Call("textDocument/definition", at(e, test.file, test.snippet), &found))
		if got := show(e, found); got != test.want {
			t.Errorf("%s: got %s, want %s", test.snippet, got, test.want)
		}
	}
}

func TestNamesResolveInABrokenBuffer(t *testing.T) {
	t.Parallel()
	e := kit.NewEditor(newProject(t), rulec)
	text := "[table.X\nrows = [\n" + e.Read(app)
	e.Open(app, text)
	var found []protocol.Location
	kit.Must(t, e.Call("textDocument/definition", e.At(app, find(t, text, "&& Mod‸ern")), &found))
	if got := show(e, found); got != "base/rulec.toml:2 Modern" {
		t.Error(got)
	}
}

func TestReferences(t *testing.T) {
	t.Parallel()
	e := kit.NewEditor(newProject(t), rulec)
	for _, test := range []struct {
		file, snippet    string
		withDeclarations bool
		want             string
	}{
		{base, "Mod‸ern = {", false, "app/rulec.toml:12 Modern, app/rulec.toml:15 Modern, base/ops.toml:10 Modern, " +
			"base/rulec.toml:4 Modern, base/rulec.toml:8 Modern, base/rulec.toml:16 Modern"},
		{app, `\"c‸onst\"`, true, "app/rulec.toml:12 const, base/ops.toml:13 const, " +
			"base/rulec.toml:11 const, base/rulec.toml:12 const"},
		{ops, "lo‸ad{n}", false, "base/ops.toml:21 load8, base/ops.toml:21 load8"},
	} {
		params := protocol.ReferenceParams{TextDocumentPositionParams: at(e, test.file, test.snippet)}
		params.Context.IncludeDeclaration = test.withDeclarations
		var found []protocol.Location
		kit.Must(t, e.Call("textDocument/references", params, &found))
		if got := show(e, found); got != test.want {
			t.Errorf("%s:\n got %s\nwant %s", test.snippet, got, test.want)
		}
	}
}

func hover(e *kit.Editor, params protocol.TextDocumentPositionParams) string {
	var result struct{ Contents protocol.MarkupContent }
	kit.Must(e.T, e.Call("textDocument/hover", params, &result))
	return result.Contents.Value
}

func TestHover(t *testing.T) {
	t.Parallel()
	e := kit.NewEditor(newProject(t), rulec)
	const statuses = "- **future** in `old`\n- **enabled** in `new`"
	for _, test := range []struct {
		file, snippet string
		want          []string
	}{
		{base, "words.aw‸ait", []string{"Suspends a task.", "const WordAwait Word = 2", statuses}},
		{base, `["w‸ait"]`, []string{statuses}},
		{app, "&& Mod‸ern", []string{"option", "Turns the newer words on.", "Options.Modern bool"}},
		{ops, `"D‸eep"`, []string{"Modern && Level > 2"}},
		{ops, `"b‸its / 8"`, []string{"How wide it is.", "func (v Op) Bits() int"}},
		{ops, "[table.O‸p]", []string{"An operation.", "type Op uint", "LookupOp(s string) (Op, bool)"}},
		{ops, `inverse = "s‸ub"`, []string{"const OpSub Op = 2", "**absent** in `old`, `new`"}},
		{ops, "lo‸ad{n}", []string{"OpLoad8", "OpLoad16"}},
		{ops, "const|vol‸atile", []string{"const QualVolatile Qual = 0x2"}},
		{base, "Classify‸Word", []string{"func (d *Dialect) ClassifyWord(s string) (Word, WordStatus)"}},
		{ops, "opt‸ional", []string{"Rows may leave it out"}},
	} {
		got := hover(e, at(e, test.file, test.snippet))
		for _, want := range test.want {
			if !strings.Contains(got, want) {
				t.Errorf("%s lacks %q:\n%s", test.snippet, want, got)
			}
		}
	}
}

// A hover is Markdown, so an image or a tag in an author's doc must be escaped.
func TestHoverKeepsADocAsText(t *testing.T) {
	t.Parallel()
	e := kit.NewEditor(newProject(t), rulec)
	const text = "table.T.doc = '![x](y) <img src=z>'"
	e.Open("app/more.toml", text)
	got := hover(e, e.At("app/more.toml", find(t, text, ".‸T")))
	if strings.Contains(got, "![x]") || !strings.Contains(got, "img") {
		t.Error(got)
	}
}

// A bundled pack has no file to open or to edit. Its names lead to the line that includes it, and cannot be renamed.
func TestNamesFromAPack(t *testing.T) {
	t.Parallel()
	m := kit.NewModule(t)
	m.Write("c/rulec.toml", "[package]\ninclude = ['rulec:clang']\n[keywords.Keyword.words]\nmine = 'CXX11'\n")
	e := kit.NewEditor(m, rulec)
	flag := at(e, "c/rulec.toml", "C‸XX11")
	got := hover(e, flag)
	if !strings.Contains(got, "enabled if CPlusPlus11") || !strings.Contains(got, "rulec:clang") {
		t.Error(got)
	}
	var found []protocol.Location
	kit.Must(t, e.Call("textDocument/definition", flag, &found))
	if got := show(e, found); got != "c/rulec.toml:2 'rulec:clang'" {
		t.Error(got)
	}
	_, err := rename(e, flag, "X")
	if err == nil || !strings.Contains(err.Error(), "bundled") {
		t.Error(err)
	}
}

// The outline must work although the last definition is unfinished.
func TestOutline(t *testing.T) {
	t.Parallel()
	e := kit.NewEditor(newProject(t), rulec)
	text := e.Read(app) + "[flags.F]\nmembers = ['a', 'b',\n"
	e.Open(app, text)
	var symbols []protocol.DocumentSymbol
	kit.Must(t, e.Call("textDocument/documentSymbol", e.At(app, protocol.Position{}), &symbols))
	// describe writes symbols as name(children). It checks that each selects its name, and lies within its parent.
	var describe func(symbols []protocol.DocumentSymbol, within string) string
	describe = func(symbols []protocol.DocumentSymbol, within string) (all string) {
		for _, s := range symbols {
			whole := textIn(text, s.Range)
			if strings.Trim(textIn(text, s.SelectionRange), "'") != s.Name || !strings.Contains(within, whole) {
				t.Errorf("%s has the wrong range: %q", s.Name, whole)
			}
			all += fmt.Sprintf("%s(%s)", s.Name, describe(s.Children, whole))
		}
		return all
	}
	const want = "package()Op(add()mul())Pick(op()quals()fast()cheap())examples(pick(Modern()))F(a()b())"
	if got := describe(symbols, text); got != want {
		t.Errorf("got %s", got)
	}
}
