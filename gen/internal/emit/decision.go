package emit

import (
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/rulec/rulec/gen/internal/gofile"
	"github.com/rulec/rulec/gen/internal/model"
	"github.com/rulec/rulec/gen/internal/plan"
)

// A decisionBuilder builds the body of a decision, as the ifs and switches that plan.Tree has chosen.
//
//	if in.Same {
//		return Result{Case: CaseSame}
//	}
//	switch in.Kind {
//	case KindType:
//		...
//	}
//	return Result{...} // the default
type decisionBuilder struct {
	*funcBuilder
	fn       *model.Func
	decision *model.Decision
	inputs   expr // the function's one argument

	// These two are for a decision that yields the result of every case that holds.
	yield   expr
	matched expr // a variable that says whether any case has held; not set unless the default depends on it
}

// decide returns the body of a decision.
func (b *funcBuilder) decide(fn *model.Func, decision *model.Decision) block {
	b.lazy = newLazyInputs(decision)
	d := &decisionBuilder{funcBuilder: b, fn: fn, decision: decision, inputs: b.args[0]}
	var body block
	if decision.Match == model.MatchAll {
		body = b.returnIterator(fn.Outcome(), d.yieldAll)
	} else {
		body = d.returnFirst()
	}
	// Only now is it known which memos the body uses.
	return append(block{b.defineMemos(fn.Inputs())}, body...)
}

// outcome returns the literal for the result of a case, or for the default.
func (b *decisionBuilder) outcome(value model.Value) expr { return b.value(b.fn.Outcome(), value) }

// alwaysMatches reports whether one of some steps is a case with nothing left to test.
func alwaysMatches(steps []plan.Step) bool {
	return slices.ContainsFunc(steps, func(step plan.Step) bool { return step.When == model.True })
}

// returnFirst returns the body of a decision that returns the result of the first case that holds.
func (b *decisionBuilder) returnFirst() block {
	steps := plan.Tree(b.decision)
	body := b.steps(steps)
	if alwaysMatches(steps) {
		return body
	}
	return append(body, gofile.Return(b.outcome(b.decision.Default)))
}

// yieldAll returns the body of an iterator over the results of all the cases that hold, or else the default.
func (b *decisionBuilder) yieldAll(yield expr) block {
	b.yield = yield
	steps := plan.Tree(b.decision)
	if b.decision.Default == nil || alwaysMatches(steps) {
		return b.steps(steps)
	}
	b.matched = b.local("matched")
	start := gofile.Define(b.matched, b.predeclared("false"))
	yieldDefault := gofile.If(not(b.matched), gofile.Do(yield.Call(b.outcome(b.decision.Default))))
	return slices.Concat(block{start}, b.steps(steps), block{yieldDefault})
}

// deliver returns the statements that return or yield the result of a case.
func (b *decisionBuilder) deliver(result expr) block {
	if b.decision.Match != model.MatchAll {
		return block{gofile.Return(result)}
	}
	body := block{yieldOrStop(b.yield, result)}
	if isSet(b.matched) {
		body = append(body, gofile.Assign(b.matched, "=", b.predeclared("true")))
	}
	return body
}

// steps returns the statements for some steps of the tree.
func (b *decisionBuilder) steps(steps []plan.Step) (body block) {
	for _, step := range steps {
		if step.On != nil {
			body = append(body, b.switchStep(step))
			continue
		}
		deliver := b.deliver(b.outcome(b.decision.Cases[step.Case].Value))
		if step.When == model.True {
			body = append(body, deliver...)
		} else {
			body = append(body, gofile.If(b.condition(step.When, b.inputs), deliver...))
		}
	}
	return body
}

// switchStep returns the statement for a step that switches on a variable.
func (b *decisionBuilder) switchStep(step plan.Step) jen.Code {
	var values []model.Value
	for _, branch := range step.Branches {
		values = append(values, branch.Values...)
	}
	if step.On.Type.Kind == model.KindString && len(values) > plan.MaxSwitch {
		return b.switchOnManyStrings(step)
	}
	subject, labels := b.portableOperands(b.variable(step.On, b.inputs), step.On.Type, values...)
	var cases block
	for _, branch := range step.Branches {
		count := len(branch.Values)
		cases = append(cases, gofile.Case(labels[:count], b.steps(branch.Steps)...))
		labels = labels[count:]
	}
	return jen.Switch(subject).Block(cases...)
}

// switchOnManyStrings looks up the ordinal of the branch in a hash table, which is faster than a switch on strings.
//
//	switch pickModuleFind(in.Module) {
//	case pickModule_iso_c_binding:
//		...
//	}
func (b *decisionBuilder) switchOnManyStrings(step plan.Step) jen.Code {
	s, ordinals := b.newBranchSearch(step)
	ordinal := b.searchFunc(s).Call(b.variable(step.On, b.inputs))

	hasMoreTests := func(branch plan.Branch) bool { return len(branch.Steps) > 1 || branch.Steps[0].When != model.True }
	if !slices.ContainsFunc(step.Branches, hasMoreTests) {
		return b.deliverFromTable(s.stem, step.Branches, ordinal)
	}
	var cases block
	for i, branch := range step.Branches {
		label := b.value(s.result.typ, ordinals[i])
		cases = append(cases, gofile.Case([]expr{label}, b.steps(branch.Steps)...))
	}
	return jen.Switch(ordinal).Block(cases...)
}

// newBranchSearch declares an ordinal for each branch of a step, and returns the search that finds them by string.
func (b *decisionBuilder) newBranchSearch(step plan.Step) (s *search, ordinals []model.Value) {
	s = &search{
		stem:   b.fn.Name + step.On.Go,
		params: []*model.Var{param("s", model.StringType)},
		result: ordinalResult("branch", len(step.Branches)),
	}
	doc := "The branches of " + b.fn.Name + " on " + step.On.Go + "."
	firstValue := func(i int) string { return model.Plain(step.Branches[i].Values[0]) }
	ordinals = b.declareOrdinals(s.stem, doc, len(step.Branches), firstValue)
	for i, branch := range step.Branches {
		for _, value := range branch.Values {
			s.keys = append(s.keys, []model.Value{value})
			s.results = append(s.results, ordinals[i])
		}
	}
	return s, ordinals
}

// deliverFromTable takes the place of a switch whose branches each just deliver a result.
// Reading that from a table spares a jump, which the processor could not predict.
//
//	if branch := pickModuleFind(in.Module); branch != 0 {
//		return pickModuleResults[branch-1]
//	}
func (b *decisionBuilder) deliverFromTable(stem string, branches []plan.Branch, ordinal expr) jen.Code {
	resultOf := func(i int) model.Value { return b.decision.Cases[branches[i].Steps[0].Case].Value }
	results := b.declareTable(tableSpec{
		stem:    stem + "Results",
		doc:     "holds the result of each branch.",
		records: len(branches),
		columns: []column{{name: "result", typ: b.fn.Outcome(), value: resultOf}},
	})
	branch := b.local("branch")
	deliver := b.deliver(results.at(branch.Op("-", one)).get("result"))
	return jen.If(gofile.Define(branch, ordinal), branch.Op("!=", zero)).Block(deliver...)
}
