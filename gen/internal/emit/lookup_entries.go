package emit

import (
	"slices"
	"strings"

	"github.com/rulec/rulec/gen/internal/chars"
	"github.com/rulec/rulec/gen/internal/model"
	"github.com/rulec/rulec/gen/internal/plan"
)

// lookupData is what all the functions of a lookup share.
//
// If they return nothing but a row, their searches find that row directly. Otherwise
// the searches find the ordinal of a record in a table of entries, which holds the results.
//
// One lookup can extend another, by an index in front of its indexes and entries after its entries: UnmarshalText
// accepts the keys of the rows as well as the spellings that Lookup finds. Two such lookups share one lookupData.
type lookupData struct {
	base    *model.Lookup // the lookup with the fewest entries
	largest *model.Lookup // the one that has them all; often the same
	funcs   []*model.Func // those that probe either

	result  searchResult
	results []model.Value // by entry of the largest lookup, what a search for its key finds

	entries *table        // nil if the searches find rows
	stored  storedColumns // where that table has each column

	// The rest is declared on first use.
	searches   map[*model.Index]*search
	finders    map[*model.Lookup]expr // see finderOf
	findAtFunc *helper                // see findAt
	wordEnds   expr                   // see scan
	matchFunc  *helper                // see match
}

func (l *lookupData) findsRows() bool { return l.entries == nil }

// lookupDataOf returns the data of a lookup. On first use it declares the table of entries, if one is needed.
func (d *definition) lookupDataOf(lookup *model.Lookup) *lookupData {
	lastIndex := lookup.Indexes[len(lookup.Indexes)-1] // which a lookup has in common with those that extend it
	if d.lookups[lastIndex] != nil {
		return d.lookups[lastIndex]
	}
	l := &lookupData{
		base:     lookup,
		largest:  lookup,
		stored:   storedColumns{},
		searches: map[*model.Index]*search{},
		finders:  map[*model.Lookup]expr{},
	}
	d.lookups[lastIndex] = l

	var columns []*model.Column
	for _, fn := range d.def.Funcs {
		if probe, isProbe := fn.Body.(model.Probe); isProbe && slices.Contains(probe.Lookup.Indexes, lastIndex) {
			l.addFunc(fn, probe.Lookup)
			columns = append(columns, probe.Columns...)
		}
	}
	distinct, storedAs := distinctColumns(columns)
	if len(distinct) == 1 && l.canFindRows(distinct[0]) {
		l.result = rowResult(distinct[0].Type)
		l.results = distinct[0].Values()
		return l
	}
	d.declareEntries(l, distinct)
	for _, c := range columns {
		l.stored[c] = l.stored[storedAs[c]]
	}
	return l
}

// addFunc notes a function that probes the given lookup.
func (l *lookupData) addFunc(fn *model.Func, lookup *model.Lookup) {
	l.funcs = append(l.funcs, fn)
	if len(lookup.Entries) > len(l.largest.Entries) {
		l.largest = lookup
	} else if len(lookup.Entries) < len(l.base.Entries) {
		l.base = lookup
	}
}

// distinctColumns returns the columns that must be stored, the longest first. It drops each that only repeats the start
// of another. storedAs maps every given column to the distinct one that has its cells.
func distinctColumns(columns []*model.Column) (distinct []*model.Column, storedAs map[*model.Column]*model.Column) {
	longestFirst := func(a, b *model.Column) int { return b.Len() - a.Len() }
	storedAs = map[*model.Column]*model.Column{}
	for _, c := range slices.SortedStableFunc(slices.Values(columns), longestFirst) {
		i := slices.IndexFunc(distinct, func(longer *model.Column) bool { return startsWithCells(longer, c) })
		if i < 0 {
			i = len(distinct)
			distinct = append(distinct, c)
		}
		storedAs[c] = distinct[i]
	}
	return distinct, storedAs
}

// startsWithCells reports whether a column is c, or starts with the cells of c in every dialect.
func startsWithCells(longer, c *model.Column) bool {
	if longer == c {
		return true
	}
	if longer.Type != c.Type || longer.Optional != c.Optional || longer.Varies() || c.Varies() {
		return false
	}
	return slices.EqualFunc(longer.Values()[:c.Len()], c.Values(), model.Equal)
}

// canFindRows reports whether the searches can return the cells of a column directly.
// Every key must have a row, the same in all dialects, and a search must be able to tell that from a miss.
func (l *lookupData) canFindRows(c *model.Column) bool {
	if c.Type.Kind != model.KindRow || !c.Optional || c.Varies() {
		return false
	}
	rows := c.Values()[1:] // entry 0 is the miss
	if slices.Contains(rows, nil) {
		return false
	}
	// A table gives 0 for a miss, which must then be no row. A switch has a return statement of its own for a miss.
	keyType := l.funcs[0].Params[0].Type
	isFewTexts := keyType.IsText() && len(rows) <= plan.MaxSwitch
	isSwitch := isFewTexts || keyType.Kind == model.KindForeign
	return isSwitch || zeroIsNoRow(c.Type)
}

// declareEntries declares the table of entries with the given columns, and a constant for the index of each record.
//
//	var keywordEntries = [...]struct{ ... }{
//		/* "any other" */ {},
//		/* "if" */ {row: KeywordIf, status: KeywordStatusEnabled},
//	}
func (d *definition) declareEntries(l *lookupData, columns []*model.Column) {
	stem := l.base.Name
	recordOf, entryOf := shareRecords(columns, len(l.largest.Entries))
	records := len(entryOf)
	label := func(record int) string {
		if record == 0 {
			return "any other"
		}
		return keyText(l.largest.Entries[entryOf[record]].Args)
	}

	const doc = "The index of each key's record in the table below."
	ordinals := d.declareOrdinals(stem+"Entry", doc, records-1, func(i int) string { return label(i + 1) })
	ordinals = slices.Insert(ordinals, 0, model.Value(model.Int{})) // for the miss, so that a record indexes this
	l.result = ordinalResult("entry", records)
	for _, record := range recordOf {
		l.results = append(l.results, ordinals[record])
	}

	spec := tableSpec{
		stem:       stem + "Entries",
		doc:        "holds what each key stands for.",
		records:    records,
		packed:     records > plan.MaxReadable,
		label:      label,
		addressing: addressing{typ: l.result.stored, of: func(record int) model.Value { return ordinals[record] }},
	}
	names := fieldNames{}
	for _, c := range columns {
		name := strings.TrimPrefix(c.Name, l.largest.Name)
		name = strings.TrimPrefix(name, stem)
		added, stored := storeCells(c, asIdentifier(name), names, func(record int) int { return entryOf[record] })
		spec.columns = append(spec.columns, added...)
		l.stored[c] = stored
	}
	l.entries = d.declareTable(spec)
}

// shareRecords gives one record to all the entries that have the same cells, such as a word and its aliases.
// It returns the record of each entry, and the first entry of each record.
// Entry 0, the miss, has record 0 to itself, because a key that is found must end the search.
func shareRecords(columns []*model.Column, entries int) (recordOf, entryOf []int) {
	recordOf = make([]int, entries)
	entryOf = []int{0}
	byCells := map[string]int{}
	for entry := 1; entry < entries; entry++ {
		cells := cellsSignature(columns, entry)
		record, known := byCells[cells]
		if !known {
			record = len(entryOf)
			byCells[cells] = record
			entryOf = append(entryOf, entry)
		}
		recordOf[entry] = record
	}
	return recordOf, entryOf
}

// cellsSignature returns a text that two entries have in common only if all their cells are the same.
func cellsSignature(columns []*model.Column, entry int) string {
	var text strings.Builder
	for _, c := range columns {
		if entry >= c.Len() {
			continue
		}
		cell := c.Cell(entry)
		text.WriteString(chars.Quote(cell.Signature()))
		for i := range len(cell.Choices) + 1 { // the last is the Else
			text.WriteString(model.Show(cell.Value(i)) + ",")
		}
	}
	return text.String()
}

// keyText joins the parts of a key that are not empty with spaces, for a name or a comment.
func keyText(parts []model.Value) string {
	var texts []string
	for _, part := range parts {
		if text := model.Plain(part); text != "" {
			texts = append(texts, text)
		}
	}
	return strings.Join(texts, " ")
}
