package view

import (
	"math/bits"

	"github.com/rulec/rulec/gen/internal/kernel"
	"github.com/rulec/rulec/gen/internal/model"
)

// Variants is a system of selectors.
type Variants struct {
	Subset     string      `json:"subset"` // "zero" if a strict subset of another match scores 0, or else "off"
	Directives []Directive `json:"directives"`
	Sets       []Set       `json:"sets"`
}

// A Directive is a way to use selectors.
type Directive struct {
	Name string `json:"name"`
	Ties string `json:"ties"` // which of equal scores wins: "first" or "last"
}

// A Set is a group of traits.
type Set struct {
	Name    string  `json:"name"`
	When    string  `json:"when"`
	Ordered bool    `json:"ordered"`
	Scores  bool    `json:"scores"`
	Traits  []Trait `json:"traits"`
}

// A Trait is one thing that a selector can ask for.
type Trait struct {
	Name       string   `json:"name"`
	When       string   `json:"when"`
	Dynamic    string   `json:"dynamic"` // the condition under which it is decided at run time
	Weight     Value    `json:"weight"`
	Takes      string   `json:"takes"`
	Properties []string `json:"properties"` // its clauses, or the names that it can match
	Together   bool     `json:"together"`   // a mode counts all its names as one test
	Modes      []Mode   `json:"modes"`
}

// A Mode is a property of a trait that says how much of the selector around it must match.
type Mode struct {
	Name  string `json:"name"`
	Match string `json:"match"`
}

func variantsOf(v *model.Variants) *Variants {
	subset := "off"
	if v.System.ZeroSubsets {
		subset = "zero"
	}
	return &Variants{
		Subset:     subset,
		Directives: each(v.System.Directives, directiveOf),
		Sets:       each(v.System.Sets, func(set kernel.VariantSet) Set { return setOf(v, set) }),
	}
}

func directiveOf(directive kernel.VariantDirective) Directive {
	ties := "first"
	if directive.LastWins {
		ties = "last"
	}
	return Directive{Name: directive.Name, Ties: ties}
}

func setOf(v *model.Variants, set kernel.VariantSet) Set {
	return Set{
		Name:    set.Name,
		When:    v.Gate(set.When).String(),
		Ordered: set.Ordered,
		Scores:  set.Scores,
		Traits:  each(set.Traits, func(trait kernel.VariantTrait) Trait { return traitOf(v, trait) }),
	}
}

func traitOf(v *model.Variants, t kernel.VariantTrait) Trait {
	spellingExists := each(t.Spellings, func(s kernel.VariantSpelling) *model.Cond { return v.Gate(s.When) })
	clauses := each(t.Clauses, func(c kernel.VariantClause) string { return c.Name })
	trait := Trait{
		Name:       t.Name,
		When:       model.Or(spellingExists...).String(),
		Dynamic:    v.Gate(t.Dynamic).String(),
		Takes:      model.TakesWords[t.Takes],
		Properties: append(clauses, t.Known...),
		Together:   t.Together,
		Modes:      each(t.Modes, modeOf),
	}
	if t.Worth != 0 { // the kernel has two to the power of the weight
		trait.Weight = Value{model.IntOf(bits.TrailingZeros64(t.Worth))}
	}
	return trait
}

func modeOf(mode kernel.VariantModeName) Mode {
	return Mode{Name: mode.Name, Match: model.ModeWords[mode.Mode]}
}
