package gofile

import (
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"io/fs"
	"path"
	"strconv"
	"strings"
)

// A Source is Go code of our own, split into declarations that a Copy can take one by one.
//
// There is no type checker: an identifier is resolved by its spelling alone. So the code must not shadow a
// top-level name, an import or a predeclared name. Nor may it use an identifier as the key of a map or array
// literal, as that would be taken for a field.
type Source struct {
	declarations []*declaration
	byName       map[string]*declaration // all declarations except methods
}

// A declaration is one top-level declaration, with its comments.
type declaration struct {
	syntax   ast.Decl
	receiver string // the type, if it is a method
	tokens   []sourceToken
	imports  map[string]string  // its file's imports, from name to path
	members  map[token.Pos]bool // the identifiers that name a field or a method
}

type sourceToken struct {
	pos            token.Pos
	line, lastLine int
	kind           token.Token
	text           string
}

// ParseSource reads the files that match a pattern. As they are part of rulec, it panics on an error.
func ParseSource(files fs.FS, pattern string) *Source {
	source := &Source{byName: map[string]*declaration{}}
	names, err := fs.Glob(files, pattern)
	must(err)
	for _, name := range names {
		text, err := fs.ReadFile(files, name)
		must(err)
		source.addFile(name, text)
	}
	return source
}

func must(err error) {
	if err != nil {
		panic(err)
	}
}

// addFile parses a file, and gives each of its declarations the tokens that lie within it.
func (s *Source) addFile(name string, text []byte) {
	positions := token.NewFileSet()
	file, err := parser.ParseFile(positions, name, text, parser.ParseComments|parser.SkipObjectResolution)
	must(err)
	imports := map[string]string{}
	for _, spec := range file.Imports {
		importPath, _ := strconv.Unquote(spec.Path.Value)
		imports[path.Base(importPath)] = importPath
	}

	tokens := scan(positions.File(file.Pos()), text)
	for _, syntax := range file.Decls {
		d := &declaration{syntax: syntax, imports: imports, members: membersIn(syntax)}
		for len(tokens) > 0 && tokens[0].pos < syntax.End() {
			if tokens[0].pos >= startOf(syntax) {
				d.tokens = append(d.tokens, tokens[0])
			}
			tokens = tokens[1:]
		}
		s.add(d)
	}
}

// add records a declaration under each name that it declares.
func (s *Source) add(d *declaration) {
	s.declarations = append(s.declarations, d)
	switch syntax := d.syntax.(type) {
	case *ast.FuncDecl:
		if syntax.Recv != nil {
			d.receiver = firstName(syntax.Recv.List[0].Type)
		} else {
			s.byName[syntax.Name.Name] = d
		}
	case *ast.GenDecl:
		for _, spec := range syntax.Specs {
			switch spec := spec.(type) {
			case *ast.TypeSpec:
				s.byName[spec.Name.Name] = d
			case *ast.ValueSpec:
				for _, name := range spec.Names {
					s.byName[name.Name] = d
				}
			}
		}
	}
}

// startOf returns where a declaration starts, with its doc comment.
func startOf(syntax ast.Decl) token.Pos {
	var doc *ast.CommentGroup
	switch syntax := syntax.(type) {
	case *ast.FuncDecl:
		doc = syntax.Doc
	case *ast.GenDecl:
		doc = syntax.Doc
	}
	if doc != nil {
		return doc.Pos()
	}
	return syntax.Pos()
}

// firstName returns the first identifier in a type, which is T for *T[A].
func firstName(typ ast.Expr) string {
	for node := range ast.Preorder(typ) {
		if name, ok := node.(*ast.Ident); ok {
			return name.Name
		}
	}
	return ""
}

// membersIn finds the identifiers that name a field or a method, and so belong to no scope.
func membersIn(syntax ast.Decl) map[token.Pos]bool {
	members := map[token.Pos]bool{}
	for node := range ast.Preorder(syntax) {
		switch node := node.(type) {
		case *ast.SelectorExpr:
			members[node.Sel.Pos()] = true
		case *ast.KeyValueExpr:
			members[node.Key.Pos()] = true
		case *ast.FuncDecl:
			members[node.Name.Pos()] = node.Recv != nil
		case *ast.StructType:
			for _, field := range node.Fields.List {
				for _, name := range field.Names {
					members[name.Pos()] = true
				}
			}
		}
	}
	return members
}

// scan returns the tokens of a file, comments included, without the semicolons that Go infers.
func scan(file *token.File, text []byte) (tokens []sourceToken) {
	var s scanner.Scanner
	s.Init(file, text, nil, scanner.ScanComments)
	for {
		pos, kind, literal := s.Scan()
		switch {
		case kind == token.EOF:
			return tokens
		case kind == token.SEMICOLON && literal == "\n":
			continue
		case literal == "":
			literal = kind.String()
		}
		line := file.Line(pos)
		tokens = append(tokens, sourceToken{
			pos:      pos,
			line:     line,
			lastLine: line + strings.Count(literal, "\n"),
			kind:     kind,
			text:     literal,
		})
	}
}
