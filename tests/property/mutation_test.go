//go:build thorough

package property

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/rulec/rulec/tests/kit"
)

// leastCaught holds, for each package in testdata/mutation, the share of its mutants that its tests must catch.
var leastCaught = map[string]float64{"tables": 0.89, "attributes": 0.94, "matrices": 0.90, "variants": 0.96}

// This measures the generated tests, by changing one token of the generated code at a time. The tests may miss
// a mutant only if it answers as the original does, like a hash whose factor has another low bit.
func TestMutation(t *testing.T) {
	for name, least := range leastCaught {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p := buildMutants(t, name)
			caught := p.countCaught(t)
			share := float64(caught) / float64(len(p.mutants))
			t.Logf("the tests catch %d of %d mutants, or %.1f%%", caught, len(p.mutants), 100*share)
			if share < least {
				t.Errorf("that is less than %.0f%%", 100*least)
			}
		})
	}
}

// A mutantProgram is one program that has a generated package, its mutants, its tests,
// and a function that sums up its behaviour on far more inputs than the tests try.
type mutantProgram struct {
	*kit.Module
	*subject
	mutants []mutant
}

// The program takes one of these as its argument.
const (
	runTests    = "-test.failfast"
	printDigest = "behaviour"
)

// originalID stands for the code with no change, as the ids of mutants start at 1.
const originalID = 0

// countCaught returns the number of mutants that fail the tests. It reports any other that behaves differently.
func (p *mutantProgram) countCaught(t *testing.T) (caught int) {
	originalDigest, hasDigest := p.run(originalID, printDigest)
	failure, passes := p.run(originalID, runTests)
	if !hasDigest || !passes {
		t.Fatalf("the original fails:\n%s\n%s", originalDigest, failure)
	}
	for _, m := range p.mutants {
		_, passes := p.run(m.id, runTests)
		if !passes {
			caught++
			continue
		}
		digest, _ := p.run(m.id, printDigest)
		if digest == originalDigest {
			t.Logf("this changes nothing: %s", p.describe(m))
		} else {
			t.Errorf("the tests miss %s", p.describe(m))
		}
	}
	return caught
}

var testFunc = regexp.MustCompile(`(?m)^func (Test\w+)`)

// buildMutants builds the program for one of the packages in testdata/mutation.
func buildMutants(t *testing.T, name string) *mutantProgram {
	m := kit.NewModule(t)
	m.Write("rulec.toml", kit.Read(t, "testdata/mutation/"+name+".toml"))
	m.Write("main.go", "package main")
	m.Generate()
	s := newSubject(t, m.Read("rulec_gen.go"))
	mutants := s.compiling(t, s.mutants())

	// The tests become an ordinary file of the program, whose main runs them from a list.
	tests := m.Read("rulec_gen_test.go")
	var list strings.Builder
	for _, match := range testFunc.FindAllStringSubmatch(tests, -1) {
		fmt.Fprintf(&list, "{Name: %q, F: %[1]s},\n", match[1])
	}
	m.Write("tests.go", tests+"\nvar generatedTests = []testing.InternalTest{\n"+list.String()+"}\n")
	m.Write("rulec_gen.go", s.with(mutants))
	m.Write("main.go", kit.Read(t, "testdata/mutation/main.go.txt"))
	m.Write("behaviour.go", kit.Read(t, "testdata/mutation/"+name+".go.txt"))
	m.Run("go", "build", "-ldflags=-s -w", "-o", "mutants", ".")
	return &mutantProgram{Module: m, subject: s, mutants: mutants}
}

// run runs the program as one of the mutants. It returns what that prints, and whether it succeeds.
func (p *mutantProgram) run(id int, argument string) (string, bool) {
	command := p.Command(p.Path("mutants"), argument)
	command.Env = append(command.Env, fmt.Sprint("MUTANT=", id), "GOMAXPROCS=1")
	out, err := command.CombinedOutput()
	return string(out), err == nil
}
