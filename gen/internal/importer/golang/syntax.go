package golang

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"
)

// covers reports whether a position lies inside a node.
func covers(node ast.Node, pos token.Pos) bool { return node.Pos() <= pos && pos < node.End() }

// isGlobal reports whether an object is declared at the top level of its package.
func isGlobal(object types.Object) bool {
	return object.Pkg() != nil && object.Parent() == object.Pkg().Scope()
}

// isPredeclared reports whether an object is one of Go's own, such as true or int.
func isPredeclared(object types.Object) bool { return object.Pkg() == nil }

func isField(object types.Object) bool {
	variable, isVariable := object.(*types.Var)
	return isVariable && variable.IsField()
}

func isUntyped(t types.Type) bool { return types.Default(t) != t }

func isInit(function *ast.FuncDecl) bool {
	return function.Name.Name == "init" && function.Recv == nil && function.Body != nil
}

// receiverName returns T for a method of T, *T or T[X].
func receiverName(method *ast.FuncDecl) string {
	name := types.ExprString(method.Recv.List[0].Type)
	name = strings.TrimLeft(name, "(*")
	name, _, _ = strings.Cut(name, "[")
	return strings.TrimRight(name, ")")
}

// lastName returns b for b and for a.b, and nil for any other expression.
func lastName(e ast.Expr) *ast.Ident {
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident:
		return e
	case *ast.SelectorExpr:
		return e.Sel
	}
	return nil
}

// qualifierOf returns the package of a name such as token.ADD, or nil for any other expression.
func (p *Package) qualifierOf(e ast.Expr) *types.Package {
	selector, isSelector := ast.Unparen(e).(*ast.SelectorExpr)
	if !isSelector {
		return nil
	}
	qualifier, _ := selector.X.(*ast.Ident)
	if imported, isImport := p.info.Uses[qualifier].(*types.PkgName); isImport {
		return imported.Imported()
	}
	return nil
}

// calleeName returns the name of the function that is called, such as "len" or "strings.ToLower". An imported one has
// the path of its package, whatever the file calls that. It returns "" for a method, and for any other expression.
func (p *Package) calleeName(call *ast.CallExpr) string {
	if name, isName := call.Fun.(*ast.Ident); isName {
		return name.Name
	}
	if pkg := p.qualifierOf(call.Fun); pkg != nil {
		return pkg.Path() + "." + lastName(call.Fun).Name
	}
	return ""
}

// isConversion reports whether a call is of the form T(x).
func (p *Package) isConversion(call *ast.CallExpr) bool {
	return len(call.Args) == 1 && p.info.Types[call.Fun].IsType()
}

// isPlainAssignment reports whether a statement gives each target the value of one expression,
// which `a += 1` and `a, b = f()` do not.
func isPlainAssignment(statement *ast.AssignStmt) bool {
	replaces := statement.Tok == token.ASSIGN || statement.Tok == token.DEFINE
	return replaces && len(statement.Lhs) == len(statement.Rhs)
}

// returnsIn lists the return statements in some code, without those of the function literals in it.
func returnsIn(code ast.Stmt) []*ast.ReturnStmt {
	var returns []*ast.ReturnStmt
	ast.Inspect(code, func(node ast.Node) bool {
		if statement, isReturn := node.(*ast.ReturnStmt); isReturn {
			returns = append(returns, statement)
		}
		_, isOtherFunction := node.(*ast.FuncLit)
		return !isOtherFunction
	})
	return returns
}

func clausesOf(s *ast.SwitchStmt) []*ast.CaseClause {
	var clauses []*ast.CaseClause
	for _, statement := range s.Body.List {
		if clause, isClause := statement.(*ast.CaseClause); isClause {
			clauses = append(clauses, clause)
		}
	}
	return clauses
}

func isDefault(clause *ast.CaseClause) bool { return clause.List == nil }

// every reports whether all the items pass a test.
func every[T any](items []T, test func(T) bool) bool {
	return !slices.ContainsFunc(items, func(item T) bool { return !test(item) })
}
