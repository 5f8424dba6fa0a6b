package view

import (
	"strings"

	"github.com/rulec/rulec/gen/internal/model"
)

// writeVariants writes a table of the directives, and a section for each set of traits.
func (p *page) writeVariants(v *Variants) {
	p.table([]string{"Directive", "Of equal scores"}, each(v.Directives, func(d Directive) []string {
		return []string{Code(d.Name), "the " + d.Ties + " wins"}
	}))
	for _, set := range v.Sets {
		p.block("### " + Text(set.Name))
		p.block(describeSet(set))
		header := []string{"Trait", "Takes", "Such as", "Weight", "When", "Decided at run time when"}
		p.table(header, each(set.Traits, traitLine))
		p.table([]string{"With", "A selector matches if"}, modeLines(set))
	}
}

func describeSet(set Set) string {
	var sentences []string
	if set.When != model.True.String() {
		sentences = append(sentences, "Exists when "+Code(set.When)+".")
	}
	if set.Ordered {
		sentences = append(sentences, "Matched as a subsequence; position p is worth 2^(p-1).")
	}
	if set.Scores {
		sentences = append(sentences, "Its traits take `score(n)`.")
	}
	return strings.Join(sentences, " ")
}

func traitLine(t Trait) []string {
	takes := t.Takes
	if takes == "nothing" {
		takes = ""
	}
	if t.Together {
		takes += ", which count as one"
	}
	dynamic := codeUnless(model.False.String(), t.Dynamic)
	return []string{Code(t.Name), takes, codes(t.Properties), valueCell(t.Weight), conditionCell(t.When), dynamic}
}

// modeLegends ends the sentence "A selector matches if", for each value of Mode.Match.
var modeLegends = map[string]string{
	"all":   "the context has all that it names",
	"any":   "the context has anything that it names",
	"none":  "the context has nothing that it names",
	"inert": "it would without this name",
}

func modeLines(set Set) (lines [][]string) {
	for _, t := range set.Traits {
		for _, mode := range t.Modes {
			lines = append(lines, []string{Code(t.Name + "(" + mode.Name + ")"), modeLegends[mode.Match]})
		}
	}
	return lines
}
