package gofile

import (
	"go/ast"
	"go/token"
	"maps"

	"github.com/dave/jennifer/jen"
)

// Known holds the fields of a struct that are known at generation time.
type Known struct {
	// Flags holds the bool fields. The source may use each only as the whole condition of an if without else.
	Flags map[string]bool
	// Values holds the fields that are replaced by an expression.
	Values map[string]Expr
	// Calls holds the fields that are functions. Each entry returns the expression that
	// replaces a call. The source must pass one local variable as the argument.
	Calls map[string]func(argument Expr) Expr
}

// Specialize copies a function under a new name, for one known value of its first parameter, which
// must point to a struct. The parameter is dropped and its fields are written out, so that
// the compiler sees constants. With Fold true and Limit 7,
//
//	func Find(t *Table, s string) { if t.Fold { s = lower(s) }; search(s, t.Limit) }
//
// becomes
//
//	func findColor(s string) { s = lower(s); search(s, 7) }
func (c *Copy) Specialize(file *File, function, name string, known Known) jen.Code {
	d := c.source.byName[function]
	edits := c.specializingEdits(d.syntax.(*ast.FuncDecl), known)

	// A function can be specialized many times, so its new name holds within this declaration only.
	own := *c
	own.rename = c.newName
	own.names = map[string]string{function: name}
	own.bound = maps.Clone(c.bound)
	own.Bind(function, func(*File) Expr { return Name(name) })
	return own.code(file, d, edits)
}

// specializingEdits returns the edits that remove a function's first parameter, and replace each use of it.
func (c *Copy) specializingEdits(function *ast.FuncDecl, known Known) map[token.Pos]edit {
	params := function.Type.Params.List
	dropped := params[0].Names[0].Name
	// fieldIn returns the name of the field that an expression selects from the dropped parameter, or "".
	fieldIn := func(e ast.Expr) string {
		if selector, ok := e.(*ast.SelectorExpr); ok && firstName(selector.X) == dropped {
			return selector.Sel.Name
		}
		return ""
	}
	edits := map[token.Pos]edit{}
	remove := func(from, to token.Pos) { edits[from] = edit{end: to} }
	replace := func(node ast.Node, by Expr) { edits[node.Pos()] = edit{end: node.End(), code: by} }

	remove(params[0].Pos(), params[1].Pos())
	ast.Inspect(function.Body, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.IfStmt:
			holds, isFlag := known.Flags[fieldIn(node.Cond)]
			if isFlag && holds { // only its body stays
				remove(node.Pos(), node.Body.Lbrace+1)
				remove(node.Body.Rbrace, node.End())
			} else if isFlag {
				remove(node.Pos(), node.End())
				return false
			}
		case *ast.CallExpr:
			if call := known.Calls[fieldIn(node.Fun)]; call != nil {
				argument := c.scope.Local(firstName(node.Args[0]))
				replace(node, call(argument))
			}
		case *ast.SelectorExpr:
			if value, isKnown := known.Values[fieldIn(node)]; isKnown {
				replace(node, value)
			}
		}
		return true
	})
	return edits
}
