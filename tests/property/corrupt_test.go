package property

import (
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/rulec/rulec/internal/cli"
	"github.com/rulec/rulec/tests/kit"
)

// A reporter is a *testing.T or a *rapid.T.
type reporter interface{ Fatalf(string, ...any) }

func must(t reporter, err error) {
	if err != nil {
		t.Fatalf("%v", err)
	}
}

// wellFormedLine matches each line that a diagnostic may have: a message with its place, an excerpt, or a hint.
var wellFormedLine = regexp.MustCompile(`^\S+:\d+:\d+: (error|warning|note): |^ +\d* \||^  (fix|see): `)

// compileOrRefuse checks what rulec promises for any input at all. It must either refuse the rules, with errors that
// all have a place and with no files written, or else generate code that type-checks. The directory is emptied first.
func compileOrRefuse(t reporter, dir, rules string) (compiled bool) {
	must(t, os.RemoveAll(dir))
	must(t, os.MkdirAll(dir, 0o777))
	must(t, os.WriteFile(filepath.Join(dir, "rulec.toml"), []byte(rules), 0o666))

	out, err := kit.Rulec(func(s cli.Session) error { return s.Generate(dir) })
	for line := range strings.Lines(out) {
		if !wellFormedLine.MatchString(line) || strings.Contains(line, "a fault in rulec") {
			t.Fatalf("a message without a place, or about a fault in rulec: %s\nfor\n%s", line, rules)
		}
	}
	goFiles, _ := filepath.Glob(filepath.Join(dir, "*.go"))
	if err != nil {
		isExplained := errors.Is(err, cli.ErrFault) && strings.Contains(out, ": error: ")
		if !isExplained || goFiles != nil {
			t.Fatalf("%v, with the files %v and the messages\n%s", err, goFiles, out)
		}
		return false
	}

	var sources []string
	for _, name := range goFiles {
		source, err := os.ReadFile(name)
		must(t, err)
		sources = append(sources, string(source))
	}
	// Rules that use `bind` refer to constants of the host package, and there is none here.
	if err := typeCheck(sources...); err != nil && !strings.Contains(rules, "bind") {
		t.Fatalf("%v\nfor\n%s", err, rules)
	}
	checkOtherCommands(t, dir, rules)
	return true
}

// checkOtherCommands checks that doc and dump work on rules that compile, and that diff finds them equal to themselves.
func checkOtherCommands(t reporter, dir, rules string) {
	for _, command := range []func(cli.Session) error{
		func(s cli.Session) error { return s.Doc(dir) },
		func(s cli.Session) error { return s.Dump(dir) },
		func(s cli.Session) error { return s.Diff(dir, dir, cli.FailOn{Any: true}) },
	} {
		out, err := kit.Rulec(command)
		if err != nil {
			t.Fatalf("%v: %.500s\nfor\n%s", err, out, rules)
		}
	}
}

// A span is the place of a token in a text.
type span struct{ start, end int }

// findTokens returns the place of each match of a pattern.
func findTokens(pattern *regexp.Regexp, text string) (spans []span) {
	for _, match := range pattern.FindAllStringIndex(text, -1) {
		spans = append(spans, span{start: match[0], end: match[1]})
	}
	return spans
}

func (s span) replace(text, replacement string) string {
	return text[:s.start] + replacement + text[s.end:]
}

var ruleToken = regexp.MustCompile(`\w+|[^\w\s]`)

// corrupt makes one or two edits, each of which deletes a line or replaces a token.
func corrupt(a *author, rules string) string {
	for range 1 + a.IntN(2) {
		tokens := findTokens(ruleToken, rules)
		target := pick(a, tokens...)
		donor := pick(a, tokens...)
		// Prefer a word, since a change of punctuation seldom gets past the TOML parser.
		for tries := 0; tries < 4 && target.end-target.start == 1; tries++ {
			target = pick(a, tokens...)
		}
		if a.oneIn(4) {
			lines := strings.Split(rules, "\n")
			i := a.IntN(len(lines))
			rules = strings.Join(slices.Delete(lines, i, i+1), "\n")
			continue
		}
		borrowed := rules[donor.start:donor.end]
		replacement := a.oneOf(borrowed, borrowed, "", "0", "-1", "true", "[]", "{}", "x", "9223372036854775807")
		rules = target.replace(rules, replacement)
	}
	return rules
}

// Rules with a typo or two get much further into the compiler than random bytes would.
func TestCorruptRules(t *testing.T) {
	kit.Slow(t)
	dir := filepath.Join(t.TempDir(), "p")
	valid := kit.Everything(t)
	compiled := 0
	kit.Check(t, 500, func(t *rapid.T) {
		rules := corrupt(newAuthor(rapid.Int().Draw(t, "seed")), valid)
		if compileOrRefuse(t, dir, rules) {
			compiled++
		}
	})
	validCompiles := compileOrRefuse(t, dir, valid)
	if !validCompiles || compiled == 0 {
		t.Error("nothing compiles, so this shows little")
	}
}

// staysInItsDirectory reports whether rules are safe for a fuzzer to compile. The section [package] can name
// other directories to read and to write, and with a backslash its name could be spelt in escapes.
func staysInItsDirectory(rules string) bool {
	return !strings.Contains(rules, "package") && !strings.Contains(rules, `\`)
}

// FuzzPipeline takes a whole rule file.
func FuzzPipeline(f *testing.F) {
	valid := kit.Everything(f)
	f.Add(valid)
	for section := range strings.SplitSeq(valid, "\n\n") {
		f.Add(section)
	}
	f.Fuzz(func(t *testing.T, rules string) {
		if staysInItsDirectory(rules) {
			compileOrRefuse(t, filepath.Join(t.TempDir(), "p"), rules)
		}
	})
}

// FuzzExpression takes the expression of a computed field, which can refer to options and fields of many types.
func FuzzExpression(f *testing.F) {
	const rules = "[package]\ntests = false\n" + sharedTypes + `[options]
On = 'bool'
N = 'uint8'
S = 'string'
C = 'Color'
Q = 'Qual'
[table.T]
fields = { n = 'int', list = '[]int', next = 'T', type = 'float64', it = { type = 'condition', is = EXPRESSION } }
rows.a = { n = 2, list = [3], next = 'a', type = 0.5 }
`
	f.Add(`On && !(N >= 2 || hasPrefix(S, "a"))`)
	f.Add(`oneOf(C, "red", "blue") == has(Q, "const")`)
	f.Add(`len(list) * 7 % (n - 1) << 3 > list[0]`)
	f.Add(`next.key + "x" == key`)
	f.Add(`type == -1.5`)
	f.Fuzz(func(t *testing.T, expression string) {
		dir := filepath.Join(t.TempDir(), "p")
		compileOrRefuse(t, dir, strings.Replace(rules, "EXPRESSION", kit.Quote(expression), 1))
	})
}

// FuzzImporters takes input for gperf, or the JSON of llvm-tblgen. Whatever an importer accepts must compile.
func FuzzImporters(f *testing.F) {
	f.Add(`%ignore-case
struct month { char *name; int days, text; char *(*f)(int); };
%%
january, 31, "a,b", f
"may\x21", 0x1f
+
%%
code
`)
	f.Add(`{"!instanceof": {"C": ["a", "A"]}, ` +
		`"a": {"doc": [0, 1], "r": {"kind": "def", "def": "A"}, "l": ["x"]}, ` +
		`"A": {"doc": [1, 1], "r": null, "String": 5}}`)
	f.Fuzz(func(t *testing.T, text string) {
		input := filepath.Join(t.TempDir(), "input")
		kit.Must(t, os.WriteFile(input, []byte(text), 0o666))
		var rules strings.Builder
		s := cli.Session{Stdout: &rules, Stderr: new(strings.Builder)}
		err := s.ImportTblgen(input, []string{"C"}, nil)
		if err != nil {
			err = s.ImportGperf(input)
		}
		if err != nil {
			return
		}
		compiled := compileOrRefuse(t, filepath.Join(t.TempDir(), "p"), "[package]\ntests = false\n"+rules.String())
		if !compiled {
			t.Errorf("this does not compile:\n%s", &rules)
		}
	})
}
