package sat

import (
	"encoding/binary"
	"slices"

	"github.com/go-air/gini/z"

	"github.com/rulec/rulec/gen/internal/model"
)

// This file translates conditions to literals. Each && and || gets a new literal,
// with clauses that tie it to its operands: the Tseitin transformation.

// An atomKey is the same for atoms that make the same test.
type atomKey struct {
	variable variableID
	op       model.Op
	value    model.Value
}

// Lit returns the literal that holds exactly if c does.
func (s *Solver) Lit(c *model.Cond) Lit {
	if known, ok := s.condLits[c]; ok {
		return known
	}
	var lit Lit
	switch c.Op {
	case model.OpAnd:
		lit = s.And(s.Lits(c.Args...)...)
	case model.OpOr:
		lit = s.Or(s.Lits(c.Args...)...)
	case model.OpNot:
		lit = s.Lit(c.Args[0]).Not()
	default:
		lit = s.atomLit(c)
	}
	s.condLits[c] = lit
	return lit
}

// Lits returns the literal of each condition.
func (s *Solver) Lits(conds ...*model.Cond) []Lit {
	lits := make([]Lit, len(conds))
	for i, c := range conds {
		lits[i] = s.Lit(c)
	}
	return lits
}

// atomLit is Lit for an atom.
func (s *Solver) atomLit(atom *model.Cond) Lit {
	if atom.Var.DerivedFrom != nil {
		return s.Lit(atom.Var.DerivedFrom)
	}
	key := atomKey{variable: idOf(atom.Var, atom.Member), op: atom.Op, value: atom.Value}
	lit, known := s.atomLits[key]
	if !known {
		lit = s.compare(s.byID[key.variable], atom.Op, atom.Value)
		s.atomLits[key] = lit
	}
	return lit
}

// compare returns the literal for one test of a variable against a constant, or against another *model.Var.
func (s *Solver) compare(v *variable, op model.Op, value model.Value) Lit {
	if other, isVariable := value.(*model.Var); isVariable {
		return s.areEqual(v, s.byID[idOf(other, 0)])
	}
	l := v.ladder
	switch op {
	case model.OpVar, model.OpHas:
		return l.above[0] // the values are false and true
	case model.OpLess:
		return s.isBetween(l, 0, l.index[value]-1)
	case model.OpGreater:
		return s.isBetween(l, l.index[value]+1, len(l.values)-1)
	case model.OpPrefix:
		return s.hasPrefix(l, model.Plain(value))
	case model.OpSuffix:
		return s.hasPrefix(v.ending, reversed(model.Plain(value)))
	}
	return s.isValue(l, value)
}

// areEqual returns the literal that two variables of one class have the same value.
func (s *Solver) areEqual(a, b *variable) Lit {
	same := s.haveSameValue(a.ladder, b.ladder)
	if a.ending == nil {
		return same
	}
	return s.And(same, s.haveSameValue(a.ending, b.ending))
}

// And returns the literal that holds exactly if all of lits do.
func (s *Solver) And(lits ...Lit) Lit {
	operands := slices.DeleteFunc(slices.Clone(lits), func(lit Lit) bool { return lit == s.always })
	slices.Sort(operands)
	operands = slices.Compact(operands)
	never := s.always.Not()
	for i, lit := range operands {
		followsItsOpposite := i > 0 && operands[i-1] == lit.Not() // sorting has made the two neighbours
		if lit == never || followsItsOpposite {
			return never
		}
	}
	switch len(operands) {
	case 0:
		return s.always
	case 1:
		return operands[0]
	}

	// The same operands get the same literal, so the solver need not prove that conditions which are built alike agree.
	var key []byte
	for _, lit := range operands {
		key = binary.AppendUvarint(key, uint64(lit))
	}
	all, known := s.andLits[string(key)]
	if !known {
		all = s.newAnd(operands)
		s.andLits[string(key)] = all
	}
	return all
}

// newAnd makes a literal, and adds the clauses which say that it holds exactly if all operands do.
func (s *Solver) newAnd(operands []Lit) Lit {
	all := s.g.Lit()
	for _, lit := range operands {
		s.addClause(all.Not(), lit)
	}
	// The last clause says that some operand fails, or else all holds.
	for _, lit := range operands {
		s.g.Add(lit.Not())
	}
	s.g.Add(all)
	s.g.Add(endOfClause)
	return all
}

// Or returns the literal that holds exactly if one of lits does.
func (s *Solver) Or(lits ...Lit) Lit { return s.And(opposites(lits)...).Not() }

// opposites returns the opposite of each literal.
func opposites(lits []Lit) []Lit {
	negated := make([]Lit, len(lits))
	for i, lit := range lits {
		negated[i] = lit.Not()
	}
	return negated
}

// Chain takes the literals of tests that are tried in order, until one holds. It returns, for each test,
// the literal that it is reached: that no test before it holds. One more at the end says that none holds.
func (s *Solver) Chain(holds []Lit) []Lit {
	reached := []Lit{s.always}
	for i, lit := range holds {
		reached = append(reached, s.And(reached[i], lit.Not()))
	}
	return reached
}

// gini takes a clause one literal at a time, and then this.
const endOfClause = z.LitNull

// addClause demands that at least one of lits holds.
func (s *Solver) addClause(lits ...Lit) {
	for _, lit := range lits {
		s.g.Add(lit)
	}
	s.g.Add(endOfClause)
}
