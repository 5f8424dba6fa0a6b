package sat

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"sync"
	"testing"
	"time"

	"github.com/rulec/rulec/gen/internal/model"
)

var (
	number = &model.Var{Name: "n", Type: model.Int64Type}
	text   = &model.Var{Name: "s", Type: model.StringType}
	flag   = &model.Var{Name: "p", Type: model.BoolType}
)

// The first so many of words have at most two letters, and at most three.
const (
	upToTwoLetters   = 1 + 3 + 9
	upToThreeLetters = upToTwoLetters + 27
)

// words returns every string of up to four letters, the shortest first.
// The letters are a, the solver's usual filler x, and the greatest byte.
var words = sync.OnceValue(func() []string {
	all := []string{""}
	for i := 0; len(all[i]) < 4; i++ {
		all = append(all, all[i]+"a", all[i]+"x", all[i]+"\xff")
	}
	return all
})

func randomTerm(random *rand.Rand) *model.Cond {
	low := random.IntN(80) - 40
	word := model.String(words()[random.IntN(upToThreeLetters)])
	terms := []*model.Cond{
		model.And(
			model.Atom(model.OpGreater, number, model.IntOf(low)),
			model.Atom(model.OpLess, number, model.IntOf(low+4)),
		),
		model.Equals(number, model.IntOf(low)),
		model.Equals(text, word),
		model.Atom(model.OpPrefix, text, word),
		model.Atom(model.OpSuffix, text, word),
		model.Atom(model.OpVar, flag, nil),
	}
	term := terms[random.IntN(len(terms))]
	if random.IntN(12) == 0 {
		return model.Not(term)
	}
	return term
}

func randomConds(random *rand.Rand, count int) (conds []*model.Cond) {
	for range count {
		c := model.And(randomTerm(random), randomTerm(random), randomTerm(random))
		if random.IntN(4) == 0 {
			c = model.Or(c, model.And(randomTerm(random), randomTerm(random), randomTerm(random)))
		}
		conds = append(conds, c)
	}
	return conds
}

func TestSieveFindsWhatAScanDoes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 20 {
		conds := randomConds(random, 1+random.IntN(100))
		sieve := model.NewSieve(conds)
		for _, word := range words() {
			w := Witness{
				number: model.IntOf(random.IntN(90) - 45),
				text:   model.String(word),
				flag:   model.Bool(random.IntN(2) == 0),
			}
			var want []int
			last := -1
			for i, c := range conds {
				if c.Holds(w.Values()) {
					want = append(want, i)
					last = i
				}
			}
			got := slices.Collect(sieve.All(w.Values()))
			if !slices.Equal(got, want) || sieve.Last(len(conds), w.Values()) != last {
				t.Fatalf("for %v: got %v, want %v, of %v", w, got, want, conds)
			}
		}
	}
}

func TestLongListAnswersAsOneSolver(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	budget := &Budget{Left: time.Hour}
	for range 2 {
		conds := randomConds(random, 2*MaxRivals)
		list := NewList(budget, model.NewSieve(conds))
		s := New(budget, conds...)
		reached := s.Chain(s.Lits(conds...))
		for i, c := range conds {
			isReached := s.Possible(reached[i], s.Lit(c))
			for _, w := range []Witness{list.Least(i, c), list.Any(i, c)} {
				if (w != nil) != isReached {
					t.Fatalf("%v is reached: %t, but its witness is %v", c, isReached, w)
				}
				if w != nil && list.First(0, w.Values()) != i {
					t.Fatalf("%v is not the first to hold for its witness %v", c, w)
				}
			}
			overlaps := s.Possible(reached[i].Not(), s.Lit(c))
			overlap := list.Overlap(i)
			if (overlap != nil) != overlaps {
				t.Fatalf("%v overlaps: %t, but its witness is %v", c, overlaps, overlap)
			}
			if isReached {
				continue
			}
			escapes := []Lit{s.Lit(c)}
			for _, hider := range list.Hiders(i) {
				escapes = append(escapes, s.Lit(conds[hider]).Not())
			}
			if s.Possible(escapes...) {
				t.Fatalf("%v is not hidden by %v", c, list.Hiders(i))
			}
		}
	}
}

// Every outcome of some tests of strings must occur among the values that the solver ranges over, and no other.
func TestStringsAreExact(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	other := &model.Var{Name: "t", Type: model.StringType}
	ops := []model.Op{model.OpEqual, model.OpPrefix, model.OpSuffix}
	vars := []*model.Var{text, other}
	wordAmong := func(count int) model.String { return model.String(words()[random.IntN(count)]) }
	for range 1000 {
		example := Witness{text: wordAmong(len(words())), other: wordAmong(upToTwoLetters)}
		atoms := []*model.Cond{model.Atom(model.OpEqual, text, other)}
		for range 6 {
			op := ops[random.IntN(len(ops))]
			v := vars[random.IntN(len(vars))]
			atoms = append(atoms, model.Atom(op, v, wordAmong(upToTwoLetters)))
		}
		var asInExample, atRandom []*model.Cond
		for _, atom := range atoms {
			asInExample = append(asInExample, model.Same(atom, model.Const(atom.Holds(example.Values()))))
			atRandom = append(atRandom, model.Same(atom, model.Const(random.IntN(4) == 0)))
		}
		s := New(&Budget{Left: time.Hour}, atoms...)
		if !s.Possible(s.Lits(asInExample...)...) {
			t.Fatalf("%v holds for %v", asInExample, example)
		}
		for _, conds := range [][]*model.Cond{asInExample, atRandom} {
			w := s.Least(s.Lits(conds...)...)
			if w != nil && !model.And(conds...).Holds(w.Values()) {
				t.Fatalf("%v does not hold for %v", conds, w)
			}
		}
	}
}

func TestCostOfAListGrowsLinearly(t *testing.T) {
	shapes := map[string]func(i int) *model.Cond{
		"nested ranges": func(i int) *model.Cond { return model.Atom(model.OpLess, number, model.IntOf(10*i)) },
		"affixes": func(i int) *model.Cond {
			op := model.OpPrefix
			if i%2 == 1 {
				op = model.OpSuffix
			}
			return model.Atom(op, text, model.String("<"+strconv.Itoa(i)+">"))
		},
	}
	for name, when := range shapes {
		cost := func(length int) time.Duration {
			var conds []*model.Cond
			for i := range length {
				conds = append(conds, when(i))
			}
			budget := &Budget{Left: time.Hour}
			list := NewList(budget, model.NewSieve(conds))
			for i, c := range conds {
				if list.Least(i, c) == nil {
					t.Fatalf("%v never comes first", c)
				}
			}
			return time.Hour - budget.Left
		}
		small, large := cost(200), cost(1000)
		if large > 6*small {
			t.Errorf("%s: five times as many cost %v, not %v", name, large, 5*small)
		}
	}
}
