package golang

import (
	"errors"
	"go/ast"
	"go/token"
	"go/types"
	"path"
	"slices"
	"strconv"

	"github.com/rulec/rulec/gen/internal/load"
)

// imports gives the type checker the constants and types of other packages, but not their functions and variables.
// A package whose source cannot be found is called missing, and an empty one stands in for it.
type imports struct {
	fset        *token.FileSet
	read        Importer
	packages    map[string]*types.Package // by import path
	missing     map[*types.Package]bool   // the stand-ins
	constrained map[*token.File]bool      // the files that only some builds take
}

func newImports(fset *token.FileSet, read Importer) *imports {
	return &imports{
		fset:        fset,
		read:        read,
		packages:    map[string]*types.Package{"unsafe": types.Unsafe},
		missing:     map[*types.Package]bool{},
		constrained: map[*token.File]bool{},
	}
}

// Import implements [types.Importer] with the packages that have been loaded.
func (im *imports) Import(path string) (*types.Package, error) {
	if pkg := im.packages[path]; pkg != nil {
		return pkg, nil
	}
	return nil, errors.New("no constant needs it")
}

// check runs the type checker over the files of one package, and ignores its errors.
func (im *imports) check(path string, trees []*ast.File, info *types.Info) *types.Package {
	for _, tree := range trees {
		im.declareMissingTypes(tree)
	}
	config := types.Config{Importer: im, FakeImportC: true, Error: func(error) {}}
	pkg, _ := config.Check(path, im.fset, trees, info)
	return pkg
}

// load reads and checks those of the packages that have not been loaded yet.
func (im *imports) load(paths []string) {
	paths = slices.DeleteFunc(paths, func(path string) bool { return im.packages[path] != nil || path == "C" })
	if len(paths) == 0 {
		return
	}
	sources := im.read(paths)
	for _, path := range paths {
		if im.packages[path] == nil { // an earlier one may have imported it
			im.loadPackage(path, sources[path])
		}
	}
}

// loadPackage checks the constants and types that a package has on this machine, after loading what they depend on.
func (im *imports) loadPackage(path string, source load.GoPackage) {
	// The stand-in stays if there is no source. Otherwise it serves to end a cycle of imports, and is then replaced.
	standIn := types.NewPackage(path, source.Name)
	standIn.MarkComplete()
	im.packages[path] = standIn
	im.missing[standIn] = true

	var trees []*ast.File
	var needed []string
	for _, f := range source.Files {
		if rankOf(f) != thisBuild {
			continue
		}
		tree := parse(im.fset, f).syntax
		tree.Decls = slices.DeleteFunc(tree.Decls, isFunctionOrVariable)
		trees = append(trees, tree)
		needed = append(needed, importsOfConstants(tree)...)
		im.constrained[im.fset.File(tree.FileStart)] = !f.InEveryBuild
	}
	if len(trees) > 0 {
		im.load(needed)
		im.packages[path] = im.check(path, trees, nil)
	}
}

func isFunctionOrVariable(decl ast.Decl) bool {
	general, isGeneral := decl.(*ast.GenDecl)
	return !isGeneral || general.Tok == token.VAR
}

func importPaths(trees []*ast.File) []string {
	var paths []string
	for _, tree := range trees {
		for _, spec := range tree.Imports {
			paths = append(paths, pathOf(spec))
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

func pathOf(spec *ast.ImportSpec) string {
	path, _ := strconv.Unquote(spec.Path.Value)
	return path
}

// importsOfConstants returns the imports that the constants of a file, or their types, can depend on.
// Following all imports would read half of the standard library.
func importsOfConstants(tree *ast.File) []string {
	qualifiers := map[string]bool{".": true} // any name may come from a dot import
	ast.Inspect(tree, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.StructType, *ast.InterfaceType, *ast.FuncType:
			return false
		case *ast.SelectorExpr:
			qualifiers[types.ExprString(node.X)] = true
		}
		return true
	})
	var paths []string
	for _, spec := range tree.Imports {
		imported := pathOf(spec)
		if qualifiers[localName(spec, path.Base(imported))] {
			paths = append(paths, imported)
		}
	}
	return paths
}

// localName returns what a file calls a package that it imports.
func localName(spec *ast.ImportSpec, packageName string) string {
	if spec.Name != nil {
		return spec.Name.Name
	}
	return packageName
}

// declareMissingTypes adds to each missing package the types that a file uses from it. A table such as
// map[string]token.Kind can then be bound to token.Kind although the source of token is not there.
func (im *imports) declareMissingTypes(tree *ast.File) {
	missing := map[string]*types.Package{} // by local name
	for _, spec := range tree.Imports {
		if pkg := im.packages[pathOf(spec)]; im.missing[pkg] {
			missing[localName(spec, pkg.Name())] = pkg
		}
	}
	if len(missing) == 0 {
		return
	}
	for node := range ast.Preorder(tree) {
		for _, typ := range componentTypes(node) {
			selector, isSelector := typ.(*ast.SelectorExpr)
			if !isSelector {
				continue
			}
			if pkg := missing[types.ExprString(selector.X)]; pkg != nil {
				declareIntType(pkg, selector.Sel.Name)
			}
		}
	}
}

// componentTypes returns the type of a field, a parameter or a result, or those of the keys and elements of a table.
func componentTypes(node ast.Node) []ast.Expr {
	switch node := node.(type) {
	case *ast.Field:
		return []ast.Expr{node.Type}
	case *ast.MapType:
		return []ast.Expr{node.Key, node.Value}
	case *ast.ArrayType:
		return []ast.Expr{node.Elt}
	}
	return nil
}

func declareIntType(pkg *types.Package, name string) {
	object := types.NewTypeName(token.NoPos, pkg, name, nil)
	types.NewNamed(object, types.Typ[types.Int], nil) // this becomes the type of object
	pkg.Scope().Insert(object)
}

// isMissing reports whether t is a type that declareMissingTypes made up, of which only the name is known.
func (im *imports) isMissing(t types.Type) bool {
	named, isNamed := types.Unalias(t).(*types.Named)
	return isNamed && im.missing[named.Obj().Pkg()]
}
