package expr

import (
	"go/ast"
	"go/token"
	"slices"

	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/model"
)

// cond evaluates a node that must be a boolean.
func (ev *evaluator) cond(node ast.Expr) *model.Cond {
	value := ev.value(node)
	if value == nil {
		return nil
	}
	c := asCond(value)
	if c == nil {
		ev.errorf(node, "%s is %s, not a condition", diag.Quote(ev.sourceOf(node)), Describe(value)).
			Fix("compare it with something")
	}
	return c
}

// asCond returns a boolean as a condition, and nil for any other value.
func asCond(value model.Value) *model.Cond {
	if constant, ok := value.(model.Bool); ok {
		return model.Const(bool(constant))
	}
	c, _ := value.(*model.Cond)
	return c
}

// condValue converts c to a model.Value, taking care that a nil pointer becomes a nil interface.
func condValue(c *model.Cond) model.Value {
	if c == nil {
		return nil
	}
	return c
}

func (ev *evaluator) not(node *ast.UnaryExpr) model.Value {
	c := ev.cond(node.X)
	if c == nil {
		return nil
	}
	return model.Not(c)
}

// logic evaluates && or ||. It joins a whole chain such as a && b && c at once,
// since joining two operands at a time would take quadratic time.
func (ev *evaluator) logic(node *ast.BinaryExpr) model.Value {
	join, decisive := model.And, model.False // one decisive operand settles the result
	if node.Op == token.LOR {
		join, decisive = model.Or, model.True
	}

	var conds []*model.Cond
	var isDecided, failed bool
	wasShortCircuited := ev.shortCircuited
	for _, operand := range chainOf(node) {
		c := ev.cond(operand)
		if c != nil {
			conds = append(conds, c)
		} else if !isDecided {
			failed = true
		}
		if c == decisive {
			isDecided = true
			ev.shortCircuited = true
		}
	}
	ev.shortCircuited = wasShortCircuited

	if failed {
		return nil
	}
	return join(conds...)
}

// chainOf returns the operands of a chain of one operator, from the left.
// The parser reads a && b && c as (a && b) && c, so the chain runs down the left side of the tree.
func chainOf(node *ast.BinaryExpr) (operands []ast.Expr) {
	for {
		operands = append(operands, node.Y)
		left, isBinary := node.X.(*ast.BinaryExpr)
		if !isBinary || left.Op != node.Op {
			break
		}
		node = left
	}
	operands = append(operands, node.X)
	slices.Reverse(operands)
	return operands
}
