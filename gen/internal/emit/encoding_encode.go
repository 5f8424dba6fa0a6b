package emit

import (
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/rulec/rulec/gen/internal/gofile"
	"github.com/rulec/rulec/gen/internal/model"
)

// encode returns the body of an encoder, which takes a row and its operands.
// It checks them all, and then adds the operands to the fixed bits of the row.
//
//	index := uint64(i) - 1
//	if index >= uint64(len(instPatterns)) { ... }
//	p := &instPatterns[index]
//	f := p.format
//	if err := rulecCheckOperand(p.key, "rd", ...); err != nil { ... }
//	word := p.match
//	word |= (uint32(o.Rd) & f.rd) << 7
//	return word, nil
func (b *funcBuilder) encode(e *model.Encoding) block {
	row, operands := b.args[0], b.args[1]
	refuseRow := b.refuseToEncode(gofile.String("invalid "+e.Rows.Type.Name+" "), b.formatNumber(e.Rows, row))
	if len(e.Patterns) == 0 {
		return block{refuseRow}
	}
	data := b.encodingDataOf(e)
	index, word := b.local("index"), b.local("word")
	body := block{
		gofile.Define(index, b.rowIndex(e.Rows, row)),
		gofile.If(index.Op(">=", data.patterns.count()), refuseRow),
	}
	pattern, definePattern := data.patterns.bind(b.local("p"), index)
	body = append(body, definePattern, b.defineFormat(data, pattern))

	key := pattern.get("key")
	if data.presence != nil {
		refuseAbsent := b.refuseToEncode(key, gofile.String(model.NotInDialect))
		body = append(body, gofile.If(b.dialectLacksRow(data, index), refuseAbsent))
	}
	for _, f := range data.formulas {
		operand := operands.Dot(f.Operand.Go)
		body = append(body, b.checkOperandFits(f, key, operand))
		if slices.ContainsFunc(e.Patterns, func(p *model.Pattern) bool { return p.HasGap(f.Operand) }) {
			body = append(body, b.checkOperandIsRow(f, key, operand))
		}
	}
	body = append(body, b.checkWheres(e, row, operands))

	body = append(body, gofile.Define(word, pattern.get("match")))
	for _, f := range data.formulas {
		body = append(body, b.writeOperand(e, f, word, operands.Dot(f.Operand.Go))...)
	}
	return append(body, gofile.Return(word, b.predeclared("nil")))
}

// refuseToEncode returns the statement that ends an encoder with an error.
func (b *funcBuilder) refuseToEncode(message ...expr) jen.Code {
	return gofile.Return(zero, b.newError(message...))
}

// checkOperandFits returns the statement that refuses an operand which the format has no room for.
// key is the key of the row, for the message. kernel.CheckOperand explains the other arguments.
func (b *funcBuilder) checkOperandFits(f formula, key, operand expr) jen.Code {
	value := b.convert("uint64", operand)
	negative := b.predeclared("false")
	if f.Operand.Type.Min.IsNegative() {
		negative = operand.Op("<", zero)
	}
	base, plain, sign := zero, zero, zero
	if len(f.Terms) > 0 {
		plain = b.convert("uint64", gofile.Infix("|", b.unsignedMasks(f)...))
	}
	if f.Base != nil {
		base = b.convert("uint64", b.formatMask(f, f.Base))
	}
	if f.Sign != nil {
		sign = b.convert("int64", b.formatMask(f, f.Sign))
	}

	err := b.local("err")
	name := gofile.String(f.Operand.Name)
	check := gofile.Define(err, b.kernel.Use("CheckOperand").Call(key, name, value, negative, base, plain, sign))
	return gofile.IfInit(check, err.Op("!=", b.predeclared("nil")), gofile.Return(zero, err))
}

// checkOperandIsRow returns the statement that refuses an operand which fits its bits, but is no row of its table.
// It lets the operand pass if the format does not have it at all.
func (b *funcBuilder) checkOperandIsRow(f formula, key, operand expr) jen.Code {
	masks := b.unsignedMasks(f)
	if f.Base != nil {
		masks = append(masks, b.formatMask(f, f.Base))
	}
	formatHasOperand := gofile.Infix("|", masks...).Op("!=", zero)
	isNoRow := not(b.isRow(f.Operand.Type.Enum, operand))

	name := gofile.String(f.Operand.Name)
	value := b.convert("uint64", operand)
	negative := b.predeclared("false")
	fault := gofile.String(model.IsNoRowOf + f.Operand.Type.Name)
	err := b.kernel.Use("OperandError").Call(key, name, value, negative, fault)
	return gofile.If(formatHasOperand.Op("&&", isNoRow), gofile.Return(zero, err))
}

// unsignedMasks returns the unsignedMask of each term that moves bits of the word, other than the sign.
func (b *funcBuilder) unsignedMasks(f formula) (masks []expr) {
	for _, term := range f.Terms {
		masks = append(masks, b.unsignedMask(f, term))
	}
	return masks
}

// checkWheres returns the switch that refuses operands which do not meet the `where` of their row, if any row has one.
func (b *funcBuilder) checkWheres(e *model.Encoding, row, operands expr) jen.Code {
	var cases block
	for _, p := range e.Patterns {
		if p.Where == model.True {
			continue
		}
		isUnmet := b.condition(model.Not(p.Where), operands)
		check := gofile.If(isUnmet, b.refuseToEncode(gofile.String(p.Unmet())))
		cases = append(cases, gofile.Case([]expr{b.row(p.Row)}, check))
	}
	if cases == nil {
		return jen.Null()
	}
	return jen.Switch(row).Block(cases...)
}
