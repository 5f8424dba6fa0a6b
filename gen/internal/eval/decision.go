package eval

import (
	"slices"

	"github.com/rulec/rulec/gen/internal/model"
)

// callDecision returns the result of a decision table for some inputs. Under MatchAll that is a list.
func (d *Dialect) callDecision(f *model.Func, body *model.Decision, inputs model.Record) model.Value {
	valueOf := d.Variables(inputs)
	if body.Match == model.MatchAll {
		d.reportLazyCalls(body, len(body.Cases), valueOf)
		return everyResult(body, valueOf)
	}
	first := body.Sieve().First(0, valueOf)
	d.reportLazyCalls(body, first, valueOf)
	switch {
	case first < len(body.Cases):
		return body.Cases[first].Value
	case body.Default != nil:
		return body.Default
	}
	// The cases have been proved to cover all inputs, but only those whose enums hold rows.
	return f.Outcome().Zero()
}

// everyResult returns the result of each case that holds or, if none does, the default if there is one.
func everyResult(body *model.Decision, valueOf func(*model.Var) model.Value) (results model.List) {
	for i := range body.Sieve().All(valueOf) {
		results = append(results, body.Cases[i].Value)
	}
	if results == nil && body.Default != nil {
		return model.List{body.Default}
	}
	return results
}

// reportLazyCalls calls OnLazy for each lazy input that the generated code
// would call while it tests the cases in order, up to and including lastCase.
func (d *Dialect) reportLazyCalls(body *model.Decision, lastCase int, valueOf func(*model.Var) model.Value) {
	if d.OnLazy == nil {
		return
	}
	var called []*model.Var
	reportingValueOf := func(v *model.Var) model.Value {
		if v.Lazy && !slices.Contains(called, v) {
			called = append(called, v)
			d.OnLazy(v)
		}
		return valueOf(v)
	}
	// An input is called at most once, so only the first case that calls each needs to be evaluated.
	for _, i := range body.FirstLazyCallers(valueOf) {
		if i <= lastCase {
			body.Cases[i].When.Holds(reportingValueOf)
		}
	}
}

// explainDecision says of each case that is tested whether it matches, and if not, why.
func (e *explainer) explainDecision(body *model.Decision, inputs model.Record) {
	valueOf := e.Variables(inputs)
	matched := false
	for i, c := range body.Cases {
		if !c.When.Holds(valueOf) {
			e.sayAt(c.Pos, "case %v fails, as %s", body.CaseRow(i), because(c.When, valueOf))
			continue
		}
		e.sayAt(c.Pos, "case %v matches", body.CaseRow(i))
		matched = true
		if body.Match != model.MatchAll {
			break
		}
	}
	if matched {
		return
	}
	if body.Default == nil {
		e.say("no case matches, and there is no default")
	} else {
		e.say("no case matches, which leaves the default")
	}
}
