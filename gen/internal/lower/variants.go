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

const maxWeight = 32 // so that the weights of a selector add up within 64 bits

var selectorWord = regexp.MustCompile(`^[A-Za-z_]\w*$`)

// takesNamed returns what a word of model.Takes stands for, and nothing for any other.
func takesNamed(word string) kernel.VariantTakes {
	return kernel.VariantTakes(max(0, slices.Index(model.Takes, word)))
}

// variants is a variant system that is being lowered.
type variants struct {
	*definition
	*model.Variants
	gates     map[string]kernel.VariantGate // by the text of their conditions
	foldsCase bool                          // some dialect reads words in lower case
}

func (d *definition) declareVariants(s *spec.Variants) func() {
	directives := d.declareSecondaryEnum("Directive", "is a way to use selectors.")
	for _, entry := range s.Directives {
		directives.addPlainRow(entry.Node, entry.Spec.About)
	}
	directives.endPlainRows()

	return func() {
		v := &variants{definition: d, gates: map[string]kernel.VariantGate{}, foldsCase: s.IgnoreCase.Node != nil}
		v.Variants = &model.Variants{
			Prefix: d.Go,
			Places: map[string]diag.Pos{},
			Gates:  &model.Column{Name: d.Go + "Gates", Type: model.BoolType},
		}
		v.defineSystem(s)
		v.defineFuncs(directives.Type)
	}
}

// defineSystem builds the data that the kernel parses and resolves selectors by.
func (v *variants) defineSystem(s *spec.Variants) {
	v.gate(model.False) // so that the zero gate never holds
	v.System = kernel.VariantSystem{
		ZeroSubsets:  s.Subset.Or("zero") == "zero",
		FoldCase:     v.gate(v.readCondOrFalse(s.IgnoreCase)),
		SingleQuotes: v.gate(v.readCondOrFalse(s.SingleQuotes)),
		True:         spec.Texts(s.TrueWords),
		False:        spec.Texts(s.FalseWords),
	}
	var traits []string
	for _, entry := range s.Sets {
		v.System.Sets = append(v.System.Sets, v.readSet(entry))
		traits = slices.AppendSeq(traits, entry.Spec.Traits.Keys)
	}
	for _, entry := range s.Directives {
		v.System.Directives = append(v.System.Directives, kernel.VariantDirective{
			Name:     entry.Key,
			LastWins: entry.Spec.Ties.Or("") == "last",
			Bare:     v.checkNames("trait", entry.Spec.Bare, traits),
		})
	}
}

// gate returns the index under which a dialect holds the outcome of c.
func (v *variants) gate(c *model.Cond) kernel.VariantGate {
	if _, known := v.gates[c.String()]; !known {
		v.gates[c.String()] = kernel.VariantGate(v.Gates.Len())
		v.Gates.Append(model.Truth(c, v.Pos))
	}
	return v.gates[c.String()]
}

// readCondOrFalse reads a condition that is false if it is not given.
func (v *variants) readCondOrFalse(c spec.Cond) *model.Cond {
	if c.Node == nil {
		return model.False
	}
	return v.readCond(c.Node)
}

// selectorWord returns the key of n, which must be something that the selector parser can read.
func (v *variants) selectorWord(n *load.Node) string {
	if !selectorWord.MatchString(n.Key) || v.foldsCase && n.Key != model.Fold(n.Key) {
		v.errs.Errorf(n.KeyPos(), "%s cannot be written in a selector", diag.Quote(n.Key)).
			Fix("use ASCII letters, digits and underscores, in lower case if there is `ignore_case`")
	}
	return n.Key
}

// checkNames returns the texts of some names, and reports those that are not known.
func (v *variants) checkNames(what string, names []spec.String, known []string) []string {
	for _, name := range names {
		v.errs.Use(name.Pos(), name.Text, diag.Pos{})
		if !slices.Contains(known, name.Text) {
			v.errs.Unknown(name.Pos(), what, name.Text, slices.Values(known))
		}
	}
	return spec.Texts(names)
}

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
	spelt := map[string]diag.Pos{}
	for _, trait := range s.Traits {
		t := v.readTrait(trait, s)
		for _, spelling := range t.Spellings {
			if other, twice := spelt[spelling.Name]; twice {
				v.errs.Errorf(trait.KeyPos(), "two traits are spelt %s", diag.Quote(spelling.Name)).
					Note(other, "the other").Fix("change one")
			}
			spelt[spelling.Name] = trait.KeyPos()
		}
		set.Traits = append(set.Traits, t)
		v.Places[t.Name] = cmp.Or(v.Places[t.Name], trait.KeyPos())
	}
	return set
}

// checkOrdered checks the keys of the set whose traits are the constructs.
func (v *variants) checkOrdered(s *spec.TraitSet) {
	v.rejectKeys("an ordered set", "remove it", s.Scores.Node, s.Dynamic.Node)
	if slices.ContainsFunc(v.System.Sets, func(earlier kernel.VariantSet) bool { return earlier.Ordered }) {
		v.errs.Errorf(s.Ordered.KeyPos(), "only one set can be ordered").Fix("join the two")
	} else if s.Boundary.Node != nil {
		v.checkNames("trait", []spec.String{s.Boundary}, slices.Collect(s.Traits.Keys))
	}
}

// readTrait reads a trait, and refuses the keys that do not fit what it takes or the set that it is in.
func (v *variants) readTrait(entry spec.Entry[spec.Trait], set *spec.TraitSet) kernel.VariantTrait {
	s := &entry.Spec
	ordered := set.Ordered.Or(false)
	t := kernel.VariantTrait{
		Name:     v.selectorWord(entry.Node),
		Single:   s.Single.Or(false),
		Wildcard: s.Wildcard.Or(""),
		Together: s.Together.Or(false),
		Dynamic:  v.gate(model.Or(v.readCondOrFalse(s.Dynamic), v.readCondOrFalse(set.Dynamic))),
	}
	if k, ok := v.readBounded(s.Weight, 0, maxWeight); ok {
		t.Worth = 1 << k
	}
	t.Spellings = v.readSpellings(t.Name, s)
	t.Takes, t.Known = v.readProperties(s)
	t.Modes = v.readModes(s)

	forNames := []*load.Node{s.Wildcard.Node, entry.Get("modes"), s.Together.Node}
	if t.Takes != kernel.VariantNames {
		v.rejectKeys("a trait that takes no names", "remove it, or list the `properties`", forNames...)
	}
	if t.Takes != kernel.VariantClauses {
		v.rejectKeys("a trait that takes no clauses", "remove `properties`", entry.Get("clauses"))
	}
	if ordered {
		v.rejectKeys("a construct", "remove it", append(forNames, s.Weight.Node, s.Dynamic.Node)...)
		if t.Known != nil || t.Takes == kernel.VariantCondition {
			v.rejectKeys("a construct with a list of names or a condition", `use "names" or "clauses"`, s.Properties.Node)
		}
	}
	t.Clauses = v.readClauses(s, ordered)
	return t
}

// readSpellings returns the ways to write a trait. If none is given, that is its name.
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

// readProperties returns what a trait takes and, if it lists them, the names that can match.
func (v *variants) readProperties(s *spec.Trait) (what kernel.VariantTakes, known []string) {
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
	what = takesNamed(s.Properties.Single(v.errs).Text)
	if what == kernel.VariantNothing || what == kernel.VariantDivisor {
		choices := model.Takes[kernel.VariantNames:kernel.VariantDivisor]
		v.errs.Unknown(n.Pos(), "kind of property", n.Text, slices.Values(choices))
	}
	return what, nil
}

func (v *variants) readModes(s *spec.Trait) (modes []kernel.VariantModeName) {
	for _, entry := range s.Modes {
		if entry.Key == s.Wildcard.Or("") {
			v.errs.Errorf(entry.KeyPos(), "%s is both the wildcard and a mode", diag.Quote(entry.Key)).
				Note(s.Wildcard.Pos(), "the wildcard").Fix("rename one")
		}
		mode := kernel.VariantMode(slices.Index(model.Modes, entry.Spec.Match.Or("all")))
		modes = append(modes, kernel.VariantModeName{Name: v.selectorWord(entry.Node), Mode: mode})
	}
	return modes
}

func (v *variants) readClauses(s *spec.Trait, ofConstruct bool) (clauses []kernel.VariantClause) {
	names := slices.Collect(s.Clauses.Keys)
	for _, entry := range s.Clauses {
		argument := takesNamed(entry.Spec.Argument.Or(""))
		if argument == kernel.VariantDivisor && !ofConstruct {
			v.errs.Errorf(entry.Spec.Argument.Pos(), "only the clause of a construct can be a divisor").
				Fix(`use "expression"`)
		}
		excludes := v.checkNames("clause", entry.Spec.Excludes, names)
		clauses = append(clauses, kernel.VariantClause{Name: v.selectorWord(entry.Node), Takes: argument, Excludes: excludes})
	}
	return clauses
}

// defineFuncs adds the parsers and the resolvers, which are all calls of the kernel.
func (v *variants) defineFuncs(directive *model.Type) {
	selector := &model.Type{Kind: model.KindParsed, Name: v.Go + "Selector"}
	context := &model.Type{Kind: model.KindParsed, Name: v.Go + "Context"}
	choice := &model.Type{Kind: model.KindStruct, Name: v.Go + "Choice"}
	addStructField(choice, &model.Var{Name: "order", Go: "Order", Type: model.SliceOf(model.IntType)})
	addStructField(choice, &model.Var{Name: "scores", Go: "Scores", Type: model.SliceOf(model.ScoreType)})
	for _, name := range []string{selector.Name, context.Name, choice.Name, v.Go + "Error"} {
		v.takeName(name)
	}
	v.Roles.Variants = v.Variants
	offer := func(key, name, doc string, op model.KernelOp, in []*model.Var, out ...*model.Type) {
		isMethod := op == model.VariantPush
		v.offer(v.mainOwner, key, &model.Func{
			Name:    name,
			Doc:     doc,
			Dialect: !isMethod,
			Method:  isMethod,
			Params:  in,
			Results: out,
			Body:    model.VariantCall{Variants: v.Variants, Op: op},
		})
	}
	text := params(param("text", model.StringType))
	site := params(param("directive", directive), param("c", context), param("selectors", model.SliceOf(selector)))
	offer("ParseSelector", v.deriveName("Parse", "Selector"),
		v.withAuthorDoc("parses a selector. Its errors are of type *"+v.Go+"Error."),
		model.VariantSelector, text, selector, model.ErrorType)
	offer("ParseContext", v.deriveName("Parse", "Context"),
		"parses a context: a selector that may be empty, and may hold any constructs, repeats too.",
		model.VariantContext, text, context, model.ErrorType)
	offer("Push", "Push",
		"returns c inside one more construct, or inside each part of a combined one.",
		model.VariantPush, params(param("c", context), param("construct", model.StringType)), context)
	offer("CheckSelector", v.deriveName("Check", "Selector"),
		"refuses what the directive forbids, though others allow it.",
		model.VariantCheck, params(param("directive", directive), param("s", selector)), model.ErrorType)
	offer("Best", v.deriveName("Best", ""),
		"returns the pick if no run-time condition holds, or -1 for the base.",
		model.VariantBest, site, model.IntType)
	offer("Resolve", v.deriveName("Resolve", ""),
		"scores every candidate, and puts those that match in the order to try them in.",
		model.VariantResolve, site, choice)
}
