package lower

import (
	"github.com/rulec/rulec/gen/internal/model"
	"github.com/rulec/rulec/gen/internal/spec"
)

func (d *definition) declareTable(s *spec.Table) func() {
	applyClasses(d.builder, s.Classes, s.Rows)
	r := newRecords(d, &s.Records, "is a row of a table.", len(s.Rows))
	for i := range s.Rows {
		r.addRecord(s.Rows[i].Node, &s.Rows[i].Spec.Row)
	}
	r.endRows(s.Type)

	return func() {
		w := r.newWordLookup(s.Spelling)
		conditional := false
		for i := range s.Rows {
			entry := &s.Rows[i]
			r.Rows[i].When, conditional = d.readCond(entry.Spec.When.Node), conditional || entry.Spec.When.Node != nil
			d.claimPossible(entry.Spec.Allowance, "the row", entry.Node, r.Rows[i].When)
			if entry.Spec.Lookup.Or(true) {
				w.addSpellings(i, entry.Node, &entry.Spec)
			} else if len(entry.Spec.Aliases) > 0 {
				d.errs.Errorf(entry.Spec.Aliases[0].Pos(), "no lookup finds this row, so it can have no alias").Fix("remove `aliases` or `lookup`")
			}
		}
		w.addPadded()
		w.anyDialect = w.column("Row", r.Type, nil, func(i int) model.Cell { return model.Fixed(r.Rows[i]) })
		found := w.anyDialect
		if conditional {
			found = w.column("Found", r.Type, nil, func(i int) model.Cell {
				return model.Choose(nil, model.Choice{When: r.Rows[i].When, Value: r.Rows[i], Pos: r.Rows[i].Pos})
			})
		}
		w.offerLookups(found, conditional)
		w.offerTextFuncs()
		r.lowerFields()
		r.offerLexerFuncs(s.Lexing)
	}
}
