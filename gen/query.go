package gen

import (
	"encoding/json"
	"fmt"
	"path/filepath"

	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/eval"
	"github.com/rulec/rulec/gen/internal/lower"
	"github.com/rulec/rulec/gen/internal/model"
	"github.com/rulec/rulec/gen/internal/view"
)

// A Query is a call of a generated function, with its arguments written as for `rulec query`.
type Query struct {
	Call    string   // the name of a function, or Type.Method with the receiver as the first of Args
	Args    []string // TOML values, as in the examples of a rule file; strings and rows need no quotes
	Profile string   // the profile that gives the options their values; may be empty
	Set     []string // options that override the profile, each as NAME=VALUE
}

// An Answer is what the generated code returns for a query.
type Answer struct {
	Call    string            // the function or method that was called
	Results []json.RawMessage // each result except an error; a row appears as its key, and flags as an array of keys
	Error   string            // the message of the error that the call returns, if any
	Steps   []Note            // the rules that led to the answer; set only by [Package.Explain]

	line string // the results as text
}

// Query returns what a generated function would return. It interprets the rules, so no Go code is built.
// It fails if the generated code does not allow the call, as with an unknown function or an argument of the wrong type.
func (p *Package) Query(q Query) (Answer, error) { return p.answer(q, answerOnly) }

// Explain is like [Package.Query], and also lists the steps that lead to the answer.
// It even accepts a function that the `api` key leaves out, since the witness of a failed proof may call one.
func (p *Package) Explain(q Query) (Answer, error) { return p.answer(q, withSteps) }

// The values for the parameter explain of Package.answer.
const (
	answerOnly = false
	withSteps  = true
)

// answer parses a query, and runs it in the dialect that its options choose.
func (p *Package) answer(q Query, explain bool) (Answer, error) {
	var errs diag.List
	call, ok := lower.Query(q).Read(p.model, explain, &errs)
	if !ok {
		return Answer{}, diagnosticsOf(&errs)
	}
	dialect, err := eval.New(p.model, call.Options)
	if err != nil {
		return Answer{}, usageError("set that too, with --set or --profile", "%v", err)
	}
	results, err := dialect.Call(call.Func, call.Args)
	if err != nil {
		return Answer{}, usageError("correct the argument", "%v", err)
	}
	answer := answerOf(call.Func, results)
	if explain {
		for _, step := range dialect.Explain(call.Func, call.Args) {
			answer.Steps = append(answer.Steps, Note{Place: placeOf(step.Pos), Message: step.Text})
		}
	}
	return answer, nil
}

// answerOf converts the interpreter's results for a call of f.
func answerOf(f *model.Func, results []model.Value) Answer {
	answer := Answer{
		Call:    f.CallName(),
		Results: []json.RawMessage{}, // not nil, which JSON would show as null
		line:    eval.Results(f, results),
	}
	for i, result := range results {
		if f.Results[i] != model.ErrorType {
			value, _ := json.Marshal(view.Value{Value: result}) // every value has a JSON form
			answer.Results = append(answer.Results, value)
		} else if result != nil {
			answer.Error = model.Plain(result)
		}
	}
	return answer
}

// String returns the results on one line.
func (a Answer) String() string { return diag.Visible(a.line) }

// Render formats a, with its steps, as [Text] or [JSON]. The result ends in a newline.
func (a Answer) Render(format Format) string {
	if format == JSON {
		return a.renderJSON()
	}
	text := a.String() + "\n"
	for _, step := range a.Steps {
		line := fmt.Sprintf("%s:%d: %s", step.Place.File, step.Place.Line, step.Message)
		text += "  " + diag.Visible(line) + "\n"
	}
	return text
}

// The JSON forms of an Answer and its steps.
type (
	jsonAnswer struct {
		Call    string            `json:"call"`
		Results []json.RawMessage `json:"results"`
		Error   *string           `json:"error"` // null if the call succeeds
		Steps   []jsonStep        `json:"explanation,omitempty"`
	}
	jsonStep struct {
		File string `json:"file"`
		Line int    `json:"line"`
		Text string `json:"text"`
	}
)

func (a Answer) renderJSON() string {
	out := jsonAnswer{Call: a.Call, Results: a.Results}
	if a.Error != "" {
		out.Error = &a.Error
	}
	for _, step := range a.Steps {
		file := filepath.ToSlash(step.Place.File)
		out.Steps = append(out.Steps, jsonStep{File: file, Line: step.Place.Line, Text: step.Message})
	}
	line, _ := json.Marshal(out) // the results are valid JSON already
	return string(line) + "\n"
}
