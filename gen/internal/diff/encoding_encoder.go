package diff

import (
	"slices"

	"github.com/rulec/rulec/gen/internal/model"
)

// encoder reports each row that gives another word, or another error, for some operands.
func (d *differ) encoder(f pair[*model.Func], bodies pair[model.Encode]) {
	e := d.newEncodingDiffer(f, pair[*model.Encoding]{bodies.old.Encoding, bodies.new.Encoding})
	if e == nil {
		return
	}
	for _, row := range e.rows() {
		if row.old == nil || row.new == nil {
			continue
		}
		if e.isEdited(row) || row.old.Fixed != row.new.Fixed || row.old.Unmet() != row.new.Unmet() {
			e.rowEncoding(row)
		}
	}
	e.finish()
}

func (e *encodingDiffer) rowEncoding(row pair[*model.Pattern]) {
	presence := both(row, (*model.Pattern).Presence)
	// Against a cell that is false everywhere, the solver finds a dialect in which both versions have the row.
	inBoth := model.Truth(model.And(row.old.Row.When, row.new.Row.When), row.new.Pos)
	nowhere := model.Fixed(model.Bool(false))
	dialects := slices.Concat(e.outcomes(pair[model.Cell]{nowhere, inBoth}), e.outcomes(presence))
	for _, o := range dialects {
		options := e.options.records(o.witness)
		for _, operands := range e.tellingOperands(row) {
			calls := pair[model.Call]{
				model.Call{Func: e.funcs.old, Args: []model.Value{row.old.Row, operands.old}, Options: options.old},
				model.Call{Func: e.funcs.new, Args: []model.Value{row.new.Row, operands.new}, Options: options.new},
			}
			if !e.differs(calls) {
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

// tellingOperands returns a few operands. If the versions of a row encode any differently, they do so one of these.
func (e *encodingDiffer) tellingOperands(row pair[*model.Pattern]) (found []pair[model.Record]) {
	words := both(row, e.space.Matching)
	for _, p := range present(row) {
		own := e.space.Matching(p)
		sets := []model.WordSet{
			own,
			e.space.And(own, e.space.Xor(words.old, words.new)),
			e.misread(row, own),
			e.space.Minus(e.space.Cube(p.Fixed), own),
		}
		for _, set := range sets {
			if set != model.NoWords {
				found = append(found, e.operandsIn(p, e.space.Near(set, 0)))
				found = append(found, e.operandsIn(p, e.space.Near(set, ^uint64(0))))
			}
		}
	}
	return found
}

// operandsIn returns the operands that a pattern of either version reads from a word, as each version takes them.
func (e *encodingDiffer) operandsIn(p *model.Pattern, word uint64) pair[model.Record] {
	records := both(e.encodings, func(encoding *model.Encoding) model.Record {
		return encoding.Operands.Zero().(model.Record)
	})
	for _, v := range e.operands {
		if v.old == nil || v.new == nil {
			continue
		}
		own := v.new
		if p.Has(v.old) {
			own = v.old
		}
		if value := p.Read(own, word); p.Has(own) && fitsBoth(value, v) {
			records.old.Values[v.old.Index] = e.old.value(value, v.old.Type)
			records.new.Values[v.new.Index] = e.new.value(value, v.new.Type)
		}
	}
	return records
}

func fitsBoth(value model.Value, v pair[*model.Var]) bool {
	n, isInt := value.(model.Int)
	return !isInt || v.old.Type.Holds(n) && v.new.Type.Holds(n)
}
