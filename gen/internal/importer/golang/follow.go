package golang

import (
	"go/ast"
	"go/token"
	"go/types"
)

// maxSteps limits how far an expression is followed, as variables or functions may refer to each other in a cycle.
const maxSteps = 16

// literalOf returns the composite literal that an expression stands for, or nil, and the variables on the way to it.
// It follows variables, &x, x[:], conversions and calls without arguments.
func (p *Package) literalOf(e ast.Expr) (*ast.CompositeLit, []types.Object) {
	var variables []types.Object
	for range maxSteps {
		switch inner := ast.Unparen(e).(type) {
		case *ast.CompositeLit:
			return inner, variables
		case *ast.UnaryExpr:
			if inner.Op != token.AND {
				return nil, nil
			}
			e = inner.X
		case *ast.SliceExpr:
			if inner.Low != nil || inner.High != nil {
				return nil, nil
			}
			e = inner.X
		case *ast.CallExpr:
			e = p.resultOf(inner)
		case *ast.Ident:
			variable := p.info.Uses[inner]
			a := p.mainAssignment(variable)
			if a == nil {
				return nil, nil
			}
			variables = append(variables, variable)
			e = a.value
		default:
			return nil, nil
		}
	}
	return nil, nil
}

// unchangedLiteralOf is like literalOf, but returns nil if any code may change the value on its way.
func (p *Package) unchangedLiteralOf(e ast.Expr) *ast.CompositeLit {
	literal, variables := p.literalOf(e)
	if literal == nil || standsForMake(literal) { // make may give a slice a length, which the literal lacks
		return nil
	}
	for _, variable := range variables {
		if len(p.uses.assignmentsTo[variable]) > 1 || len(p.uses.changes[variable]) > 0 {
			return nil
		}
	}
	return literal
}

// mainAssignment returns the first assignment of a literal with elements to a variable.
// If there is none, it returns the first of all, or nil.
func (p *Package) mainAssignment(variable types.Object) *assignment {
	assignments := p.uses.assignmentsTo[variable]
	for _, a := range assignments {
		if literal, isLiteral := a.value.(*ast.CompositeLit); isLiteral && len(literal.Elts) > 0 {
			return a
		}
	}
	if len(assignments) == 0 {
		return nil
	}
	return assignments[0]
}

// resultOf returns the one expression that a call stands for, or nil.
func (p *Package) resultOf(call *ast.CallExpr) ast.Expr {
	switch {
	case p.uses.madeLiterals[call] != nil:
		return p.uses.madeLiterals[call]
	case p.isConversion(call):
		return call.Args[0]
	case p.calleeName(call) == "sync.OnceValue" && len(call.Args) == 1:
		return soleResult(p.bodyOf(call.Args[0]))
	case len(call.Args) == 0:
		return soleResult(p.bodyOf(call.Fun))
	}
	return nil
}

// bodyOf returns the body of a function literal, or of the function of this package that a name stands for, or nil.
func (p *Package) bodyOf(function ast.Expr) *ast.BlockStmt {
	switch function := ast.Unparen(function).(type) {
	case *ast.FuncLit:
		return function.Body
	case *ast.Ident:
		object := p.info.Uses[function]
		if object != nil && p.uses.functions[object] != nil {
			return p.uses.functions[object].Body
		}
	}
	return nil
}

// soleResult returns what a function returns, if it has one return statement with one value, and otherwise nil.
func soleResult(body *ast.BlockStmt) ast.Expr {
	if body == nil {
		return nil
	}
	returns := returnsIn(body)
	if len(returns) != 1 || len(returns[0].Results) != 1 {
		return nil
	}
	return returns[0].Results[0]
}
