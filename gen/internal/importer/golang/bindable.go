package golang

import (
	"go/ast"
	"go/token"
	"go/types"
)

// A bindExpr is a constant expression as the key `bind` of the rules writes it. There, names have no qualifier,
// as they all come from the home of the type: token.ADD | token.SUB is written ADD | SUB.
type bindExpr struct {
	text    string // empty if `bind` has no way to write the expression
	hasName bool   // it uses a named constant, and not just literals
}

// within puts text before and after an expression that can be written.
func (b bindExpr) within(before, after string) bindExpr {
	if b.text != "" {
		b.text = before + b.text + after
	}
	return b
}

// bindExprOf writes an expression of the type t for `bind`.
func (p *Package) bindExprOf(e ast.Expr, t *Type) bindExpr {
	switch e := e.(type) {
	case *ast.BasicLit:
		return bindExpr{text: e.Value}
	case *ast.ParenExpr:
		if lastName(e) == nil { // a lone name loses its parentheses below
			return p.bindExprOf(e.X, t).within("(", ")")
		}
	case *ast.UnaryExpr:
		if e.Op == token.SUB || e.Op == token.XOR {
			return p.bindExprOf(e.X, t).within(e.Op.String(), "")
		}
	case *ast.BinaryExpr:
		left := p.bindExprOf(e.X, t)
		right := p.bindExprOf(e.Y, t)
		if left.text != "" && right.text != "" {
			text := left.text + " " + e.Op.String() + " " + right.text
			return bindExpr{text: text, hasName: left.hasName || right.hasName}
		}
	case *ast.CallExpr:
		if len(e.Args) == 1 && p.isBindableType(e.Fun, t) {
			return p.bindExprOf(e.Args[0], t).within(lastName(e.Fun).Name+"(", ")")
		}
	}
	name := p.bindableName(e, t)
	return bindExpr{text: name, hasName: name != ""}
}

// withoutConversion returns BOOL for rune(BOOL), if that constant is untyped and so needs no conversion.
// It returns any other expression as it is.
func (p *Package) withoutConversion(e ast.Expr, t *Type) ast.Expr {
	call, isCall := e.(*ast.CallExpr)
	if !isCall || !p.isConversion(call) {
		return e
	}
	operand := call.Args[0]
	if p.bindableName(operand, t) == "" {
		return e
	}
	if object := p.info.Uses[lastName(operand)]; object != nil && !isUntyped(object.Type()) {
		return e
	}
	return operand
}

// isBindableType reports whether e is a type that `bind` can convert to in a constant of the type t.
func (p *Package) isBindableType(e ast.Expr, t *Type) bool {
	object, isType := p.info.Uses[lastName(e)].(*types.TypeName)
	if !isType {
		return false
	}
	if isPredeclared(object) {
		return t.home == p.types.Path() // for another home, the name would get that package's qualifier
	}
	return t.isAtHome(object)
}

// isAtHome reports whether an object is declared at the top level of the home of t.
func (t *Type) isAtHome(object types.Object) bool {
	return isGlobal(object) && object.Pkg().Path() == t.home
}

// bindableName returns the name of the constant that e is, or "" if `bind` cannot use that name for the type t.
// A name that is declared nowhere is taken for a constant, as a generator such as goyacc may not have run yet.
func (p *Package) bindableName(e ast.Expr, t *Type) string {
	name := lastName(e)
	if name == nil || name.Name == "_" {
		return ""
	}
	if object := p.info.Uses[name]; object != nil {
		if _, isConstant := object.(*types.Const); isConstant && t.isAtHome(object) {
			return name.Name
		}
		return ""
	}
	pkg := p.qualifierOf(e)
	isFromMissingHome := p.imports.missing[pkg] && pkg.Path() == t.home && name.IsExported()
	isUndeclaredHere := ast.Unparen(e) == name && t.home == p.types.Path() && !p.isInScope(name)
	if isFromMissingHome || isUndeclaredHere {
		return name.Name
	}
	return ""
}

// isInScope reports whether anything declares a name. The checker records no use in code that it has skipped.
func (p *Package) isInScope(name *ast.Ident) bool {
	scope := p.types.Scope().Innermost(name.Pos())
	if scope == nil {
		scope = p.types.Scope()
	}
	_, object := scope.LookupParent(name.Name, name.Pos())
	return object != nil
}
