package golang

import (
	"errors"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/load"
)

// An Importer returns the source of the packages with the given import paths.
type Importer func(paths []string) map[string]load.GoPackage

// A Noter tells the user of something that cannot be carried over into the rules as it is.
type Noter func(pos diag.Pos, format string, args ...any)

// A Package is parsed Go source, with all that the type checker could find out about it.
type Package struct {
	fset    *token.FileSet
	files   []*file
	types   *types.Package
	info    *types.Info
	imports *imports
	uses    *uses
	note    Noter
	errs    *diag.List
}

type file struct {
	load.GoSource
	syntax       *ast.File
	syntaxErrors scanner.ErrorList
}

// Load parses and checks a package. It reports nothing itself: note and errs are for [Package.Read].
func Load(source load.GoPackage, importer Importer, note Noter, errs *diag.List) *Package {
	p := &Package{fset: token.NewFileSet(), note: note, errs: errs, info: &types.Info{
		Types: map[ast.Expr]types.TypeAndValue{},
		Defs:  map[*ast.Ident]types.Object{},
		Uses:  map[*ast.Ident]types.Object{},
	}}

	// The files of all platforms are checked together, and of two declarations of a name the first wins.
	sources := slices.Clone(source.Files)
	slices.SortStableFunc(sources, func(a, b load.GoSource) int { return int(rankOf(a) - rankOf(b)) })
	var trees []*ast.File
	for _, source := range sources {
		f := parse(p.fset, source)
		p.files = append(p.files, f)
		trees = append(trees, f.syntax)
	}

	p.imports = newImports(p.fset, importer)
	p.imports.load(importPaths(trees))
	p.types = p.imports.check(".", trees, p.info)
	p.findUses()
	return p
}

// A fileRank orders the files of a package by how much their declarations count.
type fileRank int

const (
	thisBuild fileRank = iota
	otherBuild
	testFile
)

func rankOf(source load.GoSource) fileRank {
	switch {
	case source.IsTest:
		return testFile
	case !source.InLocalBuild:
		return otherBuild
	}
	return thisBuild
}

func parse(fset *token.FileSet, source load.GoSource) *file {
	const mode = parser.ParseComments | parser.SkipObjectResolution | parser.AllErrors
	syntax, err := parser.ParseFile(fset, source.Name, source.Text, mode)
	f := &file{GoSource: source, syntax: syntax}
	errors.As(err, &f.syntaxErrors)
	emptyUnclosedComment(syntax)
	return f
}

// emptyUnclosedComment drops the text of a /* comment that runs to the end of a file.
// Package ast assumes that such a comment ends in */, and may panic if it does not.
func emptyUnclosedComment(syntax *ast.File) {
	for _, group := range syntax.Comments {
		last := group.List[len(group.List)-1]
		if rest, isBlock := strings.CutPrefix(last.Text, "/*"); isBlock && !strings.HasSuffix(rest, "*/") {
			last.Text = "//"
		}
	}
}

// fileAt returns the file of the package that holds a position, or nil if that lies in an import.
func (p *Package) fileAt(pos token.Pos) *file {
	for _, f := range p.files {
		if f.syntax.FileStart <= pos && pos <= f.syntax.FileEnd {
			return f
		}
	}
	return nil
}

// at converts a position for use in a message. One that lies in an import becomes the zero position.
func (p *Package) at(pos token.Pos) diag.Pos {
	f := p.fileAt(pos)
	if f == nil {
		return diag.Pos{}
	}
	return f.At(int(pos - f.syntax.FileStart))
}

// sourceOf returns the text of a node.
func (p *Package) sourceOf(node ast.Node) string {
	start := p.at(node.Pos())
	end := start.File.At(start.Offset + int(node.End()-node.Pos()))
	return start.File.Text[start.Offset:max(start.Offset, end.Offset)]
}

// A syntaxError is an error of the parser.
type syntaxError struct {
	pos     diag.Pos
	message string
}

// syntaxErrorIn returns the first syntax error inside a node, or nil. The parser may have lost a part of such a node,
// so it must not be imported.
func (p *Package) syntaxErrorIn(node ast.Node) *syntaxError {
	f := p.fileAt(node.Pos())
	isUnclosed := node.End() < node.Pos() // the parser found no end for it
	for _, err := range f.syntaxErrors {
		pos := f.syntax.FileStart + token.Pos(err.Pos.Offset)
		if node.Pos() <= pos && (pos <= node.End() || isUnclosed) {
			return &syntaxError{pos: p.at(pos), message: err.Msg}
		}
	}
	return nil
}

func (p *Package) reportSyntax(err *syntaxError) {
	p.errs.Errorf(err.pos, "%s", err.message).Fix("correct the syntax; other errors do no harm")
}

// firstSyntaxError returns where the first syntax error of a file is, if it has any.
func (f *file) firstSyntaxError() (pos diag.Pos, found bool) {
	if len(f.syntaxErrors) == 0 {
		return diag.Pos{}, false
	}
	return f.At(f.syntaxErrors[0].Pos.Offset), true
}

// isPortable reports whether every build has the declaration at pos.
func (p *Package) isPortable(pos token.Pos) bool {
	if f := p.fileAt(pos); f != nil {
		return f.InEveryBuild
	}
	return !p.imports.constrained[p.fset.File(pos)]
}

// noteUnlessPortable warns if only some builds have the declaration at pos. What says what it declares: "table", say.
func (p *Package) noteUnlessPortable(what string, pos token.Pos) {
	if !p.isPortable(pos) {
		p.note(p.at(pos), "only some builds have this %s; `build` in [package] limits the rules to the same", what)
	}
}
