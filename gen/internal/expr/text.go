package expr

import (
	"go/ast"
	"strings"

	"github.com/rulec/rulec/gen/internal/model"
)

// stringsOf returns the text of each operand, or nil unless all are constant strings.
func stringsOf(args []operand) (texts []string) {
	for _, arg := range args {
		text, ok := arg.value.(model.String)
		if !ok {
			return nil
		}
		texts = append(texts, string(text))
	}
	return texts
}

// requireStrings is like stringsOf, but it reports the first operand that is not a constant string.
func (ev *evaluator) requireStrings(args []operand) []string {
	for _, arg := range args {
		if _, isString := arg.value.(model.String); !isString {
			ev.reportNotString(arg)
			return nil
		}
	}
	return stringsOf(args)
}

func (ev *evaluator) reportNotString(arg operand) {
	switch arg.value.(type) {
	case *model.Var, *model.Cond:
		ev.errorf(arg, "expected a string that is known at generation, found %s", Describe(arg.value)).
			Fix("only ==, oneOf, hasPrefix and hasSuffix test a string at run time")
	default:
		ev.errorf(arg, "expected a string, found %s", Describe(arg.value)).Fix("make a string of it with str")
	}
}

// onStrings adapts a Go function on strings, so that expressions can call it.
func onStrings(f func(texts []string) string) applyFunc {
	return func(ev *evaluator, _ ast.Node, args []operand) model.Value {
		texts := ev.requireStrings(args)
		if texts == nil {
			return nil
		}
		return model.String(f(texts))
	}
}

func onOneString(f func(string) string) applyFunc {
	return onStrings(func(texts []string) string { return f(texts[0]) })
}

func onTwoStrings(f func(string, string) string) applyFunc {
	return onStrings(func(texts []string) string { return f(texts[0], texts[1]) })
}

func (ev *evaluator) replace(call ast.Node, args []operand) model.Value {
	texts := ev.requireStrings(args)
	if texts == nil {
		return nil
	}
	text := texts[0]
	old, replacement := texts[1], texts[2]
	// The size is checked before the result is built, as it can be the product of two large numbers.
	inserted := int64(strings.Count(text, old)) * int64(len(replacement))
	if inserted > maxResult {
		ev.reportTooLarge(call, "bytes")
		return nil
	}
	return model.String(strings.ReplaceAll(text, old, replacement))
}

// str returns a constant as text. A row gives its key, and flags give "a|b", which converts back to the same flags.
func (ev *evaluator) str(call ast.Node, args []operand) model.Value {
	switch value := args[0].value.(type) {
	case model.Flags:
		return model.String(strings.Join(value.Keys(), "|"))
	case model.String, model.Int, model.Float, model.Bool, *model.Row:
		return model.String(model.Plain(value))
	default:
		ev.errorf(call, "cannot make a string of %s", Describe(value)).
			Fix("give it a number, a boolean, a row or flags that are known at generation")
		return nil
	}
}
