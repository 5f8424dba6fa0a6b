package kernel

// A VariantSystem describes the sets and traits that selectors are written in. In the
// selector cpu={isa(avx2)}, cpu is a set, isa is a trait of that set, and avx2 is a property.
type VariantSystem struct {
	ZeroSubsets  bool        // a selector scores 0 if it is a strict subset of another that matches
	FoldCase     VariantGate // words outside quotes are read in lower case
	SingleQuotes VariantGate // 'name' is a string too
	True, False  []string    // the words, besides integers, that are constant conditions
	Directives   []VariantDirective
	Sets         []VariantSet
}

// A VariantGate is a condition on the dialect, as an index into a []bool that says which of them hold.
type VariantGate int

// variantNever is the gate that holds in no dialect.
const variantNever VariantGate = 0

// A VariantDirective is a statement of the host language that takes selectors.
type VariantDirective struct {
	Name     string
	LastWins bool     // the last candidate wins among equal scores, not the first
	Bare     []string // traits that take no properties here
}

// A VariantSet is a group of traits.
type VariantSet struct {
	Name     string
	When     VariantGate // the dialects that have the set
	Ordered  bool        // its traits are constructs, matched as a subsequence
	Boundary string      // a context forgets the constructs outside this one
	Scores   bool        // its traits may have a score(n)
	Traits   []VariantTrait
}

// A VariantTrait is one thing that a selector can ask for.
type VariantTrait struct {
	Name      string
	Spellings []VariantSpelling
	Dynamic   VariantGate // it is decided at run time; a condition is so only if it is not constant
	Worth     uint64      // what it adds to a score; each construct in the context doubles that
	Takes     VariantTakes
	Single    bool     // it takes one property
	Known     []string // if set, no other name matches
	Wildcard  string   // the name that matches in every context
	Modes     []VariantModeName
	Together  bool // under a mode, all its names count as one test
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
	Excludes []string // the clauses that cannot stand beside it
}

// VariantTakes says what stands in the parentheses after a trait or a clause.
type VariantTakes uint8

// What a trait or a clause can take.
const (
	VariantNothing    VariantTakes = 0
	VariantNames      VariantTakes = 1
	VariantClauses    VariantTakes = 2
	VariantCondition  VariantTakes = 3
	VariantExpression VariantTakes = 4
	VariantDivisor    VariantTakes = 5 // an integer that matches its multiples
)

// directive returns the directive with the given index. An unknown one has the defaults.
func (s *VariantSystem) directive(index uint64) VariantDirective {
	if index < uint64(len(s.Directives)) {
		return s.Directives[index]
	}
	return VariantDirective{}
}

// findSet returns the index of the set with the given name, or -1.
func (s *VariantSystem) findSet(name string) int {
	for i := range s.Sets {
		if s.Sets[i].Name == name {
			return i
		}
	}
	return -1
}

// orderedSet returns the set of constructs, or nil if the system has none.
func (s *VariantSystem) orderedSet() *VariantSet {
	for i := range s.Sets {
		if s.Sets[i].Ordered {
			return &s.Sets[i]
		}
	}
	return nil
}

// findTrait returns the index of the trait with the given spelling, or -1.
// The gate tells in which dialects a selector may use that spelling.
func (set *VariantSet) findTrait(name string) (int, VariantGate) {
	for i := range set.Traits {
		for _, spelling := range set.Traits[i].Spellings {
			if spelling.Name == name {
				return i, spelling.When
			}
		}
	}
	// A context may hold a construct under its own name, whatever its spellings.
	for i := range set.Traits {
		if set.Traits[i].Name == name {
			return i, variantNever
		}
	}
	return -1, variantNever
}

// findClause returns the clause with the given name, or nil.
func (t *VariantTrait) findClause(name string) *VariantClause {
	for i := range t.Clauses {
		if t.Clauses[i].Name == name {
			return &t.Clauses[i]
		}
	}
	return nil
}

func variantContains(words []string, want string) bool {
	for _, word := range words {
		if word == want {
			return true
		}
	}
	return false
}
