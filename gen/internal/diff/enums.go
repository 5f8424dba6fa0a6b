package diff

import (
	"fmt"
	"math/big"
	"slices"

	"github.com/rulec/rulec/gen/internal/model"
)

func enumName(e *model.Enum) string { return e.Type.Name }

func rowKey(row *model.Row) string { return row.Key }

func sharedRows(enums pair[*model.Enum]) []pair[*model.Row] {
	return shared(pairOf(enums.old.Rows, enums.new.Rows), rowKey)
}

func isRenumbered(rows pair[*model.Row]) bool { return rows.old.Number != rows.new.Number }

// compareEnums compares the integer type of a table, which rows it has, and their numbers.
func (d *differ) compareEnums(enums pair[*model.Enum]) {
	name := enumName(enums.new)
	d.compareUnderlying(name, pairOf(enums.old.Underlying, enums.new.Underlying), enums.old.Pinned)

	numbers := numbering{typeName: name, unit: "number", reserved: enums.old.Reserved, stored: enums.old.Stored()}
	var moves []move
	for _, rows := range match(pairOf(enums.old.Rows, enums.new.Rows), rowKey) {
		row := newest(rows)
		hasConstant := row.Go != "" // compareAPI reports the constants that were added or removed
		switch {
		case rows.old == nil:
			if !hasConstant {
				d.add(addition(name+" "+row.Key, describeRow(row)))
			}
			d.checkReserved(numbers, row.Key, row.Number)
		case rows.new == nil:
			if !hasConstant {
				d.add(removal(name+" "+row.Key, describeRow(row)))
			}
		case isRenumbered(rows):
			moves = append(moves, move{key: row.Key, constant: row.Go, numbers: pairOf(rows.old.Number, row.Number)})
		}
	}
	d.reportMoves(numbers, moves)
}

// compareUnderlying compares the integer types behind a table or a flag set. A type that rulec chose may grow.
// It is breaking to change a type that the author had pinned, or to lose values, which a program may have as constants.
func (d *differ) compareUnderlying(name string, types pair[*model.Type], wasPinned bool) {
	if goType(types.old) == goType(types.new) {
		return
	}
	narrowed := !types.new.Holds(types.old.Min) || !types.new.Holds(types.old.Max)
	d.add(&Change{Subject: name, Old: types.old.Name, New: types.new.Name, Breaking: wasPinned || narrowed})
}

// A numbering is what the old version promised about the numbers of a table, or about the bits of a flag set.
type numbering struct {
	typeName string
	unit     string // "number" or "bit"
	reserved model.Reserved
	stored   bool // programs store the numbers, so none may move
}

// describe returns a text such as "bit 3".
func (n numbering) describe(number model.Int) string { return n.unit + " " + number.String() }

// checkReserved reports a new row or flag whose number was reserved, as stored data may still have that number.
func (d *differ) checkReserved(n numbering, key string, number model.Int) {
	if n.reserved.Has(number) {
		d.add(breakingChange(n.typeName+" "+key, n.describe(number)+" reserved", n.describe(number)))
	}
}

// A move is a row that has another number, or a flag that has another bit.
type move struct {
	key      string
	constant string // its Go name, if it has one
	numbers  pair[model.Int]
}

// reportMoves reports each move as breaking if programs store the numbers. Otherwise one line sums them all up.
func (d *differ) reportMoves(n numbering, moves []move) {
	if n.stored {
		for _, m := range moves {
			d.add(n.breakingMove(m))
		}
		return
	}
	if len(moves) == 0 {
		return
	}
	const shown = 3
	before := texts(moves, func(m move) string { return m.key + " = " + n.describe(m.numbers.old) })
	after := texts(moves, func(m move) string { return m.key + " = " + n.describe(m.numbers.new) })
	d.add(&Change{Subject: n.typeName + " renumbered", Old: abridged(before, shown), New: abridged(after, shown)})
}

func (n numbering) breakingMove(m move) *Change {
	subject := m.constant
	if subject == "" {
		subject = n.typeName + " " + m.key
	}
	c := breakingChange(subject, n.describe(m.numbers.old), n.describe(m.numbers.new))
	// One new row moves all that follow it by the same distance.
	distance := new(big.Int).Sub(m.numbers.new.Big(), m.numbers.old.Big())
	c.similarity = similarBy(fmt.Sprint(n.typeName, " moves by ", distance))
	return c
}

// compareRowTexts compares what the method String returns for each row.
func (d *differ) compareRowTexts(f pair[*model.Func]) {
	d.comparedTexts[f.new.Params[0].Type] = true
	for _, rows := range sharedRows(both(f, receiverEnum)) {
		d.compareCells(cellCall{
			subject: rows.new.Key + ".text",
			funcs:   f,
			args:    []model.Value{rows.new},
			cells:   both(rows, func(row *model.Row) model.Cell { return model.Fixed(model.String(row.Text)) }),
		})
	}
}

// compareRowOrder compares the order in which a function yields the rows of a table.
func (d *differ) compareRowOrder(f pair[*model.Func]) {
	enums := both(f, func(f *model.Func) *model.Enum { return f.Results[0].Elem.Enum })
	if slices.ContainsFunc(sharedRows(enums), isRenumbered) {
		return // the new numbers are reported, and show the new order
	}
	keys := both(enums, func(e *model.Enum) []string { return slices.Collect(e.Keys()) })
	if c := orderChange(f.new.CallName(), keys); c != nil {
		c.Witness = d.command(model.Call{Func: f.new})
		d.add(c)
	}
}
