package lower

import (
	"slices"

	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/kernel"
	"github.com/rulec/rulec/gen/internal/model"
	"github.com/rulec/rulec/gen/internal/spec"
)

// A matrix is a model.Matrix that is being built. It has a line for each row of the table From,
// and a column for each row of the table To.
type matrix struct {
	*definition
	*model.Matrix
	// headers holds, by file, the column that each item of an array stands for. A faulty column is nil.
	headers      map[*diag.File][]*model.Row
	faultyHeader bool // some header names an unknown column
}

// declareMatrix returns the function that lowers a matrix. There are no types to declare in the first pass.
func (d *definition) declareMatrix(s *spec.Matrix) (finish func()) {
	return func() {
		from := d.enumNamed(s.From)
		to := d.enumNamed(s.To)
		if from == nil || to == nil {
			return
		}
		if len(from.Rows)*len(to.Rows) > spec.MaxRows {
			d.errs.Errorf(d.Pos, "%s would have more than the limit of %d cells", d.Name, spec.MaxRows).
				Fix("use smaller tables")
			return
		}
		m := &matrix{
			definition: d,
			Matrix:     &model.Matrix{From: from, To: to, Shape: shapeOf(s, from, to)},
			headers:    map[*diag.File][]*model.Row{},
		}
		d.Roles.Matrix = m.Matrix
		m.readHeader(s.Header) // to report its faults, even if no array uses it
		distance := m.offerFuncs()
		m.lowerCells(s, distance)
	}
}

// shapeOf returns how the kernel is to find, combine and compare the cells of a matrix.
func shapeOf(s *spec.Matrix, from, to *model.Enum) kernel.MatrixShape {
	// The model lists the words of each setting in the order of the kernel's constants.
	return kernel.MatrixShape{
		Lines:   axisOf(from),
		Columns: axisOf(to),
		Combine: kernel.MatrixCombine(slices.Index(model.CombineWords, s.Combine.Or("sum"))),
		Ties:    kernel.MatrixTies(slices.Index(model.TiesWords, s.Ties.Or("ambiguous"))),
	}
}

// axisOf lays out the rows of a table along one side of a matrix. If their numbers are dense, every number from the
// least to the greatest gets a position, so the kernel only subtracts. Otherwise it searches a list of the numbers.
func axisOf(table *model.Enum) kernel.MatrixAxis {
	const freeGaps = 8 // this many unused positions cost less than a list, however few the rows
	rowCount := uint64(len(table.Rows))
	least, most := table.Bounds()
	span := most.Bits() - least.Bits()
	isDense := span < 2*rowCount+freeGaps
	if isDense {
		return kernel.MatrixAxis{Base: least.Bits(), Size: span + 1}
	}
	axis := kernel.MatrixAxis{Size: rowCount}
	for _, row := range table.Rows {
		axis.Numbers = append(axis.Numbers, row.Number.Bits())
	}
	slices.Sort(axis.Numbers)
	return axis
}

// declareShared declares the struct, the constant and the errors that all the matrices of a package share.
func (m *matrix) declareShared() {
	m.pkg.MatrixNames = map[string]string{}
	owner := m.packageOwner(m.Pos)
	declare := func(key, usualName string) {
		p := owner.resolvePart(key, usualName)
		m.takePartName(p)
		m.pkg.MatrixNames[usualName] = p.name
	}
	declare("RankType", "Rank") // the key Rank means the function that each matrix has
	declare("Unranked", "Unranked")
	declare("ErrAmbiguous", "ErrAmbiguous")
	declare("ErrNoMatch", "ErrNoMatch")

	m.rankType = &model.Type{Kind: model.KindStruct, Name: m.pkg.MatrixNames["Rank"]}
	addStructField(m.rankType, &model.Var{Name: "viable", Go: "Viable", Type: model.BoolType})
	addStructField(m.rankType, &model.Var{Name: "unranked", Go: "Unranked", Type: model.BoolType})
	addStructField(m.rankType, &model.Var{Name: "total", Go: "Total", Type: model.Int64Type})
	addStructField(m.rankType, &model.Var{Name: "argument", Go: "Argument", Type: model.IntType})
}

// offerFuncs offers Distance, Best and Rank. It returns the first, which is what the witness of a proof calls.
func (m *matrix) offerFuncs() (distance *model.Func) {
	if m.rankType == nil {
		m.declareShared()
	}
	names := m.pkg.MatrixNames
	body := func(op model.KernelOp) model.Body { return model.MatrixCall{Matrix: m.Matrix, Op: op} }
	doc := "returns the distance of a pair, which may be " + names["Unranked"] + ", and whether it is viable."
	distance = &model.Func{
		Name:    m.Go,
		Doc:     m.withAuthorDoc(doc),
		Dialect: true,
		Params:  params(param("from", m.From.Type), param("to", m.To.Type)),
		Results: results(model.IntType, model.BoolType),
		Body:    body(model.MatrixDistance),
	}
	m.offer(m.mainOwner, "Distance", distance)

	actualsAndCandidates := params(
		param("actuals", model.SliceOf(m.From.Type)),
		param("candidates", model.SliceOf(model.SliceOf(m.To.Type))),
	)
	failures := names["ErrAmbiguous"] + " or " + names["ErrNoMatch"]
	m.offer(m.mainOwner, "Best", &model.Func{
		Name: m.deriveName("Best", ""),
		Doc: "returns the index of the nearest candidate, or -1 with " + failures + ".\n" +
			"A candidate lists its dummies in the order of the actuals.",
		Dialect: true,
		Params:  actualsAndCandidates,
		Results: results(model.IntType, model.ErrorType),
		Body:    body(model.MatrixBest),
	})
	m.offer(m.mainOwner, "Rank", &model.Func{
		Name:    m.deriveName("Rank", ""),
		Doc:     "tells how each candidate fares, for a diagnostic.",
		Dialect: true,
		Params:  actualsAndCandidates,
		Results: results(model.SliceOf(m.rankType)),
		Body:    body(model.MatrixRank),
	})
	return distance
}
