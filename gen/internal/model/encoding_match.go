package model

import "math/bits"

// This file turns patterns, and conditions on their operands, into sets of words.

// A bitVector is a number that depends on the word, such as an operand. Item i is the set of the words for which
// bit i of the number is 1. It is in two's complement with a 65th bit for the sign, so that it can hold any Int.
type bitVector [signBit + 1]WordSet

const signBit = 64

// An enumOperand is an operand whose type is an enum.
type enumOperand struct {
	enum   *Enum
	number bitVector
}

// Matching returns the words that match a pattern, including those that a narrower pattern wins.
func (s *WordSpace) Matching(p *Pattern) WordSet {
	if known, ok := s.matching[p]; ok {
		return known
	}
	set := s.And(s.Cube(p.Fixed), s.Satisfying(p, p.Where))
	for _, v := range p.Operands() {
		if p.HasGap(v) {
			operand := enumOperand{enum: v.Type.Enum, number: s.operandVector(p, v)}
			set = s.And(set, s.whereIsRow(operand))
		}
	}
	s.matching[p] = set
	return set
}

// Satisfying returns the words whose operands, as p reads them, satisfy a condition. It ignores the fixed bits of p.
func (s *WordSpace) Satisfying(p *Pattern, c *Cond) WordSet {
	switch c.Op {
	case OpNot:
		return s.Minus(AllWords, s.Satisfying(p, c.Args[0]))
	case OpAnd:
		set := AllWords
		for _, arg := range c.Args {
			set = s.And(set, s.Satisfying(p, arg))
		}
		return set
	case OpOr:
		set := NoWords
		for _, arg := range c.Args {
			set = s.Or(set, s.Satisfying(p, arg))
		}
		return set
	}
	return s.satisfyingAtom(p, c)
}

// satisfyingAtom is Satisfying for an atom. Operands are integers or rows, so the atom is a comparison.
func (s *WordSpace) satisfyingAtom(p *Pattern, atom *Cond) WordSet {
	left := s.operandVector(p, atom.Var)
	right := constantVector(Number(atom.Value))
	if other, isOperand := atom.Value.(*Var); isOperand {
		right = s.operandVector(p, other)
	}
	switch atom.Op {
	case OpLess:
		return s.whereLess(left, right)
	case OpGreater:
		return s.whereLess(right, left)
	}
	return s.whereEqual(left, right)
}

// Disagreeing returns some of the words of a set in which operand v, as p reads it, differs from operand w,
// as q reads it. The result is empty only if there are no such words. An operand that is nil counts as 0.
func (s *WordSpace) Disagreeing(within WordSet, p *Pattern, v *Var, q *Pattern, w *Var) WordSet {
	a, b := s.operandVector(p, v), s.operandVector(q, w)
	// This stops at the first bit that can differ. The diagram for all
	// the bits at once could have as many nodes as the operand has values.
	for i := range a {
		differing := s.And(within, s.Xor(a[i], b[i]))
		if differing != NoWords {
			return differing
		}
	}
	return NoWords
}

// constantVector returns the number that is n for every word.
func constantVector(n Int) (vector bitVector) {
	for i := range signBit {
		if n.bits>>i&1 != 0 {
			vector[i] = AllWords
		}
	}
	if n.negative {
		vector[signBit] = AllWords
	}
	return vector
}

// operandVector returns the number that a pattern reads for an operand. It is 0 if the pattern lacks the operand.
func (s *WordSpace) operandVector(p *Pattern, v *Var) bitVector {
	room := p.Room(v)
	vector := constantVector(UintOf(room.Base))
	for _, slice := range p.Slices {
		if slice.Operand != v {
			continue
		}
		for i := range slice.Width {
			bitIsSet := Cube{}.With(slice.Low+i, 1)
			vector[slice.OperandLow+i] = s.Cube(bitIsSet)
		}
	}
	if room.Sign != 0 {
		// Extend the sign, which is the highest bit that the pattern names.
		for i := bits.Len64(room.Named); i < len(vector); i++ {
			vector[i] = vector[i-1]
		}
	}
	return vector
}

// whereEqual returns the words for which a == b.
func (s *WordSpace) whereEqual(a, b bitVector) WordSet {
	set := AllWords
	for i := range a {
		set = s.Minus(set, s.Xor(a[i], b[i]))
	}
	return set
}

// whereLess returns the words for which a < b.
func (s *WordSpace) whereLess(a, b bitVector) WordSet {
	// The highest bit that differs decides, so each bit overrides those below it: a is less if b has the 1.
	set := NoWords
	for i := range signBit {
		set = s.ifThenElse(s.Xor(a[i], b[i]), b[i], set)
	}
	// For the sign it is the other way round.
	return s.ifThenElse(s.Xor(a[signBit], b[signBit]), a[signBit], set)
}

// whereIsRow returns the words in which an operand is a row of its enum.
func (s *WordSpace) whereIsRow(operand enumOperand) WordSet {
	if known, ok := s.rows[operand]; ok {
		return known
	}
	set := NoWords
	for _, row := range operand.enum.Rows {
		set = s.Or(set, s.whereEqual(operand.number, constantVector(row.Number)))
	}
	s.rows[operand] = set
	return set
}
