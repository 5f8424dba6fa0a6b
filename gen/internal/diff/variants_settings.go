package diff

import (
	"math/bits"
	"slices"
	"strings"

	"github.com/rulec/rulec/gen/internal/kernel"
	"github.com/rulec/rulec/gen/internal/model"
)

// A setting is one key of a variant system, and its value.
type setting struct {
	section []string // sections and names in turn, as in the rules: sets, device, traits, kind
	key     string
	kind    settingKind
	cell    model.Cell // for oneValue
	words   []string   // for the other kinds
}

// A settingKind says how two values of a setting are compared.
type settingKind uint8

const (
	oneValue         settingKind = iota // a value that may depend on the dialect
	wordSet                             // words in any order
	selectorWordSet                     // words in any order that selectors contain, so it is breaking to lose one
	selectorWordList                    // like selectorWordSet, but their order is the canonical one of a selector
)

// name returns the dotted key of a setting, such as "sets.device.traits.kind.weight".
func (s *setting) name() string { return strings.Join(append(slices.Clip(s.section), s.key), ".") }

// owners returns the names of the set, trait, clause, mode or directive that a setting belongs to.
func (s *setting) owners() (names []string) {
	for i := 1; i < len(s.section); i += 2 {
		names = append(names, s.section[i])
	}
	return names
}

// settingsOf turns the data of the kernel back into the keys that the author wrote.
func settingsOf(call model.VariantCall) (all []*setting) {
	system := call.System
	root := section{system: call.Variants, all: &all}
	root.addText("subset", wordFor(system.ZeroSubsets, "zero", "off"))
	root.addGate("ignore_case", system.FoldCase)
	root.addBool("ignore_case of Push", system.FoldCase != 0) // Push has no dialect, and folds case if any does
	root.addGate("single_quotes", system.SingleQuotes)
	root.addWords("true_words", wordSet, system.True)
	root.addWords("false_words", wordSet, system.False)
	for _, directive := range system.Directives {
		s := root.child("directives", directive.Name)
		s.addText("ties", wordFor(directive.LastWins, "last", "first"))
		s.addWords("bare", wordSet, directive.Bare)
	}
	setNames := texts(system.Sets, func(set kernel.VariantSet) string { return set.Name })
	root.addWords("sets", selectorWordList, setNames)
	for _, set := range system.Sets {
		root.child("sets", set.Name).addSet(set)
	}
	return all
}

// wordFor returns the word that rules use for a setting which the kernel has as a bool.
func wordFor(value bool, ifTrue, ifFalse string) string {
	if value {
		return ifTrue
	}
	return ifFalse
}

// A section collects the settings of one TOML table of a variant system.
type section struct {
	system *model.Variants
	path   []string
	all    *[]*setting // of the whole system
}

// child returns the section of one named thing, such as child("traits", "kind").
func (s section) child(list, name string) section {
	s.path = slices.Concat(s.path, []string{list, name})
	return s
}

func (s section) addCell(key string, cell model.Cell) {
	*s.all = append(*s.all, &setting{section: s.path, key: key, kind: oneValue, cell: cell})
}

func (s section) addWords(key string, kind settingKind, words []string) {
	*s.all = append(*s.all, &setting{section: s.path, key: key, kind: kind, words: words})
}

func (s section) addGate(key string, gate kernel.VariantGate) {
	s.addCell(key, s.system.Gates.Cell(int(gate)))
}

func (s section) addValue(key string, value model.Value) { s.addCell(key, model.Fixed(value)) }

func (s section) addText(key, text string) { s.addValue(key, model.String(text)) }

func (s section) addBool(key string, value bool) { s.addValue(key, model.Bool(value)) }

// addSet adds the settings of a set, and of its traits.
func (s section) addSet(set kernel.VariantSet) {
	s.addGate("when", set.When)
	s.addBool("ordered", set.Ordered)
	s.addText("boundary", set.Boundary)
	s.addBool("scores", set.Scores)
	traitNames := texts(set.Traits, func(trait kernel.VariantTrait) string { return trait.Name })
	s.addWords("traits", selectorWordList, traitNames)
	for _, trait := range set.Traits {
		s.child("traits", trait.Name).addTrait(trait)
	}
}

// addTrait adds the settings of a trait, and of its spellings, modes and clauses.
func (s section) addTrait(trait kernel.VariantTrait) {
	spellings := texts(trait.Spellings, func(spelling kernel.VariantSpelling) string { return spelling.Name })
	s.addWords("spellings", selectorWordSet, spellings)
	for _, spelling := range trait.Spellings {
		if spelling.Name == trait.Name {
			s.addGate("when", spelling.When)
		} else {
			s.addGate("spellings."+spelling.Name, spelling.When)
		}
	}

	s.addGate("dynamic", trait.Dynamic)
	s.addValue("weight", weightOf(trait))
	s.addValue("properties", propertiesOf(trait))
	s.addBool("single", trait.Single)
	s.addText("wildcard", trait.Wildcard)
	s.addBool("together", trait.Together)

	modes := texts(trait.Modes, func(mode kernel.VariantModeName) string { return mode.Name })
	s.addWords("modes", wordSet, modes)
	for _, mode := range trait.Modes {
		s.child("modes", mode.Name).addText("match", model.ModeWords[mode.Mode])
	}

	clauses := texts(trait.Clauses, func(clause kernel.VariantClause) string { return clause.Name })
	s.addWords("clauses", wordSet, clauses)
	for _, clause := range trait.Clauses {
		child := s.child("clauses", clause.Name)
		child.addValue("argument", takesValue(clause.Takes))
		child.addWords("excludes", wordSet, clause.Excludes)
	}
}

// weightOf returns the weight of a trait, or nil if it has none. The kernel has two to the power of the weight.
func weightOf(trait kernel.VariantTrait) model.Value {
	if trait.Worth == 0 {
		return nil
	}
	return model.IntOf(bits.TrailingZeros64(trait.Worth))
}

// propertiesOf returns the names that a trait can match, sorted, as their order means nothing.
// For a trait without such a list, it returns the kind of property that the trait takes.
func propertiesOf(trait kernel.VariantTrait) model.Value {
	if trait.Known == nil {
		return takesValue(trait.Takes)
	}
	var known model.List
	for _, name := range slices.Compact(slices.Sorted(slices.Values(trait.Known))) {
		known = append(known, model.String(name))
	}
	return known
}

// takesValue returns the word that rules use for what a trait or a clause takes, or nil if it takes nothing.
func takesValue(takes kernel.VariantTakes) model.Value {
	if takes == kernel.VariantNothing {
		return nil
	}
	return model.String(model.TakesWords[takes])
}
