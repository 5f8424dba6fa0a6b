package diff

import (
	"slices"
	"strings"

	"github.com/rulec/rulec/gen/internal/model"
	"github.com/rulec/rulec/gen/internal/sat"
)

// A decisionDiffer compares the two versions of one decision. It treats the cases as the choices of a cell.
type decisionDiffer struct {
	*differ
	funcs     pair[*model.Func]
	decisions pair[*model.Decision]
	inputs    *variables
	cells     pair[model.Cell]
	branches  pair[[]branch] // one for each case, and then one for the default
	found     int            // how many changes have been found, of which only maxListed are listed
}

// compareDecisions reports each pair of an old and a new case that decide some input differently.
func (d *differ) compareDecisions(f pair[*model.Func], decisions pair[*model.Decision]) {
	cells := both(f, casesAsCell)
	dd := &decisionDiffer{
		differ:    d,
		funcs:     f,
		decisions: decisions,
		inputs:    d.declare(f.new.CallName(), pairOf(f.old.Params[0].Type, f.new.Params[0].Type)),
		cells:     cells,
	}
	dd.branches = d.branchesOf(withSharedOutputs(f, cells))
	if decisions.new.Match == model.MatchAll {
		dd.compareMatchAll()
		return
	}
	for _, o := range dd.allOutcomes() {
		dd.report(o.witness, dd.condsOfOutcome(o), showResults(o.values(cells)))
	}
}

// casesAsCell returns the cases of a decision as a cell.
func casesAsCell(f *model.Func) model.Cell {
	decision := f.Body.(*model.Decision)
	cell := model.Cell{Choices: decision.Cases, Else: decision.Default}
	if decision.Default == nil && decision.Match != model.MatchAll {
		// The cases cover all valid inputs, but a caller can pass a value that is no row. That gets the zero result.
		cell.Else = f.Outcome().Zero()
	}
	return cell
}

// withSharedOutputs replaces each result by a list of the outputs that both versions have.
// An output that was added or removed is a change of the API, and not one of every case.
func withSharedOutputs(f pair[*model.Func], cells pair[model.Cell]) pair[model.Cell] {
	var indexes pair[[]int]
	for _, fields := range shared(pairOf(f.old.Outcome().Fields, f.new.Outcome().Fields), variableName) {
		indexes.old = append(indexes.old, fields.old.Index)
		indexes.new = append(indexes.new, fields.new.Index)
	}
	return pairOf(withOutputs(cells.old, indexes.old), withOutputs(cells.new, indexes.new))
}

// withOutputs replaces each result by a list of the outputs at the given indexes.
// Unlike Cell.Map it drops no choice, so that choice i is still case i.
func withOutputs(cell model.Cell, indexes []int) model.Cell {
	outputsOf := func(result model.Value) model.Value {
		if result == nil {
			return nil
		}
		return model.List(pick(result.(model.Record).Values, indexes))
	}
	narrowed := model.Fixed(outputsOf(cell.Else))
	for _, choice := range cell.Choices {
		narrowed.Choices = append(narrowed.Choices, model.Choice{When: choice.When, Value: outputsOf(choice.Value)})
	}
	return narrowed
}

// isTruncated reports whether more changes have been found than are listed, so that the search can stop.
func (d *decisionDiffer) isTruncated() bool { return d.found > maxListed }

// report adds the change that a witness shows. The conds are those of the cases that the change is about.
// The first change beyond the limit becomes a notice, and any later one is dropped.
func (d *decisionDiffer) report(witness sat.Witness, conds pair[[]*model.Cond], results pair[string]) {
	if d.isTruncated() {
		return
	}
	d.found++
	if d.isTruncated() {
		d.add(truncationNotice(d.funcs.new.CallName()))
		return
	}

	options := d.options.records(witness)
	inputs := d.inputs.records(witness)
	settings := d.inputs.settings(inputs, d.inputsShownAtZero(conds))
	c := &Change{Subject: inlineTable(settings), Old: results.old, New: results.new, When: d.when(options, conds)}

	calls := pairOf(
		model.Call{Func: d.funcs.old, Args: []model.Value{inputs.old}, Options: options.old},
		model.Call{Func: d.funcs.new, Args: []model.Value{inputs.new}, Options: options.new},
	)
	if d.answersDiffer(calls) {
		calls.new.Args[0] = explicitRecord{Record: inputs.new, shown: settings}
		c.Witness = d.command(calls.new)
	}
	d.add(c)
}

// inputsShownAtZero returns the inputs that a change names even if they are zero: those that the conds compare.
func (d *decisionDiffer) inputsShownAtZero(conds pair[[]*model.Cond]) map[*variable]bool {
	shown := map[*variable]bool{}
	for _, atom := range comparisonsIn(slices.Concat(conds.old, conds.new)) {
		shown[d.byField[atom.Var]] = true
		if other, isVariable := atom.Value.(*model.Var); isVariable {
			shown[d.byField[other]] = true
		}
	}
	return shown
}

// An explicitRecord prints the given settings even if they are zero, so that a command agrees with its subject.
type explicitRecord struct {
	model.Record
	shown []model.Setting
}

func (r explicitRecord) String() string {
	wasRemoved := func(s model.Setting) bool { return !slices.Contains(r.Type.Fields, s.Field) }
	return inlineTable(slices.DeleteFunc(slices.Clone(r.shown), wasRemoved))
}

// showResults writes the results of the two versions, either of which may be nil.
func showResults(results pair[model.Value]) pair[string] {
	shown := both(results, model.Show)
	if shown.old == shown.new { // the outputs have traded their Go names, so only those show the change
		return both(results, showWithGoNames)
	}
	return shown
}

func showWithGoNames(result model.Value) string {
	fields := texts(result.(model.Record).Settings(), func(s model.Setting) string {
		return s.Field.Go + ": " + s.Value.String()
	})
	return "{" + strings.Join(fields, ", ") + "}"
}

// caseEnum returns the enum that has a row for each case of a decision.
func caseEnum(f *model.Func) *model.Enum { return f.Outcome().Fields[0].Type.Enum }

// condsOfOutcome returns the conditions that each version has for the old and the new case of an outcome.
func (d *decisionDiffer) condsOfOutcome(o outcome) pair[[]*model.Cond] {
	var keys []string
	if o.choices.old < len(d.decisions.old.Cases) {
		keys = append(keys, d.decisions.old.CaseRow(o.choices.old).Key)
	}
	if o.choices.new < len(d.decisions.new.Cases) {
		keys = append(keys, d.decisions.new.CaseRow(o.choices.new).Key)
	}
	return d.condsOfCases(keys...)
}

// condsOfCases returns the conditions that each version has for the cases with the given keys.
func (d *decisionDiffer) condsOfCases(keys ...string) pair[[]*model.Cond] {
	return both(d.funcs, func(f *model.Func) (conds []*model.Cond) {
		cases := f.Body.(*model.Decision).Cases
		for _, key := range keys {
			if row := caseEnum(f).Row(key); row != nil {
				conds = append(conds, cases[row.Index].When)
			}
		}
		return conds
	})
}
