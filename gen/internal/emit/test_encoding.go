package emit

import (
	"github.com/dave/jennifer/jen"

	"github.com/rulec/rulec/gen/internal/gofile"
	"github.com/rulec/rulec/gen/internal/model"
)

// checkFlippedBits calls a decoder again with each bit of the word flipped in turn. One mask in the case says which
// flips leave the word the same row. That tests every fixed bit of every row, without a case for each.
// results has the comparisons of the first call: the row, the operands, and whether the word decodes.
//
//	for bit := uint32(1); c.ok && bit != 0; bit <<= 1 {
//		got, _, ok := DecodeInst(c.word ^ bit)
//		stays := c.loose&bit != 0
//		if (ok && got == c.want) != stays { ... }
//	}
func (t *testBuilder) checkFlippedBits(fn *model.Func, word argument, results []comparison) jen.Code {
	row, ok := results[0], results[2]
	looseBits := t.field("loose", word.typ, caseDetail)
	bit, stays := t.local("bit"), t.local("stays")
	flipped := []argument{{value: word.value.Op("^", bit), typ: word.typ}}

	failure := t.fail(
		t.showCall(fn, flipped), msg(" = "), t.show(row.typ, row.got), msg(", "), t.show(ok.typ, ok.got),
		msg("; that it is "), t.show(row.typ, row.want), msg(" should be %v", stays),
	)
	isSameRow := ok.got.Op("&&", row.got.Op("==", row.want))
	first := gofile.Define(bit, t.typeOf(word.typ).Call(one))
	goesOn := ok.want.Op("&&", bit.Op("!=", zero))
	next := gofile.Assign(bit, "<<=", one)
	return jen.For(first, goesOn, next).Block(
		gofile.Define(gofile.List(row.got, blank, ok.got), t.call(fn, flipped)),
		gofile.Define(stays, looseBits.Op("&", bit).Op("!=", zero)),
		gofile.If(isSameRow.Op("!=", stays), failure),
	)
}
