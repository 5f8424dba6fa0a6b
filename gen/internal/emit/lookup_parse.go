package emit

import (
	"github.com/dave/jennifer/jen"

	"github.com/rulec/rulec/gen/internal/gofile"
	"github.com/rulec/rulec/gen/internal/model"
)

// A parser is a lookup of a row that gives an error for a miss: Parse, UnmarshalText, Set, or Scan for database/sql.

// countParsers returns how many of the definition's functions are parsers for the enum t.
func (d *definition) countParsers(t *model.Type) (count int) {
	for _, fn := range d.def.Funcs {
		probe, isProbe := fn.Body.(model.Probe)
		if isProbe && probe.Reading != model.Finds && fn.Results[0] == t {
			count++
		}
	}
	return count
}

// parseRow returns the body of a parser.
//
//	row, ok := opFind(text)
//	if !ok && len(text) > 0 {
//		return opUnknown(string(text))
//	}
//	*v = row
//	return nil
func (b *funcBuilder) parseRow(fn *model.Func, probe model.Probe) (body block) {
	t := fn.Results[0]
	text := b.args[0]
	if probe.Reading == model.Scans {
		text = b.local("text")
		body = b.sqlToText(t, text, func(row, number expr) expr { return b.isRowNumber(t.Enum, row, number) })
	}

	find, row, isMiss := b.findRow(probe, text)
	if acceptsEmpty := t.Enum.EmptyIsZero && probe.Reading != model.Parses; acceptsEmpty {
		// The empty text is a miss, and the row of a miss is zero, which is just what is wanted.
		isMiss = isMiss.Op("&&", b.length(text).Op(">", zero))
	}
	body = append(body, find, gofile.If(isMiss, b.returnUnknownText(fn, b.asString(text))...))
	if fn.Setter {
		return append(body, b.storeAndReturn(row)...)
	}
	return append(body, gofile.Return(row, b.predeclared("nil")))
}

// findRow returns the statement that looks up a text, and the expressions that then give its row and tell a miss.
func (b *funcBuilder) findRow(probe model.Probe, text expr) (find jen.Code, row, isMiss expr) {
	l := b.lookupDataOf(probe.Lookup)
	row = b.local("row")
	call := b.finderOf(l, probe.Lookup).Call(text)
	if l.findsRows() {
		ok := b.local("ok")
		return gofile.Define(gofile.List(row, ok), call), row, not(ok)
	}
	entry := b.local("entry")
	row = l.entries.at(entry).get(l.stored[probe.Columns[0]].value)
	return gofile.Define(entry, call), row, entry.Op("==", zero)
}

// asString converts the text that the function reads to a string, if the function takes it as bytes.
func (b *funcBuilder) asString(text expr) expr {
	if b.params[0].Type == model.BytesType {
		return b.convert("string", text)
	}
	return text
}

// returnUnknownText returns the statements that end a parser which has found no row for a text.
func (b *funcBuilder) returnUnknownText(fn *model.Func, text expr) (body block) {
	t := fn.Results[0]
	var err expr
	if b.countParsers(t) > 1 {
		err = b.unknownTextFunc(t.Enum).Call(text)
	} else {
		body, err = b.unknownTextError(t, text)
	}
	if fn.Setter {
		return append(body, gofile.Return(err))
	}
	return append(body, gofile.Return(zero, err))
}

// A numberTest returns the condition under which Scan accepts an int64 from a database.
// It is given that number, and the result of converting it to the receiver's type.
type numberTest func(converted, number expr) expr

// isRowNumber is the numberTest of an enum: the conversion loses nothing, and gives a row.
func (b *funcBuilder) isRowNumber(e *model.Enum, converted, number expr) expr {
	losesNothing := b.convert("int64", converted).Op("==", number)
	if e.Underlying.AsArgument().Max == model.Uint64Type.Max {
		// A negative number survives the round trip through a uint64, so it needs a test of its own.
		losesNothing = number.Op(">=", zero).Op("&&", losesNothing)
	}
	return losesNothing.Op("&&", b.isRow(e, converted))
}

// sqlToText returns the start of the method Scan of an enum or a flag set. It declares the variable text and sets it
// from a string or bytes, and returns at once for any other argument. If acceptsNumber is nil, no number is accepted.
//
//	var text string
//	switch src := src.(type) {
//	case string:
//		text = src
//	...
//	}
func (b *funcBuilder) sqlToText(t *model.Type, text expr, acceptsNumber numberTest) block {
	src := b.args[0]
	cases := block{
		gofile.Case([]expr{b.predeclared("string")}, gofile.Assign(text, "=", src)),
		gofile.Case([]expr{b.typeOf(model.BytesType)}, gofile.Assign(text, "=", b.convert("string", src))),
		gofile.Case([]expr{b.predeclared("nil")}, b.storeAndReturn(b.value(t, nil))...),
	}
	if acceptsNumber != nil {
		converted := b.local("converted")
		convert := gofile.Define(converted, b.typeOf(t).Call(src))
		accept := gofile.IfInit(convert, acceptsNumber(converted, src), b.storeAndReturn(converted)...)
		digits := b.Standard("strconv", "FormatInt").Call(src, gofile.Int(10))
		refuse := gofile.Return(b.invalidNumberError(t, digits))
		cases = append(cases, gofile.Case([]expr{b.predeclared("int64")}, accept, refuse))
	}
	wrongType := b.errorAbout(t, gofile.String("cannot scan "+t.Name+" from a value of this type"))
	cases = append(cases, jen.Default().Block(gofile.Return(wrongType)))
	return block{
		jen.Var().Add(text, b.predeclared("string")),
		jen.Switch(jen.Add(src).Op(":=").Add(src).Assert(jen.Type())).Block(cases...),
	}
}
