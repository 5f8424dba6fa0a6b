package emit

import (
	"maps"
	"slices"

	"github.com/rulec/rulec/gen/internal/gofile"
	"github.com/rulec/rulec/gen/internal/model"
)

// This file emits AppliesTo, which says whether a spelling of an attribute can stand on a subject, such as a function.
// Thousands of spellings have only a few dozen different lists of subjects. So each list is written once,
// as a []bool that is indexed by subject, and a spelling holds the ordinal of its list.

// coversColumn is the one column of the table of those slices.
const coversColumn = "covers"

// declareSubjectSets declares the table of the different lists in c.
// It also returns a column that has the ordinal of each row's list, or nil for a row that has none.
//
//	var attrSubjectSets = [...][]bool{
//		attrOn_Record: {AttrSubjectRecord: true, AttrSubjectUnion: true},
//	}
func (d *definition) declareSubjectSets(c *model.Column) (sets *table, ordinalsByRow *model.Column) {
	// Lists are told apart by what the author wrote. The cells also have the subjects that those include.
	firstRowWith := map[string]int{}
	for row, written := range slices.Backward(c.Written) {
		if len(written) > 0 {
			firstRowWith[written.String()] = row
		}
	}
	lists := slices.Sorted(maps.Keys(firstRowWith))
	rowOf := func(list int) int { return firstRowWith[lists[list]] }
	keyOf := func(list int) string { return keyText(c.Written[rowOf(list)]) }
	const ordinalsDoc = "The index of each list of subjects in the table below."
	ordinals := d.declareOrdinals(d.def.Go+"On", ordinalsDoc, len(lists), keyOf)

	// Ordinals count from 1, so record i is for list i-1.
	index := func(record int) (key expr, present bool) {
		if record == 0 {
			return omitted, false
		}
		return d.value(model.Uint64Type, ordinals[record-1]), true
	}
	covers := func(record int) expr { return d.subjectSet(c.Cell(rowOf(record - 1)).Else.(model.List)) }
	const doc = "marks the subjects that each list covers. Item 0 is empty, for the spellings that have no list."
	sets = d.declareTable(tableSpec{
		stem:           d.def.Go + "SubjectSets",
		doc:            doc,
		records:        len(lists) + 1,
		columns:        []column{{name: coversColumn, typ: model.SliceOf(model.BoolType), spell: covers}},
		index:          index,
		explicitLength: len(lists) == 0,
	})

	ordinalsByRow = &model.Column{Type: smallestUnsigned(len(lists))}
	for _, written := range c.Written {
		var ordinal model.Value
		if list, found := slices.BinarySearch(lists, written.String()); found {
			ordinal = ordinals[list]
		}
		ordinalsByRow.Append(model.Fixed(ordinal))
	}
	return sets, ordinalsByRow
}

// subjectSet returns the literal of a []bool that is true for each of some subjects.
func (p *Package) subjectSet(subjects model.List) expr {
	var members []expr
	for _, subject := range subjects {
		members = append(members, gofile.Keyed(p.row(subject.(*model.Row)), p.predeclared("true")))
	}
	return gofile.Composite(omitted, members...)
}

// admitsSubject returns the body of AppliesTo. A spelling that lists no subjects admits them all.
//
//	covers := attrSubjectSets[attrSpellingRows[i].subjects]
//	if uint64(subject) < uint64(len(covers)) {
//		return covers[subject]
//	}
//	return len(covers) == 0
func (b *funcBuilder) admitsSubject(e *model.Enum, c *model.Column) block {
	then := func(row record) block {
		tables := b.rowTablesOf(e)
		covers, subject := b.local("covers"), b.args[1]
		inRange := b.convert("uint64", subject).Op("<", b.convert("uint64", b.length(covers)))
		ordinal := row.get(tables.fields[c].value)
		return block{
			gofile.Define(covers, tables.subjectSets.at(ordinal).stored(coversColumn)),
			gofile.If(inRange, gofile.Return(covers.Index(subject))),
			gofile.Return(b.length(covers).Op("==", zero)),
		}
	}
	return b.ifRow(e, then, gofile.Return(b.predeclared("false")))
}
