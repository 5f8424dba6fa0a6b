package plan

import (
	"maps"
	"math/bits"
	"slices"

	"github.com/rulec/rulec/gen/internal/model"
)

// An Extraction is one formula that reads an operand for any of several patterns, with no branch:
//
//	operand = word>>shift1&mask1 | word>>shift2&mask2 | ... | base | sign
//
// The formula is the same for all the patterns. The masks, and those shifts on
// which the patterns do not agree, come from a table that has a line for each.
type Extraction struct {
	Operand *model.Var
	Lane    int     // the width of the integers to compute in: 32 or 64
	Terms   []*Term // the shifted and masked parts; none if no pattern has the operand in its word
	Base    *Term   // its masks are the implied bits that are 1, and it has no shift; nil if there are none
	// Sign moves the sign bit to the top of the lane, from where an arithmetic shift to the right copies it
	// into all the bits of its mask. It is nil if no pattern has a sign bit for the operand.
	Sign *Term
	// Carrier, if it is not nil, is one of Terms that the same arithmetic shift can
	// put in place. That term and the sign then take one shift and one mask between them.
	Carrier *Term
}

// A Term is one `word>>shift&mask` of an Extraction. Most patterns agree on the shift, so that is often a constant.
type Term struct {
	Pieces map[*model.Pattern]Piece // a pattern that is missing has the mask 0
	Varies bool                     // the pieces differ in their shifts
	Shift  int                      // the shift of all the pieces, unless it varies
}

// A Piece is those bits of an operand that, in one pattern, are all the same distance from their places in the word.
type Piece struct {
	Shift int    // how much higher they are in the word than in the operand; it may be negative
	Mask  uint64 // the bits in the operand; for a sign bit, also all the bits above it
}

// add gives the term its piece for a pattern.
func (t *Term) add(p *model.Pattern, piece Piece) {
	if t.Pieces == nil {
		t.Pieces = map[*model.Pattern]Piece{}
		t.Shift = piece.Shift
	}
	t.Pieces[p] = piece
	t.Varies = t.Varies || piece.Shift != t.Shift
}

// Extract plans how to read an operand for some patterns of an encoding.
func Extract(e *model.Encoding, v *model.Var, patterns ...*model.Pattern) *Extraction {
	x := &Extraction{Operand: v, Lane: 32}
	if e.Width > 32 || v.Type.Bits() > 32 {
		x.Lane = 64
	}
	remaining := map[*model.Pattern][]Piece{} // the pieces that are in no term yet
	for _, p := range patterns {
		if pieces := piecesOf(p, v); pieces != nil {
			remaining[p] = pieces
		}
		x.addBase(p)
		x.addSign(p)
	}
	for len(remaining) > 0 {
		x.Terms = append(x.Terms, takeTerm(remaining))
	}
	if i := slices.IndexFunc(x.Terms, x.canCarrySign); i >= 0 {
		x.Carrier = x.Terms[i]
	}
	return x
}

// canCarrySign reports whether a term can be the Carrier. The shift that puts the term in place also moves the
// sign bit, and fills everything above that with copies of it. The copies must cover the sign's mask
// in every pattern, and must not overwrite any bit that the term needs.
func (x *Extraction) canCarrySign(term *Term) bool {
	if x.Sign == nil || x.Sign.Varies || term.Varies {
		return false
	}
	signInWord := x.Sign.Shift + x.Lane - 1
	signAfterShift := signInWord - term.Shift
	if signAfterShift < 0 || signAfterShift >= x.Lane {
		return false
	}
	for _, sign := range x.Sign.Pieces {
		lowestBit := bits.TrailingZeros64(sign.Mask)
		if lowestBit < signAfterShift {
			return false
		}
	}
	for _, piece := range term.Pieces {
		highestBit := bits.Len64(piece.Mask) - 1
		if highestBit > signAfterShift {
			return false
		}
	}
	return true
}

// piecesOf returns the pieces in which a pattern holds an operand, without its sign bit, sorted by their shifts.
func piecesOf(p *model.Pattern, v *model.Var) (pieces []Piece) {
	plain := p.Room(v).Plain
	maskByShift := map[int]uint64{}
	for _, s := range p.Slices {
		mask := (model.Ones(s.Width) << s.OperandLow) & plain
		if s.Operand == v && mask != 0 {
			maskByShift[s.Low-s.OperandLow] |= mask
		}
	}
	for _, shift := range slices.Sorted(maps.Keys(maskByShift)) {
		pieces = append(pieces, Piece{Shift: shift, Mask: maskByShift[shift]})
	}
	return pieces
}

// addBase adds a pattern to the term Base, if it implies any 1 in the operand.
func (x *Extraction) addBase(p *model.Pattern) {
	base := p.Room(x.Operand).Base
	if base == 0 {
		return
	}
	if x.Base == nil {
		x.Base = new(Term)
	}
	x.Base.add(p, Piece{Mask: base})
}

// addSign adds a pattern to the term Sign, if its word holds a sign bit of the operand.
func (x *Extraction) addSign(p *model.Pattern) {
	sign := p.Room(x.Operand).Sign
	if sign == 0 {
		return
	}
	if x.Sign == nil {
		x.Sign = new(Term)
	}
	signInOperand := bits.TrailingZeros64(uint64(sign))
	for _, s := range p.Slices {
		if s.Operand == x.Operand && s.OperandLow+s.Width-1 == signInOperand {
			signInWord := s.Low + s.Width - 1
			topOfLane := x.Lane - 1
			x.Sign.add(p, Piece{Shift: signInWord - topOfLane, Mask: uint64(sign)})
		}
	}
}

// takeTerm removes at most one piece from each pattern, and returns those pieces as a term.
//
// It always takes one from each of the patterns that have the most left, so that there are no more terms in the end
// than one pattern has pieces. If those patterns have a shift in common, it takes only pieces with that shift.
func takeTerm(remaining map[*model.Pattern][]Piece) *Term {
	shift, isShared := sharedShift(remaining)
	term := new(Term)
	for p, pieces := range remaining {
		i := 0
		if isShared {
			i = indexOfShift(pieces, shift)
		}
		if i < 0 {
			continue
		}
		term.add(p, pieces[i])
		remaining[p] = slices.Delete(pieces, i, i+1)
		if len(remaining[p]) == 0 {
			delete(remaining, p)
		}
	}
	return term
}

// sharedShift returns the least shift that all the patterns with the most pieces left have in common, if there is one.
func sharedShift(remaining map[*model.Pattern][]Piece) (shift int, found bool) {
	var longest []Piece
	for _, pieces := range remaining {
		if len(pieces) > len(longest) {
			longest = pieces
		}
	}
	shared := slices.Clone(longest)
	for _, pieces := range remaining {
		if len(pieces) == len(longest) {
			isMissing := func(piece Piece) bool { return indexOfShift(pieces, piece.Shift) < 0 }
			shared = slices.DeleteFunc(shared, isMissing)
		}
	}
	if len(shared) == 0 {
		return 0, false
	}
	return shared[0].Shift, true
}

// indexOfShift returns the index of the piece that has the given shift, or -1.
func indexOfShift(pieces []Piece, shift int) int {
	return slices.IndexFunc(pieces, func(piece Piece) bool { return piece.Shift == shift })
}
