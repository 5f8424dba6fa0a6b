package emit

import (
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/rulec/rulec/gen/internal/gofile"
	"github.com/rulec/rulec/gen/internal/model"
)

// rowIndex returns the index of v among the rows of its enum, as a uint64. If v is not a row, it is out of range.
//
//	uint64(v) - 1     // if the rows are numbered 1, 2, 3 and so on
//	stagePlace(v) - 1 // if their numbers have gaps
func (d *definition) rowIndex(e *model.Enum, v expr) expr {
	if e.Consecutive() {
		return d.offsetFrom(e.Rows[0].Number, v)
	}
	return d.placeFunc(e).Call(v).Op("-", one)
}

// isRow returns the condition that v is a row of e.
func (d *definition) isRow(e *model.Enum, v expr) expr {
	switch {
	case len(e.Rows) == 0:
		return d.predeclared("false")
	case e.Consecutive():
		return between(d.row(e.Rows[0]), v, d.row(lastRow(e.Rows)))
	}
	return d.placeFunc(e).Call(v).Op("!=", zero)
}

func lastRow(rows []*model.Row) *model.Row { return rows[len(rows)-1] }

// placeFunc returns the private function that gives the place of a row in an enum whose numbers have gaps.
// Places count from 1, and a value that is not a row gives 0.
func (d *definition) placeFunc(e *model.Enum) expr {
	data := d.enums[e]
	if isSet(data.placeFunc) {
		return data.placeFunc
	}
	s := d.newPlaceSearch(e)
	b := d.newFunc(s.params...)
	var body block
	if runs := d.iotaRuns(e.Rows); !s.isDense() && suitsRanges(runs) {
		body = b.searchRanges(runs, s.results)
	} else {
		body = b.searchBody(s, b.returningResult(s.result))
	}
	const doc = "returns the place of v among the rows, from 1, or 0."
	data.placeFunc = b.declarePrivate(s.stem, doc, s.result.types(), body)
	return data.placeFunc
}

// newPlaceSearch declares a constant for the place of each row, and returns the search that finds those.
func (d *definition) newPlaceSearch(e *model.Enum) *search {
	s := &search{
		stem:   e.Type.Name + "Place",
		params: []*model.Var{param("v", e.Type)},
		result: ordinalResult("place", len(e.Rows)),
	}
	for _, row := range e.Rows {
		s.keys = append(s.keys, []model.Value{row})
	}
	doc := "The place of each " + e.Type.Name + " among the rows."
	s.results = d.declareOrdinals(s.stem, doc, len(e.Rows), func(i int) string { return e.Rows[i].Key })
	return s
}

// suitsRanges reports whether searchRanges suits some runs of rows better than a hash does. A new row renumbers the
// rest of its run, and in a hash table all those rows would move to other slots.
func suitsRanges(runs [][]*model.Row) bool {
	const (
		maxRuns     = 64
		maxShortRun = 8 // rows
	)
	isLong := func(run []*model.Row) bool { return len(run) > maxShortRun }
	return len(runs) <= maxRuns && slices.ContainsFunc(runs, isLong)
}

// searchRanges returns the body of a placeFunc that tests for each run of consecutive rows in turn.
//
//	switch {
//	case OpAdd <= v && v <= OpXor:
//		return uint64(v-OpAdd) + opPlace_add
//	}
//	return 0
func (b *funcBuilder) searchRanges(runs [][]*model.Row, places []model.Value) block {
	v := b.args[0]
	var cases block
	for _, run := range runs {
		first, last := b.row(run[0]), b.row(lastRow(run))
		offset := b.convert("uint64", v.Op("-", first))
		place := offset.Op("+", b.value(model.Uint64Type, places[run[0].Index]))
		cases = append(cases, gofile.Case([]expr{between(first, v, last)}, gofile.Return(place)))
	}
	return block{jen.Switch().Block(cases...), gofile.Return(zero)}
}
