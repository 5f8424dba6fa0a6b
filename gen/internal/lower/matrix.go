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

const maxDistance = 1_000_000_000 // below the kernel's marks

type matrix struct {
	*definition
	*model.Matrix
	headers      map[*diag.File][]*model.Row // the columns of each file's arrays; nil where one is faulty
	faultyHeader bool
}

func (d *definition) declareMatrix(s *spec.Matrix) func() {
	return func() {
		m := &matrix{definition: d, Matrix: &model.Matrix{From: d.enumNamed(s.From), To: d.enumNamed(s.To)}}
		if m.From == nil || m.To == nil || !m.chooseShape(s) {
			return
		}
		m.headers = map[*diag.File][]*model.Row{}
		m.readHeader(s.Header) // for its faults, even if no array uses it
		distance := m.defineFuncs()
		cells := m.baseCells(s)
		m.applyOverrides(s.Overrides, cells, distance)
		m.Cells = &model.Column{Name: d.Go + "Cells", Type: model.CellType}
		for _, cell := range cells {
			m.Cells.Append(model.Choose(cell.Else, cell.Choices...))
		}
	}
}

// chooseShape works out the shape, and reports whether it is within the limit.
func (m *matrix) chooseShape(s *spec.Matrix) bool {
	cells := len(m.From.Rows) * len(m.To.Rows)
	if cells > spec.MaxRows {
		m.errs.Errorf(m.Pos, "%s would have more than the limit of %d cells", m.Name, spec.MaxRows).
			Fix("use smaller tables")
		return false
	}
	m.Shape = kernel.MatrixShape{
		Lines:   axisOf(m.From),
		Columns: axisOf(m.To),
		Combine: kernel.MatrixCombine(slices.Index(model.Combines, s.Combine.Or("sum"))),
		Ties:    kernel.MatrixTies(slices.Index(model.Ties, s.Ties.Or("ambiguous"))),
	}
	return true
}

// axisOf gives a place to every number from the least row's to the greatest's, so that the kernel
// needs no search. Where most of those would be no row, it lists the numbers of the rows instead.
func axisOf(table *model.Enum) kernel.MatrixAxis {
	const freeGaps = 8 // so few cost less than a list
	rows := uint64(len(table.Rows))
	least, most := table.Bounds()
	span := most.Bits() - least.Bits()
	if span < 2*rows+freeGaps {
		return kernel.MatrixAxis{Base: least.Bits(), Size: span + 1}
	}
	axis := kernel.MatrixAxis{Size: rows}
	for _, row := range table.Rows {
		axis.Numbers = append(axis.Numbers, row.Number.Bits())
	}
	slices.Sort(axis.Numbers)
	return axis
}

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
			if first, twice := seen[row]; twice {
				m.errs.Errorf(key.Pos(), "%s is in the header twice", diag.Quote(row.Key)).
					Note(first, "first here").Fix("remove one, and its cells")
			}
			header = append(header, row)
			seen[row] = key.Pos()
		}
	}
	return header
}

// columns returns the columns of an array, as the package that wrote it knows them.
func (m *matrix) columns(file *diag.File, cells int) []*model.Row {
	keys := m.src.Header(m.Name, file)
	header, known := m.headers[file]
	switch {
	case known:
	case keys != nil:
		header = m.readHeader(keys)
	default:
		header = m.src.KnownRows(m.To.Rows, file)
	}
	m.headers[file] = header
	_, lostRow := m.errs.RemovalFrom(m.To.Name)
	if keys == nil && cells != len(header) && cells == len(m.To.Rows) && !lostRow {
		return m.To.Rows // the array is for rows that an including package supplies
	}
	return header
}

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

// A setCell takes the node that gives one cell.
type setCell func(from, to *model.Row, n *load.Node)

// readLines calls set for each cell that the lines give. It returns the rows whose lines are faulty.
func (m *matrix) readLines(lines spec.Named[spec.Value], set setCell) map[*model.Row]bool {
	faulty := map[*model.Row]bool{}
	for _, entry := range lines {
		line := entry.Spec.Single(m.errs)
		from := m.rowNamed(m.From, spec.String{Node: line.AsValue()})
		before := m.errs.Errors()
		switch {
		case from == nil:
		case line.Kind == load.Table:
			m.readByColumn(from, line, set)
		default:
			m.readArray(from, line, set)
		}
		faulty[from] = m.errs.Errors() > before
	}
	return faulty
}

func (m *matrix) readByColumn(from *model.Row, line *load.Node, set setCell) {
	for _, cell := range line.Items {
		if to := m.rowNamed(m.To, spec.String{Node: cell.AsValue()}); to != nil {
			set(from, to, cell)
		}
	}
}

func (m *matrix) readArray(from *model.Row, line *load.Node, set setCell) {
	cells := spec.ItemsOf(line)
	header := m.columns(line.Pos().File, len(cells))
	switch {
	case len(cells) == len(header):
		for i, to := range header {
			if to != nil {
				set(from, to, cells[i])
			}
		}
	case line.Kind != load.Array:
		m.errs.Errorf(line.Pos(), "expected a line of cells, found %v", line.Kind).
			Fix("write an array, or a table by column")
	default:
		at := line.Pos()
		if len(cells) > len(header) {
			at = cells[len(header)].Pos()
		}
		const message = "the line %s has %d cells, but there are %d columns"
		d := m.errs.Errorf(at, message, diag.Quote(line.Key), len(cells), len(header)).
			Fix("give one cell for each column, or write a table by column")
		removal, lostRow := m.errs.RemovalFrom(m.To.Name)
		if lostRow && len(cells) > len(header) {
			d.Blame(removal)
		}
	}
}

func (m *matrix) baseCells(s *spec.Matrix) []model.Cell {
	notViable := model.Fixed(model.UintOf(kernel.MatrixNotViable))
	cells := slices.Repeat([]model.Cell{notViable}, int(m.Shape.Lines.Size*m.Shape.Columns.Size))
	m.Places = make([]diag.Pos, len(cells))
	before := m.errs.Errors()
	set := func(from, to *model.Row, n *load.Node) {
		i := m.Place(from, to)
		cells[i].Else, m.Places[i] = m.readDistance(n), n.Pos()
	}
	faulty := m.readLines(s.Cells, set)
	if s.Default.Node != nil {
		m.readDistance(s.Default.Node)
	}
	_, unknownLine := faulty[nil]
	for _, from := range m.From.Rows {
		for _, to := range m.To.Rows {
			if m.Places[m.Place(from, to)].File != nil || faulty[from] || m.faultyHeader {
				continue
			}
			if s.Default.Node != nil && m.errs.Errors() == before {
				set(from, to, s.Default.Node)
				continue
			}
			if line := s.Cells.Get(from.Key); s.Default.Node == nil && line != nil {
				m.errs.Errorf(line.KeyPos(), "the line %s has no cell for %s", diag.Quote(from.Key), diag.Quote(to.Key)).
					Fix("add it, or give the matrix a `default`")
			} else if s.Default.Node == nil && !unknownLine {
				m.errs.Errorf(m.Pos, "%s has no line for %s", m.Name, diag.Quote(from.Key)).
					Note(from.Pos, "the row").Fix("add it to `cells`, or give the matrix a `default`")
			}
			break
		}
	}
	return cells
}

// A cellSetter is an override that sets some cell, and what it sets it to.
type cellSetter struct {
	key string
	model.Choice
}

func (m *matrix) applyOverrides(overrides spec.Named[spec.MatrixOverride], cells []model.Cell, distance *model.Func) {
	setters := map[int][]cellSetter{}
	for _, override := range overrides {
		when := m.readCond(override.Spec.When.Node)
		m.claimPossible(spec.Allowance{}, "the override", override.Node, when)
		claimed := map[string]bool{} // the overrides that this one must exclude
		m.readLines(override.Spec.Cells, func(from, to *model.Row, n *load.Node) {
			i := m.Place(from, to)
			own := cellSetter{override.Key, model.Choice{When: when, Value: m.readDistance(n), Pos: n.Pos()}}
			for _, other := range setters[i] {
				if other.Value != own.Value && !when.Excludes(other.When) && !claimed[other.key] {
					claimed[other.key] = true
					m.claimExclusive(other, own, model.Call{Func: distance, Args: []model.Value{from, to}})
				}
			}
			cells[i].Choices = append(cells[i].Choices, own.Choice)
			setters[i] = append(setters[i], own)
		})
	}
}

// claimExclusive asks for a proof that two overrides, which disagree on the cell of a call, never both apply.
func (m *matrix) claimExclusive(a, b cellSetter, call model.Call) {
	const fault = "the overrides %s and %s can both set the cell %v, %v, and differently"
	m.pkg.Exclusive = append(m.pkg.Exclusive, model.Exclusive{
		A:      a.Choice,
		B:      b.Choice,
		Call:   call,
		Fault:  fmt.Sprintf(fault, diag.Quote(a.key), diag.Quote(b.key), call.Args[0], call.Args[1]),
		Remedy: "make their `when` conditions exclude each other, or make the cells agree",
	})
}

// declareShared declares what all the matrices of a package share.
func (m *matrix) declareShared() {
	m.pkg.MatrixNames = map[string]string{}
	shared := m.packageOwner(m.Pos)
	declare := func(key, usualName string) {
		p := shared.resolvePart(key, usualName)
		m.takePartName(p)
		m.pkg.MatrixNames[usualName] = p.name
	}
	declare("RankType", "Rank") // the part Rank is each matrix's function
	declare("Unranked", "Unranked")
	declare("ErrAmbiguous", "ErrAmbiguous")
	declare("ErrNoMatch", "ErrNoMatch")

	m.rankType = &model.Type{Kind: model.KindStruct, Name: m.pkg.MatrixNames["Rank"]}
	addStructField(m.rankType, &model.Var{Name: "viable", Go: "Viable", Type: model.BoolType})
	addStructField(m.rankType, &model.Var{Name: "unranked", Go: "Unranked", Type: model.BoolType})
	addStructField(m.rankType, &model.Var{Name: "total", Go: "Total", Type: model.Int64Type})
	addStructField(m.rankType, &model.Var{Name: "argument", Go: "Argument", Type: model.IntType})
}

// defineFuncs returns the function that reads one cell.
func (m *matrix) defineFuncs() *model.Func {
	if m.rankType == nil {
		m.declareShared()
	}
	m.Roles.Matrix = m.Matrix
	names := m.pkg.MatrixNames
	body := func(op model.KernelOp) model.Body { return model.MatrixCall{Matrix: m.Matrix, Op: op} }
	doc := "returns the distance of a pair, which may be " + names["Unranked"] + ", and whether it is viable."
	distance := &model.Func{
		Name:    m.Go,
		Doc:     m.withAuthorDoc(doc),
		Dialect: true,
		Params:  params(param("from", m.From.Type), param("to", m.To.Type)),
		Results: results(model.IntType, model.BoolType),
		Body:    body(model.MatrixDistance),
	}
	m.offer(m.mainOwner, "Distance", distance)

	call := params(
		param("actuals", model.SliceOf(m.From.Type)),
		param("candidates", model.SliceOf(model.SliceOf(m.To.Type))),
	)
	failures := names["ErrAmbiguous"] + " or " + names["ErrNoMatch"]
	m.offer(m.mainOwner, "Best", &model.Func{
		Name: m.deriveName("Best", ""),
		Doc: "returns the index of the nearest candidate, or -1 with " + failures + ".\n" +
			"A candidate lists its dummies in the order of the actuals.",
		Dialect: true,
		Params:  call,
		Results: results(model.IntType, model.ErrorType),
		Body:    body(model.MatrixBest),
	})
	m.offer(m.mainOwner, "Rank", &model.Func{
		Name:    m.deriveName("Rank", ""),
		Doc:     "tells how each candidate fares, for a diagnostic.",
		Dialect: true,
		Params:  call,
		Results: results(model.SliceOf(m.rankType)),
		Body:    body(model.MatrixRank),
	})
	return distance
}
