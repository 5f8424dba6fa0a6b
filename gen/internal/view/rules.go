package view

import (
	"github.com/rulec/rulec/gen/internal/model"
)

// Rules is a decision table.
type Rules struct {
	Match   string     `json:"match"`
	Inputs  []Variable `json:"inputs"`
	Outputs []Variable `json:"outputs"`
	Cases   []Case     `json:"cases"`
	Default *Case      `json:"default"`
}

// A Case is a line of a decision table.
type Case struct {
	Key     string           `json:"key"`
	Doc     string           `json:"doc"`
	When    string           `json:"when"`
	Outputs map[string]Value `json:"outputs"`
}

// rulesOf returns the view of a function whose body is a Decision.
func rulesOf(f *model.Func) *Rules {
	decision := f.Body.(*model.Decision)
	rules := &Rules{
		Match:   string(decision.Match),
		Inputs:  each(f.Inputs(), variableOf),
		Outputs: each(f.Outputs(), variableOf),
		Cases:   []Case{},
	}
	for i, c := range decision.Cases {
		row := decision.CaseRow(i)
		view := Case{Key: row.Key, Doc: row.Doc, When: c.When.String(), Outputs: outputsOf(c.Value)}
		rules.Cases = append(rules.Cases, view)
	}
	if decision.Default != nil {
		rules.Default = &Case{When: model.True.String(), Outputs: outputsOf(decision.Default)}
	}
	return rules
}

// outputsOf returns the fields of a decision's result, except the one that names the case.
func outputsOf(result model.Value) map[string]Value {
	fields := fieldsOf(result.(model.Record))
	delete(fields, "case")
	return fields
}
