package eval

import (
	"errors"

	"github.com/rulec/rulec/gen/internal/kernel"
	"github.com/rulec/rulec/gen/internal/model"
)

// Winner returns the pattern that a word decodes as: the narrowest that matches it in this dialect, or nil.
func (d *Dialect) Winner(e *model.Encoding, word uint64) *model.Pattern {
	for _, p := range e.Candidates(word) {
		if d.Holds(p.Row.When) && p.Admits(word) {
			return p
		}
	}
	return nil
}

// LooseBits returns the bits of a word that can be flipped, one at a time, without changing the row that it decodes as.
// It returns 0 for a word that has no row.
func (d *Dialect) LooseBits(e *model.Encoding, word uint64) (loose uint64) {
	p := d.Winner(e, word)
	if p == nil {
		return 0
	}
	for i := range e.Width {
		bit := uint64(1) << i
		if p.Hull.Mask&bit != 0 {
			continue
		}
		// With no Doubt, every word of the hull decodes as p.
		if p.Doubt == nil || d.Winner(e, word^bit) == p {
			loose |= bit
		}
	}
	return loose
}

// callDecode returns the row of a word, its operands, and whether it has a row.
func (d *Dialect) callDecode(e *model.Encoding, word uint64) []model.Value {
	p := d.Winner(e, word)
	if p == nil {
		return values(e.Rows.Type.Zero(), e.Operands.Zero(), model.Bool(false))
	}
	return values(p.Row, e.OperandsIn(p, word), model.Bool(true))
}

// callEncode takes a row and its operands, and returns a word and an error.
func (d *Dialect) callEncode(e *model.Encoding, args []model.Value) []model.Value {
	row, isRow := args[0].(*model.Row)
	if !isRow {
		return failWith(e.WordType(), invalidError(e.Rows.Type, args[0]))
	}
	p := e.Patterns[row.Index]
	operands := args[1].(model.Record)
	if err := d.checkEncodable(p, operands); err != nil {
		return failWith(e.WordType(), err)
	}
	return values(model.UintOf(p.Write(operands)), nil)
}

// checkEncodable returns the error of the generated encoder if a pattern has no word for some operands.
func (d *Dialect) checkEncodable(p *model.Pattern, operands model.Record) error {
	if !d.Holds(p.Row.When) {
		return errors.New(p.Row.Key + model.NotInDialect)
	}
	for i, v := range operands.Type.Fields {
		if err := checkOperand(p, v, operands.Values[i]); err != nil {
			return err
		}
	}
	if !p.Where.Holds(d.Variables(operands)) {
		return errors.New(p.Unmet())
	}
	return nil
}

// checkOperand returns an error if a value does not fit a pattern's bits for an operand, or is not a row of its enum.
func checkOperand(p *model.Pattern, v *model.Var, value model.Value) error {
	n := model.Number(value)
	negative := n.Compare(model.IntOf(0)) < 0
	room := p.Room(v)
	err := kernel.CheckOperand(p.Row.Key, v.Name, n.Bits(), negative, room.Base, room.Plain, room.Sign)
	if err != nil {
		return err
	}
	if p.IsStray(v, value) {
		return kernel.OperandError(p.Row.Key, v.Name, n.Bits(), negative, model.IsNoRowOf+v.Type.Name)
	}
	return nil
}
