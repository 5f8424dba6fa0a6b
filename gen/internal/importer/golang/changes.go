package golang

import (
	"go/ast"
	"go/types"
	"slices"
)

// additionsTo returns the statements m["key"] = value that are sure to run before a map is used, where m is one of
// the variables. They stand in an init function, or right after the declaration of a local variable.
func (p *Package) additionsTo(variables []types.Object) []element {
	var additions []element
	for _, block := range p.uses.blocks {
		statements := block.List
		if !p.uses.initBodies[block] {
			statements = p.additionsAfterDeclaration(block, variables)
		}
		for _, statement := range statements {
			if len(returnsIn(statement)) > 0 {
				break // the rest may never run
			}
			if e, isAddition := p.asAddition(statement, variables); isAddition {
				additions = append(additions, e)
			}
		}
	}
	return additions
}

// additionsAfterDeclaration returns the unbroken run of additions after the statement of a block that declares one of
// the variables. It returns nil if the block declares none of them.
func (p *Package) additionsAfterDeclaration(block *ast.BlockStmt, variables []types.Object) []ast.Stmt {
	declaration := slices.IndexFunc(block.List, func(statement ast.Stmt) bool {
		return slices.ContainsFunc(variables, func(v types.Object) bool { return covers(statement, v.Pos()) })
	})
	if declaration < 0 {
		return nil
	}
	rest := block.List[declaration+1:]
	for i, statement := range rest {
		if _, isAddition := p.asAddition(statement, variables); !isAddition {
			return rest[:i]
		}
	}
	return rest
}

// asAddition returns the element that a statement adds, if it is m[key] = value and m is one of the variables.
func (p *Package) asAddition(statement ast.Stmt, variables []types.Object) (element, bool) {
	assign, isAssign := statement.(*ast.AssignStmt)
	if !isAssign || !isPlainAssignment(assign) || len(assign.Lhs) != 1 {
		return element{}, false
	}
	target, isIndexed := assign.Lhs[0].(*ast.IndexExpr)
	if !isIndexed {
		return element{}, false
	}
	name, _ := target.X.(*ast.Ident)
	if !slices.Contains(variables, p.info.Uses[name]) {
		return element{}, false
	}
	return element{node: assign, key: target.Index, value: assign.Rhs[0]}, true
}

// noteChanges warns of the code that changes or replaces a table at run time, except for the additions that were read.
func (p *Package) noteChanges(source tableLiteral, additions []element) {
	wasRead := map[ast.Node]bool{}
	for _, e := range additions {
		wasRead[e.node] = true
	}
	for _, variable := range source.variables {
		for _, change := range p.uses.changes[variable] {
			if !wasRead[change] {
				p.note(p.at(change.Pos()), "this changes %s at run time, which is not carried over", source.name.Name)
			}
		}
		assignments := p.uses.assignmentsTo[variable]
		if len(assignments) == 1 || isField(variable) { // the other values of a field belong to other structs
			continue
		}
		for _, a := range assignments {
			if other, _ := p.literalOf(a.value); other != source.node {
				p.note(p.at(a.name.Pos()), "this gives %s another value, which is not carried over", source.name.Name)
			}
		}
	}
}
