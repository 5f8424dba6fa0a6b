package emit_test

import (
	"go/scanner"
	"go/token"
	"io/fs"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/rulec/rulec/gen"
	"github.com/rulec/rulec/gen/internal/emit"
)

// remark is the text of a comment that looks like code. It names some declarations that the output uses, and some that
// it does not.
const remark = `func HashFind(t *HashTable) { if t.Fold { bits.Len(MatrixDominant, variantParser, Show) } } "`

// replaceLineEnds returns an edit that replaces every newline in the Go files with lineEnd.
func replaceLineEnds(t *testing.T, lineEnd string) func(fs.FS) fs.FS {
	return func(files fs.FS) fs.FS {
		edited := fstest.MapFS{}
		names, _ := fs.Glob(files, "*.go")
		for _, name := range names {
			text, err := fs.ReadFile(files, name)
			if err != nil {
				t.Fatal(err)
			}
			edited[name] = &fstest.MapFile{Data: []byte(strings.ReplaceAll(string(text), "\n", lineEnd))}
		}
		return edited
	}
}

// tokensOf compiles some rules, and returns the tokens of the code and its tests, without the comments.
func tokensOf(t *testing.T, rules []byte) (tokens []string) {
	output, diagnostics := gen.InFS(fstest.MapFS{"p/rulec.toml": {Data: rules}}, "p").Compile()
	if err := diagnostics.Err(); err != nil {
		t.Fatal(err)
	}
	text := slices.Concat(output.Files["rulec_gen.go"], output.Files["rulec_gen_test.go"])
	var s scanner.Scanner
	s.Init(token.NewFileSet().AddFile("", -1, len(text)), text, nil, 0)
	for {
		_, kind, literal := s.Scan()
		if kind == token.EOF {
			return tokens
		}
		tokens = append(tokens, kind.String()+" "+literal)
	}
}

// The emitter copies the source of the kernels and the harness. No comment in that source may change the copied code.
func TestCommentInKernelChangesOnlyComments(t *testing.T) {
	var rules []byte
	for _, name := range []string{"property/testdata/everything.toml", "output/testdata/forms.toml"} {
		text, err := os.ReadFile("../../../tests/" + name)
		if err != nil {
			t.Fatal(err)
		}
		rules = append(rules, text...)
	}
	want := tokensOf(t, rules)
	lineEnds := map[string]string{
		"after each line":  " // " + remark + "\n",
		"above each line":  "\n// " + remark + "\n",
		"before each line": "\n/* " + remark + " */ ",
		"of two lines":     "\n/* " + remark + "\n" + remark + " */\n",
		"or a blank line":  "\n\n",
	}
	for name, lineEnd := range lineEnds {
		t.Run(name, func(t *testing.T) {
			emit.EditSources(t, replaceLineEnds(t, lineEnd))
			got := tokensOf(t, rules)
			if len(got) != len(want) {
				t.Errorf("there are %d tokens, not %d", len(got), len(want))
			}
			for i := range min(len(got), len(want)) {
				if got[i] != want[i] {
					t.Fatalf("after %q comes %q, not %q", want[max(i-12, 0):i], got[i], want[i])
				}
			}
		})
	}
}
