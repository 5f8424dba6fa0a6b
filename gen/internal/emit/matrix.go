package emit

import (
	"reflect"

	"github.com/rulec/rulec/gen/internal/gofile"
	"github.com/rulec/rulec/gen/internal/kernel"
	"github.com/rulec/rulec/gen/internal/model"
)

// matrixData is the two variables that describe a matrix to its kernel.
type matrixData struct {
	shape expr // a kernel.MatrixShape
	cells *table
}

// callMatrix returns the body of a function of a matrix, which is one call of the kernel.
//
//	return rulecMatrixBest(&costShape, d.costCells[:], actuals, candidates)
func (b *funcBuilder) callMatrix(call model.MatrixCall) block {
	data := b.matrixDataOf(call.Matrix)
	cells := b.kernelColumn(data.cells)
	entry := kernelEntry(call.Op)
	if call.Op == model.MatrixDistance {
		from, to := b.convert("uint64", b.args[0]), b.convert("uint64", b.args[1])
		cell := data.shape.Dot(b.kernel.UseMethod("Cell")).Call(cells, from, to)
		return block{gofile.Return(b.kernel.Use(entry).Call(cell))}
	}
	if call.Op == model.MatrixBest && call.ComparesInPairs() {
		entry = "MatrixUnbeaten"
	}
	actuals, candidates := b.args[0], b.args[1]
	return block{gofile.Return(b.kernel.Use(entry).Call(addressOf(data.shape), cells, actuals, candidates))}
}

// matrixDataOf returns the variables of a matrix, and declares them on first use.
func (d *definition) matrixDataOf(m *model.Matrix) *matrixData {
	if d.matrices[m] == nil {
		shape := d.declareMatrixShape(m)
		cells := d.declareMatrixCells(m)
		d.matrices[m] = &matrixData{shape: shape, cells: cells}
	}
	return d.matrices[m]
}

func (d *definition) declareMatrixShape(m *model.Matrix) expr {
	fields := []expr{
		gofile.FieldOf("Lines", d.axisLiteral(m.From, m.Shape.Lines)),
		gofile.FieldOf("Columns", d.axisLiteral(m.To, m.Shape.Columns)),
	}
	// kernelFields skips what is zero, so this copy gives all the other fields.
	rest := m.Shape
	rest.Lines = kernel.MatrixAxis{}
	rest.Columns = kernel.MatrixAxis{}
	fields = append(fields, d.kernelFields(d.kernel, reflect.ValueOf(rest))...)

	shape := gofile.Lines(d.kernel.Use("MatrixShape"), fields...)
	return d.declareVar(d.def.Go+"Shape", "tells how to read the cells of "+d.def.Go+".", shape)
}

// axisLiteral returns the literal of an axis. If it lists the numbers of its rows, each gets its key in a comment.
func (d *definition) axisLiteral(rows *model.Enum, axis kernel.MatrixAxis) expr {
	var numbers []expr
	for i, n := range axis.Numbers {
		numbers = append(numbers, gofile.Annotated(number(model.UintOf(n)), axisKey(rows, axis, i)))
	}
	axis.Numbers = nil
	fields := d.kernelFields(d.kernel, reflect.ValueOf(axis))
	if numbers != nil {
		list := gofile.Composite(d.typeOf(model.SliceOf(model.Uint64Type)), numbers...)
		fields = append(fields, gofile.FieldOf("Numbers", list))
	}
	return gofile.Composite(d.kernel.Use("MatrixAxis"), fields...)
}

// axisKey returns the key of the row at index i of an axis. For a gap between rows, it returns the number there.
func axisKey(rows *model.Enum, axis kernel.MatrixAxis, i int) string {
	bits := axis.Base + uint64(i)
	if axis.Numbers != nil {
		bits = axis.Numbers[i]
	}
	n := model.UintOf(bits)
	if rows.Underlying.Signed() {
		n = model.IntOf(int64(bits))
	}
	return model.Plain(rows.Numbered(n))
}

// declareMatrixCells declares the cells as one flat array, with a line of source for each line of the matrix.
func (d *definition) declareMatrixCells(m *model.Matrix) *table {
	columns := int(m.Shape.Columns.Size)
	from := func(cell int) string { return axisKey(m.From, m.Shape.Lines, cell/columns) }
	to := func(cell int) string { return axisKey(m.To, m.Shape.Columns, cell%columns) }
	spec := tableSpec{
		doc:     "has a line for each " + m.From.Type.Name + ", with a cell for each " + m.To.Type.Name + ".",
		perLine: columns,
		label:   from,
	}
	return d.declareKernelColumn(m.Cells, spec, func(cell int) string { return from(cell) + " to " + to(cell) })
}
