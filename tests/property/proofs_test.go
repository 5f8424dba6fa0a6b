package property

import (
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/rulec/rulec/gen"
	"github.com/rulec/rulec/internal/cli"
	"github.com/rulec/rulec/tests/kit"
)

// The prover must report exactly those faults of a list of cases that show up when every input is tried.
func TestProverAgainstBruteForce(t *testing.T) {
	m := kit.NewModule(t)
	kit.Check(t, 400, func(t *rapid.T) {
		rules := randomRuleSet(newAuthor(rapid.Int().Draw(t, "seed")))
		m.Write("rulec.toml", rules.String())
		got := reportedFaults(t, m.Dir)
		if want := rules.faults(); !slices.Equal(got, want) {
			t.Fatalf("got %q, want %q, for\n%v", got, want, rules)
		}
	})
}

// Each fault is named by a word from rulec's message about it.
const (
	faultNever     = "never"   // the case matches no input
	faultHidden    = "hidden"  // an earlier case takes every input that it matches
	faultOverlap   = "overlap" // under match = "unique", it shares an input with an earlier case
	faultUncovered = "covers"  // some input has no case, and there is no default
)

// faultMessage matches those messages. Its first group is the case, if any, and one of the others is the word.
var faultMessage = regexp.MustCompile(`"(c\d+)" (?:can (never)|is (hidden)|(overlap))|(covers)`)

// reportedFaults runs `rulec check`, and returns its findings in the form of ruleSet.faults.
// Any error that is not expected appears with its whole message.
func reportedFaults(t *rapid.T, dir string) (faults []string) {
	out, _ := kit.Rulec(func(s cli.Session) error {
		s.Format = gen.JSON
		return s.Check(dir)
	})
	for line := range strings.Lines(out) {
		var d struct{ Severity, Message string }
		if err := json.Unmarshal([]byte(line), &d); err != nil {
			t.Fatal(err)
		}
		if groups := faultMessage.FindStringSubmatch(d.Message); groups != nil {
			caseName, word := groups[1], strings.Join(groups[2:], "")
			faults = append(faults, strings.TrimSpace(caseName+" "+word))
		} else if d.Severity == "error" && d.Message != "this file is missing" { // nothing has been generated
			faults = append(faults, d.Message)
		}
	}
	return faults
}

// faults finds by brute force what the prover should, such as ["covers", "c2 hidden"].
func (r ruleSet) faults() (faults []string) {
	everMatches := make([]bool, len(r.cases))
	everDecides := make([]bool, len(r.cases))
	everOverlaps := make([]bool, len(r.cases))
	hasGap := false
	for _, s := range r.settings() {
		matches := r.matches(s)
		if matches == nil {
			hasGap = true
		}
		for rank, i := range matches {
			everMatches[i] = true
			if rank == 0 || r.match == "all" {
				everDecides[i] = true
			} else if r.match == "unique" {
				everOverlaps[i] = true
			}
		}
	}

	if hasGap && r.lacksDefault && r.match != "all" {
		faults = append(faults, faultUncovered)
	}
	for i := range r.cases {
		switch {
		case !everMatches[i]:
			faults = append(faults, fmt.Sprintf("c%d %s", i, faultNever))
		case everOverlaps[i]:
			faults = append(faults, fmt.Sprintf("c%d %s", i, faultOverlap))
		case !everDecides[i]:
			faults = append(faults, fmt.Sprintf("c%d %s", i, faultHidden))
		}
	}
	return faults
}

// After an edit of one case, diff must print as many changes as trying every input finds, and fail if there are any.
func TestDiffAgainstBruteForce(t *testing.T) {
	m := kit.NewModule(t)
	kit.Check(t, 400, func(t *rapid.T) {
		a := newAuthor(rapid.Int().Draw(t, "seed"))
		before := randomRuleSet(a)
		before.lacksDefault = false
		edited := a.IntN(len(before.cases))
		after := before.withCaseEdited(a, edited)
		want := changesBetween(before, after, edited)

		m.Write("old/rulec.toml", before.String())
		m.Write("new/rulec.toml", after.String())
		out, err := m.Diff("old", "new", cli.FailOn{Any: true})
		printed := strings.Count(out, " -> ")
		shouldFail := len(want) > 0
		if printed != len(want) || errors.Is(err, cli.ErrFault) != shouldFail {
			t.Fatalf("got %v and\n%s\nwant the changes %v, from\n%v\nto\n%v", err, out, want, before, after)
		}
	})
}

// withCaseEdited returns a copy of the rules in which case i has another result, a narrower condition,
// or the same condition in other words.
func (r ruleSet) withCaseEdited(a *author, i int) ruleSet {
	r.cases = slices.Clone(r.cases)
	c := &r.cases[i]
	other := a.condition(r.variables(), 2)
	switch a.IntN(3) {
	case 0:
		c.result = 1 - c.result
	case 1:
		c.when = and(parenthesized(c.when), not(other))
	default:
		c.when.text = fmt.Sprintf("!(!(%s) && %s) && (%[1]s || %[2]s)", c.when.text, other.text)
	}
	return r
}

// A change is a pair of cases, either of which may be noCase, that decide some input differently.
// Diff prints one line for each.
type change struct{ oldCase, newCase int }

// changesBetween finds by brute force the changes between two rule sets that differ in one case.
func changesBetween(before, after ruleSet, edited int) map[change]bool {
	// Under match = "all" the cases do not affect one another, so only the edited one is of interest.
	decidingCase := func(r ruleSet, s setting) int {
		if r.match != "all" {
			return r.firstMatch(s)
		}
		if r.cases[edited].when.holds(s) {
			return edited
		}
		return noCase
	}
	changes := map[change]bool{}
	for _, s := range before.settings() {
		c := change{oldCase: decidingCase(before, s), newCase: decidingCase(after, s)}
		if c.oldCase != c.newCase {
			changes[c] = true
		} else if c.oldCase != noCase && before.cases[c.oldCase].result != after.cases[c.newCase].result {
			changes[c] = true
		}
	}
	return changes
}
