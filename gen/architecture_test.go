package gen

import (
	"go/ast"
	"go/doc"
	"go/parser"
	"go/token"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// sources returns the files of each package of the compiler, without its tests.
func sources(t *testing.T) (*token.FileSet, map[string][]*ast.File) {
	fset, packages := token.NewFileSet(), map[string][]*ast.File{}
	own, _ := filepath.Glob("*.go")
	phases, _ := filepath.Glob("internal/*/*.go")
	for _, name := range append(own, phases...) {
		file, err := parser.ParseFile(fset, name, nil, parser.ParseComments)
		if err != nil {
			t.Fatal(err)
		}
		if !strings.HasSuffix(name, "_test.go") {
			packages[file.Name.Name] = append(packages[file.Name.Name], file)
		}
	}
	return fset, packages
}

func TestImportsFlowOneWay(t *testing.T) {
	page, err := os.ReadFile("../docs/architecture.md")
	if err != nil {
		t.Fatal(err)
	}
	var order []string
	for _, row := range regexp.MustCompile("(?m)^\\| `(\\w+)` \\|").FindAllSubmatch(page, -1) {
		order = append(order, string(row[1]))
	}
	// Who alone may import what. Past lower, no phase knows the rule format, or reads a file.
	exclusive := map[string]string{
		"os": "load write", "spec": "lower importer", "expr": "spec lower", "toml": "load", "jen": "emit", "gini": "sat", "plan": "emit",
	}
	_, packages := sources(t)
	delete(packages, "gen")
	if !slices.Equal(slices.Sorted(maps.Keys(packages)), slices.Sorted(slices.Values(order))) {
		t.Fatalf("the architecture page lists %v", order)
	}
	for name, files := range packages {
		for _, file := range files {
			for _, spec := range file.Imports {
				imported := strings.Trim(spec.Path.Value, `"`)
				allowed, restricted := exclusive[path.Base(imported)]
				backwards := strings.Contains(imported, "/internal/") && slices.Index(order, path.Base(imported)) > slices.Index(order, name)
				copied := (name == "kernel" || name == "harness") && strings.Contains(imported, ".")
				if backwards || copied || restricted && !slices.Contains(strings.Fields(allowed), name) {
					t.Errorf("%s must not import %s", name, imported)
				}
			}
		}
	}
}

func TestExportedNamesHaveComments(t *testing.T) {
	fset, packages := sources(t)
	for name, files := range packages {
		p, err := doc.NewFromFiles(fset, files, name)
		if err != nil {
			t.Fatal(err)
		}
		comments := map[string]string{"the package": p.Doc}
		values, funcs := append(p.Consts, p.Vars...), p.Funcs
		for _, typ := range p.Types {
			comments[typ.Name], values, funcs = typ.Doc, slices.Concat(values, typ.Consts, typ.Vars), slices.Concat(funcs, typ.Funcs, typ.Methods)
		}
		for _, value := range values {
			comments[value.Names[0]] = value.Doc
		}
		for _, f := range funcs {
			if f.Name != "String" && f.Name != "Error" { // their interfaces say it all
				comments[f.Recv+" "+f.Name] = f.Doc
			}
		}
		for declared, comment := range comments {
			if comment == "" {
				t.Errorf("%s: %s has no comment", name, declared)
			}
		}
	}
}
