package kernel

import (
	"fmt"
	"slices"
	"strings"
	"unique"
)

// VariantSelector is a parsed selector. It never changes. The zero value matches everywhere.
type VariantSelector struct {
	dynamic    bool
	weight     uint64       // of its traits, in a context with no constructs
	explicit   variantScore // the sum of its score(n)
	needs      []unique.Handle[variantFact]
	constructs []variantConstruct
	claims     []unique.Handle[variantFact] // all that it says, with scores, for finding subsets
	terms      []variantTerm
	text       string
}

// VariantContext is what holds at one place in a program. It never changes.
// The zero value has no constructs and no traits.
type VariantContext struct {
	facts      []unique.Handle[variantFact]
	constructs []variantConstruct // outermost first, from the innermost boundary
	ordered    string             // the name of the set of constructs
	others     string             // the other sets in canonical form
}

// A variantFact is a trait or one property of it. Facts are interned, so matching compares pointers.
type variantFact struct {
	trait    *VariantTrait
	property string
	score    string
	never    bool // no context has it
}

type variantConstruct struct {
	trait   *VariantTrait
	clauses []variantProperty
	name    string
}

// String returns the selector in canonical form.
func (s VariantSelector) String() string { return s.text }

// Dynamic reports whether the selector has a part that is decided at run time.
func (s VariantSelector) Dynamic() bool { return s.dynamic }

// String returns the context in canonical form.
func (c VariantContext) String() string {
	var constructs []string
	for _, construct := range c.constructs {
		constructs = append(constructs, variantTerm{name: construct.name, properties: construct.clauses}.String())
	}
	if constructs == nil {
		return c.others
	}
	return strings.TrimSuffix(c.ordered+"={"+strings.Join(constructs, ",")+"}, "+c.others, ", ")
}

// Selector parses a selector.
func (s *VariantSystem) Selector(gates []bool, text string) (VariantSelector, error) {
	p := s.parse(gates, text, false)
	selector := VariantSelector{terms: p.terms}
	for _, t := range p.terms {
		switch {
		case p.err != nil:
		case s.Sets[t.set].Ordered:
			selector.constructs = append(selector.constructs, variantConstruct{t.trait, t.properties, t.name})
		case t.trait.Wildcard == "" || t.properties[0].name != t.trait.Wildcard:
			p.require(&selector, t)
		}
	}
	if p.err != nil {
		return VariantSelector{}, p.err
	}
	selector.text = p.canonical()
	return selector, nil
}

// require adds to a selector what one of its unordered traits asks for and is worth.
func (p *variantParser) require(s *VariantSelector, t variantTerm) {
	s.weight += t.trait.Worth
	score := ""
	if t.score != nil {
		s.explicit.addBig(t.score)
		score = t.score.String()
	}
	properties := t.properties
	if len(properties) == 0 {
		properties = []variantProperty{{}}
	}
	for _, property := range properties {
		need := variantFact{trait: t.trait, property: property.text}
		s.claims = append(s.claims, unique.Make(variantFact{trait: t.trait, property: property.text, score: score}))
		need.never = t.trait.Known != nil && !slices.Contains(t.trait.Known, property.name)
		dynamic := p.gates[t.trait.Dynamic]
		if t.trait.Takes == VariantCondition {
			holds, constant := p.system.constant(property.text)
			if !constant && !dynamic {
				p.fail(property.at, "%s must be a constant in this dialect", t.name)
			}
			if holds {
				continue
			}
			need.never = constant
		}
		if dynamic && !need.never {
			s.dynamic = true
		} else {
			s.needs = append(s.needs, unique.Make(need))
		}
	}
}

// constant evaluates a condition that is one integer or one truth value.
func (s *VariantSystem) constant(text string) (holds, constant bool) {
	text = strings.Trim(text, "()")
	if digits := strings.TrimPrefix(text, "-"); variantIsNumber(digits) {
		return strings.Trim(digits, "0") != "", true
	}
	holds = slices.Contains(s.True, text)
	return holds, holds || slices.Contains(s.False, text)
}

// Check refuses what the directive with the given index forbids.
func (s *VariantSystem) Check(directive uint64, selector VariantSelector) error {
	d := s.directive(directive)
	for _, t := range selector.terms {
		if len(t.properties) > 0 && slices.Contains(d.Bare, t.name) {
			return &VariantError{t.at, fmt.Sprintf("%s takes no properties in a %s", t.name, d.Name)}
		}
	}
	return nil
}

func (s *VariantSystem) directive(index uint64) VariantDirective {
	if index < uint64(len(s.Directives)) {
		return s.Directives[index]
	}
	return VariantDirective{}
}

// Context parses a context.
func (s *VariantSystem) Context(gates []bool, text string) (VariantContext, error) {
	p := s.parse(gates, text, true)
	if p.err != nil {
		return VariantContext{}, p.err
	}
	var c VariantContext
	for _, t := range p.terms {
		if s.Sets[t.set].Ordered {
			s.enter(&c, t.name, t.properties)
			continue
		}
		if t.trait.Takes == VariantNothing {
			c.facts = append(c.facts, unique.Make(variantFact{trait: t.trait}))
		}
		for _, property := range t.properties {
			c.facts = append(c.facts, unique.Make(variantFact{trait: t.trait, property: property.text}))
		}
	}
	p.terms = slices.DeleteFunc(p.terms, func(t variantTerm) bool { return s.Sets[t.set].Ordered })
	c.others = p.canonical()
	return c, nil
}

// Push returns c inside one more construct, or inside each part of a combined one.
func (s *VariantSystem) Push(c VariantContext, construct string) VariantContext {
	if s.FoldCase != 0 {
		construct = strings.ToLower(construct)
	}
	c.constructs = slices.Clip(c.constructs)
	for name := range strings.FieldsSeq(construct) {
		s.enter(&c, name, nil)
	}
	return c
}

// enter finds a construct by any of its spellings. One that cannot be selected
// has no trait, but still takes a position.
func (s *VariantSystem) enter(c *VariantContext, name string, clauses []variantProperty) {
	i := slices.IndexFunc(s.Sets, func(set VariantSet) bool { return set.Ordered })
	if i < 0 {
		return
	}
	set, construct := &s.Sets[i], variantConstruct{nil, clauses, name}
	if t, _ := set.trait(name); t >= 0 {
		construct.trait, construct.name = &set.Traits[t], set.Traits[t].Name
	}
	if construct.name == set.Boundary {
		c.constructs = nil
	}
	c.ordered, c.constructs = set.Name, append(c.constructs, construct)
}
