package golang

import (
	"go/ast"
	"go/token"
	"go/types"
	"regexp"
)

// uses records what the code of a package does with its variables. The lists are in the order of the source.
type uses struct {
	assignments   []*assignment
	assignmentsTo map[types.Object][]*assignment
	changes       map[types.Object][]ast.Node // the statements and calls that change a part of each variable
	functions     map[types.Object]*ast.FuncDecl
	indexExprs    []*ast.IndexExpr
	blocks        []*ast.BlockStmt
	initBodies    map[*ast.BlockStmt]bool             // of the init functions that every build runs
	madeLiterals  map[*ast.CallExpr]*ast.CompositeLit // see emptyLiteralFor
}

// An assignment gives a whole variable, or a field of a struct, a value: by a declaration, by = or :=,
// or by `name: value` in the literal of a struct.
type assignment struct {
	name  *ast.Ident
	value ast.Expr
	owner ast.Node // the function, or the top-level declaration of a variable, in which it stands
}

// findUses fills p.uses.
func (p *Package) findUses() {
	p.uses = &uses{
		assignmentsTo: map[types.Object][]*assignment{},
		changes:       map[types.Object][]ast.Node{},
		functions:     map[types.Object]*ast.FuncDecl{},
		initBodies:    map[*ast.BlockStmt]bool{},
		madeLiterals:  map[*ast.CallExpr]*ast.CompositeLit{},
	}
	for _, f := range p.files {
		for _, decl := range f.syntax.Decls {
			switch decl := decl.(type) {
			case *ast.FuncDecl:
				p.uses.functions[p.info.Defs[decl.Name]] = decl
				p.uses.initBodies[decl.Body] = isInit(decl) && f.InEveryBuild && !f.IsTest
				p.recordUses(decl)
			case *ast.GenDecl:
				for _, spec := range decl.Specs {
					p.recordUses(spec)
				}
			}
		}
	}
}

// recordUses records all that happens in one top-level declaration.
func (p *Package) recordUses(owner ast.Node) {
	for node := range ast.Preorder(owner) {
		switch node := node.(type) {
		case *ast.ValueSpec:
			if len(node.Names) == len(node.Values) {
				for i, name := range node.Names {
					p.recordAssignment(name, node.Values[i], owner)
				}
			}
		case *ast.AssignStmt:
			p.recordStatement(node, owner)
		case *ast.KeyValueExpr:
			if key, isName := node.Key.(*ast.Ident); isName && isField(p.info.Uses[key]) {
				p.recordAssignment(key, node.Value, owner)
			}
		case *ast.IncDecStmt:
			p.recordChange(node.X, node)
		case *ast.CallExpr:
			p.recordCall(node)
		case *ast.BlockStmt:
			p.uses.blocks = append(p.uses.blocks, node)
		case *ast.IndexExpr:
			p.uses.indexExprs = append(p.uses.indexExprs, node)
		}
	}
}

// mutatingFunction matches the functions of Go and its library that change their first argument.
var mutatingFunction = regexp.MustCompile(`^(delete|clear|copy|maps\.(Copy|Insert|DeleteFunc)|` +
	`slices\.(Sort\w*|Reverse)|sort\.(Slice\w*|Strings|Sort|Stable))$`)

func (p *Package) recordCall(call *ast.CallExpr) {
	if len(call.Args) == 0 {
		return
	}
	callee := p.calleeName(call)
	switch {
	case mutatingFunction.MatchString(callee):
		p.recordChange(call.Args[0], call)
	case callee == "make":
		p.uses.madeLiterals[call] = emptyLiteralFor(call)
	}
}

// emptyLiteralFor makes up the literal T{} for a call of make(T), so that a map which starts that way and is then
// filled can be read like any other.
func emptyLiteralFor(call *ast.CallExpr) *ast.CompositeLit {
	return &ast.CompositeLit{Type: call.Args[0], Lbrace: call.Rparen, Rbrace: call.Rparen}
}

// standsForMake reports whether a literal is from emptyLiteralFor. No real one has both braces in one place.
func standsForMake(literal *ast.CompositeLit) bool { return literal.Lbrace == literal.Rbrace }

// recordStatement records an assignment statement. For example, `a.b = 1` assigns to the field b and changes a,
// while `a[i] = 1` and `a += 1` only change a.
func (p *Package) recordStatement(statement *ast.AssignStmt, owner ast.Node) {
	for i, target := range statement.Lhs {
		name := lastName(target)
		if name == nil || !isPlainAssignment(statement) {
			p.recordChange(target, statement)
			continue
		}
		p.recordAssignment(name, statement.Rhs[i], owner)
		if selector, isSelector := target.(*ast.SelectorExpr); isSelector {
			p.recordChange(selector.X, statement)
		}
	}
}

func (p *Package) recordAssignment(name *ast.Ident, value ast.Expr, owner ast.Node) {
	object := p.info.ObjectOf(name)
	_, isVariable := object.(*types.Var)
	if !isVariable || p.isTestOverride(name, object) {
		return
	}
	a := &assignment{name: name, value: value, owner: owner}
	p.uses.assignments = append(p.uses.assignments, a)
	p.uses.assignmentsTo[object] = append(p.uses.assignmentsTo[object], a)
}

// recordChange records a change of a.b[i].c as a change of each of a, b and c.
func (p *Package) recordChange(target ast.Expr, change ast.Node) {
	if name := lastName(target); name != nil {
		object := p.info.ObjectOf(name)
		if object != nil && !p.isTestOverride(change, object) {
			p.uses.changes[object] = append(p.uses.changes[object], change)
		}
	}
	switch target := ast.Unparen(target).(type) {
	case *ast.SelectorExpr:
		p.recordChange(target.X, change)
	case *ast.IndexExpr:
		p.recordChange(target.X, change)
	case *ast.SliceExpr:
		p.recordChange(target.X, change)
	case *ast.StarExpr:
		p.recordChange(target.X, change)
	}
}

// isTestOverride reports whether a test sets a variable of the program. That says nothing about the program's table.
func (p *Package) isTestOverride(use ast.Node, variable types.Object) bool {
	isInTest := func(pos token.Pos) bool {
		f := p.fileAt(pos)
		return f != nil && f.IsTest
	}
	return isInTest(use.Pos()) && !isInTest(variable.Pos())
}
