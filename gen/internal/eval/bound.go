package eval

import "github.com/rulec/rulec/gen/internal/model"

// callBoundLookup looks up a word, and returns the constant that its row is bound to.
func (d *Dialect) callBoundLookup(body model.BoundLookup, args []model.Value) ([]model.Value, error) {
	results, err := d.Call(body.Lookup, args)
	if err != nil {
		return nil, err
	}
	row, found := results[0], results[1]
	switch {
	case found == model.Bool(true):
		return d.Call(body.Token, values(row))
	case body.Miss() != nil:
		return values(body.Miss()), nil
	}
	return values(body.Token.Results[0].Zero()), nil
}

func (e *explainer) explainBoundLookup(body model.BoundLookup, args []model.Value) {
	e.steps = e.Explain(body.Lookup, args)
	results, _ := e.Call(body.Lookup, args)
	row, found := results[0], results[1]
	if found == model.Bool(true) {
		e.steps = append(e.steps, e.Explain(body.Token, values(row))...)
	} else {
		e.sayAt(body.Token.Pos, "so the result is the miss")
	}
}
