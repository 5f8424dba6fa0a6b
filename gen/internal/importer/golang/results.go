package golang

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/rulec/rulec/gen/internal/model"
)

// readResults finds the role of each result of the function, and makes columns of those that are data.
func (r *switchReader) readResults() {
	signature := r.signature()
	anyReturns := slices.ContainsFunc(r.outcomes, func(o *outcome) bool { return o.hasReturned })
	if signature == nil || !anyReturns {
		return
	}
	results := signature.Results()
	for i := range results.Len() {
		result := results.At(i)
		c := component{typ: result.Type(), Access: Access{Result: i}}
		if results.Len() > 1 && result.Name() != "_" {
			c.name = result.Name()
		}
		for _, o := range r.outcomes {
			c.values = append(c.values, o.result(i))
		}
		role := r.roleOf(c, r.miss.result(i))
		r.table.ForTest.Results = append(r.table.ForTest.Results, role)
		if role == DataResult {
			r.addColumns(c, r.miss.result(i))
		}
	}
	r.table.ForTest.KnowsMiss = r.miss.hasReturned && !r.miss.followsUnreadCode
	if r.miss.stoppedAt != nil {
		r.note(r.at(r.miss.stoppedAt.Pos()), "what %s does here with any other key is not carried over", r.table.Name)
	}
}

// signature returns nil if the checker could not give the function one.
func (r *switchReader) signature() *types.Signature {
	object := r.info.Defs[r.function.Name]
	if object == nil {
		return nil
	}
	signature, _ := object.Type().(*types.Signature)
	return signature
}

// roleOf tells what a result is for, from its values for the keys of the table and for any other key.
func (r *switchReader) roleOf(result component, miss sourceValue) Role {
	isTrue := func(v sourceValue) bool { return r.boolOf(v) == model.Bool(true) }
	mayMissBeFalse := miss.isAbsent || r.boolOf(miss) == model.Bool(false)
	if every(result.values, isTrue) && mayMissBeFalse {
		return FoundResult
	}
	isError := result.typ == types.Universe.Lookup("error").Type()
	isNil := func(v sourceValue) bool { return !v.isAbsent && !r.isGiven(v) }
	if isError && every(result.values, isNil) && r.isGiven(miss) {
		return ErrorResult
	}
	return DataResult
}

// boolOf returns v if it is a constant boolean, and otherwise nil.
func (r *switchReader) boolOf(v sourceValue) model.Value {
	if v.isAbsent {
		return nil
	}
	c, _ := r.constantOrZero(v.expr, r.predeclared(types.Bool))
	return c.Value
}

// assignedTargets returns the variables that any case assigns and that the function does not return, each once.
func (r *switchReader) assignedTargets() []ast.Expr {
	var targets []ast.Expr
	seen := map[string]bool{}
	for _, o := range r.outcomes {
		for _, target := range o.targets {
			source := types.ExprString(target)
			if !seen[source] && r.info.TypeOf(target) != nil {
				seen[source] = true
				targets = append(targets, target)
			}
		}
	}
	return targets
}

// readTarget makes columns of what each case assigns to a variable.
func (r *switchReader) readTarget(target ast.Expr) {
	source := types.ExprString(target)
	c := component{typ: r.info.TypeOf(target)}
	if name := lastName(target); name != nil {
		c.name = name.Name
	}
	for _, o := range r.outcomes {
		c.values = append(c.values, o.variable(source))
	}
	r.addColumns(c, r.miss.variable(source))
}

// addColumns adds the columns of a component to the table. Miss is the component's value for any other key.
func (r *switchReader) addColumns(c component, miss sourceValue) {
	if miss.expr != nil && !r.isReadable(miss, c.typ) {
		r.note(r.at(miss.expr.Pos()), "what %s gives here for any other key is not carried over", r.table.Name)
		miss = absentValue
	}
	// The miss goes in as one more entry, so that it is taken apart in the same way.
	numEntries := len(c.values)
	c.values = append(c.values, miss)
	for _, column := range r.columnsOf(r.table, c) {
		column.Miss = column.Cells[numEntries]
		column.Cells = column.Cells[:numEntries]
		r.table.Columns = append(r.table.Columns, column)
	}
}

// isReadable reports whether the expression of v is a constant, nil, or a literal that no code changes.
func (r *switchReader) isReadable(v sourceValue, typ types.Type) bool {
	if t := r.typeOf(typ); t != nil {
		_, isConstant := r.constantOf(v.expr, t)
		return isConstant
	}
	return !r.isGiven(v) || r.unchangedLiteralOf(v.expr) != nil
}
