package gofile

import (
	"go/ast"
	"go/token"
	"go/types"
	"regexp"

	"github.com/dave/jennifer/jen"

	"github.com/rulec/rulec/gen/internal/chars"
)

// A Copy is the part of a Source that a package uses, under names that suit the package.
// Call Use for each declaration that generated code refers to, and then AddTo.
type Copy struct {
	source *Source
	scope  *Scope
	rename func(name string) string
	public func(name string) bool

	names   map[string]string           // from a top-level name of the source to its new name
	bound   map[string]func(*File) Expr // the top-level names that Bind has replaced
	methods map[string]bool             // the names that follow a dot anywhere in the copy
	wanted  map[*declaration]bool       // the declarations that something refers to
	written map[*declaration]bool       // the declarations that AddTo has added
}

// NewCopy returns an empty copy. It calls rename once for each top-level name that is used.
// A type for which public is true keeps all its exported methods; any other keeps only those that are called.
func (s *Source) NewCopy(scope *Scope, rename func(string) string, public func(string) bool) *Copy {
	return &Copy{
		source:  s,
		scope:   scope,
		rename:  rename,
		public:  public,
		names:   map[string]string{},
		bound:   map[string]func(*File) Expr{},
		methods: map[string]bool{},
		wanted:  map[*declaration]bool{},
		written: map[*declaration]bool{},
	}
}

// Use returns the new name of a top-level declaration, and makes that part of the copy.
func (c *Copy) Use(name string) Expr {
	c.wanted[c.source.byName[name]] = true
	return Name(c.newName(name))
}

// UseMethod makes the methods of the given name part of the copy, and returns that name.
func (c *Copy) UseMethod(name string) string {
	c.methods[name] = true
	return name
}

// Bind replaces every use of a top-level name by another expression, so that its declaration is not copied.
func (c *Copy) Bind(name string, to func(*File) Expr) { c.bound[name] = to }

func (c *Copy) newName(name string) string {
	if c.names[name] == "" {
		c.names[name] = c.rename(name)
	}
	return c.names[name]
}

// AddTo adds the declarations that are used and not yet written, and all that they depend on, in source order.
func (c *Copy) AddTo(file *File, section *Section) {
	// Copying a declaration marks its dependencies as wanted, so repeat until a pass copies nothing.
	copied := map[*declaration]jen.Code{}
	for progress := true; progress; {
		progress = false
		for _, d := range c.source.declarations {
			if !c.written[d] && c.needs(d) {
				c.written[d] = true
				copied[d] = c.code(file, d, nil)
				progress = true
			}
		}
	}
	for _, d := range c.source.declarations {
		if copied[d] != nil {
			section.Add("", copied[d])
		}
	}
}

// needs reports whether d belongs in the copy. Without types, a method is known to be called only by its name.
func (c *Copy) needs(d *declaration) bool {
	if d.receiver == "" {
		return c.wanted[d]
	}
	name := d.syntax.(*ast.FuncDecl).Name
	isAPI := c.public(d.receiver) && name.IsExported()
	return c.wanted[c.source.byName[d.receiver]] && (c.methods[name.Name] || isAPI)
}

// An edit replaces the tokens from its start up to end by some code, or deletes them if that is nil.
type edit struct {
	end  token.Pos
	code jen.Code
}

// code copies a declaration token by token, with its names renamed and its line breaks kept.
// The edits are keyed by the position at which they start.
func (c *Copy) code(file *File, d *declaration, edits map[token.Pos]edit) jen.Code {
	code := jen.Null()
	line := d.tokens[0].line
	var skipTo token.Pos
	for i, t := range d.tokens {
		change, edited := edits[t.pos]
		isDeleted := edited && change.code == nil
		if t.pos < skipTo || isDeleted {
			skipTo = max(skipTo, change.end)
			line = t.lastLine
			continue
		}
		for ; line < t.line; line++ {
			code.Line()
		}
		line = t.lastLine
		importPath := d.imports[t.text]
		switch {
		case edited:
			code.Add(change.code)
			skipTo = change.end
		case t.kind == token.COMMENT:
			code.Comment(c.renameIn(t.text))
		case t.kind.IsOperator():
			code.Op(t.text)
		case t.kind != token.IDENT:
			code.Id(t.text) // a keyword or a literal; jennifer's own keywords would add punctuation
		case d.members[t.pos]:
			code.Id(c.member(t.text))
		case importPath != "":
			selected := d.tokens[i+2] // after the name of the package and the dot
			code.Add(file.Standard(importPath, selected.text))
			skipTo = selected.pos + 1
		default:
			code.Add(c.resolve(file, t.text))
		}
	}
	return code
}

// member returns the name of a field or a method. Only an embedded field is renamed, along with its type.
func (c *Copy) member(name string) string {
	if c.source.byName[name] != nil && !chars.IsExported(name) {
		return c.newName(name)
	}
	return c.UseMethod(name)
}

// resolve returns what stands in the copy for an identifier that is no field, method or import.
func (c *Copy) resolve(file *File, name string) Expr {
	switch {
	case c.bound[name] != nil:
		return c.bound[name](file)
	case c.source.byName[name] != nil:
		return c.Use(name)
	case name == "_":
		return Name(name)
	case types.Universe.Lookup(name) != nil:
		return c.scope.Predeclared(name)
	}
	return c.scope.Local(name)
}

var word = regexp.MustCompile(`\w+`)

// renameIn gives the declarations that a comment mentions their new names.
func (c *Copy) renameIn(comment string) string {
	return word.ReplaceAllStringFunc(comment, func(name string) string {
		if c.source.byName[name] == nil {
			return name
		}
		return c.newName(name)
	})
}
