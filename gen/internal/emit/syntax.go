package emit

import (
	"github.com/dave/jennifer/jen"

	"github.com/rulec/rulec/gen/internal/gofile"
	"github.com/rulec/rulec/gen/internal/model"
)

// An expr is an expression or a type of the generated code.
type expr = gofile.Expr

// A block is a list of statements.
type block = []jen.Code

// omitted is the zero expr. It stands for a part that Go lets one leave out, such as
// a bound in s[i:] or the type of an inner composite literal.
var omitted expr

// isSet reports whether x is not the zero expr.
func isSet(x expr) bool { return x.Code != nil }

// Tokens that generated code uses all the time.
var (
	zero  = gofile.Int(0)
	one   = gofile.Int(1)
	blank = gofile.Name("_")
)

// predeclared returns one of Go's predeclared names, such as len or nil. Generated code must get them in no other
// way, so that rulec knows which of them a hand-written declaration must not hide.
func (p *Package) predeclared(name string) expr { return p.scope.Predeclared(name) }

// convert returns the conversion of x to a predeclared type.
func (p *Package) convert(typ string, x expr) expr { return p.predeclared(typ).Call(x) }

// length returns len(x).
func (p *Package) length(x expr) expr { return p.predeclared("len").Call(x) }

func not(x expr) expr { return gofile.Prefix("!", x) }

func addressOf(x expr) expr { return gofile.Prefix("&", x) }

// sliceType returns []item.
func sliceType(item expr) expr { return gofile.Prefix("[]", item) }

// asSlice returns array[:].
func asSlice(array expr) expr { return array.Slice(omitted, omitted) }

// between returns first <= x && x <= last.
func between(first, x, last expr) expr { return first.Op("<=", x).Op("&&", x.Op("<=", last)) }

// plus returns x + n as a person would write it: x - 2 for a negative n, and just x for 0.
func plus(x expr, n model.Int) expr {
	switch {
	case n == model.Int{}:
		return x
	case n.IsNegative():
		return x.Op("-", number(model.UintOf(-n.Bits())))
	}
	return x.Op("+", number(n))
}

// offsetFrom returns x - base as a uint64. An x below base wraps round to a huge offset,
// so one comparison checks both ends of a range.
func (p *Package) offsetFrom(base model.Int, x expr) expr {
	switch {
	case base == model.Int{}:
		return p.convert("uint64", x)
	case base.IsNegative():
		return p.convert("uint64", p.convert("int64", x).Op("-", number(base).Parens()))
	}
	return p.convert("uint64", x).Op("-", number(base))
}

// hasRoom returns the condition that src has size bytes from start on.
// Written in this form, it lets the compiler drop the bounds checks on those bytes.
//
//	start >= 0 && start <= len(src)-size
func (p *Package) hasRoom(src, start, size expr) expr {
	return start.Op(">=", zero).Op("&&", start.Op("<=", p.length(src).Op("-", size)))
}

// increment returns the statement x++.
func increment(x expr) jen.Code { return jen.Add(x).Op("++") }

// forIndex returns the loop for i := range items.
func forIndex(i, items expr, body ...jen.Code) jen.Code {
	return jen.For(jen.Add(i).Op(":=").Range().Add(items)).Block(body...)
}

// forIndexAndItem returns the loop for i, item := range items.
func forIndexAndItem(i, item, items expr, body ...jen.Code) jen.Code {
	return jen.For(jen.List(i, item).Op(":=").Range().Add(items)).Block(body...)
}

// paragraph returns some statements with a blank line and a comment above them.
func paragraph(comment string, statements block) block {
	first := gofile.Apart(gofile.Commented(1, comment, statements[0]))
	return append(block{first}, statements[1:]...)
}
