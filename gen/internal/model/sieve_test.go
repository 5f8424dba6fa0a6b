package model

import (
	"slices"
	"testing"
)

func nBelow(value int) *Cond { return Atom(OpLess, varN, IntOf(value)) }
func nAbove(value int) *Cond { return Atom(OpGreater, varN, IntOf(value)) }

func TestExcludes(t *testing.T) {
	s := &Var{Name: "s", Type: StringType}
	for _, c := range []struct {
		a, b *Cond
		want bool
	}{
		{isA, Not(isA), true},
		{isA, isB, false},
		{nBelow(3), nAbove(3), true},
		{nBelow(-1), nAbove(-3), false},
		{Or(nIs(1), nIs(5)), And(nAbove(1), nBelow(5)), true},
		{Not(And(nAbove(1), nBelow(5))), nIs(3), true},
		{Or(nIs(1), isA), nIs(2), false},
		{Atom(OpPrefix, s, String("ab")), Atom(OpPrefix, s, String("ac")), true},
		{Atom(OpPrefix, s, String("ab")), Atom(OpPrefix, s, String("a")), false},
		{Atom(OpSuffix, s, String("_t")), Equals(s, String("size")), true},
		{Atom(OpSuffix, s, String("_t")), Equals(s, String("size_t")), false},
	} {
		if c.a.Excludes(c.b) != c.want || c.b.Excludes(c.a) != c.want {
			t.Errorf("whether %v excludes %v: want %t both ways", c.a, c.b, c.want)
		}
	}
}

func TestRivals(t *testing.T) {
	sieve := NewSieve([]*Cond{nIs(1), nBelow(0), isA, nAbove(4), nIs(7), nIs(6)})
	const end = 5
	rivals, ok := sieve.Rivals(nAbove(5), end, 3)
	if !ok || !slices.Equal(rivals, []int{2, 3, 4}) {
		t.Errorf("got %v, %t; want [2 3 4], true", rivals, ok)
	}
	if _, ok := sieve.Rivals(nAbove(5), end, 2); ok {
		t.Error("three rivals are within a limit of two")
	}
}
