package kernel

import "slices"

// A VariantSystem describes the sets and traits that selectors are written in.
type VariantSystem struct {
	ZeroSubsets  bool // a strict subset of another match scores 0
	FoldCase     VariantGate
	SingleQuotes VariantGate
	True, False  []string // the words, besides integers, that are constant conditions
	Directives   []VariantDirective
	Sets         []VariantSet
}

// A VariantGate is the index of a condition that a dialect has worked out. Gate 0 never holds.
type VariantGate int

// A VariantDirective is a way to use selectors.
type VariantDirective struct {
	Name     string
	LastWins bool     // of equal scores
	Bare     []string // traits that take no properties here
}

// A VariantSet is a group of traits.
type VariantSet struct {
	Name     string
	When     VariantGate
	Ordered  bool   // its traits are constructs, matched as a subsequence
	Boundary string // the construct that starts a context afresh
	Scores   bool
	Traits   []VariantTrait
}

// A VariantTrait is one thing that a selector can ask for.
type VariantTrait struct {
	Name      string
	Spellings []VariantSpelling
	Dynamic   VariantGate // it is, or as a condition may be, decided at run time
	Worth     uint64      // in a context with no constructs
	Takes     VariantTakes
	Single    bool     // it takes one property
	Known     []string // if set, no other name matches
	Wildcard  string
	Clauses   []VariantClause
}

// A VariantSpelling is a way to write a trait, in the dialects that have it.
type VariantSpelling struct {
	Name string
	When VariantGate
}

// A VariantClause is a property that may have an argument.
type VariantClause struct {
	Name     string
	Takes    VariantTakes
	Excludes []string
}

// VariantTakes says what stands in the parentheses after a trait or a clause.
type VariantTakes uint8

// What a trait or a clause can take.
const (
	VariantNothing VariantTakes = iota
	VariantNames
	VariantClauses
	VariantCondition
	VariantExpression
	VariantDivisor // an integer that matches its multiples
)

// trait returns the index of the trait that has the given spelling, or -1, and where it has it.
func (set *VariantSet) trait(name string) (int, VariantGate) {
	for t := range set.Traits {
		spellings := set.Traits[t].Spellings
		if i := slices.IndexFunc(spellings, func(s VariantSpelling) bool { return s.Name == name }); i >= 0 {
			return t, spellings[i].When
		}
	}
	// A context may hold a trait under its own name, whatever its spellings.
	return slices.IndexFunc(set.Traits, func(t VariantTrait) bool { return t.Name == name }), 0
}
