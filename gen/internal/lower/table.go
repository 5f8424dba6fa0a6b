package lower

import (
	"slices"

	"github.com/rulec/rulec/gen/internal/model"
	"github.com/rulec/rulec/gen/internal/spec"
)

// declareTable declares the enum of a table, and returns the function that lowers the rest.
func (d *definition) declareTable(s *spec.Table) (finish func()) {
	applyClasses(d.builder, s.Classes, s.Rows)
	r := newRecords(d, &s.Records, "is a row of a table.", len(s.Rows))
	for i := range s.Rows {
		r.addRecord(s.Rows[i].Node, &s.Rows[i].Spec.Row)
	}
	r.endRows(s.Type)

	return func() {
		words := r.newWordLookup(s.Spelling)
		for i, row := range r.Rows {
			d.lowerTableRow(row, &s.Rows[i], words)
		}
		words.addPadded()
		offerTableLookups(words, s.Rows)
		words.offerTextFuncs()
		r.lowerFields()
		r.offerLexerFuncs(s.Lexing)
	}
}

// lowerTableRow reads the `when` of a row, and adds its spellings to the lookup.
func (d *definition) lowerTableRow(row *model.Row, entry *spec.Entry[spec.TableRow], words *wordLookup) {
	s := &entry.Spec
	row.When = d.readCond(s.When.Node)
	d.claimPossible(s.Allowance, "the row", entry.Node, row.When)
	if s.Lookup.Or(true) {
		words.addSpellings(row.Index, entry.Node, s)
	} else if len(s.Aliases) > 0 {
		d.errs.Errorf(s.Aliases[0].Pos(), "no lookup finds this row, so it can have no alias").
			Fix("remove `aliases` or `lookup`")
	}
}

// offerTableLookups offers the lookups of a table. They depend on the dialect if any row has a `when`.
func offerTableLookups(words *wordLookup, entries spec.Named[spec.TableRow]) {
	table := words.enum
	words.anyDialect = words.column("Row", table.Type, nil, func(i int) model.Cell {
		return model.Fixed(table.Rows[i])
	})
	hasWhen := func(entry spec.Entry[spec.TableRow]) bool { return entry.Spec.When.Node != nil }
	needsDialect := slices.ContainsFunc(entries, hasWhen)
	found := words.anyDialect
	if needsDialect {
		found = words.column("Found", table.Type, nil, func(i int) model.Cell {
			row := table.Rows[i]
			return model.Choose(nil, model.Choice{When: row.When, Value: row, Pos: row.Pos})
		})
	}
	words.offerLookups(found, needsDialect)
}
