package eval

import (
	"github.com/rulec/rulec/gen/internal/kernel"
	"github.com/rulec/rulec/gen/internal/model"
)

// callMatrix runs one of the functions of a matrix, by the same kernel that the generated code has a copy of.
func (d *Dialect) callMatrix(f *model.Func, body model.MatrixCall, args []model.Value) []model.Value {
	switch body.Op {
	case model.MatrixDistance:
		distance, viable := kernel.MatrixDistance(d.matrixCell(body.Matrix, args[0], args[1]))
		return values(model.IntOf(distance), model.Bool(viable))
	case model.MatrixBest:
		best, err := d.newContest(body.Matrix, args).best()
		return values(model.IntOf(best), errorValue(err))
	case model.MatrixRank:
		var ranks model.List
		for _, rank := range d.newContest(body.Matrix, args).ranks() {
			ranks = append(ranks, rankRecord(f.Results[0].Elem, rank))
		}
		return values(ranks)
	case model.VariantSelector, model.VariantContext, model.VariantPush,
		model.VariantCheck, model.VariantBest, model.VariantResolve:
		// A MatrixCall never has these.
	}
	panic(unhandled(body.Op))
}

// matrixCell returns one cell of a matrix. It does not use kernelColumn, which computes
// them all, because generated tests may need just one cell from each of many dialects.
func (d *Dialect) matrixCell(m *model.Matrix, from, to model.Value) uint32 {
	place, inMatrix := placeOf(m, from, to)
	if !inMatrix {
		return kernel.MatrixNotViable
	}
	return d.kernelCell(m.Cells.Cell(place))
}

// placeOf returns the index of the cell for two arguments. It reports false if either is not a row.
func placeOf(m *model.Matrix, from, to model.Value) (place int, inMatrix bool) {
	fromRow, fromIsRow := from.(*model.Row)
	toRow, toIsRow := to.(*model.Row)
	if !fromIsRow || !toIsRow {
		return 0, false
	}
	return m.Place(fromRow, toRow), true
}

// rankRecord returns a rank as a value of the generated struct t.
func rankRecord(t *model.Type, rank kernel.Rank) model.Record {
	return model.Record{Type: t, Values: values(
		model.Bool(rank.Viable),
		model.Bool(rank.Unranked),
		model.IntOf(rank.Total),
		model.IntOf(rank.Argument),
	)}
}

// A contest is one overload resolution, in the form that the matrix kernel takes.
// As in Fortran, the arguments of the call are its actuals, and the parameters of a candidate are its dummies.
type contest struct {
	shape      *kernel.MatrixShape
	inPairs    bool // see model.Matrix.ComparesInPairs
	cells      []uint32
	actuals    []uint64   // the number of each actual's row
	candidates [][]uint64 // for each candidate, the same for its dummies
}

// newContest returns the contest for the arguments (actuals, candidates).
func (d *Dialect) newContest(m *model.Matrix, args []model.Value) contest {
	c := contest{
		shape:   &m.Shape,
		inPairs: m.ComparesInPairs(),
		cells:   d.kernelColumn(m.Cells),
		actuals: rowNumbers(args[0].(model.List)),
	}
	for _, dummies := range args[1].(model.List) {
		c.candidates = append(c.candidates, rowNumbers(dummies.(model.List)))
	}
	return c
}

func rowNumbers(rows model.List) (numbers []uint64) {
	for _, row := range rows {
		numbers = append(numbers, bitsOf(row))
	}
	return numbers
}

// best returns the index of the candidate that wins, or an error if none is viable or there is a tie.
func (c contest) best() (int, error) {
	if c.inPairs {
		return kernel.MatrixUnbeaten(c.shape, c.cells, c.actuals, c.candidates)
	}
	return kernel.MatrixBest(c.shape, c.cells, c.actuals, c.candidates)
}

func (c contest) ranks() []kernel.Rank {
	return kernel.MatrixRanks(c.shape, c.cells, c.actuals, c.candidates)
}

// beats reports whether candidate a dominates candidate b: it is better on some argument and worse on none.
func (c contest) beats(a, b int) bool {
	return kernel.MatrixBeats(c.shape, c.cells, c.actuals, c.candidates[a], c.candidates[b])
}

// firstAdvantage returns the first argument on which candidate a is better than b, or -1. Both must be viable.
func (c contest) firstAdvantage(a, b int) int {
	for i, actual := range c.actuals {
		distanceA := c.shape.Cell(c.cells, actual, c.candidates[a][i])
		distanceB := c.shape.Cell(c.cells, actual, c.candidates[b][i])
		if distanceA < distanceB {
			return i
		}
	}
	return -1
}
