package suite

import (
	"slices"

	"github.com/rulec/rulec/gen/internal/model"
	"github.com/rulec/rulec/gen/internal/sat"
)

const (
	// maxLazyPairs is the most earlier uses of a lazy input that each use of it is tried together with.
	maxLazyPairs = 8
	// maxMatches is the most cases that one call of a decision which matches all may match. A call may match more only
	// to cover a case that has no other call. Without this limit, the tests of a decision whose cases mostly overlap
	// would grow quadratically.
	maxMatches = 32
)

// A decisionBuilder chooses the calls of one decision. It asks the solver for inputs and options that reach each case.
type decisionBuilder struct {
	*builder
	*model.Decision
	list     *sat.List   // of the conditions of the cases
	inputs   *model.Type // the struct that the decision takes
	added    map[string]bool
	covered  []bool                // for each case, whether one of the calls that go beyond maxMatches matches it
	lazyUses map[*model.Var][]side // for each lazy input, the latest sides on which it decides a case
}

// tryDecision tries each case of a decision, an input that matches no case, and the zero input.
func (b *builder) tryDecision(decision *model.Decision) {
	d := &decisionBuilder{
		builder:  b,
		Decision: decision,
		list:     sat.NewList(b.budget, decision.Sieve()),
		inputs:   b.Params[0].Type,
		added:    map[string]bool{},
		covered:  make([]bool, len(decision.Cases)),
		lazyUses: map[*model.Var][]side{},
	}
	for i := range d.Cases {
		d.tryCase(i)
	}
	matchingNoCase := d.list.Least(len(d.Cases))
	d.tryWitness(matchingNoCase)

	d.tryInput(d.inputs.Zero().(model.Record), b.zero)
	if b.inDialects {
		for _, dialect := range b.unmade {
			d.tryInput(d.inputs.Zero().(model.Record), dialect)
		}
	}
}

// tryInput adds a call, unless it is there already or matches too many cases.
func (d *decisionBuilder) tryInput(input model.Record, dialect *Dialect) {
	key := dialect.Name + input.String()
	if !d.added[key] && !d.matchesTooMany(input, dialect) {
		d.added[key] = true
		d.add(args(input), dialect)
	}
}

// tryWitness adds the call for a witness, which may be nil.
func (d *decisionBuilder) tryWitness(w sat.Witness) {
	if w != nil && !d.budget.Spent() {
		d.tryInput(w.Record(d.inputs), d.ofWitness(w))
	}
}

// matchesTooMany reports whether a call would return more than maxMatches results.
func (d *decisionBuilder) matchesTooMany(input model.Record, dialect *Dialect) bool {
	if d.Match != model.MatchAll {
		return false
	}
	count := 0
	for range d.Sieve().All(dialect.Variables(input)) {
		count++
		if count > maxMatches {
			return true
		}
	}
	return false
}

// isLong reports whether the decision has so many cases that an exact search for each call would be too slow.
func (d *decisionBuilder) isLong() bool { return len(d.Cases) > sat.MaxRivals }

// leastWitness returns the least witness of a goal, or nil. In a long decision it may give up, and return false.
func (d *decisionBuilder) leastWitness(focus *sat.Focus, goal ...*model.Cond) (w sat.Witness, decided bool) {
	if d.isLong() {
		return focus.Try(goal...)
	}
	return focus.Least(goal...), true
}

// tryCase adds a call that reaches case i, and calls on both sides of each atom of its condition.
func (d *decisionBuilder) tryCase(i int) {
	when := d.Cases[i].When
	before := i // the number of leading cases that must not match
	if d.Match == model.MatchAll {
		before = 0
	}
	focus := d.list.Focus(before, when)
	w, decided := d.leastWitness(focus, when)
	if !decided {
		w = d.list.Any(before, when)
	}
	if w == nil || d.budget.Spent() {
		return
	}
	d.tryWitness(w)
	if d.Match == model.MatchAll {
		d.ensureCovered(i, w)
		d.tryWithEarlierCase(i)
	}
	triedSides := false
	if decided {
		triedSides = d.trySides(focus, before, when)
	}
	if !triedSides {
		d.tryNeighbours(w, when)
	}
}

// ensureCovered adds the witness of case i if tryInput has refused it for matching too many cases,
// unless an earlier such call matches this case too.
func (d *decisionBuilder) ensureCovered(i int, w sat.Witness) {
	input := w.Record(d.inputs)
	dialect := d.ofWitness(w)
	if d.covered[i] || !d.matchesTooMany(input, dialect) {
		return
	}
	d.add(args(input), dialect)
	for matched := range d.Sieve().All(dialect.Variables(input)) {
		d.covered[matched] = true
	}
}

// tryWithEarlierCase adds a call that matches both case i and the nearest earlier case that may overlap with it.
// That shows the order of the results.
func (d *decisionBuilder) tryWithEarlierCase(i int) {
	nearest := max(i-1, 0)
	rivals, _ := d.Sieve().Rivals(d.Cases[i].When, i, maxMatches)
	if len(rivals) > 0 {
		nearest = rivals[len(rivals)-1]
	}
	d.tryWitness(d.list.Least(0, d.Cases[nearest].When, d.Cases[i].When))
}

// trySides tries both sides of each atom of a case.
// It gives up, and returns false, if too many earlier cases get in the way.
func (d *decisionBuilder) trySides(focus *sat.Focus, before int, when *model.Cond) bool {
	for _, s := range sidesOf(when) {
		w, decided := d.leastWitness(focus, s.goal...)
		if !decided {
			return false
		}
		d.tryWitness(w)
		if s.atom.Lazy {
			d.tryLazyInputTwice(before, s)
		}
	}
	return true
}

// tryLazyInputTwice adds calls that reach a lazy input both on this side and on an earlier one,
// to show that the generated code calls it only once.
func (d *decisionBuilder) tryLazyInputTwice(before int, s side) {
	uses := d.lazyUses[s.atom.Var]
	for _, earlier := range uses {
		if model.And(s.goal...).Excludes(model.And(earlier.goal...)) {
			continue
		}
		goal := slices.Concat(s.goal, earlier.goal)
		w, _ := d.leastWitness(d.list.Focus(before, goal...), goal...)
		d.tryWitness(w)
	}
	remembered := maxLazyPairs
	if d.isLong() {
		remembered = 2 // the two sides of the nearest use
	}
	uses = append(uses, s)
	d.lazyUses[s.atom.Var] = uses[max(0, len(uses)-remembered):]
}

// tryNeighbours is a cheap substitute for trySides that needs no solver.
// It starts from a witness of a case, and moves one input at a time across each atom that tests it.
func (d *decisionBuilder) tryNeighbours(w sat.Witness, when *model.Cond) {
	input := w.Record(d.inputs)
	dialect := d.ofWitness(w)
	when.Atoms(func(atom *model.Cond) {
		v := atom.Var
		if v.Option {
			return
		}
		centre := input.Values[v.Index]
		if bound, isInt := atom.Value.(model.Int); isInt {
			centre = bound
		}
		for _, value := range append(neighbours(v.Type, centre), centre) {
			moved := model.Record{Type: input.Type, Values: slices.Clone(input.Values)}
			moved.Values[v.Index] = value
			d.tryInput(moved, dialect)
		}
	})
}
