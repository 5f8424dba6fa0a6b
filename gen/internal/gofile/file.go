package gofile

import (
	"path"
	"strings"

	"github.com/dave/jennifer/jen"
)

// A File is one Go file: a head, and the declarations of its Section.
type File struct {
	Section
	scope *Scope
	out   *jen.File
}

// NewFile returns an empty file of a package.
func NewFile(scope *Scope, packageName string) *File {
	return &File{scope: scope, out: jen.NewFile(packageName)}
}

// Heading adds a paragraph of text above the package clause.
func (f *File) Heading(text string) {
	if lines := commentLines(text); lines != nil {
		f.out.HeaderComment(strings.Join(lines, "\n") + "\n")
	}
}

// Constrain adds a build constraint below the headings.
func (f *File) Constrain(expression string) { f.out.HeaderComment("//go:build " + expression) }

// Imported returns a name from another package, which the file then imports.
func (f *File) Imported(importPath, name string) Expr {
	chosen := f.scope.importName(importPath)
	if chosen != path.Base(importPath) {
		f.out.ImportAlias(importPath, chosen)
	}
	return Expr{Code: jen.Qual(importPath, name), width: int32(len(chosen) + 1 + len(name))}
}

// Standard is Imported for a package of the standard library. Its import has no alias unless its name is taken.
func (f *File) Standard(importPath, name string) Expr {
	f.out.ImportName(importPath, path.Base(importPath))
	return f.Imported(importPath, name)
}

// A Section is a run of top-level declarations.
type Section struct{ pieces []piece }

// A piece is one declaration, or a section within another.
type piece struct {
	code    jen.Code
	laidOut bool  // the code is formatted already, and skips gofmt
	blob    *blob // the value of a string constant, which follows the code
	section *Section
}

// Add adds a declaration that gofmt is to format.
func (s *Section) Add(doc string, declaration jen.Code) {
	s.pieces = append(s.pieces, piece{code: Documented(doc, declaration)})
}

// AddData adds a declaration that skips gofmt, which would take most of the run time on a large table.
// The declaration must be built from this package's expressions, which lay themselves out as gofmt
// would. Its doc must be plain sentences, with no lists or code blocks.
func (s *Section) AddData(doc string, declaration jen.Code) {
	s.pieces = append(s.pieces, piece{code: Documented(Fill(doc), declaration), laidOut: true})
}

// Reserve appends an empty section to s and returns it, so that it can be filled later.
func (s *Section) Reserve() *Section {
	inner := new(Section)
	s.pieces = append(s.pieces, piece{section: inner})
	return inner
}

// declarations appends the declarations of s and of the sections in it.
func (s *Section) declarations(all []piece) []piece {
	for _, p := range s.pieces {
		if p.section != nil {
			all = p.section.declarations(all)
		} else {
			all = append(all, p)
		}
	}
	return all
}
