package model

import (
	"math/bits"
	"slices"
	"strings"

	"github.com/rulec/rulec/gen/internal/diag"
)

// A Pattern describes the words of one row of an encoding. An author writes it from the highest bit down:
//
//	imm[12|10:5] rs2[4:0] rs1[4:0] 000 imm[4:1|11] 1100011
//
// A word matches the pattern if it has the fixed bits, every operand whose type is an enum
// is a row of that enum, and the operands satisfy Where.
type Pattern struct {
	Row     *Row
	Pos     diag.Pos
	Groups  []BitGroup // the pattern as the author wrote it, from the highest bit
	Fixed   Cube       // the bits that are written as 0 or 1
	Slices  []Slice    // where the word holds the bits of operands
	Implied []Implied  // bits of operands that the word does not hold
	Where   *Cond      // a condition on the operands; True if the author gave none

	// Lowering works out the rest, once it has all the patterns.

	// Hull is the smallest cube that contains all matching words.
	// It fixes more bits than Fixed does if Where, or the rows of an operand, allow them only one value.
	Hull Cube
	// Narrower lists the patterns that lie wholly inside this one, and so win over it.
	Narrower []*Pattern
	// Doubt contains every word of Hull that may not decode as this row, because it does not match or because a
	// narrower pattern may take it. It is nil if there is no such word.
	Doubt *Cube
}

// A BitGroup is one piece of a pattern's text: a run such as 01??, or an operand such as imm[12|10:5].
type BitGroup struct {
	Text    string
	Low     int // the position of its lowest bit in the word
	Width   int
	Operand *Var // nil for a run
}

// A Slice is a run of neighbouring bits of an operand. For example, imm[12|10:5] has two slices.
type Slice struct {
	Operand    *Var
	Low        int // the position of its lowest bit in the word
	OperandLow int // the position of that bit in the operand
	Width      int
}

// Implied gives some bits of an operand a constant value, as rd[4:3]=01 does. They take no room in the word.
type Implied struct {
	Cube    // the bits, by their positions in the operand, and their values
	Operand *Var
	Text    string // as the author wrote it
}

// String returns the pattern with one space between its groups, and its implied bits last.
func (p *Pattern) String() string {
	texts := slices.Collect(Names(p.Groups, func(g BitGroup) string { return g.Text }))
	return strings.Join(append(texts, p.ImpliedTexts()...), " ")
}

// ImpliedTexts returns the implied bits as the author wrote them.
func (p *Pattern) ImpliedTexts() []string {
	return slices.Collect(Names(p.Implied, func(implied Implied) string { return implied.Text }))
}

// Operands returns the operands that p names, in the order in which they are declared.
func (p *Pattern) Operands() (operands []*Var) {
	for _, s := range p.Slices {
		operands = append(operands, s.Operand)
	}
	for _, implied := range p.Implied {
		operands = append(operands, implied.Operand)
	}
	slices.SortFunc(operands, func(a, b *Var) int { return a.Index - b.Index })
	return slices.Compact(operands)
}

// A Room describes the values that a pattern can hold for one operand. Each is the sum of Base,
// any subset of the bits of Plain, and either Sign or nothing. All positions are those in the operand.
//
// For example, a signed imm[3:1] has Plain 0b0110 and Sign -8, so its values are -8, -6, ... 6.
type Room struct {
	Named uint64 // all the bits that the pattern names, including implied ones
	Base  uint64 // the implied bits that are 1
	Plain uint64 // the bits that the word holds, except for a sign bit
	Sign  int64  // the negative value of the sign bit, or 0 if the word holds no sign bit
}

// Room returns the values that p can hold for an operand.
func (p *Pattern) Room(v *Var) (r Room) {
	for _, s := range p.Slices {
		if s.Operand == v {
			r.Plain |= Ones(s.Width) << s.OperandLow
		}
	}
	r.Named = r.Plain
	for _, implied := range p.Implied {
		if implied.Operand == v {
			r.Named |= implied.Mask
			r.Base |= implied.Match
		}
	}
	if r.Named == 0 || !v.Type.Signed() {
		return r
	}
	// The highest bit that the pattern names is the sign bit, unless it is implied.
	top := bits.Len64(r.Named) - 1
	if r.Plain>>top != 0 {
		r.Plain &= Ones(top)
		r.Sign = -1 << top
	}
	return r
}

// Has reports whether p names any bit of an operand.
func (p *Pattern) Has(v *Var) bool { return p.Room(v).Named != 0 }

// Read returns the value that an operand has in a word.
func (p *Pattern) Read(v *Var, word uint64) Value {
	room := p.Room(v)
	value := room.Base
	for _, s := range p.Slices {
		if s.Operand == v {
			slice := word >> s.Low & Ones(s.Width)
			value |= slice << s.OperandLow
		}
	}
	if v.Type.Kind == KindRow {
		return v.Type.Enum.Numbered(UintOf(value))
	}
	isNegative := value&uint64(room.Sign) != 0
	if isNegative {
		return IntOf(int64(value) | room.Sign)
	}
	return UintOf(value)
}

// Write returns the word for some operands. It drops any bits of theirs that p has no room for.
func (p *Pattern) Write(operands Record) uint64 {
	word := p.Fixed.Match
	for _, s := range p.Slices {
		value := Number(operands.Values[s.Operand.Index]).Bits()
		slice := value >> s.OperandLow & Ones(s.Width)
		word |= slice << s.Low
	}
	return word
}

// Gap returns the least number that p can hold for an operand and that is not a row of the operand's enum.
// It reports false if every such number is a row, or if the operand's type is not an enum.
func (p *Pattern) Gap(v *Var) (gap Int, found bool) {
	room := p.Room(v)
	if room.Named == 0 || v.Type.Kind != KindRow {
		return Int{}, false
	}
	for subset := uint64(0); ; subset = nextSubset(subset, room.Plain) {
		n := UintOf(room.Base | subset)
		if !v.Type.Enum.HasNumber(n) {
			return n, true
		}
		if subset == room.Plain {
			return Int{}, false
		}
	}
}

// nextSubset returns the least number above subset that has only bits of mask.
// For the mask 0b101 it counts 0b000, 0b001, 0b100, 0b101.
func nextSubset(subset, mask uint64) uint64 { return (subset - mask) & mask }

// HasGap reports whether [Pattern.Gap] finds a number.
func (p *Pattern) HasGap(v *Var) bool {
	_, found := p.Gap(v)
	return found
}

// IsStray reports whether v is an operand of p whose type is an enum, and value is not a row of that enum.
func (p *Pattern) IsStray(v *Var, value Value) bool {
	_, isRow := value.(*Row)
	return v.Type.Kind == KindRow && !isRow && p.Has(v)
}

// Admits reports whether the operands in a word are ones that p allows. It does not check the fixed bits.
func (p *Pattern) Admits(word uint64) bool {
	for _, v := range p.Operands() {
		if p.IsStray(v, p.Read(v, word)) {
			return false
		}
	}
	return p.Where.Holds(func(v *Var) Value { return p.Read(v, word) })
}

// Parts of the error messages of an Encode, which the interpreter and the generated code share.
const (
	NotInDialect = ": this dialect has no such instruction"
	IsNoRowOf    = "is no row of "
)

// Unmet returns the error message of an Encode whose operands do not satisfy Where.
func (p *Pattern) Unmet() string { return p.Row.Key + ": the operands must meet " + p.Where.String() }

// Presence returns the cell that says whether a dialect has the row.
func (p *Pattern) Presence() Cell { return Truth(p.Row.When, p.Row.Pos) }

// Layout returns the pattern with a dot for each bit that belongs to no operand, as in "imm[11:0] .... rd[3:0]".
// Patterns with the same layout read their operands in the same way.
func (p *Pattern) Layout() string {
	var layout strings.Builder
	for i, g := range p.Groups {
		// Neighbouring runs are joined, since it does not matter how the author spaced them.
		if i > 0 && (g.Operand != nil || p.Groups[i-1].Operand != nil) {
			layout.WriteByte(' ')
		}
		if g.Operand != nil {
			layout.WriteString(g.Text)
		} else {
			layout.WriteString(strings.Repeat(".", g.Width))
		}
	}
	for _, implied := range p.Implied {
		layout.WriteString(" " + implied.Text)
	}
	return layout.String()
}
