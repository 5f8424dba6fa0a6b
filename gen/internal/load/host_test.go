package load

import (
	"maps"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
)

// hostIn reads the host of the directory m/lex among the given files.
func hostIn(files map[string]string) Host {
	fileSystem := fstest.MapFS{}
	for name, text := range files {
		fileSystem[name] = &fstest.MapFile{Data: []byte(text)}
	}
	dir := OpenFS(fileSystem, "m/lex")
	return ReadHost(dir, func(_, text string) string { return text })
}

// Beside a plain file, none of these files names the package or declares anything in it.
func TestFilesOutsideTheHostPackage(t *testing.T) {
	for _, c := range []struct {
		name, text string
		alone      string // the name of the package if this is its only file
	}{
		{"a.go", "//go:build generate\n\npackage gen", ""},
		{"z.go", "//go:build tools\n\npackage tools", ""},
		{"z.go", "// Licence.\n\n//go:build ignore && linux\n\npackage x", ""},
		{"z.go", "// +build linux\n// +build ignore\n\npackage x", ""},
		{"a.go", "//go:build mage\n\npackage main", ""},
		{"a.go", "package documentation", ""},
		{"a.go", "not Go", ""},
		{"a.go", "//go:build integration\n\npackage x", "x"},
	} {
		files := map[string]string{"m/lex/" + c.name: c.text + "\n\nvar Aside int"}
		if got := hostIn(files).Package; got != c.alone {
			t.Errorf("%q alone gives the package %q, want %q", c.text, got, c.alone)
		}
		files["m/lex/lex.go"] = "package lexer"
		if host := hostIn(files); host.Package != "lexer" || len(host.Names) > 0 {
			t.Errorf("%q beside package lexer gives the package %q with %v", c.text, host.Package, host.Names)
		}
	}
}

func TestFilesThatNameTheHostPackage(t *testing.T) {
	for text, want := range map[string]string{
		"//go:build windows && go1.21\n\npackage main": "main",
		"//go:build !tools\n\npackage main":            "main",
		"//go:build tools || linux\n\npackage x":       "x",
		"package x\n\n//go:build ignore":               "x",
		"package x_test":                               "x",
	} {
		if got := hostIn(map[string]string{"m/lex/a_test.go": text}).Package; got != want {
			t.Errorf("%q gives the package %q, want %q", text, got, want)
		}
	}
}

func TestHostNamesAndImports(t *testing.T) {
	host := hostIn(map[string]string{
		"m/lex/a.go": `package lex
			import ("go/token"; str "strings"; _ "embed"; . "math"; "math/rand/v2"; "gopkg.in/yaml.v3"; "x.org/go-cmp")
			type L[T any] []T
			func (L[T]) String() string
			func (p *(Pair[K, V])) Swap() { var local int }`,
		"m/lex/a_test.go": `package lex; import "testing"; const one, two = 1, 2`,
		"m/lex/b_test.go": `package lex_test; import "os"; var outside int`,
		"m/lex/tagged.go": "//go:build debug\n\npackage lex; func trace()",
	})
	names := slices.Sorted(maps.Keys(host.Names))
	if want := strings.Fields("L L.String Pair.Swap one trace two"); !slices.Equal(names, want) {
		t.Errorf("the names are %v, want %v", names, want)
	}
	imports := slices.Sorted(maps.Keys(host.Imports))
	if want := strings.Fields("cmp rand str testing token yaml"); !slices.Equal(imports, want) {
		t.Errorf("the imports are %v, want %v", imports, want)
	}
	if at := host.Imports["str"]; at.Line() != 2 || at.Column() != 24 {
		t.Errorf("str is imported at %v", at)
	}
}

func TestHostGoVersion(t *testing.T) {
	for _, c := range []struct {
		files map[string]string
		want  string
		line  int
	}{
		{map[string]string{"m/go.mod": "module m\r\n\r\ngo 1.21.3\r\nnewer directive\r\n"}, "1.21.3", 3},
		{map[string]string{"go.mod": "go 1.24", "m/lex/go.mod": "module lex\ngo 1.18"}, "1.18", 2},
		{map[string]string{"go.mod": "module m"}, "1.16", 1},
		{map[string]string{"other/go.mod": "go 1.24"}, "", 0},
	} {
		host := hostIn(c.files)
		isOnWrongLine := c.line > 0 && host.GoVersionPos.Line() != c.line
		if host.GoVersion != c.want || isOnWrongLine {
			t.Errorf("%q: got %q at %v, want %q on line %d", c.files, host.GoVersion, host.GoVersionPos, c.want, c.line)
		}
	}
}

func TestIsAlternative(t *testing.T) {
	for _, c := range []struct {
		theirs, ours string
		want         bool
	}{
		{"tinygo", "!tinygo", true},
		{"a && b", "!a || !b", true},
		{"a || b", "!a", false},
		{"linux", "!tinygo", false},
		{"tinygo", "", false},
	} {
		if got := IsAlternative("//go:build "+c.theirs+"\n\npackage p", c.ours); got != c.want {
			t.Errorf("IsAlternative for %q beside %q is %v, want %v", c.theirs, c.ours, got, c.want)
		}
	}
}

func TestPackHasNoModule(t *testing.T) {
	out := Open(PackPrefix + "clang").Include("../../generated/clang")
	if module := moduleOf(out); module != nil {
		t.Errorf("found the module in %s", module.root.Name)
	}
}
