package property

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/rulec/rulec/tests/kit"
)

// A ruleSet is a definition of the kind `rules` that is small enough to try on every input.
type ruleSet struct {
	inputs, options []variable
	onRequires      condition // what the option On requires
	cases           []ruleCase
	match           string // "first", "unique" or "all"
	lacksDefault    bool
}

type ruleCase struct {
	when   condition
	result int // 0 or 1
}

// randomRuleSet returns rules that may well have gaps, overlaps and hidden cases.
func randomRuleSet(a *author) ruleSet {
	inputs := []variable{
		boolVar("p"), boolVar("q"), intVar("n"), intVar("m"),
		stringVar("s"), colorVar("c"), colorVar("e"), qualVar("f"),
	}
	a.Shuffle(len(inputs), func(i, j int) { inputs[i], inputs[j] = inputs[j], inputs[i] })
	r := ruleSet{
		inputs:       inputs[:1+a.IntN(3)],
		options:      []variable{boolVar("On"), boolVar("Fast")},
		match:        a.oneOf("first", "first", "unique", "all"),
		lacksDefault: a.maybe(),
	}
	r.onRequires = a.condition(r.options, 1)
	count := 1 + a.IntN(4)

	// In a long list of cases that mostly test one variable, the prover takes a shortcut:
	// it checks each case against only those others that can hold together with it.
	isLong := a.oneIn(12)
	shared := colorVar("c")
	if isLong {
		r.inputs = []variable{shared, intVar("n")}
		count = 34
	}
	for range count {
		when := a.condition(r.variables(), 2)
		color := a.oneOf(colors[:2]...)
		if isLong && !a.oneIn(40) {
			when = and(shared.equals(color), when)
		}
		r.cases = append(r.cases, ruleCase{when: when, result: a.IntN(2)})
	}
	return r
}

func (r ruleSet) variables() []variable { return slices.Concat(r.inputs, r.options) }

// String returns a rule package in which the rule set is called R, and its cases c0, c1 and so on.
func (r ruleSet) String() string {
	var text strings.Builder
	text.WriteString("[package]\nname = 'p'\ntests = false\n" + sharedTypes)
	text.WriteString("[options]\n")
	fmt.Fprintf(&text, "On = { type = 'bool', requires = %s }\nFast = 'bool'\n", kit.Quote(r.onRequires.text))
	fmt.Fprintf(&text, "[rules.R]\noutputs.result = 'int'\nmatch = %q\n", r.match)
	if !r.lacksDefault {
		text.WriteString("default.result = 0\n")
	}
	for _, v := range r.inputs {
		fmt.Fprintf(&text, "inputs.%s = %q\n", v.name, v.typ)
	}
	for i, c := range r.cases {
		fmt.Fprintf(&text, "cases.c%d = { when = %s, result = %d }\n", i, kit.Quote(c.when.text), c.result)
	}
	return text.String()
}

// settings returns every combination of inputs in every valid dialect.
func (r ruleSet) settings() []setting {
	all := []setting{{}}
	for _, v := range r.variables() {
		var extended []setting
		for _, s := range all {
			for _, value := range v.values {
				next := maps.Clone(s)
				next[v.name] = value
				extended = append(extended, next)
			}
		}
		all = extended
	}
	breaksRequirement := func(s setting) bool { return s["On"] == "true" && !r.onRequires.holds(s) }
	return slices.DeleteFunc(all, breaksRequirement)
}

// matches returns the index of each case that holds.
func (r ruleSet) matches(s setting) (cases []int) {
	for i, c := range r.cases {
		if c.when.holds(s) {
			cases = append(cases, i)
		}
	}
	return cases
}

const noCase = -1

// firstMatch returns the index of the first case that holds, or noCase.
func (r ruleSet) firstMatch(s setting) int {
	if matches := r.matches(s); matches != nil {
		return matches[0]
	}
	return noCase
}
