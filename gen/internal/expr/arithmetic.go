package expr

import (
	"go/ast"
	"go/token"
	"math/big"

	"github.com/rulec/rulec/gen/internal/model"
)

// integerOps holds the operators on integers. Each sets z to `x op y` and returns z, as the methods of big.Int do.
var integerOps = map[token.Token]func(z, x, y *big.Int) *big.Int{
	token.ADD:     (*big.Int).Add,
	token.SUB:     (*big.Int).Sub,
	token.MUL:     (*big.Int).Mul,
	token.QUO:     (*big.Int).Quo,
	token.REM:     (*big.Int).Rem,
	token.AND:     (*big.Int).And,
	token.OR:      (*big.Int).Or,
	token.XOR:     (*big.Int).Xor,
	token.AND_NOT: (*big.Int).AndNot,
	token.SHL:     func(z, x, y *big.Int) *big.Int { return z.Lsh(x, uint(y.Uint64())) },
	token.SHR:     func(z, x, y *big.Int) *big.Int { return z.Rsh(x, uint(y.Uint64())) },
}

const maxShift = 64

// signed evaluates -x or +x. A float can only be negated, which is how a negative one is written.
func (ev *evaluator) signed(node *ast.UnaryExpr) model.Value {
	x := ev.value(node.X)
	if float, isFloat := x.(model.Float); isFloat && node.Op == token.SUB {
		return -float
	}
	return ev.arithmetic(node, node.Op, model.IntOf(0), x)
}

// arithmetic applies an operator to two integers, or + to two strings.
func (ev *evaluator) arithmetic(node ast.Node, op token.Token, left, right model.Value) model.Value {
	if left == nil || right == nil {
		return nil
	}
	switch x := left.(type) {
	case model.String:
		if y, ok := right.(model.String); ok && op == token.ADD {
			return x + y
		}
	case model.Int:
		if y, ok := right.(model.Int); ok {
			return ev.integerArithmetic(node, op, x, y)
		}
	}
	ev.errorf(node, "cannot apply %s to %s and %s", op, Describe(left), Describe(right)).
		Fix("arithmetic is for integers, and + for strings too, that are known at generation")
	return nil
}

func (ev *evaluator) integerArithmetic(node ast.Node, op token.Token, x, y model.Int) model.Value {
	divides := op == token.QUO || op == token.REM
	if divides && y == model.IntOf(0) {
		ev.undefinedf(node, "division by zero").Fix("change the divisor, or guard it with &&")
		return nil
	}
	shifts := op == token.SHL || op == token.SHR
	if shifts && !isInRange(y, maxShift) {
		ev.undefinedf(node, "cannot shift by %v", y).Fix("shift by 0 to %d", maxShift)
		return nil
	}
	exact := integerOps[op](new(big.Int), x.Big(), y.Big())
	return ev.integer(node, exact)
}

// isInRange reports whether 0 <= i <= limit.
func isInRange(i model.Int, limit int) bool {
	return i.Compare(model.IntOf(0)) >= 0 && i.Compare(model.IntOf(limit)) <= 0
}

// integer returns n as a value, if it fits an int64 or a uint64.
func (ev *evaluator) integer(node ast.Node, n *big.Int) model.Value {
	i, fits := model.IntOfBig(n)
	if !fits {
		ev.undefinedf(node, "%.40s overflows 64 bits", n.String()).Fix("keep every step within int64 or uint64")
		return nil
	}
	return i
}

// flagOps holds the operators on flags. Flags are "closed" if they include all that their members imply.
// Each operator takes a closed x and y as the author wrote it, and gives a closed result.
var flagOps = map[token.Token]func(x, y model.Flags) model.Flags{
	token.OR:      model.Flags.Enable,
	token.AND:     func(x, y model.Flags) model.Flags { return x.Intersect(y.Closed()) },
	token.AND_NOT: model.Flags.Disable,
}

// flagsTypeOf returns the flags type in which to combine two operands, or nil if there is none.
// That is the type of either operand or, if both are strings, the type that the scope wants.
func (ev *evaluator) flagsTypeOf(left, right operand) *model.Type {
	if t := typeOf(left.value); hasKind(t, model.KindFlags) {
		return t
	}
	if t := typeOf(right.value); hasKind(t, model.KindFlags) {
		return t
	}
	_, leftIsString := left.value.(model.String)
	_, rightIsString := right.value.(model.String)
	if leftIsString && rightIsString && hasKind(ev.scope.Want, model.KindFlags) {
		return ev.scope.Want
	}
	return nil
}

// combineFlags applies one of flagOps to operands that must be constants of the type t, or strings that name some.
func (ev *evaluator) combineFlags(node *ast.BinaryExpr, t *model.Type, left, right operand) model.Value {
	ev.suggestQuotes(left, right)
	ev.suggestQuotes(right, left)
	first := ev.convert(left, t)
	second := ev.convert(right, t)
	if first == nil || second == nil {
		return nil
	}
	x, _ := first.(model.Flags) // any other value leaves Set nil
	y, _ := second.(model.Flags)
	if x.Set != t.Flags || y.Set != t.Flags {
		ev.errorf(node, "cannot apply %s to %s and %s", node.Op, Describe(first), Describe(second)).
			Fix("combine flags of one set that are known at generation; test others with has")
		return nil
	}
	return flagOps[node.Op](x.Closed(), y)
}
