package model

import (
	"iter"
	"slices"
	"strings"

	"github.com/rulec/rulec/gen/internal/diag"
)

// A Cell is a value that may depend on the dialect. It works like a chain of if and else:
// its value is that of the first choice whose condition holds, or Else if none does.
type Cell struct {
	Choices []Choice
	Else    Value
}

// A Choice is a value and the condition under which a Cell takes it.
type Choice struct {
	When  *Cond
	Value Value
	Pos   diag.Pos
}

// Fixed returns the cell that is v in every dialect.
func Fixed(v Value) Cell { return Cell{Else: v} }

// Choose returns the cell that has the given Else and choices, less those that can make no difference:
// a choice that never holds, those after one that always holds, and final ones with the same value as Else.
func Choose(otherwise Value, choices ...Choice) Cell {
	cell := Cell{Else: otherwise}
	for _, choice := range choices {
		if choice.When == True {
			cell.Else = choice.Value
			break
		}
		if choice.When != False {
			cell.Choices = append(cell.Choices, choice)
		}
	}
	kept := len(cell.Choices)
	for kept > 0 && Equal(cell.Choices[kept-1].Value, cell.Else) {
		kept--
	}
	cell.Choices = cell.Choices[:kept]
	return cell
}

// Truth returns the cell that is true where c holds, and false elsewhere.
func Truth(c *Cond, pos diag.Pos) Cell {
	return Choose(Bool(false), Choice{When: c, Value: Bool(true), Pos: pos})
}

// Value returns the value of choice i, or Else if i is the number of choices.
func (c Cell) Value(i int) Value {
	if i < len(c.Choices) {
		return c.Choices[i].Value
	}
	return c.Else
}

// values yields the value of each choice, and then Else.
func (c Cell) values() iter.Seq[Value] {
	return func(yield func(Value) bool) {
		for _, choice := range c.Choices {
			if !yield(choice.Value) {
				return
			}
		}
		yield(c.Else)
	}
}

// Conds returns the condition of each choice of c.
func (c Cell) Conds() []*Cond { return CondsOf(c.Choices) }

// CondsOf returns the condition of each choice.
func CondsOf(choices []Choice) (conds []*Cond) {
	for _, choice := range choices {
		conds = append(conds, choice.When)
	}
	return conds
}

// When returns the condition under which the value of c passes a test.
func (c Cell) When(test func(Value) bool) *Cond {
	when := Const(test(c.Else))
	for _, choice := range slices.Backward(c.Choices) {
		if test(choice.Value) {
			when = Or(choice.When, when)
		} else {
			when = And(Not(choice.When), when)
		}
	}
	return when
}

// whenEquals returns the condition under which c has the given value.
func (c Cell) whenEquals(want Value) *Cond {
	return c.When(func(v Value) bool { return Equal(v, want) })
}

// Signature returns a text that two cells share if they have the same conditions, whatever their values.
func (c Cell) Signature() string {
	var signature strings.Builder
	for _, choice := range c.Choices {
		signature.WriteString(choice.When.String() + "\n")
	}
	return signature.String()
}

// Map returns a cell with the conditions of c, in which each value v is replaced by f(v).
func (c Cell) Map(f func(Value) Value) Cell {
	var choices []Choice
	for _, choice := range c.Choices {
		choices = append(choices, Choice{When: choice.When, Value: f(choice.Value), Pos: choice.Pos})
	}
	return Choose(f(c.Else), choices...)
}

// A Column holds a cell for each row of an enum, or for each entry of a lookup.
type Column struct {
	Name     string // a stem for the Go names of its tables
	Type     *Type
	Optional bool // a cell may be nil, so Go returns a second result that says whether there is a value

	// Written is set for a column of lists that rulec has completed by following references, as it does for a
	// transitive field. It holds, for each cell, the shorter list that the author wrote.
	Written []List

	// Listed is set for a column of booleans that is true for just a few rows. The column then stores
	// no cells, so that many such columns cost no more than their lists of rows.
	Listed *Listing

	// Few cells depend on the dialect, so their choices are stored apart.
	values  []Value          // the Else of each cell
	choices map[int][]Choice // by the index of the cell
}

// A Listing is some of the rows of an enum.
type Listing struct {
	Of   *Enum
	Rows []*Row // in the enum's order
}

// has reports whether the row with the given index is listed.
func (l *Listing) has(index int) bool {
	_, found := slices.BinarySearchFunc(l.Rows, index, func(row *Row, index int) int { return row.Index - index })
	return found
}

// Grow makes room for n more cells.
func (c *Column) Grow(n int) { c.values = slices.Grow(c.values, n) }

// Append adds a cell.
func (c *Column) Append(cell Cell) {
	if len(cell.Choices) > 0 {
		if c.choices == nil {
			c.choices = map[int][]Choice{}
		}
		c.choices[len(c.values)] = cell.Choices
	}
	c.values = append(c.values, cell.Else)
}

// Cell returns cell i.
func (c *Column) Cell(i int) Cell {
	if c.Listed != nil {
		return Fixed(Bool(c.Listed.has(i)))
	}
	return Cell{Choices: c.choices[i], Else: c.values[i]}
}

// Values returns the Else of each cell. It returns nil for a column that is Listed.
func (c *Column) Values() []Value { return c.values }

// Len returns the number of cells.
func (c *Column) Len() int {
	if c.Listed != nil {
		return len(c.Listed.Of.Rows)
	}
	return len(c.values)
}

// Varies reports whether any cell depends on the dialect.
func (c *Column) Varies() bool { return len(c.choices) > 0 }

// Map returns a new column, of the given name and type, in which each value v of c is replaced by f(v).
func (c *Column) Map(name string, t *Type, f func(Value) Value) *Column {
	mapped := &Column{Name: name, Type: t, values: make([]Value, 0, c.Len())}
	for i := range c.Len() {
		mapped.Append(c.Cell(i).Map(f))
	}
	return mapped
}
