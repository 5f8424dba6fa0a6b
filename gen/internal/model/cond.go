package model

import (
	"strings"
	"sync"
)

// A Cond is a condition: a boolean formula over variables, such as `Version >= 11 && !Strict`.
// Its leaves, which each test one variable, are called atoms.
//
// Build one with [Atom], [Equals], [Not], [And] and [Or], which simplify as they go, and do not change it afterwards.
// Conditions that are built alike have the same String, so that text can serve as a map key.
type Cond struct {
	Op   Op
	Args []*Cond // the operands of OpAnd, OpOr and OpNot
	Lazy bool    // evaluating the condition may call a lazy input

	// These are for an atom.
	Var    *Var  // the variable that it tests
	Value  Value // what it compares the variable with; nil for OpVar
	Member int   // for OpHas, the index of the member in its flag set

	text       string // what String returns
	bounds     box    // computed on first use, by the method box
	boundsOnce sync.Once
}

// An Op is the operator of a Cond.
type Op uint8

// The operators. Those from OpVar on make atoms.
const (
	OpAnd     Op = iota // all of Args hold, which is true if there are none
	OpOr                // one of Args holds, which is false if there are none
	OpNot               // Args[0] does not hold
	OpVar               // Var, a boolean, is true
	OpEqual             // Var == Value, where Value is a constant or another *Var
	OpLess              // Var < Value
	OpGreater           // Var > Value
	OpPrefix            // Var starts with Value
	OpSuffix            // Var ends with Value
	OpHas               // Var, which is flags, has the one member that Value has
)

// The constant conditions. The constructors return these very pointers, so c == True is a valid test.
var (
	True  = &Cond{Op: OpAnd, text: "true"}
	False = &Cond{Op: OpOr, text: "false"}
)

// Const returns True or False.
func Const(holds bool) *Cond {
	if holds {
		return True
	}
	return False
}

// Atom returns a test of one variable.
func Atom(op Op, v *Var, value Value) *Cond {
	atom := &Cond{Op: op, Var: v, Value: value, Lazy: v.Lazy}
	if op == OpHas {
		atom.Member = value.(Flags).Members()[0]
	}
	return withText(atom)
}

// Equals returns the condition v == value, for a constant of any type.
// Booleans and flags have no OpEqual: a boolean is tested with OpVar, and flags member by member.
func Equals(v *Var, value Value) *Cond {
	switch value := value.(type) {
	case Bool:
		return Same(Atom(OpVar, v, nil), Const(bool(value)))
	case Flags:
		var members []*Cond
		for i, member := range value.Set.Members {
			hasMember := Atom(OpHas, v, member.Value)
			members = append(members, Same(hasMember, Const(value.Has(i))))
		}
		return And(members...)
	}
	return Atom(OpEqual, v, value)
}

// Same returns the condition that a and b both hold or both fail.
func Same(a, b *Cond) *Cond { return Or(And(a, b), And(Not(a), Not(b))) }

// Not returns the opposite of c.
func Not(c *Cond) *Cond {
	switch {
	case c == True:
		return False
	case c == False:
		return True
	case c.Op == OpNot:
		return c.Args[0]
	}
	return withText(&Cond{Op: OpNot, Args: []*Cond{c}, Lazy: c.Lazy})
}

// And returns the condition that all of conds hold, tested from the left.
func And(conds ...*Cond) *Cond { return join(True, False, conds) }

// Or returns the condition that one of conds holds, tested from the left.
func Or(conds ...*Cond) *Cond { return join(False, True, conds) }

// join does the work of And and Or. As an operand, the neutral constant changes nothing (True, for And),
// and the decisive one is the result whatever the others are (False, for And).
//
// It flattens operands that have the same operator, and drops repeats. It keeps their order, which decides when
// lazy inputs are called. It folds the plainest contradictions, such as a && !a, and leaves the rest to the solver.
func join(neutral, decisive *Cond, conds []*Cond) *Cond {
	if len(conds) == 1 {
		return conds[0]
	}
	joined := &Cond{Op: neutral.Op}
	wasNegated := map[string]bool{} // for each operand so far, by its text without the !
	hasConstant := map[*Var]bool{}  // the variables that And has seen with ==, or Or with !=
	for _, c := range conds {
		if c == decisive {
			return decisive
		}
		for _, operand := range c.Operands(joined.Op) {
			core, negated := operand.withoutNot()
			if was, seen := wasNegated[core.text]; seen {
				if was != negated {
					return decisive
				}
				continue
			}
			wasNegated[core.text] = negated

			// x == 1 && x == 2 is false, and x != 1 || x != 2 is true.
			if core.equalsConstant() && negated == (joined.Op == OpOr) {
				if hasConstant[core.Var] {
					return decisive
				}
				hasConstant[core.Var] = true
			}
			joined.Args = append(joined.Args, operand)
			joined.Lazy = joined.Lazy || operand.Lazy
		}
	}
	switch len(joined.Args) {
	case 0:
		return neutral
	case 1:
		return joined.Args[0]
	}
	return withText(joined)
}

// IsAtom reports whether c is a test of one variable.
func (c *Cond) IsAtom() bool { return c.Op >= OpVar }

// withoutNot returns c without a leading !, and whether it had one.
func (c *Cond) withoutNot() (core *Cond, negated bool) {
	if c.Op == OpNot {
		return c.Args[0], true
	}
	return c, false
}

// equalsConstant reports whether c has the form x == constant.
func (c *Cond) equalsConstant() bool {
	_, isVariable := c.Value.(*Var)
	return c.Op == OpEqual && !isVariable
}

// Operands returns the operands of c if its operator is op, and otherwise c alone.
// So Operands(OpAnd) gives a and b for a && b, but the whole of a || b.
func (c *Cond) Operands(op Op) []*Cond {
	if c.Op == op {
		return c.Args
	}
	return []*Cond{c}
}

// Atoms calls visit for each atom of c, from the left.
func (c *Cond) Atoms(visit func(atom *Cond)) {
	if c.IsAtom() {
		visit(c)
	}
	for _, arg := range c.Args {
		arg.Atoms(visit)
	}
}

// Holds evaluates c from the left, with short circuits as in Go.
// It asks valueOf for a variable only when it reaches an atom that tests it.
func (c *Cond) Holds(valueOf func(*Var) Value) bool {
	switch c.Op {
	case OpAnd:
		for _, arg := range c.Args {
			if !arg.Holds(valueOf) {
				return false
			}
		}
		return true
	case OpOr:
		for _, arg := range c.Args {
			if arg.Holds(valueOf) {
				return true
			}
		}
		return false
	case OpNot:
		return !c.Args[0].Holds(valueOf)
	case OpHas:
		return valueOf(c.Var).(Flags).Has(c.Member)
	}
	left, right := valueOf(c.Var), c.Value
	if other, ok := right.(*Var); ok {
		right = valueOf(other)
	}
	return c.Op.Test(left, right)
}

// Test applies the operator of an atom to two constants. OpVar ignores the right one.
func (op Op) Test(left, right Value) bool {
	switch op {
	case OpVar:
		return bool(left.(Bool))
	case OpLess:
		return left.(Int).Compare(right.(Int)) < 0
	case OpGreater:
		return left.(Int).Compare(right.(Int)) > 0
	case OpPrefix:
		return strings.HasPrefix(string(left.(String)), string(right.(String)))
	case OpSuffix:
		return strings.HasSuffix(string(left.(String)), string(right.(String)))
	case OpHas:
		return left.(Flags).Intersect(right.(Flags)) == right
	}
	return Equal(left, right)
}
