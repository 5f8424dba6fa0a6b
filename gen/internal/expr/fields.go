package expr

import (
	"go/ast"

	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/model"
)

// field returns the field of owner that node selects.
func (ev *evaluator) field(owner model.Value, node *ast.SelectorExpr) model.Value {
	if owner == nil {
		return nil
	}
	name := ev.sourceOf(node.Sel)
	switch owner := owner.(type) {
	case *model.Row:
		return ev.scope.Field(owner, name, ev.posOf(node.Sel))
	case model.List:
		return ev.fieldOfEach(owner, node)
	case model.Record:
		for i, field := range owner.Type.Fields {
			if field.Name == name {
				return owner.Values[i]
			}
		}
		ev.errs.Unknown(ev.posOf(node.Sel), "key", name, model.Names(owner.Type.Fields, (*model.Var).String))
	default:
		ev.errorf(node, "%s has no field %s", Describe(owner), diag.Quote(name)).
			Fix("only a row that is known at generation has fields")
	}
	return nil
}

// fieldOfEach returns a list of one field of each owner. If the field is a list itself, the result is flattened.
func (ev *evaluator) fieldOfEach(owners model.List, node *ast.SelectorExpr) model.Value {
	fields := make([]operand, len(owners))
	for i, owner := range owners {
		value := ev.field(owner, node)
		if value == nil {
			return nil
		}
		fields[i] = operand{node, value}
	}
	return ev.joinLists(node, fields)
}
