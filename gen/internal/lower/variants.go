package lower

import (
	"slices"

	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/kernel"
	"github.com/rulec/rulec/gen/internal/model"
	"github.com/rulec/rulec/gen/internal/spec"
)

// variants is a variant system that is being lowered. It becomes a kernel.VariantSystem, which is the data that
// the kernel parses and resolves selectors by.
//
// The kernel cannot evaluate conditions. It refers to each by a gate: an index into the outcomes that a dialect holds.
type variants struct {
	*definition
	*model.Variants
	gates     map[string]kernel.VariantGate // by the text of their conditions
	foldsCase bool                          // there is `ignore_case`, so some dialect may read words in lower case
}

// declareVariants declares the enum of the directives, and returns the function that lowers the rest.
func (d *definition) declareVariants(s *spec.Variants) (finish func()) {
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
		d.Roles.Variants = v.Variants
		v.defineSystem(s)
		v.offerFuncs(directives.Type)
	}
}

// defineSystem reads the settings, the trait sets and the directives.
func (v *variants) defineSystem(s *spec.Variants) {
	v.gate(model.False) // comes first, so that the zero gate never holds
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
		v.checkNames("trait", entry.Spec.Bare, traits)
		v.System.Directives = append(v.System.Directives, kernel.VariantDirective{
			Name:     entry.Key,
			LastWins: entry.Spec.Ties.Or("") == "last",
			Bare:     spec.Texts(entry.Spec.Bare),
		})
	}
}

// gate returns the gate of a condition, and adds one if the condition is new.
func (v *variants) gate(c *model.Cond) kernel.VariantGate {
	text := c.String()
	gate, isKnown := v.gates[text]
	if !isKnown {
		gate = kernel.VariantGate(v.Gates.Len())
		v.gates[text] = gate
		v.Gates.Append(model.Truth(c, v.Pos))
	}
	return gate
}

// readCondOrFalse is readCond for a key that is false if it is absent.
func (v *variants) readCondOrFalse(c spec.Cond) *model.Cond {
	if c.Node == nil {
		return model.False
	}
	return v.readCond(c.Node)
}

// offerFuncs offers the functions that parse and resolve selectors. Each is a call of the kernel.
func (v *variants) offerFuncs(directive *model.Type) {
	selector := &model.Type{Kind: model.KindParsed, Name: v.Go + "Selector"}
	context := &model.Type{Kind: model.KindParsed, Name: v.Go + "Context"}
	choice := &model.Type{Kind: model.KindStruct, Name: v.Go + "Choice"}
	addStructField(choice, &model.Var{Name: "order", Go: "Order", Type: model.SliceOf(model.IntType)})
	addStructField(choice, &model.Var{Name: "scores", Go: "Scores", Type: model.SliceOf(model.ScoreType)})
	errorName := v.Go + "Error"
	for _, name := range []string{selector.Name, context.Name, choice.Name, errorName} {
		v.takeName(name)
	}

	offer := func(key string, op model.KernelOp, f *model.Func) {
		f.Dialect = !f.Method
		f.Body = model.VariantCall{Variants: v.Variants, Op: op}
		v.offer(v.mainOwner, key, f)
	}
	text := params(param("text", model.StringType))
	callSite := params(param("directive", directive), param("c", context), param("selectors", model.SliceOf(selector)))
	offer("ParseSelector", model.VariantSelector, &model.Func{
		Name:    v.deriveName("Parse", "Selector"),
		Doc:     v.withAuthorDoc("parses a selector. Its errors are of type *" + errorName + "."),
		Params:  text,
		Results: results(selector, model.ErrorType),
	})
	offer("ParseContext", model.VariantContext, &model.Func{
		Name:    v.deriveName("Parse", "Context"),
		Doc:     "parses a context: a selector that may be empty, and may hold any constructs, repeats too.",
		Params:  text,
		Results: results(context, model.ErrorType),
	})
	offer("Push", model.VariantPush, &model.Func{
		Name:    "Push",
		Doc:     "returns c inside one more construct, or inside each part of a combined one.",
		Method:  true,
		Params:  params(param("c", context), param("construct", model.StringType)),
		Results: results(context),
	})
	offer("CheckSelector", model.VariantCheck, &model.Func{
		Name:    v.deriveName("Check", "Selector"),
		Doc:     "refuses what the directive forbids, though others allow it.",
		Params:  params(param("directive", directive), param("s", selector)),
		Results: results(model.ErrorType),
	})
	offer("Best", model.VariantBest, &model.Func{
		Name:    v.deriveName("Best", ""),
		Doc:     "returns the pick if no run-time condition holds, or -1 for the base.",
		Params:  callSite,
		Results: results(model.IntType),
	})
	offer("Resolve", model.VariantResolve, &model.Func{
		Name:    v.deriveName("Resolve", ""),
		Doc:     "scores every candidate, and puts those that match in the order to try them in.",
		Params:  callSite,
		Results: results(choice),
	})
}
