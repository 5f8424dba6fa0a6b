package prove

import (
	"errors"
	"slices"
	"strings"

	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/eval"
	"github.com/rulec/rulec/gen/internal/model"
)

// This file holds the checks that need only the interpreter, as the author has given all the values.

// maxShown is the most characters of a value that a message shows.
const maxShown = 300

// checkProfile reports a profile whose options break a `requires`.
func (p *prover) checkProfile(profile *model.Profile) {
	_, err := eval.New(p.pkg, profile.Options)
	var unmet *eval.RequirementError
	if !errors.As(err, &unmet) {
		return
	}
	d := p.errs.Errorf(profile.Pos, "the profile %s breaks a requirement: %v", diag.Quote(profile.Name), err)
	d.Note(unmet.Option.Pos, "the option")
	d.Fix("set what it requires, or leave it unset")
	d.Witness = eval.Command(p.pkg, model.Call{Func: p.pkg.NewDialect, Args: []model.Value{profile.Options}})
}

// checkExample runs an example, and reports it if the results are not what it expects.
func (p *prover) checkExample(example *model.Example) {
	name := diag.Quote(example.Name)
	got, err := eval.Run(p.pkg, example.Call)
	if err != nil {
		p.errs.Errorf(example.Pos, "the example %s cannot be run: %v", name, err).
			Fix("correct its arguments or options")
		return
	}
	if hasWantedError(example, got) && matches(model.List(got), model.List(example.Want)) {
		return
	}
	f := example.Call.Func
	results := eval.Results(f, got)
	d := p.errs.Errorf(example.Pos, "the example %s is false: %s returns %.*s", name, f.CallName(), maxShown, results)
	d.Fix("correct the rules or the example")
	d.Witness = eval.Command(p.pkg, example.Call)
}

// hasWantedError reports whether the results have the error that the example names or, if it names none, no error.
func hasWantedError(example *model.Example, got []model.Value) bool {
	var message model.Value // nil for no error
	last := len(got) - 1
	if example.Call.Func.Results[last] == model.ErrorType {
		message = got[last]
	}
	if example.Error == nil {
		return message == nil
	}
	return message != nil && strings.Contains(model.Plain(message), *example.Error)
}

// matches reports whether got equals want, where a nil anywhere in want matches any value.
func matches(got, want model.Value) bool {
	switch want := want.(type) {
	case nil:
		return true
	case model.List:
		return slices.EqualFunc(got.(model.List), want, matches)
	case model.Record:
		return slices.EqualFunc(got.(model.Record).Values, want.Values, matches)
	}
	return model.Equal(got, want)
}
