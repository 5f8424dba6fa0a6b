package expr

import (
	"go/token"

	"github.com/rulec/rulec/gen/internal/model"
)

// mirrored gives the operator that means the same when its operands are swapped.
var mirrored = map[token.Token]token.Token{
	token.EQL: token.EQL,
	token.NEQ: token.NEQ,
	token.LSS: token.GTR,
	token.GTR: token.LSS,
	token.LEQ: token.GEQ,
	token.GEQ: token.LEQ,
}

// compare returns the condition `left op right`, or nil after an error.
func (ev *evaluator) compare(op token.Token, left, right operand) *model.Cond {
	ev.suggestQuotes(left, right)
	ev.suggestQuotes(right, left)

	// An atom has its variable on the left, so 3 < n becomes n > 3.
	// From here on, the right operand is a variable only if the left one is too.
	if isVariable(right.value) && !isVariable(left.value) {
		left, right = right, left
		op = mirrored[op]
	}

	x := ev.convert(left, typeOf(right.value))
	y := ev.convert(right, typeOf(left.value))
	if x == nil || y == nil {
		return nil
	}
	// Flags are compared together with all that they imply.
	left.value = model.Closed(x)
	right.value = model.Closed(y)
	if !ev.checkComparable(left, right) {
		return nil
	}

	switch op {
	case token.EQL:
		return equal(left.value, right.value)
	case token.NEQ:
		return model.Not(equal(left.value, right.value))
	}
	return ev.order(op, left, right)
}

// checkComparable returns whether two operands can be compared, and reports an error if they cannot.
func (ev *evaluator) checkComparable(left, right operand) bool {
	x, y := left.value, right.value
	leftType, rightType := typeOf(x), typeOf(y)
	haveOneType := leftType != nil && leftType == rightType
	// An integer constant goes with any integer type, as an untyped constant does in Go.
	constant, isIntConstant := y.(model.Int)
	areIntegers := isIntConstant && hasKind(leftType, model.KindInt)
	if !haveOneType && !areIntegers {
		ev.errorf(left, "cannot compare %s with %s", Describe(x), Describe(y)).Fix("compare values of one type")
		return false
	}
	if isIntConstant && isVariable(x) && !leftType.Holds(constant) {
		ev.errorf(right, "%v does not fit %s, the type of %s", constant, leftType, x).
			Fix("compare with a number from %v to %v", leftType.Min, leftType.Max)
		return false
	}
	return true
}

// order returns the condition `left op right` for <, <=, > or >=, or nil after an error.
func (ev *evaluator) order(op token.Token, left, right operand) *model.Cond {
	x, y := left.value, right.value
	isNumber := hasKind(typeOf(x), model.KindInt) || hasKind(typeOf(x), model.KindFloat)
	if !isNumber || isVariable(y) {
		ev.errorf(left, "cannot order %s and %s", Describe(x), Describe(y)).
			Fix("order a number against a constant; use == and != for the rest")
		return nil
	}
	switch op {
	case token.LSS:
		return atom(model.OpLess, x, y)
	case token.GEQ:
		return model.Not(atom(model.OpLess, x, y))
	case token.GTR:
		return atom(model.OpGreater, x, y)
	default: // <=
		return model.Not(atom(model.OpGreater, x, y))
	}
}

// equal returns the condition x == y, for values that are comparable.
func equal(x, y model.Value) *model.Cond {
	t := typeOf(x)
	switch {
	case t.Kind == model.KindBool:
		return model.Same(asCond(x), asCond(y))
	case isVariable(x) && y == x:
		return model.True
	case isVariable(x) && t.Kind == model.KindFlags:
		return sameMembers(t.Flags, x, y)
	}
	return atom(model.OpEqual, x, y)
}

// sameMembers returns the condition that each member of a set is in both x and y, or in neither.
// Bits that belong to no member make no difference.
func sameMembers(set *model.FlagSet, x, y model.Value) *model.Cond {
	var conds []*model.Cond
	for _, member := range set.Members {
		inX := atom(model.OpHas, x, member.Value)
		inY := atom(model.OpHas, y, member.Value)
		conds = append(conds, model.Same(inX, inY))
	}
	return model.And(conds...)
}

// atom returns the condition `x op y`. That is a run-time test if x is a variable, and otherwise true or false.
func atom(op model.Op, x, y model.Value) *model.Cond {
	switch x := x.(type) {
	case *model.Var:
		belowMin := op == model.OpLess && y == x.Type.Min
		aboveMax := op == model.OpGreater && y == x.Type.Max
		if belowMin || aboveMax {
			return model.False
		}
		return model.Atom(op, x, y)
	case model.Float:
		return model.Const(compareFloats(op, x, y.(model.Float)))
	}
	return model.Const(op.Test(x, y))
}

func compareFloats(op model.Op, x, y model.Float) bool {
	switch op {
	case model.OpLess:
		return x < y
	case model.OpGreater:
		return x > y
	}
	return x == y
}
