package diff

import (
	"github.com/rulec/rulec/gen/internal/model"
)

// An encodingDiffer compares the two versions of a decoder or an encoder.
// It works on whole sets of words, so it is exact without trying each word.
type encodingDiffer struct {
	*differ
	funcs     pair[*model.Func]
	encodings pair[*model.Encoding]
	space     *model.WordSpace // holds the sets of words of both versions
	operands  []pair[*model.Var]
	// rekeyed has a condition for each new operand of a table's type.
	// It holds for the numbers that now stand for another row of that table.
	rekeyed  map[*model.Var]*model.Cond
	reported map[rowChange]bool
}

// newEncodingDiffer returns nil if the words differ in width. That is a change of the API, and reported there.
func (d *differ) newEncodingDiffer(f pair[*model.Func], encodings pair[*model.Encoding]) *encodingDiffer {
	if encodings.old.Width != encodings.new.Width {
		return nil
	}
	fields := pairOf(encodings.old.Operands.Fields, encodings.new.Operands.Fields)
	e := &encodingDiffer{
		differ:    d,
		funcs:     f,
		encodings: encodings,
		space:     encodings.new.NewSpace(),
		operands:  match(fields, variableName),
		rekeyed:   map[*model.Var]*model.Cond{},
		reported:  map[rowChange]bool{},
	}
	for _, operand := range e.operands {
		if inBoth(operand) && operand.new.Type.Kind == model.KindRow {
			e.rekeyed[operand.new] = rekeyedNumbers(operand)
		}
	}
	return e
}

// rekeyedNumbers returns the condition that the number of an operand stands for different rows in the two versions.
func rekeyedNumbers(operand pair[*model.Var]) *model.Cond {
	var conds []*model.Cond
	for _, row := range operand.new.Type.Enum.Rows {
		oldRow, wasRow := operand.old.Type.Enum.Numbered(row.Number).(*model.Row)
		if wasRow && oldRow.Key != row.Key {
			conds = append(conds, model.Equals(operand.new, row))
		}
	}
	return model.Or(conds...)
}

func patternKey(p *model.Pattern) string { return p.Row.Key }

// rows returns the old and the new pattern of each row.
func (e *encodingDiffer) rows() []pair[*model.Pattern] {
	return match(pairOf(e.encodings.old.Patterns, e.encodings.new.Patterns), patternKey)
}

// failIfExhausted spends the budget if the space of words has run out of room,
// so that the caller does not trust an incomplete comparison.
func (e *encodingDiffer) failIfExhausted() {
	if e.space.Exhausted() {
		e.budget.Left = 0
	}
}

// isEdited reports whether a row was added or removed, or differs in its words, its dialects or its operands.
func (e *encodingDiffer) isEdited(row pair[*model.Pattern]) bool {
	if !inBoth(row) {
		return true
	}
	words := both(row, e.space.Matching)
	return words.old != words.new ||
		e.cellsDiffer(both(row, (*model.Pattern).Presence)) ||
		e.wordsWithOtherOperands(row, words.new) != model.NoWords
}

// wordsWithOtherOperands returns some of the words of a set from which the versions of a row read different operands.
// The result is empty only if there are no such words.
func (e *encodingDiffer) wordsWithOtherOperands(row pair[*model.Pattern], within model.WordSet) model.WordSet {
	for _, operand := range e.operands {
		otherNumber := e.space.Disagreeing(within, row.old, operand.old, row.new, operand.new)
		if otherNumber != model.NoWords {
			return otherNumber
		}
		rekeyed := e.rekeyed[operand.new]
		if rekeyed == nil || !row.new.Has(operand.new) {
			continue
		}
		otherRow := e.space.And(within, e.space.Satisfying(row.new, rekeyed))
		if otherRow != model.NoWords {
			return otherRow
		}
	}
	return model.NoWords
}
