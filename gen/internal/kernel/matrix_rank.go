package kernel

// A Rank tells how well one candidate fits the arguments.
type Rank struct {
	Viable   bool
	Unranked bool  // it is viable, but one of its distances is Unranked
	Total    int64 // the sum of its distances, if it is viable and ranked
	Argument int   // the first argument that does not fit, or is missing or extra; or -1
}

// MatrixRanks returns the rank of each candidate.
func MatrixRanks[F, T matrixRow](m *MatrixShape, cells []uint32, actuals []F, candidates [][]T) []Rank {
	var ranks []Rank
	for _, params := range candidates {
		ranks = append(ranks, matrixRank(m, cells, actuals, params))
	}
	return ranks
}

// matrixRank returns the rank of one candidate.
func matrixRank[F, T matrixRow](m *MatrixShape, cells []uint32, actuals []F, params []T) Rank {
	rank := Rank{Viable: true, Argument: -1}
	for j, actual := range actuals {
		if j == len(params) {
			return Rank{Argument: j}
		}
		cell := m.Cell(cells, uint64(actual), uint64(params[j]))
		switch cell {
		case MatrixNotViable:
			return Rank{Argument: j}
		case MatrixUnranked:
			rank.Unranked = true
		}
		rank.Total += int64(cell)
	}
	if len(params) > len(actuals) {
		return Rank{Argument: len(actuals)}
	}
	if rank.Unranked {
		rank.Total = 0
	}
	return rank
}
