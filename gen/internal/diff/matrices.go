package diff

import (
	"github.com/rulec/rulec/gen/internal/kernel"
	"github.com/rulec/rulec/gen/internal/model"
	"github.com/rulec/rulec/gen/internal/suite"
)

// compareMatrices compares the distances of a matrix and, for the function that picks the best candidate, how it picks.
func (d *differ) compareMatrices(f pair[*model.Func], matrices pair[model.MatrixCall]) {
	columns := pairOf(matrices.old.Cells, matrices.new.Cells)
	if !d.comparedColumns[columns] {
		d.comparedColumns[columns] = true
		d.compareDistances(f, matrices)
	}
	if matrices.new.Op != model.MatrixBest {
		return
	}
	compareSetting := func(key string, values pair[string]) {
		if values.old != values.new {
			witness := d.firstWitness(f, suite.MatrixCalls(matrices.new.Matrix), d.options.zero())
			d.add(&Change{Subject: key, Old: values.old, New: values.new, Witness: witness})
		}
	}
	compareSetting("ties", pairOf(model.TiesWords[matrices.old.Shape.Ties], model.TiesWords[matrices.new.Shape.Ties]))
	compareSetting("combine", both(matrices, model.MatrixCall.Combine))
}

// compareDistances compares each cell of the new matrix with the old one, in which a new row counts as not viable.
func (d *differ) compareDistances(f pair[*model.Func], matrices pair[model.MatrixCall]) {
	for _, from := range matrices.new.From.Rows {
		oldFrom := matrices.old.From.Row(from.Key)
		for _, to := range matrices.new.To.Rows {
			oldTo := matrices.old.To.Row(to.Key)
			cells := pairOf(matrixCell(matrices.old, oldFrom, oldTo), matrixCell(matrices.new, from, to))
			if !d.cellsDiffer(cells) {
				continue
			}
			d.compareCells(cellCall{
				subject: from.Key + " to " + to.Key,
				funcs:   f,
				args:    matrixArguments(matrices.new.Op, from, to),
				cells:   both(cells, func(cell model.Cell) model.Cell { return cell.Map(model.Distance) }),
			})
		}
	}
}

func matrixCell(m model.MatrixCall, from, to *model.Row) model.Cell {
	if from == nil || to == nil {
		return model.Fixed(model.UintOf(kernel.MatrixNotViable))
	}
	return m.Cells.Cell(m.Place(from, to))
}

// matrixArguments returns the arguments with which a function of a matrix reads one cell.
func matrixArguments(op model.KernelOp, from, to *model.Row) []model.Value {
	if op == model.MatrixDistance {
		return []model.Value{from, to}
	}
	// The other functions take the arguments of a call, and a list of candidates. Here there is one of each.
	actuals := model.List{from}
	candidate := model.List{to}
	return []model.Value{actuals, model.List{candidate}}
}
