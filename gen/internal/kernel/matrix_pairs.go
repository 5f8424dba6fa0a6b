package kernel

// MatrixUnbeaten returns the index of the candidate that beats every other, or -1 and an error.
func MatrixUnbeaten[F, T matrixRow](m *MatrixShape, cells []uint32, actuals []F, candidates [][]T) (int, error) {
	// If one candidate beats all others, it takes the lead when its turn comes, and keeps it.
	leader := -1
	tied := false
	for i, params := range candidates {
		if !matrixRank(m, cells, actuals, params).Viable {
			continue
		}
		if leader < 0 || MatrixBeats(m, cells, actuals, params, candidates[leader]) {
			leader = i
		} else if !MatrixBeats(m, cells, actuals, candidates[leader], params) {
			tied = true
		}
	}
	switch {
	case leader < 0:
		return -1, ErrNoMatch
	case !tied:
		return leader, nil
	case m.Ties == MatrixFirst:
		return matrixFirstUnbeaten(m, cells, actuals, candidates), nil
	case m.Ties == MatrixEager:
		return -1, ErrAmbiguous
	}

	// A tie with an earlier leader does not matter if the final leader beats every other candidate.
	for i, params := range candidates {
		if i != leader && !MatrixBeats(m, cells, actuals, candidates[leader], params) {
			return -1, ErrAmbiguous
		}
	}
	return leader, nil
}

// MatrixBeats reports whether candidate a is better than b.
// A ranked candidate beats an unranked one, and a viable one beats one that is not.
func MatrixBeats[F, T matrixRow](m *MatrixShape, cells []uint32, actuals []F, a, b []T) bool {
	rankOfA := matrixRank(m, cells, actuals, a)
	rankOfB := matrixRank(m, cells, actuals, b)
	switch {
	case !rankOfA.Viable || !rankOfB.Viable:
		return rankOfA.Viable
	case rankOfA.Unranked || rankOfB.Unranked:
		return !rankOfA.Unranked
	case m.Combine == MatrixSum:
		return rankOfA.Total < rankOfB.Total
	case m.Combine == MatrixLexicographic:
		better, _ := matrixPrecedes(m, cells, actuals, a, b)
		return better
	}
	// Dominance: if a is worse on no argument, a lesser total shows that it is better on one.
	for j, actual := range actuals {
		if m.Cell(cells, uint64(actual), uint64(a[j])) > m.Cell(cells, uint64(actual), uint64(b[j])) {
			return false
		}
	}
	return rankOfA.Total < rankOfB.Total
}

// matrixFirstUnbeaten returns the index of the first candidate that no other beats. There must be a candidate.
func matrixFirstUnbeaten[F, T matrixRow](m *MatrixShape, cells []uint32, actuals []F, candidates [][]T) int {
	for i := 0; ; i++ {
		beaten := false
		for _, other := range candidates {
			beaten = beaten || MatrixBeats(m, cells, actuals, other, candidates[i])
		}
		if !beaten {
			return i
		}
	}
}
