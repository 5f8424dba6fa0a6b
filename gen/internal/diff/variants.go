package diff

import (
	"slices"
	"strings"

	"github.com/rulec/rulec/gen/internal/model"
	"github.com/rulec/rulec/gen/internal/suite"
)

// A variantDiffer compares two versions of a variant system. Its functions take any text, so they cannot be compared
// call by call. It compares the settings of the system instead, and then looks among sample calls for a witness.
type variantDiffer struct {
	*differ
	samples  map[*model.Func][][]model.Value // the argument lists to try, for each new function
	searches int                             // how many witnesses it has looked for
}

// maxWitnessSearches is the most changes of one variant system that get a witness.
// Each search reads the samples of the whole system, so a search for every setting would take quadratic time.
const maxWitnessSearches = 200

// compareVariants compares the settings of a variant system, once for all its functions.
func (d *differ) compareVariants(systems pair[model.VariantCall]) {
	gates := pairOf(systems.old.Gates, systems.new.Gates)
	if d.comparedColumns[gates] {
		return
	}
	d.comparedColumns[gates] = true

	v := &variantDiffer{differ: d, samples: map[*model.Func][][]model.Value{}}
	// A setting that only one version has belongs to a set, a trait or a clause that was added or removed.
	// That shows as a change of the list which names it.
	for _, settings := range shared(both(systems, settingsOf), (*setting).name) {
		if settings.new.kind == oneValue {
			v.compareValues(settings)
		} else {
			v.compareWords(settings)
		}
	}
}

// compareValues compares a setting that has one value in each dialect.
func (v *variantDiffer) compareValues(settings pair[*setting]) {
	name := settings.new.name()
	cells := pairOf(settings.old.cell, settings.new.cell)
	for o := range v.listedOutcomes(name, cells) {
		options := v.options.records(o.witness)
		c := valueChange(settings.new.key, name, o.values(cells))
		c.When = v.when(options, both(cells, model.Cell.Conds))
		c.Witness = v.searchWitness(settings.new, options)
		v.add(c)
	}
}

// compareWords compares a setting that is a list of words.
func (v *variantDiffer) compareWords(settings pair[*setting]) {
	c := wordsChange(settings)
	if c != nil {
		c.Witness = v.searchWitness(settings.new, v.options.zero())
		v.add(c)
	}
}

// wordsChange describes how the words of a setting have changed, or returns nil if they have not.
func wordsChange(settings pair[*setting]) *Change {
	name := settings.new.name()
	kind := settings.new.kind
	words := pairOf(settings.old.words, settings.new.words)
	if c := setChange(name, words); c != nil {
		losesWord := len(without(words.old, words.new)) > 0
		c.Breaking = losesWord && kind != wordSet
		return c
	}
	if kind == selectorWordList {
		return orderChange(name, words)
	}
	return nil
}

// searchWitness returns a command that shows the change of a setting, or "" if no sample call shows it.
func (v *variantDiffer) searchWitness(s *setting, options pair[model.Record]) string {
	v.searches++
	if v.searches > maxWitnessSearches {
		return ""
	}
	for _, f := range v.sharedFuncs {
		_, callsKernel := f.new.Body.(model.VariantCall)
		if !callsKernel || role(f.old) != role(f.new) || shape(f.old) != shape(f.new) {
			continue
		}
		if v.samples[f.new] == nil {
			v.samples[f.new] = append(suite.VariantCalls(f.new), suite.VariantCalls(f.old)...)
		}
		witness := v.firstWitness(f, mentioning(s.owners(), v.samples[f.new]), options)
		if witness != "" {
			return witness
		}
	}
	return ""
}

// mentioning returns the argument lists whose text contains all the given names.
func mentioning(names []string, samples [][]model.Value) [][]model.Value {
	lacksSomeName := func(args []model.Value) bool {
		text := model.List(args).String()
		return slices.ContainsFunc(names, func(name string) bool { return !strings.Contains(text, name) })
	}
	return slices.DeleteFunc(slices.Clone(samples), lacksSomeName)
}
