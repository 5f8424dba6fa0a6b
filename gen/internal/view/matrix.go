package view

import (
	"github.com/rulec/rulec/gen/internal/model"
)

// A Matrix has a line for each row of From, with a cell for each row of To.
type Matrix struct {
	From    string   `json:"from"`
	To      string   `json:"to"`
	Combine string   `json:"combine"`
	Ties    string   `json:"ties"`
	Header  []string `json:"header"` // the keys of the rows of To
	Lines   []Line   `json:"lines"`
}

// A Line is the cells for one row of From, which is the type of an actual argument.
type Line struct {
	Key   string `json:"key"`
	Cells []Cell `json:"cells"`
}

// A Cell is a distance, unless one of its overrides applies.
type Cell struct {
	Distance  Value      `json:"distance"`
	Overrides []Override `json:"overrides"`
}

// An Override is the distance of a cell in some dialects.
type Override struct {
	When     string `json:"when"`
	Distance Value  `json:"distance"`
}

func matrixOf(m *model.Matrix) *Matrix {
	return &Matrix{
		From:    m.From.Name,
		To:      m.To.Name,
		Combine: m.Combine(),
		Ties:    model.TiesWords[m.Shape.Ties],
		Header:  each(m.To.Rows, rowKey),
		Lines:   each(m.From.Rows, func(from *model.Row) Line { return lineOf(m, from) }),
	}
}

func lineOf(m *model.Matrix, from *model.Row) Line {
	cells := each(m.To.Rows, func(to *model.Row) Cell {
		distances := m.Cells.Cell(m.Place(from, to)).Map(model.Distance)
		return Cell{Distance: Value{distances.Else}, Overrides: each(distances.Choices, overrideOf)}
	})
	return Line{Key: from.Key, Cells: cells}
}

func overrideOf(choice model.Choice) Override {
	return Override{When: choice.When.String(), Distance: Value{choice.Value}}
}
