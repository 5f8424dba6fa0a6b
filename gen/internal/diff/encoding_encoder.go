package diff

import (
	"math"
	"slices"

	"github.com/rulec/rulec/gen/internal/model"
)

// compareEncoders reports each row that gives another word, or another error, for some operands.
func (d *differ) compareEncoders(f pair[*model.Func], encoders pair[model.Encode]) {
	e := d.newEncodingDiffer(f, pairOf(encoders.old.Encoding, encoders.new.Encoding))
	if e == nil {
		return
	}
	for _, row := range e.rows() {
		if !inBoth(row) {
			continue
		}
		mayDiffer := e.isEdited(row) || row.old.Fixed != row.new.Fixed || row.old.Unmet() != row.new.Unmet()
		if mayDiffer {
			e.compareEncodedRow(row)
		}
	}
	e.failIfExhausted()
}

// compareEncodedRow reports the first operands that it finds for which the versions encode a row differently.
// It tries a dialect in which both versions have the row, and then the dialects in which only one has it.
func (e *encodingDiffer) compareEncodedRow(row pair[*model.Pattern]) {
	presence := both(row, (*model.Pattern).Presence)
	// The solver looks for differences. To find a dialect in which a cell is true, compare it with one that never is.
	presentInBoth := model.Truth(model.And(row.old.Row.When, row.new.Row.When), row.new.Pos)
	never := model.Fixed(model.Bool(false))
	dialects := slices.Concat(e.outcomes(pairOf(never, presentInBoth)), e.outcomes(presence))
	for _, dialect := range dialects {
		options := e.options.records(dialect.witness)
		for _, operands := range e.sampleOperands(row) {
			calls := pairOf(
				model.Call{Func: e.funcs.old, Args: []model.Value{row.old.Row, operands.old}, Options: options.old},
				model.Call{Func: e.funcs.new, Args: []model.Value{row.new.Row, operands.new}, Options: options.new},
			)
			if !e.answersDiffer(calls) {
				continue
			}
			e.add(&Change{
				Subject: row.new.Row.Key + " " + operands.new.String(),
				Old:     e.old.answer(calls.old),
				New:     e.new.answer(calls.new),
				When:    e.when(options, both(presence, model.Cell.Conds)),
				Witness: e.command(calls.new),
			})
			return
		}
	}
}

// sampleOperands returns a few sets of operands for a row.
// If the versions encode any operands differently, they also differ on one of these.
func (e *encodingDiffer) sampleOperands(row pair[*model.Pattern]) (samples []pair[model.Record]) {
	words := both(row, e.space.Matching)
	for _, p := range present(row) {
		matched := e.space.Matching(p)
		matchedInOneVersion := e.space.And(matched, e.space.Xor(words.old, words.new))
		withOtherOperands := e.wordsWithOtherOperands(row, matched)
		refused := e.space.Minus(e.space.Cube(p.Fixed), matched)
		for _, set := range []model.WordSet{matched, matchedInOneVersion, withOtherOperands, refused} {
			if set == model.NoWords {
				continue
			}
			fewBitsSet := e.space.Near(set, 0)
			manyBitsSet := e.space.Near(set, math.MaxUint64)
			samples = append(samples, e.operandsIn(p, fewBitsSet), e.operandsIn(p, manyBitsSet))
		}
	}
	return samples
}

// operandsIn returns the operands that a pattern of either version reads from a word, as each version takes them.
// An operand that one version lacks, or has no room for, stays zero.
func (e *encodingDiffer) operandsIn(p *model.Pattern, word uint64) pair[model.Record] {
	records := both(e.encodings, func(encoding *model.Encoding) model.Record {
		return encoding.Operands.Zero().(model.Record)
	})
	for _, operand := range e.operands {
		if !inBoth(operand) {
			continue
		}
		own := operand.new // the half that is of the same version as p
		if p.Has(operand.old) {
			own = operand.old
		}
		value := p.Read(own, word)
		if p.Has(own) && fitsBoth(value, operand) {
			records.old.Values[operand.old.Index] = e.old.convert(value, operand.old.Type)
			records.new.Values[operand.new.Index] = e.new.convert(value, operand.new.Type)
		}
	}
	return records
}

func fitsBoth(value model.Value, operand pair[*model.Var]) bool {
	n, isInt := value.(model.Int)
	if !isInt {
		return true
	}
	return operand.old.Type.Holds(n) && operand.new.Type.Holds(n)
}
