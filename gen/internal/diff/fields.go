package diff

import (
	"fmt"
	"slices"

	"github.com/rulec/rulec/gen/internal/model"
)

// compareFields compares, row by row, an accessor of a field or of a part of a list field.
func (d *differ) compareFields(f pair[*model.Func], reads pair[model.Read]) {
	columns := pairOf(reads.old.Column, reads.new.Column)
	if d.comparedColumns[columns] {
		return
	}
	for _, rows := range rowsThatMayDiffer(both(f, receiverEnum), columns) {
		whole := cellCall{
			subject: rows.new.Key + "." + reads.new.Field,
			funcs:   f,
			args:    []model.Value{rows.new},
			cells:   pairOf(columns.old.Cell(rows.old.Index), columns.new.Cell(rows.new.Index)),
		}
		switch reads.new.Part {
		case model.Whole:
			d.compareCells(whole)
		case model.Length:
			d.compareCells(whole.partOfList(func(list model.List) model.Value { return model.IntOf(len(list)) }))
		case model.Item:
			d.compareItems(whole)
		case model.Admits:
			d.compareAdmitted(rows.new, whole)
		}
	}
	if reads.new.Part == model.Whole {
		d.comparedColumns[columns] = true // the length and the items of a list would only repeat these changes
		d.compareCells(cellCall{subject: "no row", funcs: f, args: []model.Value{noRow}, cells: both(reads, missCell)})
	}
}

func receiverEnum(f *model.Func) *model.Enum { return f.Params[0].Type.Enum }

// missCell returns what an accessor gives for a value that is no row. The integer 0 stands for any zero value.
func missCell(read model.Read) model.Cell {
	if read.Miss == nil {
		return model.Fixed(model.Int{})
	}
	return model.Fixed(read.Miss)
}

// rowsThatMayDiffer returns the rows that both versions have, in the new order.
// If both columns just list the rows for which they are true, it leaves out the rows that neither lists.
func rowsThatMayDiffer(enums pair[*model.Enum], columns pair[*model.Column]) (candidates []pair[*model.Row]) {
	if columns.old.Listed == nil || columns.new.Listed == nil {
		return sharedRows(enums)
	}
	for _, listed := range slices.Concat(columns.old.Listed.Rows, columns.new.Listed.Rows) {
		rows := pairOf(enums.old.Row(listed.Key), enums.new.Row(listed.Key))
		if inBoth(rows) {
			candidates = append(candidates, rows)
		}
	}
	slices.SortFunc(candidates, func(a, b pair[*model.Row]) int { return a.new.Index - b.new.Index })
	return slices.Compact(candidates)
}

// partOfList turns a call that returns a whole list into one that returns a part of it, and takes more arguments.
func (call cellCall) partOfList(part func(model.List) model.Value, moreArgs ...model.Value) cellCall {
	call.args = slices.Concat(call.args, moreArgs)
	call.cells = both(call.cells, func(cell model.Cell) model.Cell {
		return cell.Map(func(list model.Value) model.Value { return part(list.(model.List)) })
	})
	return call
}

// compareItems compares the lists of one row item by item.
func (d *differ) compareItems(whole cellCall) {
	lengths := both(whole.cells, func(cell model.Cell) int { return len(cell.Else.(model.List)) })
	for i := range max(lengths.old, lengths.new) {
		item := func(list model.List) model.Value {
			if i >= len(list) {
				return nil
			}
			return list[i]
		}
		call := whole.partOfList(item, model.IntOf(i))
		call.subject += fmt.Sprintf("[%d]", i)
		d.compareCells(call)
	}
}

// compareAdmitted compares which items the lists of one row admit.
func (d *differ) compareAdmitted(row *model.Row, whole cellCall) {
	if !d.cellsDiffer(whole.cells) {
		return
	}
	compare := func(name string, item model.Value) []*Change {
		admits := func(list model.List) model.Value {
			isListed := slices.ContainsFunc(list, func(listed model.Value) bool { return same(listed, item) })
			return model.Bool(isListed || len(list) == 0)
		}
		call := whole.partOfList(admits, item)
		call.subject = row.Key + " on " + name
		return d.compareCells(call)
	}
	changes := 0
	for _, item := range whole.funcs.new.Params[1].Type.Enum.Rows {
		changes += len(compare(item.Key, item))
	}
	if changes == 0 {
		// An empty list admits even a value that is no row, and so differs from a list of all rows.
		compare("no row", noRow)
	}
}
