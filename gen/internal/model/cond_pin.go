package model

import "slices"

// Pin looks for a term of c that confines v to a few constants, so that generated code can switch on v.
// For example, `ok && (n == 1 || n == 2)` pins n to 1 and 2 by its term 1.
//
// It returns the constants and the index of the term in c.Operands(OpAnd), or nil if there is no such term.
// Only terms before the first lazy input count, since testing a later one first would change which inputs are called.
func (c *Cond) Pin(v *Var) (values []Value, term int) {
	isOtherTest := func(test *Cond) bool { return !test.equalsConstant() || test.Var != v }
	for i, candidate := range c.Operands(OpAnd) {
		if candidate.Lazy {
			break
		}
		alternatives := candidate.Operands(OpOr)
		if len(alternatives) == 0 || slices.ContainsFunc(alternatives, isOtherTest) {
			continue
		}
		for _, alternative := range alternatives {
			values = append(values, alternative.Value)
		}
		return values, i
	}
	return nil, 0
}

// Pinned returns the variables for which [Cond.Pin] finds a term.
func (c *Cond) Pinned() (vars []*Var) {
	for _, term := range c.Operands(OpAnd) {
		alternatives := term.Operands(OpOr)
		if len(alternatives) == 0 || alternatives[0].Op != OpEqual {
			continue
		}
		v := alternatives[0].Var
		if slices.Contains(vars, v) {
			continue
		}
		if values, _ := c.Pin(v); values != nil {
			vars = append(vars, v)
		}
	}
	return vars
}
