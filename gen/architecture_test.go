package gen

import (
	"bytes"
	"go/ast"
	"go/doc"
	"go/parser"
	"go/token"
	"go/types"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/load"
	"github.com/rulec/rulec/gen/internal/write"
)

// The tests in this file enforce what docs/architecture.md says about the packages of the compiler.

// parseCompiler returns the files of each package under gen, by package name. It leaves out tests.
func parseCompiler(t *testing.T) (*token.FileSet, map[string][]*ast.File) {
	fset := token.NewFileSet()
	packages := map[string][]*ast.File{}
	own, _ := filepath.Glob("*.go")
	phases, _ := filepath.Glob("internal/*/*.go")
	editor, _ := filepath.Glob("editor/*.go")
	for _, name := range slices.Concat(own, phases, editor) {
		if strings.HasSuffix(name, "_test.go") {
			continue
		}
		file, err := parser.ParseFile(fset, name, nil, parser.ParseComments)
		if err != nil {
			t.Fatal(err)
		}
		packages[file.Name.Name] = append(packages[file.Name.Name], file)
	}
	return fset, packages
}

// documentedOrder returns the names of the packages in the table of the architecture page, from the top down.
func documentedOrder(t *testing.T) (order []string) {
	page, err := os.ReadFile("../docs/architecture.md")
	if err != nil {
		t.Fatal(err)
	}
	firstCell := regexp.MustCompile("(?m)^\\| `(\\w+)` \\|")
	for _, match := range firstCell.FindAllSubmatch(page, -1) {
		order = append(order, string(match[1]))
	}
	return order
}

// onlyImporters lists, for some packages, the only ones that may import them.
// It ensures, for example, that no phase after lower knows the rule format or reads a file.
var onlyImporters = map[string][]string{
	"os":     {"load", "write"},
	"toml":   {"load"},
	"spec":   {"lower", "importer", "editor"},
	"expr":   {"spec", "lower", "editor"},
	"gini":   {"sat"},
	"plan":   {"suite", "emit"},
	"jen":    {"gofile", "emit"},
	"gofile": {"emit"},
}

// mayImport reports whether the package of the given name may import a path.
func mayImport(name, importPath string, order []string) bool {
	imported := path.Base(importPath)
	isPhase := strings.Contains(importPath, "/internal/")
	if isPhase && slices.Index(order, imported) > slices.Index(order, name) {
		return false
	}
	isCopiedIntoOutput := name == "kernel" || name == "harness"
	isStandard := !strings.Contains(importPath, ".")
	if isCopiedIntoOutput && !isStandard {
		return false
	}
	importers, isRestricted := onlyImporters[imported]
	return !isRestricted || slices.Contains(importers, name)
}

func TestImportsFlowOneWay(t *testing.T) {
	order := documentedOrder(t)
	_, packages := parseCompiler(t)
	delete(packages, "gen") // which drives all the phases
	actual := slices.Sorted(maps.Keys(packages))
	if documented := slices.Sorted(slices.Values(order)); !slices.Equal(actual, documented) {
		t.Fatalf("the architecture page lists %v, but the packages are %v", documented, actual)
	}
	for name, files := range packages {
		for _, file := range files {
			for _, spec := range file.Imports {
				importPath := strings.Trim(spec.Path.Value, `"`)
				if !mayImport(name, importPath, order) {
					t.Errorf("%s must not import %s", name, importPath)
				}
			}
		}
	}
}

func TestExportedNamesHaveComments(t *testing.T) {
	fset, packages := parseCompiler(t)
	for name, files := range packages {
		pkg, err := doc.NewFromFiles(fset, files, name)
		if err != nil {
			t.Fatal(err)
		}
		for declared, comment := range docComments(pkg) {
			if comment == "" {
				t.Errorf("%s: %s has no comment", name, declared)
			}
		}
	}
}

// docComments returns the comment of a package and of each of its exported declarations, by name.
func docComments(pkg *doc.Package) map[string]string {
	comments := map[string]string{"the package": pkg.Doc}
	values := slices.Concat(pkg.Consts, pkg.Vars)
	funcs := pkg.Funcs
	for _, typ := range pkg.Types {
		comments[typ.Name] = typ.Doc
		values = slices.Concat(values, typ.Consts, typ.Vars)
		funcs = slices.Concat(funcs, typ.Funcs, typ.Methods)
	}
	for _, value := range values {
		comments[value.Names[0]] = value.Doc
	}
	for _, f := range funcs {
		if f.Name != "String" && f.Name != "Error" { // fmt.Stringer and error document these
			comments[f.Recv+" "+f.Name] = f.Doc
		}
	}
	return comments
}

// pipelineEnds lists the files that may touch the disk, directly or through packages load and write.
var pipelineEnds = []string{
	"build.go", "diff_git.go", "find.go", "import.go", "init.go", "inputs.go", "leftovers.go", "owners.go",
	"render.go", "source.go", "internal/load/*", "internal/spec/read.go", "internal/write/*",
	"editor/packages.go", "editor/workspace.go",
}

// touchesDisk matches the selector expressions that lead to the disk.
// Any use of a load.Dir counts, except for reading its name.
var touchesDisk = regexp.MustCompile(`^(` +
	`(os|exec|ioutil)\.\w+|filepath\.(EvalSymlinks|Glob|Walk|WalkDir)|` +
	`load\.(Dir|Open|OpenFS|NewOverlay|OpenPast|ReadHost|InRepository)|` +
	`spec\.Read(With)?|write\.(Plan|Exists|ReadRecord|EarlierOutputs)|` +
	`.*\.Dir\.(Include|Is|IsPackage|Match|Read|ReadBytes|Upwards)` +
	`)$`)

func TestOnlyTheEndsTouchTheDisk(t *testing.T) {
	fset, packages := parseCompiler(t)
	for _, files := range packages {
		for _, file := range files {
			name := filepath.ToSlash(fset.File(file.Pos()).Name())
			if slices.Contains(pipelineEnds, name) || slices.Contains(pipelineEnds, path.Dir(name)+"/*") {
				continue
			}
			for node := range ast.Preorder(file) {
				selector, isSelector := node.(*ast.SelectorExpr)
				if isSelector && touchesDisk.MatchString(types.ExprString(selector)) {
					t.Errorf("%s uses %s", fset.Position(node.Pos()), types.ExprString(selector))
				}
			}
		}
	}
}

// Once the input has been read, deleting every file must make no difference to the output.
func TestCompilingNeedsNoDisk(t *testing.T) {
	top := t.TempDir()
	const rules = `
		package = { out = "../out", include = "../base", reference = "README.md" }
		templates = { "words.c" = "text.tmpl", "hand.go".regions.r = "text.tmpl" }`
	err := os.CopyFS(top, fstest.MapFS{
		"go.mod":           {Data: []byte("module m\n\ngo 1.24\n")},
		"base/rulec.toml":  {Data: []byte("table.Op.rows = ['add']")},
		"rules/rulec.toml": {Data: []byte(rules)},
		"rules/text.tmpl":  {Data: []byte("// {{.package}}")},
		"out/hand.go":      {Data: []byte("package lexer\n\n// rulec:begin r\n// rulec:end r\n")},
	})
	if err != nil {
		t.Fatal(err)
	}
	var errs diag.List
	dir := load.Open(filepath.Join(top, "rules"))
	want := readInput(dir, &errs).compile(&errs)
	in := readInput(dir, &errs)
	if err := os.RemoveAll(top); err != nil {
		t.Fatal(err)
	}
	got := in.compile(&errs)
	if errs.ErrorCount() > 0 {
		t.Fatal(errs.Sorted()[0].Message)
	}
	if !maps.EqualFunc(got.Files, want.Files, bytes.Equal) || got.Edits[0].Regions[0].Content != "// lexer" {
		t.Error("the output depends on what is on disk after the inputs have been read")
	}
	if write.Exists(top) {
		t.Error("compiling has written to the disk")
	}
}
