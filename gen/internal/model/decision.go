package model

import (
	"slices"
	"sync"
)

// A Decision is the body of a decision table. Its one argument is a struct of inputs.
// It tests the cases in order, and returns the result of the first that holds or, under MatchAll, of each.
type Decision struct {
	// Cases has the condition and the result of each case.
	// A result is a Record: its first field is the row that names the case, and the others are the outputs.
	Cases   []Choice
	Default Value // the result if no case holds, or nil if there is no default
	Match   Match

	// The sieves are built on first use. Only the making of tests needs the lazy ones.
	caseOnce   sync.Once
	caseSieve  *Sieve // over the conditions of the cases
	lazyOnce   sync.Once
	lazySieves []*Sieve // one for each lazy input, over the conditions under which each case calls that input
}

// Match says which of the cases that hold give a result.
type Match string

// The ways to match, as rules spell them.
const (
	MatchFirst  Match = "first"  // the first; without a default, the cases must cover every input
	MatchUnique Match = "unique" // like MatchFirst, and no two cases may overlap
	MatchAll    Match = "all"    // the function yields the result of each
)

// CaseRow returns the row that names case i.
func (d *Decision) CaseRow(i int) *Row { return d.Cases[i].Value.(Record).Values[0].(*Row) }

// Sieve returns the sieve over the conditions of the cases.
func (d *Decision) Sieve() *Sieve {
	d.caseOnce.Do(func() { d.caseSieve = NewSieve(CondsOf(d.Cases)) })
	return d.caseSieve
}

// FirstLazyCallers finds, for each lazy input, the first case whose condition calls that input
// when the variables have the given values. It returns the indexes of those cases, sorted and without repeats.
func (d *Decision) FirstLazyCallers(valueOf func(*Var) Value) (cases []int) {
	d.lazyOnce.Do(d.makeLazySieves)
	for _, sieve := range d.lazySieves {
		if first := sieve.First(0, valueOf); first < len(d.Cases) {
			cases = append(cases, first)
		}
	}
	slices.Sort(cases)
	return slices.Compact(cases)
}

func (d *Decision) makeLazySieves() {
	conds := CondsOf(d.Cases)
	for _, input := range lazyInputsOf(conds) {
		calls := make([]*Cond, len(conds))
		for i, c := range conds {
			calls[i] = c.whenCalls(input)
		}
		d.lazySieves = append(d.lazySieves, NewSieve(calls))
	}
}

// lazyInputsOf returns the lazy inputs that some conditions test, in the order of their first use.
func lazyInputsOf(conds []*Cond) (inputs []*Var) {
	for _, c := range conds {
		c.Atoms(func(atom *Cond) {
			if atom.Lazy && !slices.Contains(inputs, atom.Var) {
				inputs = append(inputs, atom.Var)
			}
		})
	}
	return inputs
}

// whenCalls returns the condition under which evaluating c calls a lazy input.
// For `a && input` that is a, and for `a || input` it is !a.
func (c *Cond) whenCalls(input *Var) *Cond {
	if !c.Lazy {
		return False
	}
	if c.IsAtom() {
		return Const(c.Var == input)
	}
	restCalls := False // whether the operands after arg call the input, once they are reached
	for _, arg := range slices.Backward(c.Args) {
		reachesRest := arg
		if c.Op == OpOr {
			reachesRest = Not(arg)
		}
		restCalls = Or(arg.whenCalls(input), And(reachesRest, restCalls))
	}
	return restCalls
}

// Inputs returns the inputs of a function whose body is a Decision.
func (f *Func) Inputs() []*Var { return f.Params[0].Type.Fields }

// Outcome returns the struct type of a case's result, for a function whose body is a Decision.
func (f *Func) Outcome() *Type {
	if f.Results[0].Seq {
		return f.Results[0].Elem
	}
	return f.Results[0]
}

// Outputs returns the fields of [Func.Outcome] after the first, which names the case.
func (f *Func) Outputs() []*Var { return f.Outcome().Fields[1:] }
