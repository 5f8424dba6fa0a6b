package eval

import (
	"fmt"

	"github.com/rulec/rulec/gen/internal/kernel"
	"github.com/rulec/rulec/gen/internal/model"
)

func (d *Dialect) gates(v model.VariantCall) (gates []bool) {
	for _, holds := range d.resolved(v.Gates) {
		gates = append(gates, holds != 0)
	}
	return gates
}

// A site is the arguments of a variant call, parsed.
type site struct {
	directive uint64
	context   kernel.VariantContext
	selectors []kernel.VariantSelector
}

// site parses the arguments of a call. The interpreter holds selectors and contexts as their text.
func (d *Dialect) site(f *model.Func, v model.VariantCall, args []model.Value) (s site, err error) {
	gates := d.gates(v)
	for i, p := range f.Params {
		texts, isList := args[i].(model.List)
		switch {
		case p.Type.Kind == model.KindRow:
			s.directive = model.Number(args[i]).Bits() - 1
		case p.Type.Name == v.Prefix+"Context":
			s.context, err = v.System.Context(gates, model.Plain(args[i]))
			if err != nil {
				return s, fmt.Errorf("in the context %v: %w", args[i], err)
			}
		case !isList && p.Type.Kind == model.KindParsed:
			texts = model.List{args[i]}
		}
		for _, text := range texts {
			selector, err := v.System.Selector(gates, model.Plain(text))
			if err != nil {
				return s, fmt.Errorf("in the selector %v: %w", text, err)
			}
			s.selectors = append(s.selectors, selector)
		}
	}
	return s, nil
}

func (d *Dialect) variants(f *model.Func, v model.VariantCall, args []model.Value) ([]model.Value, error) {
	s, err := d.site(f, v, args)
	if err != nil {
		return nil, err
	}
	switch v.Op {
	case model.VariantSelector:
		selector, err := v.System.Selector(d.gates(v), model.Plain(args[0]))
		return values(model.String(selector.String()), failure(err)), nil
	case model.VariantContext:
		context, err := v.System.Context(d.gates(v), model.Plain(args[0]))
		return values(model.String(context.String()), failure(err)), nil
	case model.VariantPush:
		return values(model.String(v.System.Push(s.context, model.Plain(args[1])).String())), nil
	case model.VariantCheck:
		return values(failure(v.System.Check(s.directive, s.selectors[0]))), nil
	case model.VariantBest:
		return values(model.IntOf(v.System.Best(s.directive, &s.context, s.selectors))), nil
	case model.VariantResolve:
		return values(choiceRecord(f.Results[0], v.System.Resolve(s.directive, &s.context, s.selectors))), nil
	case model.MatrixDistance, model.MatrixBest, model.MatrixRank: // of the other kernel
	}
	panic(unhandled(v.Op))
}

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

func (e *explainer) variants(v model.VariantCall, args []model.Value) {
	if v.Op != model.VariantBest && v.Op != model.VariantResolve {
		e.say(e.f.Pos, "the sets and traits are declared here")
		return
	}
	s, _ := e.site(e.f, v, args)
	choice := v.System.Resolve(s.directive, &s.context, s.selectors)
	for i, selector := range s.selectors {
		candidate := fmt.Sprintf("candidate %d, %v,", i, selector)
		mode, isOpen := kernel.Inspect(&selector, &s.context)
		switch score := choice.Scores[i]; {
		case score == nil && mode != "":
			e.say(v.Places[choice.Why(i)], "%s is ruled out by %s, in the mode %s", candidate, choice.Why(i), mode)
		case score == nil:
			e.say(v.Places[choice.Why(i)], "%s is ruled out by %s", candidate, choice.Why(i))
		case score.Sign() == 0:
			e.say(e.f.Pos, "%s has the score 0, as a subset of another", candidate)
		case isOpen:
			e.say(e.f.Pos, "%s has the score %v if it holds at run time", candidate, score)
		default:
			e.say(e.f.Pos, "%s has the score %v", candidate, score)
		}
	}
}
