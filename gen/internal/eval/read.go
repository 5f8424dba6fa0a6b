package eval

import (
	"fmt"
	"slices"

	"github.com/rulec/rulec/gen/internal/model"
)

// callRead returns a field of the row args[0], or the part of that field which the body asks for.
func (d *Dialect) callRead(body model.Read, args []model.Value) ([]model.Value, error) {
	value := body.Miss
	row, isRow := args[0].(*model.Row)
	if isRow {
		value = d.Cell(body.Column.Cell(row.Index))
	}
	list, _ := value.(model.List)
	switch body.Part {
	case model.Whole:
		return appendCell(make([]model.Value, 0, 2), body.Column, value), nil
	case model.Length:
		return values(model.IntOf(len(list))), nil
	case model.Item:
		i := bitsOf(args[1])
		if i >= uint64(len(list)) {
			return nil, fmt.Errorf("index %v is outside a list of %d", args[1], len(list))
		}
		return values(list[i]), nil
	case model.Admits:
		return values(model.Bool(isRow && model.Admit(list, args[1]))), nil
	}
	panic(unhandled(body.Part))
}

func (e *explainer) explainRead(body model.Read, args []model.Value) {
	row, isRow := args[0].(*model.Row)
	if !isRow {
		e.say("%v is no row", args[0])
		return
	}
	column := body.Column
	cell := column.Cell(row.Index)
	switch {
	case body.Part == model.Admits:
		e.explainAdmits(body, row, args[1])
	case column.Written != nil:
		e.explainTransitive(body, row)
	case column.Type.Radix != "":
		e.sayAt(row.Pos, "%s of %v is %s", body.Field, row, column.Type.Radix.Show(cell.Else))
	default:
		e.sayAt(row.Pos, "%s of %v is %s", body.Field, row, e.describeCell(cell))
	}
}

// explainTransitive shows how the list of a transitive field grows from what the author wrote for one row.
// It searches breadth first, so each item is put down to the nearest row that lists it.
func (e *explainer) explainTransitive(body model.Read, start *model.Row) {
	written := body.Column.Written
	e.sayAt(start.Pos, "%v lists %v", start, written[start.Index])
	seen := map[model.Value]bool{}
	queue := []*model.Row{start}
	for len(queue) > 0 {
		row := queue[0]
		queue = queue[1:]
		var added model.List
		for _, item := range written[row.Index] {
			if !seen[item] {
				seen[item] = true
				added = append(added, item)
				queue = append(queue, item.(*model.Row))
			}
		}
		if row != start && added != nil {
			e.sayAt(row.Pos, "%v adds %v", row, added)
		}
	}
	e.sayAt(start.Pos, "so %s of %v is %v", body.Field, start, body.Column.Cell(start.Index).Else)
}

// explainAdmits says why an attribute can or cannot be applied to a subject.
func (e *explainer) explainAdmits(body model.Read, row *model.Row, subject model.Value) {
	written := body.Column.Written[row.Index]
	covered := body.Column.Cell(row.Index).Else.(model.List)
	e.sayAt(row.Pos, "%s of %v is %v", body.Field, row, written)
	switch {
	case len(written) == 0:
		e.sayAt(row.Pos, "with none, it can stand on anything")
	case slices.Contains(covered, subject):
		e.sayAt(row.Pos, "that covers %v", subject)
	default:
		e.sayAt(row.Pos, "that covers %v, but not %v", covered, subject)
	}
}
