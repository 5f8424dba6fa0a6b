package gen

import (
	"bytes"
	"encoding/json"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// A compilerSource parses and type-checks the packages under gen, for the tests that lint the compiler's own code.
type compilerSource struct {
	packages []listedPackage
	fset     *token.FileSet
	importer types.Importer
}

// A listedPackage is a package as `go list -json` describes it.
type listedPackage struct {
	ImportPath, Name, Dir, Export string
	GoFiles                       []string
	DepOnly                       bool
}

// loadCompiler asks the go command for the packages under gen, and for the export data of all that they import.
func loadCompiler(t *testing.T) *compilerSource {
	const fields = "-json=ImportPath,Name,Dir,Export,GoFiles,DepOnly"
	listing, err := exec.Command("go", "list", "-export", "-deps", fields, "./...").Output()
	if err != nil {
		t.Fatal(err)
	}
	c := &compilerSource{fset: token.NewFileSet()}
	exportFiles := map[string]string{}
	decoder := json.NewDecoder(bytes.NewReader(listing))
	for decoder.More() {
		var pkg listedPackage
		if err := decoder.Decode(&pkg); err != nil {
			t.Fatal(err)
		}
		exportFiles[pkg.ImportPath] = pkg.Export
		if !pkg.DepOnly {
			c.packages = append(c.packages, pkg)
		}
	}
	openExport := func(path string) (io.ReadCloser, error) { return os.Open(exportFiles[path]) }
	c.importer = importer.ForCompiler(c.fset, "gc", openExport)
	return c
}

func (c *compilerSource) parse(t *testing.T, name, source string) *ast.File {
	file, err := parser.ParseFile(c.fset, name, source, parser.SkipObjectResolution)
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func (c *compilerSource) filesOf(t *testing.T, pkg listedPackage) (files []*ast.File) {
	for _, name := range pkg.GoFiles {
		path := filepath.Join(pkg.Dir, name)
		source, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		files = append(files, c.parse(t, path, string(source)))
	}
	return files
}

func (c *compilerSource) typeCheck(t *testing.T, path string, files []*ast.File) *types.Info {
	info := &types.Info{Types: map[ast.Expr]types.TypeAndValue{}, Uses: map[*ast.Ident]types.Object{}}
	config := types.Config{Importer: c.importer}
	if _, err := config.Check(path, c.fset, files, info); err != nil {
		t.Fatal(err)
	}
	return info
}
