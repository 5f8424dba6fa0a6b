package eval

import (
	"slices"

	"github.com/rulec/rulec/gen/internal/model"
)

// Variables returns the values of the options and of a struct of inputs.
func (d *Dialect) Variables(in model.Record) func(*model.Var) model.Value {
	return func(v *model.Var) model.Value {
		if v.Option {
			return d.option(v)
		}
		return in.Values[v.Index]
	}
}

func (d *Dialect) decide(f *model.Func, body *model.Decision, in model.Record) model.Value {
	value := d.Variables(in)
	if body.Match == model.MatchAll {
		d.callLazyInputs(body, len(body.Cases), value)
		return everyResult(body, value)
	}
	first := body.Sieve().First(0, value)
	d.callLazyInputs(body, first, value)
	switch {
	case first < len(body.Cases):
		return body.Cases[first].Value
	case body.Default == nil:
		return f.Outcome().Zero() // an input is no row of its table
	}
	return body.Default
}

func everyResult(body *model.Decision, value func(*model.Var) model.Value) (results model.List) {
	for i := range body.Sieve().All(value) {
		results = append(results, body.Cases[i].Value)
	}
	if results == nil && body.Default != nil {
		return model.List{body.Default}
	}
	return results
}

// callLazyInputs tells OnLazy of each lazy input that reading the cases, up to and with the last one, would reach.
func (d *Dialect) callLazyInputs(body *model.Decision, last int, value func(*model.Var) model.Value) {
	if d.OnLazy == nil {
		return
	}
	var called []*model.Var
	watched := func(v *model.Var) model.Value {
		if v.Lazy && !slices.Contains(called, v) {
			called = append(called, v)
			d.OnLazy(v)
		}
		return value(v)
	}
	for _, i := range body.FirstLazyCallers(value) {
		if i <= last {
			body.Cases[i].When.Holds(watched)
		}
	}
}

func (e *explainer) decision(body *model.Decision, in model.Record) {
	value := e.Variables(in)
	matched := false
	for i, c := range body.Cases {
		if !c.When.Holds(value) {
			e.say(c.Pos, "case %v fails, as %s", body.CaseRow(i), because(c.When, value))
			continue
		}
		e.say(c.Pos, "case %v matches", body.CaseRow(i))
		matched = true
		if body.Match != model.MatchAll {
			break
		}
	}
	switch {
	case matched:
	case body.Default == nil:
		e.say(e.f.Pos, "no case matches, and there is no default")
	default:
		e.say(e.f.Pos, "no case matches, which leaves the default")
	}
}
