package expr

import (
	"go/ast"
	"strings"
	"unicode/utf8"

	"github.com/rulec/rulec/gen/internal/model"
)

// lengthOf returns the number of items in a list or of bytes in a string, and whether the value is either.
func lengthOf(value model.Value) (int, bool) {
	switch value := value.(type) {
	case model.List:
		return len(value), true
	case model.String:
		return len(value), true
	}
	return 0, false
}

func (ev *evaluator) length(_ ast.Node, args []operand) model.Value {
	n, ok := lengthOf(args[0].value)
	if !ok {
		return nil
	}
	return model.IntOf(n)
}

// index evaluates list[i].
func (ev *evaluator) index(node *ast.IndexExpr) model.Value {
	x := ev.value(node.X)
	index := ev.value(node.Index)
	if x == nil || index == nil {
		return nil
	}
	list, isList := x.(model.List)
	i, isInt := index.(model.Int)
	if !isList || !isInt {
		ev.errorf(node, "cannot index %s with %s", Describe(x), Describe(index)).Fix("index a list with an integer")
		return nil
	}
	if !isInRange(i, len(list)-1) {
		ev.undefinedf(node.Index, "index %v is outside a list of %d", i, len(list)).Fix("guard it with len")
		return nil
	}
	return list[i.Bits()]
}

// slice evaluates x[low:high] for a list or a string.
func (ev *evaluator) slice(node *ast.SliceExpr) model.Value {
	if node.Slice3 {
		ev.reportUnsupported(node)
		return nil
	}
	x := ev.value(node.X)
	if x == nil {
		return nil
	}
	length, ok := lengthOf(x)
	if !ok {
		ev.errorf(node, "cannot slice %s", Describe(x)).Fix("slice a list or a string that is known at generation")
		return nil
	}
	low, lowIsValid := ev.sliceBound(x, node.Low, 0)
	high, highIsValid := ev.sliceBound(x, node.High, length)
	if !lowIsValid || !highIsValid {
		return nil
	}
	if low > high {
		ev.undefinedf(node, "the slice from %d to %d runs backwards", low, high).Fix("put the lower bound first")
		return nil
	}
	if text, isString := x.(model.String); isString {
		return text[low:high]
	}
	return x.(model.List)[low:high:high]
}

// sliceBound evaluates one bound of a slice of x, and reports whether it is valid.
// If the bound is omitted, node is nil and the result is fallback.
func (ev *evaluator) sliceBound(x model.Value, node ast.Expr, fallback int) (int, bool) {
	if node == nil {
		return fallback, true
	}
	value := ev.value(node)
	if value == nil {
		return 0, false
	}
	i, isInt := value.(model.Int)
	if !isInt {
		ev.errorf(node, "cannot slice %s with %s", Describe(x), Describe(value)).Fix("write an integer")
		return 0, false
	}
	length, _ := lengthOf(x)
	if !isInRange(i, length) {
		ev.undefinedf(node, "bound %v is outside %s of length %d", i, Describe(x), length).
			Fix("guard it with ifElse and len")
		return 0, false
	}
	bound := int(i.Bits())
	if text, isString := x.(model.String); isString && bound < length && !utf8.RuneStart(text[bound]) {
		ev.undefinedf(node, "bound %v is inside a character of %.80v", i, text).Fix("bounds count bytes; move it")
		return 0, false
	}
	return bound, true
}

// concat joins its arguments into a string if all are strings, and otherwise into a list.
func (ev *evaluator) concat(node ast.Node, args []operand) model.Value {
	if texts := stringsOf(args); texts != nil {
		return ev.joinStrings(node, texts)
	}
	return ev.joinLists(node, args)
}

// joinLists joins lists into one. An operand that is not a list counts as a list of one item.
func (ev *evaluator) joinLists(node ast.Node, args []operand) model.Value {
	var list model.List
	for _, arg := range args {
		switch value := arg.value.(type) {
		case *model.Var, *model.Cond:
			ev.errorf(arg, "a list cannot hold %s", Describe(value)).Fix("list only what is known at generation")
			return nil
		case model.List:
			list = append(list, value...)
		default:
			list = append(list, value)
		}
		if len(list) > maxResult {
			ev.reportTooLarge(node, "items")
			return nil
		}
	}
	return list
}

func (ev *evaluator) joinStrings(node ast.Node, texts []string) model.Value {
	var joined strings.Builder
	for _, text := range texts {
		joined.WriteString(text)
		if joined.Len() > maxResult {
			ev.reportTooLarge(node, "bytes")
			return nil
		}
	}
	return model.String(joined.String())
}
