package emit

import (
	"github.com/dave/jennifer/jen"

	"github.com/rulec/rulec/gen/internal/gofile"
	"github.com/rulec/rulec/gen/internal/model"
)

// enumString returns the body of String. A value that is not a row prints as in Op(7).
func (b *funcBuilder) enumString(e *model.Enum) block {
	returnText := func(row record) block { return block{gofile.Return(row.get(b.rowTablesOf(e).textColumn))} }
	numbered := gofile.Infix("+", gofile.String(e.Type.Name+"("), b.formatNumber(e, b.args[0]), gofile.String(")"))
	return b.ifRow(e, returnText, gofile.Return(numbered))
}

// formatNumber returns the call that writes v, a value of the enum e, in decimal.
func (f *file) formatNumber(e *model.Enum, v expr) expr {
	base := gofile.Int(10)
	if e.Underlying.Signed() {
		return f.Standard("strconv", "FormatInt").Call(f.convert("int64", v), base)
	}
	return f.Standard("strconv", "FormatUint").Call(f.convert("uint64", v), base)
}

func (b *funcBuilder) enumIsValid(e *model.Enum) block {
	return block{gofile.Return(b.isRow(e, b.args[0]))}
}

// enumMarshal returns the body of MarshalText. Zero gives an empty text, if UnmarshalText reads that back as zero.
func (b *funcBuilder) enumMarshal(e *model.Enum) block {
	bytes := b.typeOf(model.BytesType)
	forZero := omitted
	if e.EmptyIsZero {
		forZero = gofile.Composite(bytes)
	}
	return b.returnKey(e, func(key expr) expr { return bytes.Call(key) }, forZero)
}

// enumValue returns the body of Value, for database/sql. Zero gives NULL, unless it is a row.
func (b *funcBuilder) enumValue(e *model.Enum) block {
	forZero := omitted
	if zeroIsNoRow(e.Type) {
		forZero = b.predeclared("nil")
	}
	return b.returnKey(e, func(key expr) expr { return key }, forZero)
}

// returnKey returns the body of a method that returns the key of a row, passed through convert, and an error.
// If forZero is omitted, zero is an error like any other value that is not a row.
//
//	if i := uint64(v) - 1; i < uint64(len(opRows)) {
//		return convert(opRows[i].key), nil
//	}
//	if v == 0 {
//		return forZero, nil
//	}
//	return nil, errors.New("invalid Op " + strconv.FormatUint(uint64(v), 10))
func (b *funcBuilder) returnKey(e *model.Enum, convert func(key expr) expr, forZero expr) block {
	v := b.args[0]
	goNil := b.predeclared("nil")
	var otherwise block
	if isSet(forZero) {
		otherwise = block{gofile.If(v.Op("==", zero), gofile.Return(forZero, goNil))}
	}
	invalid := b.invalidNumberError(e.Type, b.formatNumber(e, v))
	otherwise = append(otherwise, gofile.Return(goNil, invalid))

	then := func(row record) block {
		key := row.get(b.rowTablesOf(e).keyColumn)
		return block{gofile.Return(convert(key), goNil)}
	}
	return b.ifRow(e, then, otherwise...)
}

// enumValues returns the body of the function that yields every row.
func (b *funcBuilder) enumValues(e *model.Enum) block {
	return b.returnIterator(e.Type, func(yield expr) block {
		switch {
		case len(e.Rows) == 0:
			return nil
		case e.Consecutive():
			return block{b.yieldByCounting(e, yield)}
		}
		tables := b.rowTablesOf(e)
		i := b.local("i")
		row := tables.fixed.at(i).get(tables.rowColumn)
		return block{tables.fixed.forEach(i, yieldOrStop(yield, row))}
	})
}

// yieldByCounting returns a loop that yields consecutive rows.
// It tests for the last row before it increments, as that row may be the greatest value of its type.
//
//	for v := OpAdd; ; v++ {
//		if !yield(v) || v == OpXor {
//			return
//		}
//	}
func (b *funcBuilder) yieldByCounting(e *model.Enum, yield expr) jen.Code {
	v := b.local("v")
	start := gofile.Define(v, b.typedRow(e.Rows[0]))
	isLast := v.Op("==", b.row(lastRow(e.Rows)))
	isDone := not(yield.Call(v)).Op("||", isLast)
	return jen.For(start, jen.Empty(), increment(v)).Block(gofile.If(isDone, jen.Return()))
}
