package emit

import (
	"slices"
	"strconv"

	"github.com/dave/jennifer/jen"

	"github.com/rulec/rulec/gen/internal/gofile"
	"github.com/rulec/rulec/gen/internal/model"
	"github.com/rulec/rulec/gen/internal/plan"
)

// A formula moves one operand between a word and its field, by the same code for every row. It is a union of terms,
// each of which shifts the word and masks it. The masks come from the format of the row, and are 0 for the terms that
// a row does not need. plan.Extraction explains the special terms: Base, Sign and Carrier.
//
//	(word>>20)&f.immPart1 | (word>>7)&f.immPart2
type formula struct {
	*plan.Extraction
	fields map[*plan.Term]termFields
}

// termFields names the fields that a format has for a term.
type termFields struct {
	mask  string
	shift string // "" if the shift is the same in all formats, and so a constant
}

// newFormula chooses the names of the fields that a format needs for an operand.
func newFormula(extraction *plan.Extraction, names fieldNames) formula {
	f := formula{Extraction: extraction, fields: map[*plan.Term]termFields{}}
	for i, term := range f.allTerms() {
		name := f.Operand.Go
		switch {
		case term == f.Sign:
			name += "Sign"
		case term == f.Base:
			name += "Base"
		case len(f.Terms) > 1:
			name += "Part" + strconv.Itoa(i+1)
		}
		fields := termFields{mask: names.add(name)}
		if term.Varies {
			fields.shift = names.add(name + "Shift")
		}
		f.fields[term] = fields
	}
	return f
}

// allTerms returns the Terms, followed by the Base and the Sign if there are any.
func (f formula) allTerms() []*plan.Term {
	all := append(slices.Clone(f.Terms), f.Base, f.Sign)
	return slices.DeleteFunc(all, func(term *plan.Term) bool { return term == nil })
}

// isUsed reports whether the operand can be anything but 0.
func (f formula) isUsed() bool { return len(f.allTerms()) > 0 }

// laneType returns the type that the formula computes in: uint32 or uint64.
func (f formula) laneType() *model.Type { return model.WordTypes[f.Lane] }

// signedLaneType returns the signed type of the same size.
func (f formula) signedLaneType() *model.Type {
	least := model.IntOf(int64(-1) << (f.Lane - 1))
	return model.SmallestInt(least, model.Int{})
}

// includesSign reports whether the masks of a term cover the sign bit and all above it, and so are negative.
func (f formula) includesSign(term *plan.Term) bool { return term == f.Sign || term == f.Carrier }

// constantMask returns the mask that a term has for one pattern. That of the Carrier has two parts: 0x7ff | -0x800.
func (f formula) constantMask(term *plan.Term, p *model.Pattern) expr {
	var parts []expr
	if term != f.Sign && term.Pieces[p].Mask != 0 {
		parts = append(parts, gofile.Hex(term.Pieces[p].Mask))
	}
	if f.includesSign(term) && f.Sign.Pieces[p].Mask != 0 {
		parts = append(parts, gofile.Prefix("-", gofile.Hex(-f.Sign.Pieces[p].Mask)))
	}
	return gofile.Infix("|", parts...)
}

// formatFields returns the fields that a format has for the operand, as columns with a record for each pattern.
func (f formula) formatFields(patterns []*model.Pattern) (columns []column) {
	const maxShift = 64
	shiftType := model.SmallestInt(model.IntOf(-maxShift), model.IntOf(maxShift))
	for _, term := range f.allTerms() {
		piece := func(i int) plan.Piece { return term.Pieces[patterns[i]] }
		mask := column{
			name:  f.fields[term].mask,
			typ:   f.laneType(),
			value: func(i int) model.Value { return model.UintOf(piece(i).Mask) },
			spell: func(i int) expr { return f.constantMask(term, patterns[i]) },
		}
		if f.includesSign(term) {
			mask.typ = f.signedLaneType()
			mask.value = func(i int) model.Value {
				sign := f.Sign.Pieces[patterns[i]]
				return model.UintOf(piece(i).Mask | sign.Mask)
			}
		}
		columns = append(columns, mask)
		if term.Varies {
			columns = append(columns, column{
				name:  f.fields[term].shift,
				typ:   shiftType,
				value: func(i int) model.Value { return model.IntOf(piece(i).Shift) },
				spell: func(i int) expr { return gofile.Int(piece(i).Shift) },
			})
		}
	}
	return columns
}

// formatMask returns the mask that the format has for a term.
func (b *funcBuilder) formatMask(f formula, term *plan.Term) expr {
	return b.formatField(f.fields[term].mask)
}

// unsignedMask is like formatMask for one of the Terms, but takes the sign out of the mask of the Carrier.
func (b *funcBuilder) unsignedMask(f formula, term *plan.Term) expr {
	mask := b.formatMask(f, term)
	if term != f.Carrier {
		return mask
	}
	return b.typeOf(f.laneType()).Call(mask.Op("&^", b.formatMask(f, f.Sign)))
}

// shiftRight returns x shifted right by a constant, or left if that is negative.
func shiftRight(x expr, distance int) expr {
	switch {
	case distance > 0:
		return x.Op(">>", gofile.Int(distance))
	case distance < 0:
		return x.Op("<<", gofile.Int(-distance))
	}
	return x
}

// moveToOperand returns a word, shifted so that the bits of a term are where the operand has them.
// A shift that comes from the format may go either way, so it is a rotation. The mask hides the bits that wrap round.
func (b *funcBuilder) moveToOperand(f formula, term *plan.Term, word expr) expr {
	if !term.Varies {
		return shiftRight(word, term.Shift)
	}
	return b.rotateLeft(f, word, gofile.Prefix("-", b.formatShift(f, term)))
}

// moveToWord is the inverse of moveToOperand.
func (b *funcBuilder) moveToWord(f formula, term *plan.Term, operand expr) expr {
	if !term.Varies {
		return shiftRight(operand, -term.Shift)
	}
	return b.rotateLeft(f, operand, b.formatShift(f, term))
}

// formatShift returns the shift that the format has for a term, as an int.
func (b *funcBuilder) formatShift(f formula, term *plan.Term) expr {
	return b.convert("int", b.formatField(f.fields[term].shift))
}

func (b *funcBuilder) rotateLeft(f formula, x, distance expr) expr {
	return b.Standard("math/bits", "RotateLeft"+strconv.Itoa(f.Lane)).Call(x, distance)
}

// readOperand returns the value of the operand in a word. maskOf gives the mask of each term.
func (b *funcBuilder) readOperand(e *model.Encoding, f formula, word expr, maskOf func(*plan.Term) expr) expr {
	if !f.isUsed() {
		return zero
	}
	word = b.as(f.laneType(), e.WordType(), word)
	var unsigned []expr
	for _, term := range f.Terms {
		if term != f.Carrier {
			unsigned = append(unsigned, b.moveToOperand(f, term, word).Op("&", maskOf(term)))
		}
	}
	if f.Base != nil {
		unsigned = append(unsigned, maskOf(f.Base))
	}
	if f.Sign == nil {
		return b.typeOf(f.Operand.Type).Call(gofile.Infix("|", unsigned...))
	}

	// With the sign bit moved to the top of the lane, an arithmetic shift to the right copies it into the bits below.
	signedType := b.typeOf(f.signedLaneType())
	signOnTop := signedType.Call(b.moveToOperand(f, f.Sign, word))
	var value expr
	if f.Carrier != nil { // the same shift also brings the bits of that term into place
		value = shiftRight(signOnTop, f.Carrier.Shift-f.Sign.Shift).Op("&", maskOf(f.Carrier))
	} else {
		value = shiftRight(signOnTop, f.Lane-1).Op("&", maskOf(f.Sign))
	}
	if unsigned != nil {
		value = value.Op("|", signedType.Call(gofile.Infix("|", unsigned...)))
	}
	return b.as(f.Operand.Type, f.signedLaneType(), value)
}

// writeOperand returns the statements that add an operand to a word. The operand must be known to fit.
func (b *funcBuilder) writeOperand(e *model.Encoding, f formula, word, operand expr) (body block) {
	value := b.typeOf(f.laneType()).Call(operand)
	put := func(term *plan.Term, mask expr) jen.Code {
		moved := b.moveToWord(f, term, value.Op("&", mask))
		return gofile.Assign(word, "|=", b.as(e.WordType(), f.laneType(), moved))
	}
	for _, term := range f.Terms {
		body = append(body, put(term, b.unsignedMask(f, term)))
	}
	if f.Sign != nil {
		topBit := gofile.Hex(1 << (f.Lane - 1))
		body = append(body, put(f.Sign, topBit))
	}
	return body
}
