package eval

import (
	"fmt"

	"github.com/rulec/rulec/gen/internal/kernel"
	"github.com/rulec/rulec/gen/internal/model"
)

// variantArgs holds the arguments of a variant call in the form that the kernel takes.
// A field is zero if the function has no such parameter.
type variantArgs struct {
	directive uint64 // an index into the system's directives
	context   kernel.VariantContext
	selectors []kernel.VariantSelector
}

// gates returns whether each of a system's conditions holds in this dialect.
func (d *Dialect) gates(v *model.Variants) (gates []bool) {
	for _, holds := range d.kernelColumn(v.Gates) {
		gates = append(gates, holds != 0)
	}
	return gates
}

// parseVariantArgs parses the selectors and the context among the arguments, which the model holds as texts.
func (d *Dialect) parseVariantArgs(f *model.Func, v *model.Variants, args []model.Value) (variantArgs, error) {
	var parsed variantArgs
	var selectorTexts model.List
	gates := d.gates(v)
	for i, param := range f.Params {
		switch t := param.Type; {
		case t.Kind == model.KindRow:
			parsed.directive = bitsOf(args[i]) - 1 // the rows are numbered from 1
		case t.Name == v.Prefix+"Context":
			context, err := v.System.Context(gates, model.Plain(args[i]))
			if err != nil {
				return variantArgs{}, fmt.Errorf("in the context %v: %w", args[i], err)
			}
			parsed.context = context
		case t.Kind == model.KindParsed:
			selectorTexts = model.List{args[i]}
		case t.Kind == model.KindList:
			selectorTexts = args[i].(model.List)
		}
	}
	for _, text := range selectorTexts {
		selector, err := v.System.Selector(gates, model.Plain(text))
		if err != nil {
			return variantArgs{}, fmt.Errorf("in the selector %v: %w", text, err)
		}
		parsed.selectors = append(parsed.selectors, selector)
	}
	return parsed, nil
}

// callVariants runs one of the functions of a variant system, by the same kernel that the generated code has a copy of.
func (d *Dialect) callVariants(f *model.Func, body model.VariantCall, args []model.Value) ([]model.Value, error) {
	parsed, err := d.parseVariantArgs(f, body.Variants, args)
	if err != nil {
		return nil, err
	}
	system := &body.System
	switch body.Op {
	case model.VariantSelector:
		selector, err := system.Selector(d.gates(body.Variants), model.Plain(args[0]))
		return values(model.String(selector.String()), errorValue(err)), nil
	case model.VariantContext:
		context, err := system.Context(d.gates(body.Variants), model.Plain(args[0]))
		return values(model.String(context.String()), errorValue(err)), nil
	case model.VariantPush:
		context := system.Push(parsed.context, model.Plain(args[1]))
		return values(model.String(context.String())), nil
	case model.VariantCheck:
		err := system.Check(parsed.directive, parsed.selectors[0])
		return values(errorValue(err)), nil
	case model.VariantBest:
		best := system.Best(parsed.directive, &parsed.context, parsed.selectors)
		return values(model.IntOf(best)), nil
	case model.VariantResolve:
		choice := system.Resolve(parsed.directive, &parsed.context, parsed.selectors)
		return values(choiceRecord(f.Results[0], choice)), nil
	case model.MatrixDistance, model.MatrixBest, model.MatrixRank:
		// A VariantCall never has these.
	}
	panic(unhandled(body.Op))
}

// choiceRecord returns a choice as a value of the generated struct t.
func choiceRecord(t *model.Type, choice kernel.VariantChoice) model.Record {
	var order, scores model.List
	for _, i := range choice.Order {
		order = append(order, model.IntOf(i))
	}
	for _, score := range choice.Scores {
		scores = append(scores, model.ScoreOf(score))
	}
	return model.Record{Type: t, Values: values(order, scores)}
}

// IsDynamic parses a selector with the given parser, and returns what its generated method Dynamic would.
// That method is not a Func of the model, so Call cannot run it.
func (d *Dialect) IsDynamic(parser model.VariantCall, text model.Value) bool {
	selector, _ := parser.System.Selector(d.gates(parser.Variants), model.Plain(text))
	return selector.Dynamic()
}

// Reasons calls a Resolve function, whose arguments must parse, and returns what the generated method Why of its
// result would: for the index -1, for each candidate, and for the index after the last.
func (d *Dialect) Reasons(resolve *model.Func, args []model.Value) (reasons model.List) {
	body := resolve.Body.(model.VariantCall)
	parsed, _ := d.parseVariantArgs(resolve, body.Variants, args)
	choice := body.System.Resolve(parsed.directive, &parsed.context, parsed.selectors)
	for i := -1; i <= len(parsed.selectors); i++ {
		reasons = append(reasons, model.String(choice.Why(i)))
	}
	return reasons
}

// explainVariants gives the score of each candidate, or the trait that rules it out.
// For a function that chooses no candidate, it only points to the definition.
func (e *explainer) explainVariants(body model.VariantCall, args []model.Value) {
	if body.Op != model.VariantBest && body.Op != model.VariantResolve {
		e.say("the sets and traits are declared here")
		return
	}
	parsed, _ := e.parseVariantArgs(e.f, body.Variants, args)
	choice := body.System.Resolve(parsed.directive, &parsed.context, parsed.selectors)
	for i, selector := range parsed.selectors {
		candidate := fmt.Sprintf("candidate %d, %v,", i, selector)
		mode, dependsOnRunTime := kernel.Inspect(&selector, &parsed.context)
		score := choice.Scores[i]
		trait := choice.Why(i)
		switch {
		case score == nil && mode != "":
			e.sayAt(body.Places[trait], "%s is ruled out by %s, in the mode %s", candidate, trait, mode)
		case score == nil:
			e.sayAt(body.Places[trait], "%s is ruled out by %s", candidate, trait)
		case score.Sign() == 0:
			e.say("%s has the score 0, as a subset of another", candidate)
		case dependsOnRunTime:
			e.say("%s has the score %v if it holds at run time", candidate, score)
		default:
			e.say("%s has the score %v", candidate, score)
		}
	}
}
