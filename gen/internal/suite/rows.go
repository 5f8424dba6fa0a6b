package suite

import (
	"maps"
	"slices"

	"github.com/rulec/rulec/gen/internal/model"
)

// rowsAndNonRows returns the rows of e, and then some numbers that are no row: zero, and those next to rows.
func rowsAndNonRows(e *model.Enum) (values []model.Value) {
	candidates := []model.Int{model.IntOf(0)}
	least, most := e.Bounds()
	for _, row := range e.Rows {
		values = append(values, row)
		isAtEnd := row.Number == least || row.Number == most
		mayBorderGap := !e.Consecutive() && isSampled(row.Key, len(e.Rows))
		if isAtEnd || mayBorderGap {
			before, _ := row.Number.Add(-1)
			after, _ := row.Number.Add(1)
			candidates = append(candidates, before, after)
		}
	}
	if ten := model.IntOf(10); most.Compare(ten) < 0 {
		candidates = append(candidates, ten) // shows that numbers print in decimal
	}
	slices.SortFunc(candidates, model.Int.Compare)
	for _, n := range slices.Compact(candidates) {
		if !e.HasNumber(n) && e.Type.Holds(n) {
			values = append(values, n)
		}
	}
	return values
}

// tryRows tries each row, and some numbers that are no row.
func (b *builder) tryRows() {
	e := b.Params[0].Type.Enum
	b.reserve(len(e.Rows))
	for _, v := range rowsAndNonRows(e) {
		row, isRow := v.(*model.Row)
		var cells []model.Cell
		for _, fn := range b.Funcs {
			if isRow && fn.Dialect {
				cells = append(cells, fn.Body.(model.Read).Column.Cell(row.Index))
			}
		}
		b.try(args(v), cells...)
	}
}

// tryListedRows tries the rows of a listing, the numbers next to them, and zero.
func (b *builder) tryListedRows(listing *model.Listing) {
	values := []model.Value{listing.Of.Type.Zero()}
	for _, row := range listing.Rows {
		values = append(values, row)
		values = append(values, neighbours(listing.Of.Type, row)...)
	}
	slices.SortFunc(values, func(x, y model.Value) int { return model.Number(x).Compare(model.Number(y)) })
	for _, v := range slices.Compact(values) {
		b.try(args(v))
	}
}

// Items returns the items that a check of the kind Subjects tries each row with.
func (c *Check) Items() model.List { return rowsAndNonRows(c.Others[0].Params[1].Type.Enum) }

// trySubjects fills a check of the kind Subjects. All the rows that admit the same items share one case.
func (b *builder) trySubjects() {
	items := b.Items()
	rowsByKey := map[string]model.List{}
	resultsByKey := map[string][]model.Value{}
	for _, row := range rowsAndNonRows(b.Others[0].Params[0].Type.Enum) {
		listed, areRefused := b.admittedBy(row, items)
		results := []model.Value{listed, model.Bool(areRefused)}
		key := model.List(results).String()
		rowsByKey[key] = append(rowsByKey[key], row)
		resultsByKey[key] = results
	}
	for _, key := range slices.Sorted(maps.Keys(rowsByKey)) {
		b.keep(Case{Args: args(rowsByKey[key]), Results: resultsByKey[key]}, nil)
	}
}

// admittedBy lists the items that a row admits or, if that list is shorter, the items that it refuses.
func (b *builder) admittedBy(row model.Value, items model.List) (listed model.List, areRefused bool) {
	var admitted, refused model.List
	for _, item := range items {
		results, _ := b.zero.Call(b.Others[0], args(row, item))
		if results[0] == model.Bool(true) {
			admitted = append(admitted, item)
		} else {
			refused = append(refused, item)
		}
	}
	if len(refused) < len(admitted) {
		return refused, true
	}
	return admitted, false
}
