package output

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"testing"

	"github.com/rulec/rulec/tests/kit"
)

// A library is a types.Importer of the standard packages, and those that the drafts bind rows to.
type library struct{}

func (library) Import(path string) (*types.Package, error) {
	if source := kit.HostPackages[path]; source != "" {
		pkg, _, err := typeCheck(path, oldestGo, files{"tok.go": source})
		return pkg, err
	}
	return kit.ImportStandard(path)
}

// typeCheck checks a package by the language of a minor version of Go.
func typeCheck(path string, minor int, sources files) (*types.Package, *types.Info, error) {
	positions := token.NewFileSet()
	var parsed []*ast.File
	for name, text := range sources {
		file, err := parser.ParseFile(positions, name, text, parser.SkipObjectResolution)
		if err != nil {
			return nil, nil, err
		}
		parsed = append(parsed, file)
	}
	info := &types.Info{Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{}}
	config := types.Config{Importer: library{}, GoVersion: fmt.Sprint("go1.", minor)}
	pkg, err := config.Check(path, positions, parsed, info)
	return pkg, info, err
}

// mustCheck checks a package with its tests, and returns what each name in them stands for.
func (p goPackage) mustCheck(t *testing.T, minor int) *types.Info {
	t.Helper()
	_, info, err := typeCheck("example/p", minor, p.files)
	if err != nil {
		t.Fatalf("%s under Go 1.%d: %v", p.name, minor, err)
	}
	return info
}
