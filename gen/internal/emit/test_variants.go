package emit

import (
	"fmt"

	"github.com/rulec/rulec/gen/internal/model"
	"github.com/rulec/rulec/gen/internal/suite"
)

// compareDynamic compares whether a selector that has been parsed is dynamic.
func (t *testBuilder) compareDynamic(selector expr) comparison {
	want := t.field("dynamic", model.BoolType, caseDetail)
	return comparison{got: selector.Dot("Dynamic").Call(), want: want, typ: model.BoolType}
}

// compareChoice compares the order, the scores and the reasons of a choice among some selectors.
// wanted takes the choice from a case, as a record of the order and the scores.
func (t *testBuilder) compareChoice(got expr, wanted func(suite.Case) model.Value, selectors expr) []comparison {
	const orderField, scoresField = 0, 1
	orderOf := func(c suite.Case) model.Value { return wanted(c).(model.Record).Values[orderField] }
	scoresOf := func(c suite.Case) model.Value {
		return printedScores(wanted(c).(model.Record).Values[scoresField].(model.List))
	}
	indexes, texts := model.SliceOf(model.IntType), model.SliceOf(model.StringType)
	wantOrder := t.field("order", indexes, orderOf)
	wantScores := t.field("scores", model.StringType, scoresOf)
	wantReasons := t.field("why", texts, caseDetail)

	gotReasons := t.harness.Use("Reasons").Call(got.Dot("Why"), t.length(selectors))
	gotScores := t.Standard("fmt", "Sprint").Call(got.Dot("Scores"))
	return []comparison{
		{got: got.Dot("Order"), want: wantOrder, typ: indexes},
		{got: gotScores, want: wantScores, typ: model.StringType},
		{got: gotReasons, want: wantReasons, typ: texts},
	}
}

// printedScores returns what fmt.Sprint makes of some scores in generated code, where they are a []*big.Int.
func printedScores(scores model.List) model.String {
	var printed []string
	for _, score := range scores {
		if score == model.RuledOut {
			printed = append(printed, "<nil>")
		} else {
			printed = append(printed, model.Plain(score))
		}
	}
	return model.String(fmt.Sprint(printed))
}
