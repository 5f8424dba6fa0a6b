package model

import "strings"

// String returns c as a rule author would write it.
func (c *Cond) String() string { return c.text }

// withText computes the text of a new condition, and returns the condition.
func withText(c *Cond) *Cond {
	c.text = c.Format((*Cond).String, atomText)
	return c
}

// Format writes the outermost operator of c in Go's syntax, with parentheses where they are needed.
// It calls operand for the text of each operand, and atom if c is an atom or the opposite of one.
func (c *Cond) Format(operand func(*Cond) string, atom func(c *Cond, negated bool) string) string {
	if c == True || c == False {
		return c.text
	}
	core, negated := c.withoutNot()
	if core.IsAtom() {
		return atom(core, negated)
	}
	if negated {
		return "!(" + operand(core) + ")"
	}
	parts := make([]string, len(c.Args))
	for i, arg := range c.Args {
		parts[i] = operand(arg)
		if arg.Op == OpOr {
			parts[i] = "(" + parts[i] + ")"
		}
	}
	if c.Op == OpAnd {
		return strings.Join(parts, " && ")
	}
	return strings.Join(parts, " || ")
}

// atomText writes an atom, or its opposite, as a rule author would.
func atomText(atom *Cond, negated bool) string {
	name := atom.Var.Name
	var test string
	switch atom.Op {
	case OpVar:
		test = name
	case OpPrefix:
		test = "hasPrefix(" + name + ", " + atom.Value.String() + ")"
	case OpSuffix:
		test = "hasSuffix(" + name + ", " + atom.Value.String() + ")"
	case OpHas:
		member := String(atom.Var.Type.Flags.Members[atom.Member].Key)
		test = "has(" + name + ", " + member.String() + ")"
	default:
		return name + atom.Op.Symbol(negated) + atom.Value.String()
	}
	if negated {
		return "!" + test
	}
	return test
}

// comparisonSymbols has the symbol of each comparison, and that of its opposite.
var comparisonSymbols = [...]struct{ plain, negated string }{
	OpEqual:   {" == ", " != "},
	OpLess:    {" < ", " >= "},
	OpGreater: {" > ", " <= "},
}

// Symbol returns the symbol of OpEqual, OpLess or OpGreater, or of its opposite, with a space on each side.
func (op Op) Symbol(negated bool) string {
	if negated {
		return comparisonSymbols[op].negated
	}
	return comparisonSymbols[op].plain
}
