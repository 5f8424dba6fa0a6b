package gofile

import "github.com/dave/jennifer/jen"

// bodyDepth is the indent, in tabs, that is assumed when the expressions of a statement are wrapped.
// It is an estimate that leaves room for the start of the statement. gofmt sets the real indent later.
const bodyDepth = 3

// Define returns the statement names := values.
func Define(names, values Expr) *jen.Statement { return Assign(names, ":=", values) }

// Assign returns an assignment, with = or another operator.
func Assign(target Expr, operator string, value Expr) *jen.Statement {
	return jen.Add(target).Op(operator).Add(value.Wrapped(bodyDepth))
}

// Return returns a return statement.
func Return(results ...Expr) *jen.Statement {
	if len(results) == 1 {
		return jen.Return(results[0].Wrapped(bodyDepth))
	}
	// Releases of gofmt disagree on how to indent several results that span lines.
	return jen.Return(codes(results)...)
}

// Do returns a call as a statement.
func Do(call Expr) jen.Code { return call.Wrapped(bodyDepth) }

// If returns an if statement with no else.
func If(condition Expr, body ...jen.Code) *jen.Statement {
	return jen.If(condition.Wrapped(bodyDepth)).Block(body...)
}

// Range returns a loop over the items of a list.
func Range(item, items Expr, body ...jen.Code) *jen.Statement {
	return jen.For(jen.List(jen.Id("_"), item).Op(":=").Range().Add(items)).Block(body...)
}

// Case returns a clause of a switch.
func Case(values []Expr, body ...jen.Code) *jen.Statement {
	return jen.Case(List(values...).Wrapped(bodyDepth)).Block(body...)
}

// Var returns the declaration of a package-level variable, for Section.AddData.
func Var(name, value Expr) jen.Code { return value.after(Join(Name("var "), name), " = ").Wrapped(0) }

// Const returns the declaration of one constant, for Section.AddData. Its type may be the zero Expr.
func Const(name string, typ, value Expr) jen.Code {
	return jen.Const().Id(name).Add(typ.Code).Op("=").Add(value.Code)
}

// Consts returns a block of constants, for Section.AddData. Indent its lines with Commented.
func Consts(lines ...jen.Code) jen.Code {
	return jen.Const().Custom(jen.Options{Open: "(\n", Separator: "\n", Close: "\n)"}, lines...)
}

// Apart returns a line of a block with a blank line above it.
func Apart(line jen.Code) jen.Code { return jen.Custom(jen.Options{Open: "\n"}, line) }

// Stack returns declarations of one line each, with no blank line between them.
func Stack(lines ...jen.Code) jen.Code { return joined("\n", lines...) }

// IfInit is If with a statement before the condition, which may be nil.
func IfInit(first jen.Code, condition Expr, body ...jen.Code) *jen.Statement {
	return jen.If(first, condition.Wrapped(bodyDepth)).Block(body...)
}
