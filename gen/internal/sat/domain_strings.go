package sat

import (
	"maps"
	"slices"
	"strings"

	"github.com/rulec/rulec/gen/internal/model"
)

// A stringDomain is the domain of a class of strings, which atoms compare with constants, prefixes and suffixes.
//
// Each of its strings is either one of the constants, or a prefix, some filler and a suffix, such as "cu" + "x" + "_t".
// The filler is a character that occurs in none of the prefixes and suffixes. So such a string has no longer
// prefix or suffix among them than the two that it is made from.
//
// A list of every prefix with every suffix would be long. So a variable has two ladders:
// one chooses its start, which is a constant or a prefix with filler, and the other chooses its ending.
type stringDomain struct {
	constants map[string]bool
	suffixes  map[string]bool
	starts    []model.Value // sorted, so that those with a given prefix are neighbours
	endings   []model.Value // the suffixes, each reversed, and sorted for the same reason
}

// chooseStringDomain gives a string variable its two ladders.
func (s *Solver) chooseStringDomain(v *variable) {
	if v.class.strings == nil {
		v.class.strings = newStringDomain(v.class)
	}
	d := v.class.strings
	v.ladder = s.newLadder(d.starts, model.String(""))
	v.ending = s.newLadder(d.endings, model.String(""))
	if len(d.endings) == 1 {
		return // no atom tests a suffix
	}
	// A constant is a whole string, so choosing it as the start also decides the ending.
	for _, start := range d.starts {
		text := model.Plain(start)
		if d.constants[text] {
			ending := model.String(reversed(d.longestSuffix(text)))
			s.addClause(s.isValue(v.ladder, start).Not(), s.isValue(v.ending, ending))
		}
	}
}

// newStringDomain returns the domain for the atoms of a class. The empty string counts as a constant,
// a prefix and a suffix, so that the domain has zero, and has strings that pass none of the tests.
func newStringDomain(c *class) *stringDomain {
	d := &stringDomain{constants: map[string]bool{"": true}, suffixes: map[string]bool{"": true}}
	prefixes := map[string]bool{"": true}
	for _, atom := range c.atoms {
		text, isConstant := atom.Value.(model.String)
		if !isConstant {
			continue
		}
		switch atom.Op {
		case model.OpEqual:
			d.constants[string(text)] = true
		case model.OpPrefix:
			prefixes[string(text)] = true
		case model.OpSuffix:
			d.suffixes[string(text)] = true
		}
	}

	starts := slices.Collect(maps.Keys(d.constants))
	starts = append(starts, d.filledPrefixes(prefixes, len(c.variables))...)
	d.starts = sortedValues(starts)

	var endings []string
	for suffix := range d.suffixes {
		endings = append(endings, reversed(suffix))
	}
	d.endings = sortedValues(endings)
	return d
}

// filledPrefixes returns each prefix with filler after it. It returns each several times, with more and more
// filler, so that the given number of variables can all have that prefix and still differ.
func (d *stringDomain) filledPrefixes(prefixes map[string]bool, numVariables int) (starts []string) {
	filler := fillerFor(prefixes, d.suffixes)
	clashes := d.clashingStarts(filler)
	for prefix := range prefixes {
		start := prefix
		for range numVariables {
			start += filler
			for clashes[start] {
				start += filler
			}
			starts = append(starts, start)
		}
	}
	return starts
}

// fillerFor returns a character that is in none of the prefixes and suffixes. It prefers "x".
func fillerFor(prefixes, suffixes map[string]bool) string {
	used := map[rune]bool{}
	for _, affixes := range []map[string]bool{prefixes, suffixes} {
		for affix := range affixes {
			for _, r := range affix {
				used[r] = true
			}
		}
	}
	filler := 'x'
	for used[filler] {
		if filler == '~' {
			filler = 'À' // past the control characters, which would make a witness hard to type
		} else {
			filler++
		}
	}
	return string(filler)
}

// clashingStarts returns the texts that must not be used as starts, because adding some suffix would spell a constant.
// For the constant "ax_t" and the suffix "_t", that is "ax".
func (d *stringDomain) clashingStarts(filler string) map[string]bool {
	clashes := map[string]bool{}
	for constant := range d.constants {
		at := strings.LastIndex(constant, filler)
		if at < 0 {
			continue
		}
		end := at + len(filler)
		if d.suffixes[constant[end:]] {
			clashes[constant[:end]] = true
		}
	}
	return clashes
}

// longestSuffix returns the longest of the domain's suffixes that a text has.
func (d *stringDomain) longestSuffix(text string) string {
	for !d.suffixes[text] {
		text = text[1:]
	}
	return text
}

// join returns the string that a start and an ending stand for.
func (d *stringDomain) join(start, ending model.Value) model.Value {
	if d.constants[model.Plain(start)] {
		return start
	}
	return model.String(model.Plain(start) + reversed(model.Plain(ending)))
}

// reversed returns the bytes of a text in reverse order.
func reversed(text string) string {
	bytes := []byte(text)
	slices.Reverse(bytes)
	return string(bytes)
}

// sortedValues sorts some texts, and returns them as values.
func sortedValues(texts []string) (values []model.Value) {
	slices.Sort(texts)
	for _, text := range texts {
		values = append(values, model.String(text))
	}
	return values
}
