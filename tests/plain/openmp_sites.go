package plain

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/rulec/rulec/generated/openmp"
	"github.com/rulec/rulec/tests/kit"
)

// A Site is a recorded call, at which one of several candidates must be picked.
type Site struct {
	ID        string
	Directive openmp.OMPDirective
	Context   Context
	Selectors []string // one for each candidate
	Variables []string // the variables that the selectors test at run time

	// Spec is what the OpenMP specification prescribes.
	Spec struct {
		Scores []string // of each candidate, or "" if it is ruled out
		Tied   []int    // the candidates with the best score

		// Allowed lists the right picks for each setting of the Variables, where -1 is no candidate.
		// Bit i of its index is the value of variable i.
		Allowed [][]int
	}
}

// Sites returns the calls in the named files of tests/testdata/openmp.
func Sites(t testing.TB, names ...string) (sites []Site) {
	for _, name := range names {
		sites = append(sites, kit.Records[Site](t, "openmp/"+name+".jsonl")...)
	}
	return sites
}

// Pick returns the candidate that must win if no selector has a run-time condition, or -1 if none matches.
// Of several with the best score, `declare variant` takes the last, and a metadirective the first.
func (s Site) Pick() int {
	tied := s.Spec.Tied
	switch {
	case len(tied) == 0:
		return -1
	case s.Directive == openmp.OMPDirectiveDeclareVariant:
		return tied[len(tied)-1]
	}
	return tied[0]
}

// A Context describes the place of a call and the machine that it is compiled for.
type Context struct {
	Construct              []string            // the enclosing constructs, from the outermost in
	Device, Implementation map[string][]string // the properties of each trait

	// Simd holds the clauses of the simd construct, if it has any.
	Simd *struct {
		Simdlen int
		Branch  string
	}
}

// String returns the context in the syntax of ParseOMPContext.
func (c Context) String() string {
	constructs := strings.Join(c.Construct, ",")
	if c.Simd != nil {
		withClauses := fmt.Sprintf("simd(simdlen(%d),%s)", c.Simd.Simdlen, c.Simd.Branch)
		constructs = strings.ReplaceAll(constructs, "simd", withClauses)
	}
	return fmt.Sprintf("construct={%s}, device={%s}, implementation={%s}",
		constructs, formatTraits(c.Device), formatTraits(c.Implementation))
}

// formatTraits returns a list such as "arch(x86_64),kind(host,cpu)".
func formatTraits(traits map[string][]string) string {
	var terms []string
	for _, name := range slices.Sorted(maps.Keys(traits)) {
		term := name
		if properties := strings.Join(traits[name], ","); properties != "" {
			term += "(" + properties + ")"
		}
		terms = append(terms, term)
	}
	return strings.Join(terms, ",")
}

// Parse has the generated code parse a context and some selectors, which must be valid.
func Parse(
	t testing.TB, d *openmp.Dialect, contextText string, selectorTexts []string,
) (openmp.OMPContext, []openmp.OMPSelector) {
	context, err := d.ParseOMPContext(contextText)
	kit.Must(t, err)
	selectors := make([]openmp.OMPSelector, len(selectorTexts))
	for i, text := range selectorTexts {
		selectors[i], err = d.ParseOMPSelector(text)
		kit.Must(t, err)
	}
	return context, selectors
}
