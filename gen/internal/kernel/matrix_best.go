package kernel

import "errors"

// The ways in which choosing a candidate fails.
var (
	ErrAmbiguous = errors.New("ambiguous: two candidates are equally good")
	ErrNoMatch   = errors.New("no match: none of the candidates is viable")
)

// The totals of candidates that are unranked or not viable. Both are greater than any sum of distances.
const (
	matrixUnrankedTotal  = uint64(MatrixUnranked) << 32
	matrixNotViableTotal = uint64(MatrixNotViable) << 32
)

// MatrixBest returns the index of the best candidate for the actual arguments, or -1 and an error. A candidate
// is a list of parameter types. This takes one pass, and so needs a total order and axes with consecutive values.
func MatrixBest[F, T matrixRow](m *MatrixShape, cells []uint32, actuals []F, candidates [][]T) (int, error) {
	best := -1
	bestTotal := matrixNotViableTotal
	tied := false
	for i, params := range candidates {
		if len(params) != len(actuals) {
			continue
		}

		// The marks are checked once after the loop, which saves a branch for each argument.
		var total uint64
		var marks uint32
		for j, actual := range actuals {
			cell := m.at(cells, uint64(actual)-m.Lines.Base, uint64(params[j])-m.Columns.Base)
			total += uint64(cell)
			marks |= cell
		}
		if marks >= MatrixNotViable {
			continue
		}
		if marks >= MatrixUnranked {
			total = matrixUnrankedTotal
		}

		better := total < bestTotal
		equal := total == bestTotal
		if m.Combine == MatrixLexicographic && total < matrixUnrankedTotal && bestTotal < matrixUnrankedTotal {
			better, equal = matrixPrecedes(m, cells, actuals, params, candidates[best])
		}
		if better {
			best = i
			bestTotal = total
			tied = false
		} else if equal && m.Ties == MatrixEager {
			return -1, ErrAmbiguous
		} else if equal {
			tied = true
		}
	}
	switch {
	case tied && m.Ties == MatrixAmbiguous:
		return -1, ErrAmbiguous
	case best < 0:
		return -1, ErrNoMatch
	}
	return best, nil
}

// matrixPrecedes compares two candidates at the first argument where their distances differ.
func matrixPrecedes[F, T matrixRow](m *MatrixShape, cells []uint32, actuals []F, a, b []T) (better, equal bool) {
	for j, actual := range actuals {
		line := m.Lines.Place(uint64(actual))
		ofA := m.at(cells, line, m.Columns.Place(uint64(a[j])))
		ofB := m.at(cells, line, m.Columns.Place(uint64(b[j])))
		if ofA != ofB {
			return ofA < ofB, false
		}
	}
	return false, true
}
