package eval

import (
	"fmt"
	"math/bits"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/rulec/rulec/gen/internal/model"
)

// explainDecode goes through the rows whose fixed bits a word has, and says of each whether it matches.
func (e *explainer) explainDecode(encoding *model.Encoding, word uint64) {
	candidates := encoding.Candidates(word)
	if len(candidates) == 0 {
		e.explainNearest(encoding, word)
		return
	}
	var winner *model.Pattern
	for _, p := range candidates {
		mismatch := e.whyNoMatch(p, encoding.OperandsIn(p, word))
		switch {
		case mismatch != "":
			e.sayAt(p.Pos, "%v has these fixed bits, but %s", p.Row, mismatch)
		case winner == nil:
			winner = p
			e.sayAt(p.Pos, "%v matches", p.Row)
			e.drawWord(p, word)
		case slices.Contains(p.Narrower, winner):
			e.sayAt(p.Pos, "%v matches too, but %v lies inside it", p.Row, winner.Row)
		default: // an overlap that prove reports, with this explanation as its witness
			e.sayAt(p.Pos, "%v matches too", p.Row)
			e.drawWord(p, word)
		}
	}
}

// whyNoMatch says why a word with the fixed bits of a pattern, and with the given
// operands, does not match that pattern. It returns "" if the word does match.
func (e *explainer) whyNoMatch(p *model.Pattern, operands model.Record) string {
	if !e.Holds(p.Row.When) {
		return because(p.Row.When, e.option)
	}
	for i, v := range operands.Type.Fields {
		if p.IsStray(v, operands.Values[i]) {
			return fmt.Sprintf("%s = %v %s%s", v.Name, operands.Values[i], model.IsNoRowOf, v.Type.Name)
		}
	}
	valueOf := e.Variables(operands)
	if !p.Where.Holds(valueOf) {
		return because(p.Where, valueOf)
	}
	return ""
}

// explainNearest is for a word that has the fixed bits of no row. It draws the row that has the fewest wrong ones.
func (e *explainer) explainNearest(encoding *model.Encoding, word uint64) {
	e.say("no row has the fixed bits of this word")
	if len(encoding.Patterns) == 0 {
		return
	}
	wrongBits := func(p *model.Pattern) int { return bits.OnesCount64((word ^ p.Fixed.Match) & p.Fixed.Mask) }
	nearest := slices.MinFunc(encoding.Patterns, func(a, b *model.Pattern) int { return wrongBits(a) - wrongBits(b) })
	e.sayAt(nearest.Pos, "the nearest is %v, which differs in %d of them", nearest.Row, wrongBits(nearest))
	e.drawWord(nearest, word)
}

// drawWord shows a pattern above the bits of a word, and then the operands that it reads:
//
//	000000000000 rs1[4:0] 000 00000 1100111
//	000000000000 00001    000 00000 1100111
//	rs1 = "x1"
func (e *explainer) drawWord(p *model.Pattern, word uint64) {
	var above, below []string
	for _, g := range p.Groups {
		digits := fmt.Sprintf("%0*b", g.Width, word>>g.Low&model.Ones(g.Width))
		width := max(g.Width, utf8.RuneCountInString(g.Text))
		above = append(above, fmt.Sprintf("%-*s", width, g.Text))
		below = append(below, fmt.Sprintf("%-*s", width, digits))
	}
	above = append(above, p.ImpliedTexts()...)
	e.sayAt(p.Pos, "  %s", strings.TrimSpace(strings.Join(above, " ")))
	e.sayAt(p.Pos, "  %s", strings.TrimSpace(strings.Join(below, " ")))

	var operands []string
	for _, v := range p.Operands() {
		operands = append(operands, fmt.Sprintf("%s = %v", v.Name, p.Read(v, word)))
	}
	if operands != nil {
		e.sayAt(p.Pos, "  %s", strings.Join(operands, ", "))
	}
}

// explainEncode shows the pattern of a row and, if the operands fit it, their word.
func (e *explainer) explainEncode(encoding *model.Encoding, args []model.Value) {
	row, isRow := args[0].(*model.Row)
	if !isRow {
		e.say("%v is no row", args[0])
		return
	}
	p := encoding.Patterns[row.Index]
	operands := args[1].(model.Record)
	e.sayAt(p.Pos, "%v is %v", row, p)
	if !e.Holds(row.When) {
		e.sayAt(row.Pos, "this dialect lacks it, as %s", because(row.When, e.option))
	}
	if e.checkEncodable(p, operands) != nil {
		return // the error is the call's result, and says the rest
	}
	word := p.Write(operands)
	e.drawWord(p, word)
	if winner := e.Winner(encoding, word); winner != p {
		e.sayAt(winner.Pos, "that word decodes as %v", winner.Row)
	}
}
