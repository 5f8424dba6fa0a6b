package suite

import (
	"math/rand/v2"

	"github.com/rulec/rulec/gen/internal/kernel"
	"github.com/rulec/rulec/gen/internal/model"
)

// MatrixCalls returns many argument lists for a function that chooses among candidates, the shortest first.
// Each holds the actual arguments of a call, and its candidates. They are random, but the same on every run.
func MatrixCalls(m *model.Matrix) [][]model.Value {
	const (
		randomCalls  = 2000
		maxArguments = 3
	)
	empty := model.List(nil)
	calls := [][]model.Value{args(empty, empty), args(empty, model.List{empty})}
	if len(m.From.Rows) == 0 || len(m.To.Rows) == 0 {
		return calls
	}
	s := &matrixSampler{Matrix: m, random: rand.New(rand.NewPCG(1, 2)), distinct: map[*model.Row][]*model.Row{}}
	for n := range randomCalls {
		arguments := 1 + maxArguments*n/randomCalls
		calls = append(calls, s.call(arguments))
	}
	return calls
}

// A matrixSampler makes up random calls of a matrix.
type matrixSampler struct {
	*model.Matrix
	random   *rand.Rand
	distinct map[*model.Row][]*model.Row // caches distinctColumns
}

func (s *matrixSampler) oneOf(rows []*model.Row) *model.Row { return rows[s.random.IntN(len(rows))] }

// call returns so many actual arguments, and two or three candidates for them.
func (s *matrixSampler) call(arguments int) []model.Value {
	actuals := make(model.List, arguments)
	for i := range actuals {
		actuals[i] = s.oneOf(s.From.Rows)
	}
	candidates := make(model.List, 2+s.random.IntN(2))
	for i := range candidates {
		candidates[i] = s.candidate(actuals)
	}
	return args(actuals, candidates)
}

// candidate returns dummies for some actual arguments.
// Most are viable, so that distances and ties decide the call. A few candidates have the wrong length.
func (s *matrixSampler) candidate(actuals model.List) (dummies model.List) {
	const (
		anyColumnOneIn = 4
		tooShortOneIn  = 32 // and as many are too long
	)
	for _, actual := range actuals {
		columns := s.distinctColumns(actual.(*model.Row))
		takesAny := len(columns) == 0
		if !takesAny {
			takesAny = s.random.IntN(anyColumnOneIn) == 0
		}
		if takesAny {
			columns = s.To.Rows
		}
		dummies = append(dummies, s.oneOf(columns))
	}
	roll := s.random.IntN(tooShortOneIn)
	switch roll {
	case 0:
		return dummies[1:]
	case 1:
		return append(dummies, dummies[0])
	}
	return dummies
}

// distinctColumns returns one column for each viable distance that a line has.
// A pick among these is as likely to have a rare distance as the one that fills most of the line.
func (s *matrixSampler) distinctColumns(line *model.Row) []*model.Row {
	columns, known := s.distinct[line]
	if known {
		return columns
	}
	seen := map[model.Value]bool{model.UintOf(kernel.MatrixNotViable): true}
	for _, column := range s.To.Rows {
		distance := s.Cells.Cell(s.Place(line, column)).Else
		if !seen[distance] {
			seen[distance] = true
			columns = append(columns, column)
		}
	}
	s.distinct[line] = columns
	return columns
}
