package kernel

import (
	"math/big"
	"sort"
	"strings"
)

// A variantTerm is a trait with its properties, as a selector or a context writes it: isa(sse2, avx2).
type variantTerm struct {
	at         int // its offset in the text
	name       string
	set        *VariantSet
	trait      *VariantTrait // nil for a construct that cannot be selected
	score      *big.Int      // nil if none was given
	properties []variantProperty

	// These give the canonical order. Constructs all have one traitOrder, so they stay as written.
	setOrder, traitOrder int
}

// A variantProperty is a name, a clause or an expression.
type variantProperty struct {
	at      int    // its offset in the text
	name    string // empty for an expression
	text    string // canonical, with any argument
	divisor uint64 // the argument of a clause that takes a divisor, or 0
}

// hasProperty reports whether the term has a name or a clause with the given name.
func (t *variantTerm) hasProperty(name string) bool {
	for _, property := range t.properties {
		if property.name == name {
			return true
		}
	}
	return false
}

// hasWildcard reports whether the term names its trait's wildcard, which matches every context.
func (t *variantTerm) hasWildcard() bool {
	return t.trait.Takes == VariantNames && t.hasProperty(t.trait.Wildcard)
}

// scoreText returns "score(n):" for a term that has a score, or else "".
func (t *variantTerm) scoreText() string {
	if t.score == nil {
		return ""
	}
	return "score(" + t.score.String() + "):"
}

// String returns the term in canonical form.
func (t *variantTerm) String() string {
	var texts []string
	for _, property := range t.properties {
		texts = append(texts, property.text)
	}
	inside := t.scoreText() + strings.Join(texts, ",")
	if inside == "" {
		return t.name
	}
	return t.name + "(" + inside + ")"
}

// variantFormat writes terms in canonical form. Those of one set must be next to each other.
func variantFormat(terms []variantTerm) string {
	var sets, members []string
	for i := range terms {
		set := terms[i].set
		members = append(members, terms[i].String())
		if i+1 == len(terms) || terms[i+1].set != set {
			sets = append(sets, set.Name+"={"+strings.Join(members, ",")+"}")
			members = nil
		}
	}
	return strings.Join(sets, ", ")
}

func variantSortTerms(terms []variantTerm) {
	sort.SliceStable(terms, func(i, j int) bool {
		a, b := &terms[i], &terms[j]
		if a.setOrder != b.setOrder {
			return a.setOrder < b.setOrder
		}
		return a.traitOrder < b.traitOrder
	})
}

func variantSortProperties(properties []variantProperty) {
	sort.SliceStable(properties, func(i, j int) bool {
		a, b := &properties[i], &properties[j]
		if a.name != b.name {
			return a.name < b.name
		}
		return a.text < b.text
	})
}
