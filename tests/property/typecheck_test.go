package property

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"strings"

	"github.com/rulec/rulec/tests/kit"
)

// A library is a types.Importer of the standard packages, and of those that have been added to it by import path.
type library map[string]*types.Package

func (l library) Import(path string) (*types.Package, error) {
	if pkg := l[path]; pkg != nil {
		return pkg, nil
	}
	if strings.HasPrefix(path, "example/") {
		return nil, fmt.Errorf("there is no package %s", path)
	}
	return kit.ImportStandard(path)
}

// add type-checks the files of a package, and adds it to the library.
func (l library) add(path string, sources ...string) error {
	fset := token.NewFileSet()
	var files []*ast.File
	for _, source := range sources {
		file, err := parser.ParseFile(fset, "", source, parser.SkipObjectResolution)
		if err != nil {
			return err
		}
		files = append(files, file)
	}
	config := types.Config{Importer: l, GoVersion: "go1.24"}
	pkg, err := config.Check(path, fset, files, nil)
	l[path] = pkg
	return err
}

// typeCheck checks the files of a package that imports only the standard library.
func typeCheck(sources ...string) error { return library{}.add("p", sources...) }
