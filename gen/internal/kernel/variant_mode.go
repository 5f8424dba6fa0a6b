package kernel

import "fmt"

// VariantMode says how many of the tests of a selector a context must pass.
type VariantMode uint8

// The modes.
const (
	VariantAll   VariantMode = 0
	VariantAny   VariantMode = 1
	VariantNone  VariantMode = 2
	VariantInert VariantMode = 3 // for a name that does not change the mode
)

// A VariantModeName is a name that asks nothing of a context, but sets the mode of its selector.
type VariantModeName struct {
	Name string
	Mode VariantMode
}

// A variantModal holds what only selectors with a mode need. It is behind a pointer to keep selectors small.
type variantModal struct {
	tests []variantTest
	trait *VariantTrait // the trait that sets the mode, or nil
	name  string        // the property of that trait that names the mode
}

// A variantTest is one thing that a selector asks of a context: that it has all of some facts.
type variantTest struct {
	trait *VariantTrait
	facts []variantFact
}

func (t *variantTest) passes(c *VariantContext) bool {
	for i := range t.facts {
		if !t.facts[i].isAmong(c.facts) {
			return false
		}
	}
	return true
}

// findMode returns the mode that a name stands for, if it does.
func (t *VariantTrait) findMode(name string) (mode VariantMode, found bool) {
	for _, named := range t.Modes {
		if named.Name == name {
			return named.Mode, true
		}
	}
	return VariantAll, false
}

// setMode records a property that names a mode. It fails if the selector has a mode already.
func (s *VariantSelector) setMode(trait *VariantTrait, property variantProperty, mode VariantMode) error {
	if mode == VariantInert {
		return nil
	}
	if s.modal.trait != nil {
		reason := fmt.Sprintf("%s and %s exclude each other", s.modal.name, property.name)
		return &VariantError{Offset: property.at, Reason: reason}
	}
	s.mode = mode
	s.modal.trait = trait
	s.modal.name = property.name
	return nil
}

// matchInMode is match for a selector that wants any of its tests to pass, or none.
// Its traits are worth what they always are, whether or not they pass.
func (s *VariantSelector) matchInMode(c *VariantContext) (score variantScore, failed *VariantTrait) {
	passed := s.firstPassed(c)
	switch {
	case s.mode == VariantAny && passed == nil && !s.dynamic:
		return score, s.modal.trait
	case s.mode == VariantNone && passed != nil:
		return score, passed
	case s.mode == VariantNone && s.constructs != nil: // no mode asks for a construct to be absent
		return score, s.constructs[0].trait
	}
	score = s.explicit
	for i := range s.constructs {
		position := s.constructs[i].findLast(c.constructs, variantOrMultiple)
		if position >= 0 {
			score.add(1, position)
		}
	}
	score.add(s.weight, len(c.constructs))
	return score, nil
}

// firstPassed returns the trait of the first construct that c has, or else of the first test that it passes, or nil.
func (s *VariantSelector) firstPassed(c *VariantContext) *VariantTrait {
	for i := range s.constructs {
		if s.constructs[i].findLast(c.constructs, variantOrMultiple) >= 0 {
			return s.constructs[i].trait
		}
	}
	for i := range s.modal.tests {
		if s.modal.tests[i].passes(c) {
			return s.modal.tests[i].trait
		}
	}
	return nil
}

// isOpenIn reports whether only the run time can tell if s applies in c.
// Under the mode "any", one test that passes decides it sooner.
func (s *VariantSelector) isOpenIn(c *VariantContext) bool {
	return s.dynamic && (s.mode != VariantAny || s.firstPassed(c) == nil)
}
