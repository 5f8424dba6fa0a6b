package view

import (
	"github.com/rulec/rulec/gen/internal/model"
)

// An Encoding has a pattern for each row of its definition's table.
type Encoding struct {
	Width    int        `json:"width"`
	Operands []Variable `json:"operands"`
	Patterns []Pattern  `json:"patterns"`
}

// A Pattern is the bits of a row.
type Pattern struct {
	Row      string           `json:"row"`
	Bits     string           `json:"bits"`  // as the author wrote them
	Mask     Value            `json:"mask"`  // which bits are fixed
	Match    Value            `json:"match"` // the values of those
	Slices   []Slice          `json:"slices"`
	Implied  map[string]Value `json:"implied"` // by operand, the value of its bits that the word does not hold
	Where    string           `json:"where"`
	Narrower []string         `json:"narrower"` // the rows that lie inside this one, and so win
}

// A Slice is a run of the bits of an operand, and its place in the word.
type Slice struct {
	Operand    string `json:"operand"`
	Width      int    `json:"width"`
	Low        int    `json:"low"`         // its lowest bit in the word
	OperandLow int    `json:"operand_low"` // its lowest bit in the operand
}

func encodingOf(e *model.Encoding) *Encoding {
	return &Encoding{
		Width:    e.Width,
		Operands: each(e.Operands.Fields, variableOf),
		Patterns: each(e.Patterns, patternOf),
	}
}

func patternOf(p *model.Pattern) Pattern {
	implied := map[string]Value{}
	for _, bits := range p.Implied {
		implied[bits.Operand.Name] = Value{model.UintOf(p.Room(bits.Operand).Base)}
	}
	return Pattern{
		Row:      p.Row.Key,
		Bits:     p.String(),
		Mask:     Value{model.UintOf(p.Fixed.Mask)},
		Match:    Value{model.UintOf(p.Fixed.Match)},
		Slices:   each(p.Slices, sliceOf),
		Implied:  implied,
		Where:    p.Where.String(),
		Narrower: narrowerKeys(p),
	}
}

func sliceOf(s model.Slice) Slice {
	return Slice{Operand: s.Operand.Name, Width: s.Width, Low: s.Low, OperandLow: s.OperandLow}
}

func narrowerKeys(p *model.Pattern) []string {
	return each(p.Narrower, func(narrower *model.Pattern) string { return narrower.Row.Key })
}
