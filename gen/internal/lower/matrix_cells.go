package lower

import (
	"fmt"
	"math"
	"slices"

	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/kernel"
	"github.com/rulec/rulec/gen/internal/load"
	"github.com/rulec/rulec/gen/internal/model"
	"github.com/rulec/rulec/gen/internal/spec"
)

// maxDistance keeps distances below kernel.MatrixUnranked and kernel.MatrixNotViable, which cells hold too.
const maxDistance = 1_000_000_000

// lowerCells reads the keys `cells`, `default` and `overrides` into the column of cells.
func (m *matrix) lowerCells(s *spec.Matrix, distance *model.Func) {
	cells := m.baseCells(s)
	m.applyOverrides(s.Overrides, cells, distance)
	m.Cells = &model.Column{Name: m.Go + "Cells", Type: model.MatrixCellType}
	for _, cell := range cells {
		m.Cells.Append(model.Choose(cell.Else, cell.Choices...))
	}
}

// baseCells returns the cells as they are where no override applies, and reports those that have no value.
// A position that stands for no pair of rows is not viable.
func (m *matrix) baseCells(s *spec.Matrix) []model.Cell {
	notViable := model.Fixed(model.UintOf(kernel.MatrixNotViable))
	cells := slices.Repeat([]model.Cell{notViable}, int(m.Shape.Lines.Size*m.Shape.Columns.Size))
	m.Places = make([]diag.Pos, len(cells))
	set := func(from, to *model.Row, n *load.Node) {
		i := m.Place(from, to)
		cells[i].Else = m.readDistance(n)
		m.Places[i] = n.Pos()
	}

	errorsBefore := m.errs.ErrorCount()
	faults := m.readLines(s.Cells, set)
	if s.Default.Node == nil {
		m.reportMissingCells(s.Cells, faults)
		return cells
	}
	m.readDistance(s.Default.Node) // to report its faults, even if no cell needs it
	if m.faultyHeader || m.errs.ErrorCount() > errorsBefore {
		return cells
	}
	for _, from := range m.From.Rows {
		for _, to := range m.To.Rows {
			if !m.hasCell(from, to) {
				set(from, to, s.Default.Node)
			}
		}
	}
	return cells
}

// hasCell reports whether baseCells has found a value for a pair of rows.
func (m *matrix) hasCell(from, to *model.Row) bool { return m.Places[m.Place(from, to)].File != nil }

// reportMissingCells reports the first missing cell of each line, unless an earlier error may be the reason for it.
func (m *matrix) reportMissingCells(lines spec.Named[spec.Value], faults lineFaults) {
	if m.faultyHeader {
		return
	}
	for _, from := range m.From.Rows {
		missing := slices.IndexFunc(m.To.Rows, func(to *model.Row) bool { return !m.hasCell(from, to) })
		if missing < 0 || faults.inLine[from] {
			continue
		}
		if line := lines.Get(from.Key); line != nil {
			to := m.To.Rows[missing]
			m.errs.Errorf(line.KeyPos(), "the line %s has no cell for %s", diag.Quote(from.Key), diag.Quote(to.Key)).
				Fix("add it, or give the matrix a `default`")
		} else if !faults.unknownLine {
			m.errs.Errorf(m.Pos, "%s has no line for %s", m.Name, diag.Quote(from.Key)).
				Note(from.Pos, "the row").Fix("add it to `cells`, or give the matrix a `default`")
		}
	}
}

// readDistance reads a cell, in the encoding of the kernel. After an error it returns zero.
func (m *matrix) readDistance(n *load.Node) model.Value {
	switch {
	case n.Kind == load.Float && math.IsInf(n.Float, 1):
		return model.UintOf(kernel.MatrixNotViable)
	case n.Kind == load.String && n.Text == "unranked":
		return model.UintOf(kernel.MatrixUnranked)
	case n.Kind == load.Integer && 0 <= n.Int && n.Int <= maxDistance:
		return model.IntOf(n.Int)
	}
	m.errs.Errorf(n.Pos(), "%.40v is not a distance", spec.Untyped(n)).
		Fix(`write a whole number from 0 to %d, inf or "unranked"`, maxDistance)
	return model.Int{}
}

// A setCellFunc is given a pair of rows and the value that is written for it.
type setCellFunc func(from, to *model.Row, n *load.Node)

// lineFaults says which errors readLines has reported.
type lineFaults struct {
	inLine      map[*model.Row]bool // the rows whose lines have one
	unknownLine bool                // the key of some line is not a row
}

// readLines calls set for each cell that the lines give. A line is an array, or a table whose keys are columns.
func (m *matrix) readLines(lines spec.Named[spec.Value], set setCellFunc) lineFaults {
	faults := lineFaults{inLine: map[*model.Row]bool{}}
	for _, entry := range lines {
		line := entry.Spec.Single(m.errs)
		from := m.rowNamed(m.From, keyAsString(line))
		if from == nil {
			faults.unknownLine = true
			continue
		}
		errorsBefore := m.errs.ErrorCount()
		if line.Kind == load.Table {
			m.readByColumn(from, line, set)
		} else {
			m.readArray(from, line, set)
		}
		faults.inLine[from] = m.errs.ErrorCount() > errorsBefore
	}
	return faults
}

func (m *matrix) readByColumn(from *model.Row, line *load.Node, set setCellFunc) {
	for _, cell := range line.Items {
		to := m.rowNamed(m.To, keyAsString(cell))
		if to != nil {
			set(from, to, cell)
		}
	}
}

// readArray reads a line that has one item for each column. If there is only one column, it needs no brackets.
func (m *matrix) readArray(from *model.Row, line *load.Node, set setCellFunc) {
	cells := spec.ItemsOf(line)
	header := m.headerFor(line.Pos().File, len(cells))
	if len(cells) != len(header) {
		m.reportLineLength(line, len(header))
		return
	}
	for i, to := range header {
		if to != nil {
			set(from, to, cells[i])
		}
	}
}

// reportLineLength reports a line that does not have one cell for each column.
func (m *matrix) reportLineLength(line *load.Node, columnCount int) {
	if line.Kind != load.Array {
		m.errs.Errorf(line.Pos(), "expected a line of cells, found %v", line.Kind).
			Fix("write an array, or a table by column")
		return
	}
	cells := line.Items
	isTooLong := len(cells) > columnCount
	at := line.Pos()
	if isTooLong {
		at = cells[columnCount].Pos()
	}
	const message = "the line %s has %d cells, but there are %d columns"
	report := m.errs.Errorf(at, message, diag.Quote(line.Key), len(cells), columnCount).
		Fix("give one cell for each column, or write a table by column")
	removal, lostColumn := m.errs.RemovalFrom(m.To.Name)
	if lostColumn && isTooLong {
		report.Blame(removal)
	}
}

// headerFor returns the columns of an array in the given file. Without a `header`, they are the rows of To
// that the file's own package knows, so that a package which includes it can add rows without breaking its arrays.
func (m *matrix) headerFor(file *diag.File, cellCount int) []*model.Row {
	given := m.src.Header(m.Name, file)
	header, isKnown := m.headers[file]
	if !isKnown {
		if given != nil {
			header = m.readHeader(given)
		} else {
			header = m.src.KnownRows(m.To.Rows, file)
		}
		m.headers[file] = header
	}
	if given != nil || cellCount == len(header) {
		return header
	}
	// The array may instead be written for rows that an including package supplies.
	_, lostColumn := m.errs.RemovalFrom(m.To.Name)
	if cellCount == len(m.To.Rows) && !lostColumn {
		return m.To.Rows
	}
	return header
}

// readHeader returns the columns that a `header` lists. An unknown one is nil, so the others keep their positions.
func (m *matrix) readHeader(keys []spec.String) []*model.Row {
	var header []*model.Row
	seen := map[*model.Row]diag.Pos{}
	for _, key := range keys {
		rows := m.rowsNamed(m.To, key.Text, key.Pos())
		if rows == nil {
			m.faultyHeader = true
			header = append(header, nil)
		}
		for _, item := range rows {
			row := item.(*model.Row)
			if first, isRepeat := seen[row]; isRepeat {
				m.errs.Errorf(key.Pos(), "%s is in the header twice", diag.Quote(row.Key)).
					Note(first, "first here").Fix("remove one, and its cells")
			}
			header = append(header, row)
			seen[row] = key.Pos()
		}
	}
	return header
}

// A cellOverride is the value that one override gives to one cell, and when it does.
type cellOverride struct {
	key string // of the override
	model.Choice
}

// applyOverrides adds a choice to each cell that an override sets.
// Where two overrides disagree on a cell, it claims that they never apply together.
func (m *matrix) applyOverrides(overrides spec.Named[spec.MatrixOverride], cells []model.Cell, distance *model.Func) {
	byCell := map[int][]cellOverride{}
	for _, override := range overrides {
		when := m.readCond(override.Spec.When.Node)
		m.claimPossible(spec.Allowance{}, "the override", override.Node, when)
		claimed := map[string]bool{} // one claim for each earlier override is enough
		m.readLines(override.Spec.Cells, func(from, to *model.Row, n *load.Node) {
			i := m.Place(from, to)
			choice := model.Choice{When: when, Value: m.readDistance(n), Pos: n.Pos()}
			later := cellOverride{key: override.Key, Choice: choice}
			for _, earlier := range byCell[i] {
				mayConflict := earlier.Value != later.Value && !when.Excludes(earlier.When)
				if mayConflict && !claimed[earlier.key] {
					claimed[earlier.key] = true
					m.claimExclusive(earlier, later, model.Call{Func: distance, Args: []model.Value{from, to}})
				}
			}
			cells[i].Choices = append(cells[i].Choices, choice)
			byCell[i] = append(byCell[i], later)
		})
	}
}

// claimExclusive has the prover check that two overrides never apply together. The call reads a cell that both set.
func (m *matrix) claimExclusive(a, b cellOverride, call model.Call) {
	const fault = "the overrides %s and %s can both set the cell %v, %v, and differently"
	m.pkg.Exclusive = append(m.pkg.Exclusive, model.Exclusive{
		A:      a.Choice,
		B:      b.Choice,
		Call:   call,
		Fault:  fmt.Sprintf(fault, diag.Quote(a.key), diag.Quote(b.key), call.Args[0], call.Args[1]),
		Remedy: "make their `when` conditions exclude each other, or make the cells agree",
	})
}
