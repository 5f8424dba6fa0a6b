package eval

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rulec/rulec/gen/internal/model"
)

// callProbe finds the key that the arguments give, and returns its cells.
func (d *Dialect) callProbe(f *model.Func, body model.Probe, args []model.Value) ([]model.Value, error) {
	if body.Reading != model.Finds {
		return parseRow(f.Results[0], body, args[0]), nil
	}
	switch body.Form {
	case model.General, model.OfString, model.OfBytes:
		return d.cellsOf(body, args), nil
	case model.InString, model.InBytes:
		key, err := substring(args)
		if err != nil {
			return nil, err
		}
		return d.cellsOf(body, values(key)), nil
	case model.Scanning, model.Matching:
		return d.callLexing(body, args)
	}
	panic(unhandled(body.Form))
}

// cellsOf returns the results of a probe for a key.
func (d *Dialect) cellsOf(body model.Probe, key []model.Value) []model.Value {
	entry := body.Lookup.Find(key)
	results := make([]model.Value, 0, 2) // most probes return a row and a bool
	for _, column := range body.Columns {
		results = appendCell(results, column, d.Cell(column.Cell(entry)))
	}
	return results
}

// substring returns src[start:end] for the arguments (src, start, end), or an error where Go would panic.
func substring(args []model.Value) (model.String, error) {
	src := args[0].(model.String)
	start, end := bitsOf(args[1]), bitsOf(args[2])
	if start > end || end > uint64(len(src)) {
		return "", fmt.Errorf("[%v:%v] is outside a text of %d bytes", args[1], args[2], len(src))
	}
	return src[start:end], nil
}

func (e *explainer) explainProbe(body model.Probe, args []model.Value) {
	if body.Reading != model.Finds {
		e.explainParseRow(body, args[0])
		return
	}
	switch body.Form {
	case model.General, model.OfString, model.OfBytes:
		e.explainKey(body, args...)
	case model.InString, model.InBytes:
		key, _ := substring(args)
		e.explainKey(body, key)
	case model.Scanning, model.Matching:
		e.explainLexing(body, args)
	}
}

// explainKey says which entry a key finds, the reasons that lowering has recorded for that entry, and its cells.
func (e *explainer) explainKey(body model.Probe, key ...model.Value) {
	number := body.Lookup.Find(key)
	if number == 0 {
		e.say("no key is %s", e.showKey(key))
		return
	}
	entry := body.Lookup.Entries[number]
	if slices.Equal(entry.Args, key) {
		e.sayAt(entry.Pos, "found %s", e.showKey(key))
	} else {
		e.sayAt(entry.Pos, "%s matches %s", e.showKey(key), e.showKey(entry.Args))
	}

	conditionsShown := false
	for _, reason := range entry.Why {
		if reason.Cell.Else == nil {
			e.sayAt(reason.Pos, "%s", reason.Text)
			continue
		}
		e.sayAt(reason.Pos, "%s: %s", reason.Text, e.describeCell(reason.Cell))
		conditionsShown = true
	}
	for _, column := range body.Columns {
		cell := column.Cell(number)
		if conditionsShown {
			cell = model.Fixed(e.Cell(cell)) // so as not to repeat them
		}
		e.sayAt(entry.Pos, "so the %s is %s", column.Type, e.describeCell(cell))
	}
}

// showKey writes the parts of a key, each in the radix of its parameter.
func (e *explainer) showKey(key []model.Value) string {
	parts := make([]string, len(key))
	for i, part := range key {
		parts[i] = e.f.Params[i].Type.Radix.Show(part)
	}
	return strings.Join(parts, ", ")
}
