package suite

import (
	"slices"
	"testing"

	"github.com/rulec/rulec/gen/internal/kernel"
	"github.com/rulec/rulec/gen/internal/model"
)

// alwaysGate is the gate that holds in every dialect, in the systems that callsOfSystem makes.
const alwaysGate = 1

func traitOfKind(name string, takes kernel.VariantTakes) kernel.VariantTrait {
	spellings := []kernel.VariantSpelling{{Name: name, When: alwaysGate}}
	return kernel.VariantTrait{Name: name, Spellings: spellings, Takes: takes}
}

// traitsOfEachKind returns traits whose names start with the prefix.
func traitsOfEachKind(prefix string) (traits []kernel.VariantTrait) {
	for takes := range kernel.VariantDivisor {
		traits = append(traits, traitOfKind(prefix+model.TakesWords[takes], takes))
	}
	return traits
}

// callsOfSystem returns, as text, the calls of every function of a system with the given sets.
func callsOfSystem(sets ...kernel.VariantSet) (calls []string) {
	variants := &model.Variants{Gates: &model.Column{Type: model.BoolType}}
	variants.Gates.Append(model.Fixed(model.Bool(false)))
	variants.Gates.Append(model.Fixed(model.Bool(true)))
	variants.System.Sets = sets
	params := []*model.Var{{Type: &model.Type{Enum: &model.Enum{}}}}
	for _, op := range []model.KernelOp{
		model.VariantSelector, model.VariantContext, model.VariantPush, model.VariantCheck, model.VariantResolve,
	} {
		f := &model.Func{Params: params, Body: model.VariantCall{Variants: variants, Op: op}}
		for _, args := range VariantCalls(f) {
			calls = append(calls, string(op)+model.List(args).String())
		}
	}
	return calls
}

func TestNewTraitMovesNoVariantCall(t *testing.T) {
	first := kernel.VariantSet{Name: "first", When: alwaysGate, Scores: true, Traits: traitsOfEachKind("a_")}
	second := kernel.VariantSet{Name: "second", When: alwaysGate, Traits: traitsOfEachKind("b_")}
	before := callsOfSystem(first, second)
	for _, trait := range traitsOfEachKind("new_") {
		grown := first
		grown.Traits = append(slices.Clone(first.Traits), trait)
		after := callsOfSystem(grown, second)
		if added := len(after) - len(before); added < 1 || added > 10 {
			t.Errorf("%s adds %d calls, want 1 to 10", trait.Name, added)
		}
		kept := slices.DeleteFunc(after, func(call string) bool { return !slices.Contains(before, call) })
		if !slices.Equal(kept, before) {
			t.Errorf("%s moves or drops other calls", trait.Name)
		}
	}
}

func TestSmallestVariantSystemsHaveCalls(t *testing.T) {
	sets := []kernel.VariantSet{{Name: "empty", When: alwaysGate}}
	for _, trait := range traitsOfEachKind("only_") {
		for _, ordered := range []bool{false, true} {
			only := []kernel.VariantTrait{trait}
			sets = append(sets, kernel.VariantSet{Name: "set", When: alwaysGate, Ordered: ordered, Traits: only})
		}
	}
	bare := len(callsOfSystem())
	for _, set := range sets {
		if got := len(callsOfSystem(set)); got <= bare {
			t.Errorf("%+v has %d calls, no more than a system with no set", set, got)
		}
	}
}
