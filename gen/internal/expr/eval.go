package expr

import (
	"go/ast"
	"go/token"
	"iter"
	"math/big"
	"strconv"
	"unicode/utf8"

	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/model"
)

// maxResult bounds the size of a string, a list or a condition. One that is built from others can double at each step.
const maxResult = 1 << 20

// A Scope gives names their meaning.
type Scope struct {
	// What is the word for a name in messages, such as "option".
	What string
	// Value returns what a name stands for, and whether the scope has the name. The value is a constant,
	// a *model.Var or a *model.Cond. It is nil for a name that exists but is faulty, once that has been reported.
	Value func(name string, pos diag.Pos) (model.Value, bool)
	// Names yields all the names, from which an error can suggest one.
	Names iter.Seq[string]
	// Field returns row.name, or nil after reporting why it cannot.
	Field func(row *model.Row, name string, pos diag.Pos) model.Value
	// Want is the type of the result, if that is known. In `"a" | "b"` it tells which flag set the strings belong to.
	Want *model.Type
}

// Value evaluates e. A boolean result is a model.Bool if it is constant, and a *model.Cond if
// it is known only at run time. Value returns nil after reporting an error, and for a nil e.
func (e *Expr) Value(scope Scope) model.Value {
	if e == nil {
		return nil
	}
	ev := evaluator{Expr: e, scope: scope}
	return ev.value(e.root)
}

// Cond evaluates e as a condition. It returns nil after reporting an error, and for a nil e.
func (e *Expr) Cond(scope Scope) *model.Cond {
	if e == nil {
		return nil
	}
	ev := evaluator{Expr: e, scope: scope}
	return ev.cond(e.root)
}

// An evaluator evaluates one expression in one scope. Its methods return nil after reporting an error.
// A method that is given such a nil passes it on, and reports nothing more.
type evaluator struct {
	*Expr
	scope Scope

	// shortCircuited is set inside an operand that cannot affect the result, such as x in `false && x`.
	// Names and types must still be right there, but a zero divisor or a bad index is no error.
	shortCircuited bool

	// unknownNames holds the error about each name that the scope lacks, so that suggestQuotes can improve its fix.
	unknownNames map[ast.Node]*diag.Diagnostic
}

// errorf reports an error at a node.
func (ev *evaluator) errorf(node ast.Node, format string, args ...any) *diag.Diagnostic {
	return ev.errs.Errorf(ev.posOf(node), format, args...)
}

// undefinedf is errorf for an operation that is well typed but has no result, such as a division by zero.
// In a short-circuited operand it reports nothing, and returns a diagnostic that is in no list.
func (ev *evaluator) undefinedf(node ast.Node, format string, args ...any) *diag.Diagnostic {
	if ev.shortCircuited {
		return new(diag.Diagnostic)
	}
	return ev.errorf(node, format, args...)
}

func (ev *evaluator) reportTooLarge(node ast.Node, unit string) {
	ev.errorf(node, "this comes to more than the limit of %d %s", maxResult, unit).Fix("make it smaller")
}

func (ev *evaluator) reportUnsupported(node ast.Node) {
	ev.errorf(node, "%s is not part of the expression language", diag.Quote(ev.sourceOf(node))).
		Fix("see docs/expressions.md for what is")
}

// value evaluates a node, and checks the size of the result. A boolean comes back in one
// of just two forms: a model.Bool if it is constant, and otherwise a *model.Cond.
func (ev *evaluator) value(node ast.Expr) model.Value {
	result := ev.rawValue(node)
	size := 0
	switch result := result.(type) {
	case *model.Cond:
		if result == model.True || result == model.False {
			return model.Bool(result == model.True)
		}
		size = len(result.String())
	case model.String:
		size = len(result)
	case *model.Var:
		if result.Type.Kind == model.KindBool {
			return model.Atom(model.OpVar, result, nil)
		}
	}
	if size > maxResult {
		ev.reportTooLarge(node, "bytes")
		return nil
	}
	return result
}

// rawValue evaluates a node by its kind, for value to normalise.
func (ev *evaluator) rawValue(node ast.Expr) model.Value {
	switch node := node.(type) {
	case *ast.ParenExpr:
		return ev.value(node.X)
	case *ast.Ident:
		return ev.name(node)
	case *ast.BasicLit:
		return ev.literal(node)
	case *ast.UnaryExpr:
		return ev.unary(node)
	case *ast.BinaryExpr:
		return ev.binary(node)
	case *ast.CallExpr:
		return ev.call(node)
	case *ast.IndexExpr:
		return ev.index(node)
	case *ast.SliceExpr:
		return ev.slice(node)
	case *ast.SelectorExpr:
		return ev.field(ev.value(node.X), node)
	}
	ev.reportUnsupported(node)
	return nil
}

func (ev *evaluator) name(node *ast.Ident) model.Value {
	name := ev.sourceOf(node)
	if isBoolLiteral(name) {
		return model.Bool(name == "true")
	}
	value, known := ev.scope.Value(name, ev.posOf(node))
	if !known {
		if ev.unknownNames == nil {
			ev.unknownNames = map[ast.Node]*diag.Diagnostic{}
		}
		ev.unknownNames[node] = ev.errs.Unknown(ev.posOf(node), ev.scope.What, name, ev.scope.Names)
	}
	return value
}

func (ev *evaluator) literal(node *ast.BasicLit) model.Value {
	switch node.Kind {
	case token.INT:
		n, _ := new(big.Int).SetString(node.Value, 0) // the parser has checked it
		return ev.integer(node, n)
	case token.FLOAT:
		if f, err := strconv.ParseFloat(node.Value, 64); err == nil {
			return model.Float(f)
		}
	case token.STRING:
		if s, err := strconv.Unquote(node.Value); err == nil && utf8.ValidString(s) {
			return model.String(s)
		}
	}
	ev.reportUnsupported(node)
	return nil
}

func (ev *evaluator) unary(node *ast.UnaryExpr) model.Value {
	switch node.Op {
	case token.NOT:
		return ev.not(node)
	case token.SUB, token.ADD:
		return ev.signed(node)
	}
	ev.reportUnsupported(node)
	return nil
}

func (ev *evaluator) binary(node *ast.BinaryExpr) model.Value {
	if node.Op == token.LAND || node.Op == token.LOR {
		return ev.logic(node)
	}
	left := ev.operand(node.X)
	right := ev.operandBeside(node.Y, left)
	switch node.Op {
	case token.EQL, token.NEQ, token.LSS, token.LEQ, token.GTR, token.GEQ:
		return condValue(ev.compare(node.Op, left, right))
	}
	if t := ev.flagsTypeOf(left, right); t != nil && flagOps[node.Op] != nil {
		return ev.combineFlags(node, t, left, right)
	}
	return ev.arithmetic(node, node.Op, left.value, right.value)
}

// An operand is a value together with the syntax that it came from, which is where its errors point.
type operand struct {
	ast.Node
	value model.Value // nil after an error
}

func (ev *evaluator) operand(node ast.Expr) operand { return operand{node, ev.value(node)} }

// operandBeside evaluates an operand that will be compared or combined with another. If the other is
// of a flags type, that becomes the wanted type, so that `x == "a" | "b"` looks for a and b in the set of x.
func (ev *evaluator) operandBeside(node ast.Expr, other operand) operand {
	outerWant := ev.scope.Want
	if t := typeOf(other.value); hasKind(t, model.KindFlags) {
		ev.scope.Want = t
	}
	result := ev.operand(node)
	ev.scope.Want = outerWant
	return result
}
