package prove

import (
	"slices"
	"strings"

	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/eval"
	"github.com/rulec/rulec/gen/internal/model"
)

func (p *prover) example(e *model.Example) {
	got, err := eval.Run(p.pkg, e.Call)
	if err != nil {
		p.errs.Errorf(e.Pos, "the example %s cannot be run: %v", diag.Quote(e.Name), err).Fix("correct its arguments or options")
		return
	}
	var failure model.Value
	if last := len(got) - 1; e.Call.Func.Results[last] == model.ErrorType {
		failure = got[last]
	}
	if e.Error != nil && (failure == nil || !strings.Contains(model.Plain(failure), *e.Error)) || e.Error == nil && failure != nil || !meets(model.List(got), model.List(e.Want)) {
		p.errs.Errorf(e.Pos, "the example %s is false: %s returns %.300s", diag.Quote(e.Name), e.Call.Func.Call(), Results(e.Call.Func, got)).
			Fix("correct the rules or the example").Witness = Command(p.pkg, e.Call)
	}
}

// meets reports whether got is want, in which nil stands for anything.
func meets(got, want model.Value) bool {
	switch want := want.(type) {
	case nil:
		return true
	case model.List:
		return slices.EqualFunc(got.(model.List), want, meets)
	case model.Record:
		return slices.EqualFunc(got.(model.Record).Values, want.Values, meets)
	}
	return model.Equal(got, want)
}
