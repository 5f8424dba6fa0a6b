package model

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
)

var (
	varA = &Var{Name: "a", Type: BoolType}
	varB = &Var{Name: "b", Type: BoolType}
	varN = &Var{Name: "n", Type: IntType}
	varM = &Var{Name: "m", Type: IntType}

	isA = Atom(OpVar, varA, nil)
	isB = Atom(OpVar, varB, nil)
)

func nIs(value int) *Cond { return Equals(varN, IntOf(value)) }

func TestJoining(t *testing.T) {
	nIsM := Atom(OpEqual, varN, varM)
	for _, c := range []struct {
		got  *Cond
		want string
	}{
		{And(), "true"},
		{Or(), "false"},
		{And(True, isA), "a"},
		{And(isA, False), "false"},
		{Or(isA, True), "true"},
		{And(isB, isA, isB), "b && a"},
		{And(isA, And(isB, nIs(1))), "a && b && n == 1"},
		{And(isA, Or(isB, nIs(1))), "a && (b || n == 1)"},
		{Or(isA, And(isB, nIs(1))), "a || b && n == 1"},
		{And(isA, isB, Not(isA)), "false"},
		{Or(Not(isA), isB, isA), "true"},
		{Not(Not(isA)), "a"},
		{Not(And(isA, isB)), "!(a && b)"},
		{Not(Atom(OpLess, varN, IntOf(3))), "n >= 3"},
		{And(nIs(1), nIs(2)), "false"},
		{Or(Not(nIs(1)), Not(nIs(2))), "true"},
		{Or(nIs(1), nIs(2)), "n == 1 || n == 2"},
		{And(Not(nIs(1)), Not(nIs(2))), "n != 1 && n != 2"},
		{And(nIs(1), nIsM), "n == 1 && n == m"},
		{Equals(varA, Bool(false)), "!a"},
	} {
		if c.got.String() != c.want {
			t.Errorf("got %v, want %s", c.got, c.want)
		}
	}
}

// A truthTable holds a bit for each of the twelve inputs that inputAt makes.
type truthTable uint16

const (
	numInputs            = 12
	allTrue   truthTable = 1<<numInputs - 1
)

// inputAt returns the values of a, b and n in one of their combinations.
func inputAt(i int) func(*Var) Value {
	values := map[*Var]Value{varA: Bool(i&1 != 0), varB: Bool(i&2 != 0), varN: IntOf(i / 4)}
	return func(v *Var) Value { return values[v] }
}

func truthOf(c *Cond) (table truthTable) {
	for i := range numInputs {
		if c.Holds(inputAt(i)) {
			table |= 1 << i
		}
	}
	return table
}

func TestSimplifyingKeepsTheMeaning(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		conds := []*Cond{True, False, isA, isB, nIs(0), nIs(1), nIs(2)}
		for range 12 {
			x := conds[random.IntN(len(conds))]
			y := conds[random.IntN(len(conds))]
			if truthOf(And(x, y)) != truthOf(x)&truthOf(y) {
				t.Fatalf("(%v) && (%v) became %v", x, y, And(x, y))
			}
			if truthOf(Or(x, y)) != truthOf(x)|truthOf(y) {
				t.Fatalf("(%v) || (%v) became %v", x, y, Or(x, y))
			}
			if truthOf(Not(x)) != allTrue&^truthOf(x) {
				t.Fatalf("!(%v) became %v", x, Not(x))
			}
			conds = append(conds, And(x, y), Or(x, y), Not(x))
		}
	}
}

func TestHoldsAsksOnlyWhatItReaches(t *testing.T) {
	var asked []*Var
	Or(And(isA, nIs(1)), Not(isB), nIs(2)).Holds(func(v *Var) Value {
		asked = append(asked, v)
		return v.Type.Zero()
	})
	if !slices.Equal(asked, []*Var{varA, varB}) {
		t.Errorf("asked for %v, want a and b", asked)
	}
}

func TestPin(t *testing.T) {
	lazy := Atom(OpVar, &Var{Name: "lazy", Type: BoolType, Lazy: true}, nil)
	for _, c := range []struct {
		cond *Cond
		want string // the constants, and the index of the term
	}{
		{nIs(1), "[1] 0"},
		{And(isA, Or(nIs(1), nIs(2))), "[1 2] 1"},
		{And(nIs(1), lazy), "[1] 0"},
		{And(lazy, nIs(1)), "[] 0"},
		{Or(nIs(1), isA), "[] 0"},
		{Not(nIs(1)), "[] 0"},
		{Atom(OpEqual, varN, varM), "[] 0"},
	} {
		if got := fmt.Sprint(c.cond.Pin(varN)); got != c.want {
			t.Errorf("%v pins n as %s, want %s", c.cond, got, c.want)
		}
	}
}
