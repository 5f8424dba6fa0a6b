package emit

import (
	"go/ast"
	"go/token"
	"slices"
	"strconv"

	"github.com/dave/jennifer/jen"

	"github.com/rulec/rulec/gen/internal/chars"
	"github.com/rulec/rulec/gen/internal/gofile"
	"github.com/rulec/rulec/gen/internal/model"
)

// This file serves tables whose rows are bound to hand-written constants, such as those of go/token.

// hostConstant returns a constant expression of the host's type t, given as the author wrote it.
// If t is from another package, so is every name in the expression.
func (f *file) hostConstant(t *model.Type, syntax ast.Expr) expr {
	switch e := ast.Unparen(syntax).(type) {
	case *ast.BasicLit:
		return basicLiteral(e)
	case *ast.UnaryExpr:
		operand := f.hostOperand(t, e.X)
		if _, isUnary := ast.Unparen(e.X).(*ast.UnaryExpr); isUnary {
			operand = operand.Parens() // or -(-x) would come out as --x
		}
		return gofile.Prefix(e.Op.String(), operand)
	case *ast.BinaryExpr:
		return f.hostOperand(t, e.X).Op(e.Op.String(), f.hostOperand(t, e.Y))
	case *ast.CallExpr: // a conversion
		return f.hostConstant(t, e.Fun).Call(f.hostConstant(t, e.Args[0]))
	}
	name := ast.Unparen(syntax).(*ast.Ident).Name
	if t.Import != "" {
		return f.Imported(t.Import, name)
	}
	return gofile.Name(name)
}

// hostOperand is like hostConstant, but puts a binary operation in parentheses.
// Without them, how gofmt spaces the operators would depend on where the constant stands.
func (f *file) hostOperand(t *model.Type, syntax ast.Expr) expr {
	operand := f.hostConstant(t, syntax)
	if _, isBinary := ast.Unparen(syntax).(*ast.BinaryExpr); isBinary {
		return operand.Parens()
	}
	return operand
}

// basicLiteral returns a literal on one line, in a form that gofmt does not change.
func basicLiteral(e *ast.BasicLit) expr {
	switch e.Kind {
	case token.STRING:
		text, _ := strconv.Unquote(e.Value)
		return gofile.String(text)
	case token.CHAR:
		return gofile.Name(e.Value)
	}
	return gofile.Name(chars.ToLower(e.Value)) // a number, such as 0XFF
}

// returnHostZero returns the statements that return the zero value of a host's type, whatever kind of type that is.
//
//	var none token.Token
//	return none
func (b *funcBuilder) returnHostZero(t *model.Type) block {
	none := b.local("none")
	return block{jen.Var().Add(none, b.typeOf(t)), gofile.Return(none)}
}

// boundLookup returns the body of a function that looks up a word, and returns the constant that its row is bound to.
//
//	if row, ok := LookupOp(s); ok {
//		return row.Token()
//	}
//	return token.ILLEGAL
func (b *funcBuilder) boundLookup(bound model.BoundLookup) block {
	row, ok := b.local("row"), b.local("ok")
	lookUp := b.callOrStandIn(bound.Lookup, b.args...)
	returnToken := gofile.Return(b.callOrStandIn(bound.Token, row))
	if zeroIsNoRow(bound.Lookup.Results[0]) {
		// A miss gives the row 0, for which Token returns the right constant by itself.
		return block{gofile.Define(gofile.List(row, blank), lookUp), returnToken}
	}
	body := block{gofile.IfInit(gofile.Define(gofile.List(row, ok), lookUp), ok, returnToken)}
	t := bound.Token.Results[0]
	if bound.Miss() == nil {
		return append(body, b.returnHostZero(t)...)
	}
	return append(body, gofile.Return(b.value(t, bound.Miss())))
}

// addStandIns adds a private copy of each function that a BoundLookup calls but `api` leaves out. This must come
// before any body is built, because a table gets only the columns that the definition's functions read.
func (d *definition) addStandIns() {
	extended := *d.def // a copy, as the model must not change
	extended.Funcs = slices.Clone(extended.Funcs)
	d.standIns = map[*model.Func]*model.Func{}
	for _, fn := range d.def.Funcs {
		bound, isBound := fn.Body.(model.BoundLookup)
		if !isBound {
			continue
		}
		for _, callee := range []*model.Func{bound.Lookup, bound.Token} {
			if !callee.Generated() && d.standIns[callee] == nil {
				d.standIns[callee] = d.newStandIn(callee)
				extended.Funcs = append(extended.Funcs, d.standIns[callee])
			}
		}
	}
	d.def = &extended
}

// newStandIn returns a private copy of a function. A method of a row becomes a plain function.
func (d *definition) newStandIn(fn *model.Func) *model.Func {
	standIn := *fn
	stem := fn.Name
	if fn.Method {
		stem = fn.Params[0].Type.Name + fn.Name
		standIn.Method = false
	}
	standIn.Name = d.privateName(stem)
	return &standIn
}

// callOrStandIn returns a call of another function of the definition, or of its stand-in if `api` leaves it out.
func (b *funcBuilder) callOrStandIn(fn *model.Func, args ...expr) expr {
	if !fn.Generated() {
		fn = b.standIns[fn]
	}
	if fn.Dialect {
		return b.dialectVar().Dot(fn.Name).Call(args...)
	}
	return callOf(fn, args...)
}
