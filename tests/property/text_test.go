package property

import (
	"encoding/json"
	"go/parser"
	"go/token"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/rulec/rulec/gen"
	"github.com/rulec/rulec/internal/cli"
	"github.com/rulec/rulec/tests/kit"
)

// hostile is a text that means something to every reader of rulec's output.
const hostile = "*/ ` | " + // the end of a comment, of a raw string and of a Markdown cell
	"<script>x</script> {{.}} %s " + // HTML, a template and a format
	"\x00\x1b[2J\ufeff\u202e\r\n" + // characters that upset a compiler, a terminal or a reviewer
	"//go:generate false\n+build ignore\ngo:build ignore\n" + // directives for the go command
	"::error::x\n" + // a command for GitHub Actions
	"# [a](b)\n```\n/*" // Markdown, and the start of a comment

// hostileTemplate has TEXT wherever rules take an author's text, and LITERAL for a string within an expression.
const hostileTemplate = `
[package]
name = "p"
reference = "README.md"
[options]
S = { type = "string", doc = TEXT, requires = "S != LITERAL" }
[profiles]
TEXT = { doc = TEXT }
[table.T]
doc = TEXT
fields.f = { type = "string", doc = TEXT }
fields.TEXT = { type = "int", default = 1, go = "Odd" }
indexes.ByF = { fields = "f", doc = TEXT }
ranges.All = [TEXT, TEXT]
rows.TEXT = { go = "Row", doc = TEXT, text = TEXT, f = TEXT, when = "S == LITERAL", allow = TEXT }
[attributes.A]
syntaxes.s = { form = "{name} <b>|" }
rows.R = { doc = TEXT, spellings = "s:<script>|", args = { name = TEXT, kind = TEXT } }
[rules.R]
doc = TEXT
inputs.in = { type = "string", doc = TEXT }
outputs.out = "string"
default.out = TEXT
cases.TEXT = { go = "Odd", doc = TEXT, when = "in == LITERAL", out = TEXT }
[examples]
TEXT = { call = "T.F", args = [TEXT], want = TEXT }
`

func hostileRules() string {
	// A literal is quoted twice: as a string of the expression, and for the TOML string that the expression is in.
	literal := unquote(kit.Quote(strconv.Quote(hostile)))
	return strings.NewReplacer("TEXT", kit.Quote(hostile), "LITERAL", literal).Replace(hostileTemplate)
}

// unsafeOutput matches a control character, or a line that is a directive for Go or for GitHub Actions.
var unsafeOutput = regexp.MustCompile("[\x00-\x08\x0b-\x1f\ufeff\u202e]|(?m)^\\s*(::|//go:|// ?\\+build)")

// Whatever an author writes in a doc, a key or a value must be escaped in each kind of output, and never take effect.
func TestAuthorsTextStaysText(t *testing.T) {
	t.Parallel()
	rules := hostileRules()
	m := kit.NewModule(t)
	m.Write("p/rulec.toml", rules)
	m.Write("edited/rulec.toml", strings.Replace(rules, `default.out = "*`, `default.out = "+`, 1))
	m.Generate()
	m.Write("faulty/rulec.toml", rules+"[examples.false]\ncall = 'T.F'\nargs = [1]\nwant = 'x' # \u202e\n")

	const explain = true
	call := gen.Query{Call: "R", Args: []string{"{}"}}
	query := func(s cli.Session) error { return s.Query(m.Path("p"), call, explain) }
	dump := func(s cli.Session) error { return s.Dump(m.Path("p")) }
	diff := func(s cli.Session) error { return s.Diff(m.Path("p"), m.Path("edited"), cli.FailOn{}) }
	check := func(s cli.Session) error { return s.Check(m.Path("faulty")) }

	checkGoIsSafe(t, m)
	checkMarkdownIsSafe(t, "the reference", m.Read("p/README.md"))
	checkMarkdownIsSafe(t, "the diff", outputOf(diff, gen.Markdown))
	checkTerminalIsSafe(t, outputOf(check, gen.Text))
	checkTerminalIsSafe(t, outputOf(diff, gen.Text))
	checkTerminalIsSafe(t, outputOf(query, gen.Text))
	// The one command for GitHub that may appear is rulec's own.
	checkTerminalIsSafe(t, strings.TrimPrefix(outputOf(check, gen.GitHub), "::error file="))

	var dumped struct{ Definitions []struct{ Doc string } }
	kit.Must(t, json.Unmarshal([]byte(outputOf(dump, gen.Text)), &dumped))
	if doc := dumped.Definitions[0].Doc; doc != hostile {
		t.Errorf("the dump has %q", doc)
	}
}

// outputOf returns what a command prints in some format, whether or not it fails.
func outputOf(command func(cli.Session) error, format gen.Format) string {
	out, _ := kit.Rulec(func(s cli.Session) error {
		s.Format = format
		return command(s)
	})
	return out
}

func checkGoIsSafe(t *testing.T, m *kit.Module) {
	m.Run("go", "generate", "./p") // which fails if it finds the directive
	m.Run("go", "vet", "./p")
	m.Run("go", "test", "-vet=off", "./p")

	files, _ := filepath.Glob(m.Path("p/*.go"))
	for _, name := range files {
		if found := unsafeOutput.FindString(kit.Read(t, name)); found != "" {
			t.Errorf("%s holds %q", name, found)
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.ParseComments)
		kit.Must(t, err)
		if len(file.Decls) == 0 {
			t.Errorf("a comment has swallowed the code of %s", name)
		}
	}
}

func checkMarkdownIsSafe(t *testing.T, name, page string) {
	found := unsafeOutput.FindString(page)
	hasMarkup := strings.Contains(page, "<script") || strings.Contains(page, "[a](b)")
	showsText := strings.Contains(page, "&lt;script&gt;")
	if found != "" || hasMarkup || !showsText {
		t.Errorf("%s holds markup or %q, or lacks the text:\n%s", name, found, page)
	}
}

func checkTerminalIsSafe(t *testing.T, out string) {
	found := unsafeOutput.FindString(out)
	showsText := strings.Contains(out, "<script>")
	if found != "" || !showsText {
		t.Errorf("a terminal gets %q, or not the text, in\n%s", found, out)
	}
}
