package emit

import (
	"github.com/dave/jennifer/jen"

	"github.com/rulec/rulec/gen/internal/gofile"
	"github.com/rulec/rulec/gen/internal/model"
)

// readers returns how many of the definition's functions read a row of type t from a text that may be wrong.
func (d *definition) readers(t *model.Type) (count int) {
	for _, fn := range d.def.Funcs {
		if probe, _ := fn.Body.(model.Probe); probe.Reading != model.Finds && fn.Results[0] == t {
			count++
		}
	}
	return count
}

// readRow returns the body of a function whose probe has a Reading.
func (b *function) readRow(fn *model.Func, probe model.Probe) (body block) {
	t, text := fn.Results[0], b.args[0]
	if probe.Reading == model.Scans {
		text = b.local("text")
		body = b.scanText(t, text, func(row, number expr) expr { return b.isRowNumber(t.Enum, row, number) })
	}

	e, row := b.entriesOf(probe.Lookup), b.local("row")
	found := b.finderOf(e, probe.Lookup).Call(text)
	var missed expr
	if e.table == nil {
		body = append(body, gofile.Define(gofile.List(row, b.local("ok")), found))
		missed = gofile.Prefix("!", b.local("ok"))
	} else {
		entry := b.local("entry")
		body = append(body, gofile.Define(entry, found))
		missed = entry.Op("==", zero)
		row = e.table.at(entry).get(e.stored[probe.Columns[0]].value)
	}
	if t.Enum.EmptyIsZero && probe.Reading != model.Parses { // a miss gives zero
		missed = missed.Op("&&", b.length(text).Op(">", zero))
	}

	body = append(body, gofile.If(missed, b.refuseText(fn, b.asString(fn, text))...))
	if fn.Setter {
		return append(body, b.store(row)...)
	}
	return append(body, gofile.Return(row, b.builtin("nil")))
}

// asString returns the text that a function reads as a string, which it is not if the function takes bytes.
func (b *function) asString(fn *model.Func, text expr) expr {
	if fn.Params[0].Type == model.BytesType {
		return b.convert("string", text)
	}
	return text
}

// refuseText returns the statements that end a function which finds no row for a text.
func (b *function) refuseText(fn *model.Func, text expr) (body block) {
	t := fn.Results[0]
	var err expr
	if b.readers(t) > 1 {
		err = b.sharedUnknownError(t, text)
	} else {
		body, err = b.unknownError(t, text)
	}
	if fn.Setter {
		return append(body, gofile.Return(err))
	}
	return append(body, gofile.Return(zero, err))
}

// store returns the statements that end a method by setting its receiver.
func (b *function) store(value expr) block {
	return block{gofile.Assign(gofile.Prefix("*", b.receiver()), "=", value), gofile.Return(b.builtin("nil"))}
}

// isRowNumber returns the test whether an int64 is the number of a row, given what it converts to.
func (b *function) isRowNumber(e *model.Enum, row, number expr) expr {
	survives := b.convert("int64", row).Op("==", number)
	if e.Underlying.AsArgument().Max == model.Uint64Type.Max { // which takes any int64 there and back
		survives = gofile.Infix("&&", number.Op(">=", zero), survives)
	}
	return survives.Op("&&", b.isRow(e, row))
}

// scanText returns the start of the method Scan. It declares the text that the argument holds, and
// deals with any other argument. A number is taken if it passes the test, and never if that is nil.
func (b *function) scanText(t *model.Type, text expr, test func(converted, number expr) expr) block {
	src := b.args[0]
	cases := block{
		gofile.Case([]expr{b.builtin("string")}, gofile.Assign(text, "=", src)),
		gofile.Case([]expr{b.typeOf(model.BytesType)}, gofile.Assign(text, "=", b.convert("string", src))),
		gofile.Case([]expr{b.builtin("nil")}, b.store(b.value(t, nil))...),
	}
	if test != nil {
		converted := b.local("converted")
		cases = append(cases, gofile.Case([]expr{b.builtin("int64")},
			gofile.IfAfter(gofile.Define(converted, b.typeOf(t).Call(src)), test(converted, src),
				b.store(converted)...),
			gofile.Return(b.invalid(t, b.Standard("strconv", "FormatInt").Call(src, gofile.Int(10)))),
		))
	}
	refusal := b.errorOf(t, gofile.String("cannot scan "+t.Name+" from a value of this type"))
	cases = append(cases, jen.Default().Block(gofile.Return(refusal)))
	return block{
		jen.Var().Add(text, b.builtin("string")),
		jen.Switch(jen.Add(src).Op(":=").Add(src).Assert(jen.Type())).Block(cases...),
	}
}
