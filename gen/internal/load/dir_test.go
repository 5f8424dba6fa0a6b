package load

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
)

// emptyFiles returns a file system with an empty file for each word of names.
func emptyFiles(names string) fstest.MapFS {
	files := fstest.MapFS{}
	for _, name := range strings.Fields(names) {
		files[name] = new(fstest.MapFile)
	}
	return files
}

func TestMatch(t *testing.T) {
	dir := OpenFS(emptyFiles("a.toml b.toml _c.toml .d.toml e.txt dir.toml/f.toml sub/g.toml"), ".")
	for pattern, want := range map[string]string{
		"*.toml":     "a.toml b.toml",
		"./b.toml":   "b.toml",
		"*/*.toml":   "dir.toml/f.toml sub/g.toml",
		"[malformed": "",
	} {
		got, err := dir.Match(pattern)
		if err != nil || !slices.Equal(got, strings.Fields(want)) {
			t.Errorf("%s matches %v with the error %v, want %s", pattern, got, err, want)
		}
	}
}

func TestFind(t *testing.T) {
	files := emptyFiles("lex/gen/f lexer/f _old/f testdata/f vendor/dep/f nested/go.mod ignored/f")
	files["go.mod"] = &fstest.MapFile{Data: []byte("module m\nignore ./ignored\n")}
	for text, want := range map[string]string{
		"lex":        "lex",
		"./...":      ". lex lex/gen lexer vendor",
		"lex/...":    "lex lex/gen",
		"lex...":     "lex lex/gen lexer",
		".../gen":    "lex/gen",
		"vendor/...": "vendor vendor/dep",
	} {
		pattern := ParsePattern(text)
		dirs, err := pattern.Find(OpenFS(files, pattern.Top))
		var got []string
		for _, dir := range dirs {
			got = append(got, filepath.ToSlash(dir.Name))
		}
		if err != nil || !slices.Equal(got, strings.Fields(want)) {
			t.Errorf("%s finds %v with the error %v, want %s", text, got, err, want)
		}
	}
}
