package lower

import (
	"cmp"
	"regexp"
	"slices"

	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/kernel"
	"github.com/rulec/rulec/gen/internal/load"
	"github.com/rulec/rulec/gen/internal/model"
	"github.com/rulec/rulec/gen/internal/spec"
)

// maxWeight limits the `weight` of a trait, which is worth 2 to that power, so that a selector's sum fits 64 bits.
const maxWeight = 32

// selectorWordSyntax matches the words that the kernel's parser can read.
var selectorWordSyntax = regexp.MustCompile(`^[A-Za-z_]\w*$`)

// selectorWord returns the key of an entry, and reports an error if a selector could not contain it.
func (v *variants) selectorWord(entry *load.Node) string {
	word := entry.Key
	isLostByFolding := v.foldsCase && word != model.Fold(word)
	if !selectorWordSyntax.MatchString(word) || isLostByFolding {
		v.errs.Errorf(entry.KeyPos(), "%s cannot be written in a selector", diag.Quote(word)).
			Fix("use ASCII letters, digits and underscores, in lower case if there is `ignore_case`")
	}
	return word
}

// checkNames reports the names that are not among the known ones. The noun says what they name.
func (v *variants) checkNames(noun string, names []spec.String, known []string) {
	var nearestDeclaration diag.Pos // what a diag.Use takes the zero Pos for
	for _, name := range names {
		v.errs.RecordUse(name.Pos(), name.Text, nearestDeclaration)
		if !slices.Contains(known, name.Text) {
			v.errs.Unknown(name.Pos(), noun, name.Text, slices.Values(known))
		}
	}
}

// readSet reads a trait set, such as device or construct, with its traits.
func (v *variants) readSet(entry spec.Entry[spec.TraitSet]) kernel.VariantSet {
	s := &entry.Spec
	set := kernel.VariantSet{
		Name:     v.selectorWord(entry.Node),
		When:     v.gate(v.readCond(s.When.Node)),
		Ordered:  s.Ordered.Or(false),
		Scores:   s.Scores.Or(false),
		Boundary: s.Boundary.Or(""),
	}
	if set.Ordered {
		v.checkOrdered(s)
	} else {
		v.rejectKeys("a set that is not ordered", "add `ordered = true`, or remove it", s.Boundary.Node)
	}
	speltAt := map[string]diag.Pos{}
	for _, traitEntry := range s.Traits {
		trait := v.readTrait(traitEntry, s)
		pos := traitEntry.KeyPos()
		for _, spelling := range trait.Spellings {
			if other, isRepeat := speltAt[spelling.Name]; isRepeat {
				v.errs.Errorf(pos, "two traits are spelt %s", diag.Quote(spelling.Name)).
					Note(other, "the other").Fix("change one")
			}
			speltAt[spelling.Name] = pos
		}
		set.Traits = append(set.Traits, trait)
		v.Places[trait.Name] = cmp.Or(v.Places[trait.Name], pos) // the first, if several sets have the name
	}
	return set
}

// checkOrdered checks the keys of an ordered set. There can be only one, and its traits are the constructs.
func (v *variants) checkOrdered(s *spec.TraitSet) {
	v.rejectKeys("an ordered set", "remove it", s.Scores.Node, s.Dynamic.Node)
	if slices.ContainsFunc(v.System.Sets, func(earlier kernel.VariantSet) bool { return earlier.Ordered }) {
		v.errs.Errorf(s.Ordered.KeyPos(), "only one set can be ordered").Fix("join the two")
	} else if s.Boundary.Node != nil {
		v.checkNames("trait", []spec.String{s.Boundary}, slices.Collect(s.Traits.Keys))
	}
}

// readTrait reads one trait of a set.
func (v *variants) readTrait(entry spec.Entry[spec.Trait], set *spec.TraitSet) kernel.VariantTrait {
	s := &entry.Spec
	trait := kernel.VariantTrait{
		Name:     v.selectorWord(entry.Node),
		Single:   s.Single.Or(false),
		Wildcard: s.Wildcard.Or(""),
		Together: s.Together.Or(false),
	}
	isDynamic := model.Or(v.readCondOrFalse(s.Dynamic), v.readCondOrFalse(set.Dynamic))
	trait.Dynamic = v.gate(isDynamic)
	weight, hasWeight := v.readBounded(s.Weight, 0, maxWeight)
	if hasWeight {
		trait.Worth = 1 << weight
	}
	trait.Spellings = v.readSpellings(trait.Name, s)
	trait.Takes, trait.Known = v.readProperties(s)
	trait.Modes = v.readModes(s)

	isConstruct := set.Ordered.Or(false)
	v.checkTraitKeys(entry, &trait, isConstruct)
	trait.Clauses = v.readClauses(s, isConstruct)
	return trait
}

// checkTraitKeys reports the keys of a trait that do not suit what it takes, or that a construct cannot have.
func (v *variants) checkTraitKeys(entry spec.Entry[spec.Trait], trait *kernel.VariantTrait, isConstruct bool) {
	s := &entry.Spec
	keysForNames := []*load.Node{s.Wildcard.Node, entry.Get("modes"), s.Together.Node}
	if trait.Takes != kernel.VariantNames {
		v.rejectKeys("a trait that takes no names", "remove it, or list the `properties`", keysForNames...)
	}
	if trait.Takes != kernel.VariantClauses {
		v.rejectKeys("a trait that takes no clauses", "remove `properties`", entry.Get("clauses"))
	}
	if !isConstruct {
		return
	}
	v.rejectKeys("a construct", "remove it", append(keysForNames, s.Weight.Node, s.Dynamic.Node)...)
	if trait.Known != nil || trait.Takes == kernel.VariantCondition {
		v.rejectKeys("a construct with a list of names or a condition", `use "names" or "clauses"`, s.Properties.Node)
	}
}

// readSpellings returns the ways to write a trait. If it lists none, it is written by its name.
func (v *variants) readSpellings(name string, s *spec.Trait) (spellings []kernel.VariantSpelling) {
	when := v.readCond(s.When.Node)
	for _, entry := range s.Spellings {
		gate := v.gate(model.And(when, v.readCond(entry.Node)))
		spellings = append(spellings, kernel.VariantSpelling{Name: v.selectorWord(entry.Node), When: gate})
	}
	if spellings == nil {
		return []kernel.VariantSpelling{{Name: name, When: v.gate(when)}}
	}
	return spellings
}

// readProperties returns what a trait takes in its parentheses. The key `properties` is either a word for that,
// such as "names", or an array of the names that can match, which are then returned too.
func (v *variants) readProperties(s *spec.Trait) (takes kernel.VariantTakes, known []string) {
	n := s.Properties.Node
	switch {
	case n == nil && s.Clauses != nil:
		return kernel.VariantClauses, nil
	case n == nil:
		return kernel.VariantNothing, nil
	case s.Properties.Parts()[0].Kind == load.Array:
		names, _ := v.readAppended(s.Properties, model.SliceOf(model.StringType), nil, v.readValue).(model.List)
		return kernel.VariantNames, slices.Collect(model.Names(names, model.Plain))
	}
	takes = takesNamed(s.Properties.Single(v.errs).Text)
	if takes == kernel.VariantNothing || takes == kernel.VariantDivisor { // only a clause can take a divisor
		allowed := model.TakesWords[kernel.VariantNames:kernel.VariantDivisor]
		v.errs.Unknown(n.Pos(), "kind of property", n.Text, slices.Values(allowed))
	}
	return takes, nil
}

// takesNamed returns the constant for a word of model.TakesWords, and VariantNothing for any other word.
func takesNamed(word string) kernel.VariantTakes {
	i := slices.Index(model.TakesWords, word)
	if i < 0 {
		return kernel.VariantNothing
	}
	return kernel.VariantTakes(i)
}

// readModes reads the `modes` of a trait: the names that say how much of their selector must match.
func (v *variants) readModes(s *spec.Trait) (modes []kernel.VariantModeName) {
	for _, entry := range s.Modes {
		if entry.Key == s.Wildcard.Or("") {
			v.errs.Errorf(entry.KeyPos(), "%s is both the wildcard and a mode", diag.Quote(entry.Key)).
				Note(s.Wildcard.Pos(), "the wildcard").Fix("rename one")
		}
		mode := kernel.VariantMode(slices.Index(model.ModeWords, entry.Spec.Match.Or("all")))
		modes = append(modes, kernel.VariantModeName{Name: v.selectorWord(entry.Node), Mode: mode})
	}
	return modes
}

// readClauses reads the `clauses` of a trait.
func (v *variants) readClauses(s *spec.Trait, isConstruct bool) []kernel.VariantClause {
	names := slices.Collect(s.Clauses.Keys)
	var clauses []kernel.VariantClause
	for _, entry := range s.Clauses {
		argument := takesNamed(entry.Spec.Argument.Or(""))
		if argument == kernel.VariantDivisor && !isConstruct {
			v.errs.Errorf(entry.Spec.Argument.Pos(), "only the clause of a construct can be a divisor").
				Fix(`use "expression"`)
		}
		v.checkNames("clause", entry.Spec.Excludes, names)
		clauses = append(clauses, kernel.VariantClause{
			Name:     v.selectorWord(entry.Node),
			Takes:    argument,
			Excludes: spec.Texts(entry.Spec.Excludes),
		})
	}
	return clauses
}
