package model

import "testing"

// bytePattern returns an encoding of one pattern, 1 imm[3:1] n[3:0], in which imm is signed.
func bytePattern() (e *Encoding, p *Pattern, imm, n *Var) {
	imm = &Var{Name: "imm", Type: IntType}
	n = &Var{Name: "n", Type: UintType, Index: 1}
	p = &Pattern{
		Row:   &Row{},
		Fixed: Cube{Mask: 0x80, Match: 0x80},
		Slices: []Slice{
			{Operand: imm, Low: 4, OperandLow: 1, Width: 3},
			{Operand: n, Low: 0, OperandLow: 0, Width: 4},
		},
		Where: True,
	}
	operands := &Type{Kind: KindStruct, Fields: []*Var{imm, n}}
	return NewEncoding(8, nil, operands, []*Pattern{p}), p, imm, n
}

func TestPatternWritesWhatItReads(t *testing.T) {
	e, p, _, _ := bytePattern()
	for word, want := range map[uint64]string{
		0b1_000_0000: "{}",
		0b1_011_0101: "{ imm = 6, n = 5 }",
		0b1_100_0000: "{ imm = -8 }",
		0b1_111_1111: "{ imm = -2, n = 15 }",
	} {
		operands := e.OperandsIn(p, word)
		if operands.String() != want {
			t.Errorf("%#b has the operands %v, want %s", word, operands, want)
		}
		if again := p.Write(operands); again != word {
			t.Errorf("%#b is written back as %#b", word, again)
		}
	}
}

func TestWordSetsAgreeWithEvaluation(t *testing.T) {
	e, p, imm, n := bytePattern()
	for _, c := range []*Cond{
		Atom(OpLess, imm, IntOf(-2)),
		Atom(OpGreater, imm, IntOf(-5)),
		Atom(OpEqual, imm, IntOf(3)),
		Atom(OpEqual, imm, n),
		And(Not(Equals(n, IntOf(0))), Or(Atom(OpLess, n, IntOf(3)), Atom(OpGreater, imm, IntOf(2)))),
	} {
		space := e.NewSpace()
		set := space.Satisfying(p, c)
		for word := range uint64(256) {
			holds := c.Holds(func(v *Var) Value { return p.Read(v, word) })
			only := space.Cube(Cube{Mask: 0xff, Match: word})
			inSet := space.And(set, only) != NoWords
			if inSet != holds {
				t.Fatalf("%v is %t for %#b, but the set says %t", c, holds, word, inSet)
			}
		}
	}
}

func TestHullHasTheBitsThatAConditionFixes(t *testing.T) {
	e, p, _, n := bytePattern()
	p.Where = Atom(OpLess, n, IntOf(4))
	space := e.NewSpace()
	got := space.Hull(space.Matching(p))
	if want := (Cube{Mask: 0b1_000_1100, Match: 0b1_000_0000}); got != want {
		t.Errorf("got %#b, want %#b", got, want)
	}
}
