package property

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"pgregory.net/rapid"

	"github.com/rulec/rulec/gen"
	"github.com/rulec/rulec/tests/kit"
)

const goConstants = "type T int\nconst (A T = iota; B; C = B + 1; s = \"s\"; n = 2)\n"

// goTables each declare an x to import, given goConstants.
var goTables = []string{
	`var x = map[string]T{"a": A, "b": A, "+": 7, s: B | C}`,
	`var x = [...]string{A: "a", "a", 5: ""}`,
	`var x = []*struct{n string; t T; l []T; p struct{f float32}}{{"a", A, []T{B}, struct{f float32}{1}}, nil}`,
	`var x = map[T][2]rune{A: {'a'}, 4: {1: 2}}`,
	`var x map[string]bool; func init() { x = map[string]bool{"a": true}; x["b"] = false }`,
	`func x(b []byte) (t T, ok bool) {
		switch string(b) { case "a": fallthrough; case s: t = A; return t, true }; return }`,
	`func x(t T) string { r := "?"; switch t { case A, B: r = "a"; default: panic(t) }; return r }`,
	"//go:generate stringer -type x -linecomment\ntype x uint8\nconst (xA x = 1 + iota // a\n// b\nxB\nxC = xA)",
	"type x int\nconst (xA x = 1 << iota; xB; xC = xA | xB; xD x = 0)",
}

var goToken = regexp.MustCompile(`"[^"]*"|\w+`)

// This replaces a word or two in each of the goTables. The result may not even parse, but the importer must cope.
func TestImportEditedGo(t *testing.T) {
	dir := t.TempDir()
	words := goToken.FindAllString(goConstants+strings.Join(goTables, " ")+` "" byte uint64 any len`, -1)
	words = append(words, "-1", "(A)", "T(n)", "A|B", "1<<63", "1.5", "[]T", "*T", "{}")
	imported := 0
	kit.Check(t, 300, func(t *rapid.T) {
		source := goConstants + rapid.SampledFrom(goTables).Draw(t, "table")
		for range rapid.IntRange(1, 2).Draw(t, "edits") {
			target := rapid.SampledFrom(findTokens(goToken, source)).Draw(t, "place")
			word := rapid.SampledFrom(words).Draw(t, "word")
			source = target.replace(source, word)
		}
		if checkImport(t, dir, source) {
			imported++
		}
	})
	if imported == 0 {
		t.Error("nothing builds, so this shows little")
	}
}

// A file may be saved in the middle of a comment, which the parser then takes up to the end.
func TestImportGoWithUnclosedComment(t *testing.T) {
	dir := t.TempDir()
	for _, comment := range []string{"/*", "/*/", "/*a", "/* a\n b", "/**/ /*"} {
		source := "package p\ntype x uint8\nconst xA x = 1 " + comment
		kit.Must(t, os.WriteFile(filepath.Join(dir, "p.go"), []byte(source), 0o666))
		rules, _ := gen.ImportGo(dir, []string{"x"}, "")
		isNoted := strings.Contains(rules, "may hide constants of x")
		if !isNoted || !strings.HasSuffix(rules, "\nxA = { number = 1 }\n") {
			t.Errorf("with %q the rules are:\n%s", comment, rules)
		}
	}
}

// FuzzImportGo takes the declarations of a Go file.
func FuzzImportGo(f *testing.F) {
	for _, table := range goTables {
		f.Add(goConstants + table)
	}
	f.Fuzz(func(t *testing.T, source string) {
		if !strings.Contains(source, "import") { // resolving an import would start the go command, which is slow
			checkImport(t, t.TempDir(), source)
		}
	})
}

// checkImport runs `rulec import go` on the name x in some Go declarations. Any rules that come of it must compile.
// If the source type-checks, then so must the generated code and the test that the importer writes.
// The result tells whether that last check was reached.
func checkImport(t reporter, dir, declarations string) (typeChecked bool) {
	source := "package p\n" + declarations
	must(t, os.WriteFile(filepath.Join(dir, "p.go"), []byte(source), 0o666))
	rules, _ := gen.ImportGo(dir, []string{"x"}, "")
	if rules == "" {
		return false
	}

	// If x is a type, the generated one replaces it, and the user deletes the original.
	host := source
	if strings.Contains(rules, "[table.x]\n") || strings.Contains(rules, "[flags.x]\n") {
		host = "package p\n"
	}
	fsys := fstest.MapFS{
		"p/rulec.toml": {Data: []byte("package.tests = false\n" + rules)},
		"p/p.go":       {Data: []byte(host)},
	}
	output, faults := gen.InFS(fsys, "p").Compile()
	if len(faults) > 0 {
		// If the host redeclares a name such as len, no rules at all can be generated into it.
		if !strings.Contains(faults[0].Message, "hides Go's own") {
			t.Fatalf("%v\n%s\n%s", faults, source, rules)
		}
		return false
	}
	if typeCheck(source) != nil {
		return false
	}

	files := []string{host}
	for _, file := range output.Files {
		files = append(files, string(file))
	}
	testFile := filepath.Join(dir, "p_test.go")
	rulesWithTest, _ := gen.ImportGo(dir, []string{"x"}, testFile)
	if rulesWithTest != "" {
		test, err := os.ReadFile(testFile)
		must(t, err)
		files = append(files, string(test))
	}
	if err := typeCheck(files...); err != nil {
		t.Fatalf("%v\n%s\n%s\n%s", err, source, rules, files[len(files)-1])
	}
	return true
}
