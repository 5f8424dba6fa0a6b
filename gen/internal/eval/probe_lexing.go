package eval

import (
	"fmt"

	"github.com/rulec/rulec/gen/internal/model"
)

// This file runs and explains the probes of the forms Scanning and Matching.

// sourceAndStart unpacks the arguments of such a probe. It returns an error where Go would panic.
func sourceAndStart(args []model.Value) (src string, start int, err error) {
	src = model.Plain(args[0])
	offset := bitsOf(args[1])
	if offset > uint64(len(src)) {
		return "", 0, fmt.Errorf("%v is outside a text of %d bytes", args[1], len(src))
	}
	return src, int(offset), nil
}

// callLexing returns the row, the offset of the end, and whether there is a row.
func (d *Dialect) callLexing(body model.Probe, args []model.Value) ([]model.Value, error) {
	src, start, err := sourceAndStart(args)
	if err != nil {
		return nil, err
	}
	rowAndEnd := d.Cell(body.Step(src, start)).(model.List)
	row, end := rowAndEnd[0], rowAndEnd[1]
	if row == nil {
		return values(body.Columns[0].Type.Zero(), end, model.Bool(false)), nil
	}
	return values(row, end, model.Bool(true)), nil
}

func (e *explainer) explainLexing(body model.Probe, args []model.Value) {
	src, start, _ := sourceAndStart(args)
	if body.Form == model.Matching {
		e.explainMatching(body, src, start)
		return
	}
	end := body.Word.WordEnd(src, start)
	e.say("the word ends at %d", end)
	e.explainKey(body, model.String(src[start:end]))
}

// explainMatching goes through the keys at start, from the longest down, until one counts as a match.
func (e *explainer) explainMatching(body model.Probe, src string, start int) {
	for _, candidate := range body.Candidates(src, start) {
		e.explainKey(body, model.String(src[start:candidate.End]))
		row, isRow := e.Cell(body.Columns[0].Cell(candidate.Entry)).(*model.Row)
		if !isRow {
			continue // the dialect lacks it, as explainKey has said
		}
		if e.Holds(body.MayEnd(row, src, candidate.End)) {
			return
		}
		boundary := body.Prefix.Boundary
		if boundary != nil && !boundary[src[candidate.End]] {
			e.say("but it is not followed by a boundary")
		} else {
			field := body.Prefix.Only.Body.(model.Read).Field
			e.sayAt(row.Pos, "but it does not reach the end, and its field %s is false", field)
		}
	}
	e.say("no key matches at %d", start)
}
