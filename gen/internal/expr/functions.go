package expr

import (
	"go/ast"
	"go/token"
	"iter"
	"maps"
	"slices"
	"strings"

	"github.com/rulec/rulec/gen/internal/chars"
	"github.com/rulec/rulec/gen/internal/model"
)

// A function is one that expressions can call.
type function struct {
	// usage is a sample call. Errors show it, and it also says how many arguments the function takes.
	// A last argument of "..." stands for any number of further ones.
	usage string
	apply applyFunc
}

// An applyFunc computes the result of a call. It is given the right number of arguments, none of them faulty.
// If their types are wrong it returns nil, and may leave it to its caller to report that.
type applyFunc func(ev *evaluator, call ast.Node, args []operand) model.Value

var functions = map[string]function{
	"concat":     {"concat(list or string, ...)", (*evaluator).concat},
	"has":        {`has(flags, "member")`, (*evaluator).has},
	"hasPrefix":  {`hasPrefix(text, "constant")`, affixTest(model.OpPrefix)},
	"hasSuffix":  {`hasSuffix(text, "constant")`, affixTest(model.OpSuffix)},
	"ifElse":     {"ifElse(condition, then, else)", (*evaluator).runTimeIfElse},
	"len":        {"len(list or string)", (*evaluator).length},
	"lower":      {"lower(text)", onOneString(chars.ToLower)},
	"oneOf":      {"oneOf(x, a, ...)", (*evaluator).oneOf},
	"replace":    {"replace(text, old, new)", (*evaluator).replace},
	"str":        {"str(value)", (*evaluator).str},
	"trimPrefix": {"trimPrefix(text, prefix)", onTwoStrings(strings.TrimPrefix)},
	"trimSuffix": {"trimSuffix(text, suffix)", onTwoStrings(strings.TrimSuffix)},
	"upper":      {"upper(text)", onOneString(chars.ToUpper)},
}

// takes reports whether f can be called with the given number of arguments.
func (f function) takes(count int) bool {
	shown := strings.Count(f.usage, ",") + 1
	if strings.HasSuffix(f.usage, "...)") {
		return count >= shown-1
	}
	return count == shown
}

// Functions yields the name of each function, in no order.
func Functions() iter.Seq[string] { return maps.Keys(functions) }

// call evaluates the arguments of a call, and applies the function to them.
func (ev *evaluator) call(node *ast.CallExpr) model.Value {
	name := ev.sourceOf(node.Fun)
	f, known := functions[name]
	if !known {
		ev.errs.Unknown(ev.posOf(node), "function", name, Functions())
		return nil
	}
	reportWrongArguments := func() { ev.errorf(node, "wrong arguments for %s", name).Fix("write %s", f.usage) }
	if node.Ellipsis.IsValid() || !f.takes(len(node.Args)) {
		reportWrongArguments()
		return nil
	}

	first := ev.operand(node.Args[0])
	if holds, isConstant := first.value.(model.Bool); isConstant && name == "ifElse" {
		return ev.constantIfElse(bool(holds), node.Args[1], node.Args[2])
	}
	args := []operand{first}
	for _, argNode := range node.Args[1:] {
		arg := ev.operandBeside(argNode, first)
		ev.suggestQuotes(arg, first)
		args = append(args, arg)
	}
	if slices.ContainsFunc(args, func(o operand) bool { return o.value == nil }) {
		return nil
	}

	errorsBefore := ev.errs.ErrorCount()
	result := f.apply(ev, node, args)
	if result == nil && ev.errs.ErrorCount() == errorsBefore {
		reportWrongArguments()
	}
	return result
}

// constantIfElse evaluates ifElse when its condition is constant. In the branch that is not taken it only checks
// the names, since that branch may divide by zero, or ask a row for the very field that is being computed.
func (ev *evaluator) constantIfElse(holds bool, then, otherwise ast.Expr) model.Value {
	taken, skipped := then, otherwise
	if !holds {
		taken, skipped = otherwise, then
	}
	for _, name := range ev.namesIn(skipped) {
		ev.name(name)
	}
	return ev.value(taken)
}

// runTimeIfElse evaluates ifElse when its condition reads an option or an input. Both branches must be conditions.
func (ev *evaluator) runTimeIfElse(call ast.Node, args []operand) model.Value {
	when := asCond(args[0].value)
	if when == nil {
		return nil
	}
	then := asCond(args[1].value)
	otherwise := asCond(args[2].value)
	if then == nil || otherwise == nil {
		const message = "a run-time condition cannot choose between %s and %s"
		ev.errorf(call, message, Describe(args[1].value), Describe(args[2].value)).
			Fix("test what is known at generation, or make both branches conditions")
		return nil
	}
	return model.Or(model.And(when, then), model.And(model.Not(when), otherwise))
}

// oneOf returns the condition that the first argument equals one of the others.
func (ev *evaluator) oneOf(_ ast.Node, args []operand) model.Value {
	subject := args[0]
	var conds []*model.Cond
	failed := false
	for _, arg := range args[1:] {
		choices := ev.choicesIn(arg, typeOf(subject.value))
		if choices == nil {
			failed = true
		}
		for _, choice := range choices {
			conds = append(conds, ev.compare(token.EQL, subject, operand{arg.Node, choice}))
		}
	}
	if failed || slices.Contains(conds, nil) {
		return nil
	}
	return model.Or(conds...)
}

// choicesIn returns the values of the type t that an argument of oneOf stands for, or nil after an error.
// Only a range of rows stands for more than one.
func (ev *evaluator) choicesIn(arg operand, t *model.Type) model.List {
	if text, isString := arg.value.(model.String); isString && hasKind(t, model.KindRow) {
		return RowsNamed(t.Enum, string(text), ev.posOf(arg), ev.errs)
	}
	return model.List{arg.value}
}

// has returns the condition that the first argument has every member of the second.
func (ev *evaluator) has(_ ast.Node, args []operand) model.Value {
	flags := args[0].value
	t := typeOf(flags)
	if !hasKind(t, model.KindFlags) {
		return nil
	}
	wanted, _ := ev.convert(args[1], t).(model.Flags) // any other value leaves Set nil
	if wanted.Set != t.Flags {
		return nil
	}
	var conds []*model.Cond
	for _, i := range wanted.Members() {
		conds = append(conds, atom(model.OpHas, flags, t.Flags.Members[i].Value))
	}
	return model.And(conds...)
}

// affixTest returns the function hasPrefix for model.OpPrefix, and hasSuffix for model.OpSuffix.
func affixTest(op model.Op) applyFunc {
	return func(_ *evaluator, _ ast.Node, args []operand) model.Value {
		text := args[0].value
		affix, isConstant := args[1].value.(model.String)
		if !hasKind(typeOf(text), model.KindString) || !isConstant {
			return nil
		}
		return atom(op, text, affix)
	}
}
