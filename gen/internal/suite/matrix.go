package suite

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/rulec/rulec/gen/internal/kernel"
	"github.com/rulec/rulec/gen/internal/model"
)

// tryDistances tries every cell of a matrix.
// It also tries numbers that are no row, but pairs those only with the first value of the other side.
func (b *builder) tryDistances(m *model.Matrix) {
	toValues := rowsAndNonRows(m.To)
	for i, from := range rowsAndNonRows(m.From) {
		for j, to := range toValues {
			fromRow, fromIsRow := from.(*model.Row)
			toRow, toIsRow := to.(*model.Row)
			if fromIsRow && toIsRow {
				b.try(args(from, to), m.Cells.Cell(m.Place(fromRow, toRow)))
			} else if i == 0 || j == 0 {
				b.try(args(from, to))
			}
		}
	}
}

// tryCandidates tries the functions that choose among candidates. As a coverage-guided fuzzer does, it goes through
// many random calls, and keeps each that has a feature which no earlier call had.
func (b *builder) tryCandidates(m *model.Matrix) {
	seen := map[string]bool{}
	for _, call := range MatrixCalls(m) {
		actuals := call[0].(model.List)
		candidates := call[1].(model.List)
		known := len(seen)
		for _, feature := range b.featuresOf(m, actuals, candidates) {
			seen[feature] = true
		}
		if len(seen) == known {
			continue
		}
		// Under dominance, the kernel checks its last leader against all the other candidates.
		// An empty candidate, which is not viable, shows that the leader beats such a one too.
		if m.Shape.Combine == kernel.MatrixDominance && len(candidates) > 2 {
			candidates = append(slices.Clip(candidates), model.List(nil))
		}
		b.add(args(actuals, candidates), b.zero)
	}
}

// featuresOf returns texts that describe which paths of the kernel a call takes: the kinds of cell that each candidate
// has, and how it compares with the candidates before it. The texts are only compared with each other.
func (b *builder) featuresOf(m *model.Matrix, actuals, candidates model.List) []string {
	features := []string{fmt.Sprint("no arguments: ", len(actuals) == 0, len(candidates))}
	var ranked, viable [][]uint64 // the cells of those candidates; an unranked one is viable too
	for _, candidate := range candidates {
		dummies := candidate.(model.List)
		cells := b.matrixCells(m, actuals, dummies)
		features = append(features, cellsFeature(cells))
		worst := slices.Max(append(cells, 0))
		noneRankedYet := ranked == nil
		switch {
		case len(dummies) != len(actuals):
			features = append(features, fmt.Sprint("length ", cmp.Compare(len(dummies), len(actuals)), noneRankedYet))
		case worst >= kernel.MatrixUnranked:
			position := len(features)
			features = append(features, fmt.Sprint("marked ", worst, noneRankedYet, position))
			if worst == kernel.MatrixUnranked {
				viable = append(viable, cells)
			}
		default:
			ranked = append(ranked, cells)
			viable = append(viable, cells)
		}
	}
	comparesByArgument := m.Shape.Combine != kernel.MatrixSum || m.ComparesInPairs()
	if comparesByArgument && len(viable) == 2 {
		features = append(features, pairFeature(viable[0], viable[1], len(candidates)))
	}
	if m.ComparesInPairs() {
		features = append(features, dominanceFeature(ranked))
	}
	return append(features, sumFeatures(ranked)...)
}

// matrixCells returns the cell, under zero options, for each argument of a call that a candidate has a dummy for.
func (b *builder) matrixCells(m *model.Matrix, actuals, dummies model.List) (cells []uint64) {
	for i := range min(len(actuals), len(dummies)) {
		place := m.Place(actuals[i].(*model.Row), dummies[i].(*model.Row))
		cell := b.zero.Cell(m.Cells.Cell(place))
		cells = append(cells, model.Number(cell).Bits())
	}
	return cells
}

// cellsFeature describes the kinds of the first two cells of a candidate.
func cellsFeature(cells []uint64) string {
	feature := "cells"
	for _, cell := range cells[:min(len(cells), 2)] {
		switch cell {
		case 0:
			feature += " exact"
		case kernel.MatrixUnranked:
			feature += " unranked"
		case kernel.MatrixNotViable:
			feature += " not viable"
		default:
			feature += " distant"
		}
	}
	return feature
}

// pairFeature describes a call that has just two viable candidates. Where the arguments are compared one by one,
// an unranked candidate must lose even if its first argument is the better one.
func pairFeature(first, second []uint64, candidates int) string {
	isUnranked := func(cells []uint64) bool { return slices.Contains(cells, kernel.MatrixUnranked) }
	return fmt.Sprint("pair ", isUnranked(first), isUnranked(second), slices.Compare(first, second), candidates)
}

// sumFeatures describes how each candidate compares with the best one before it: by the sum of its distances,
// and argument by argument.
func sumFeatures(ranked [][]uint64) (features []string) {
	best := 0
	bestIsTied := false
	for i := 1; i < len(ranked); i++ {
		bySum := cmp.Compare(sum(ranked[i]), sum(ranked[best]))
		byArgument := slices.Compare(ranked[i], ranked[best])
		features = append(features, fmt.Sprint("compared ", bySum, byArgument, bestIsTied))
		switch {
		case bySum == 0:
			bestIsTied = true
		case bySum < 0:
			best = i
			bestIsTied = false
		}
	}
	return features
}

// dominanceFeature describes, for every two candidates, whether the first is better on some argument.
func dominanceFeature(ranked [][]uint64) string {
	var advantages []bool
	for _, a := range ranked {
		for _, b := range ranked {
			isNeverBetter := slices.EqualFunc(a, b, func(ofA, ofB uint64) bool { return ofA >= ofB })
			advantages = append(advantages, !isNeverBetter)
		}
	}
	return fmt.Sprint("advantages ", advantages)
}

func sum(cells []uint64) (total uint64) {
	for _, cell := range cells {
		total += cell
	}
	return total
}
