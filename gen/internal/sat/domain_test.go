package sat

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/rulec/rulec/gen/internal/model"
)

// A world is two variables of one type, some tests of them, and values that bring about every outcome of the tests.
type world struct {
	pair   *model.Type
	atoms  []*model.Cond
	values []model.Value
}

func newWorld(t *model.Type, ops []model.Op, constants, values []model.Value) world {
	x := &model.Var{Name: "x", Type: t}
	y := &model.Var{Name: "y", Type: t, Index: 1}
	w := world{pair: &model.Type{Fields: []*model.Var{x, y}}, values: values}
	for _, op := range ops {
		for _, constant := range constants {
			w.atoms = append(w.atoms, model.Atom(op, x, constant), model.Atom(op, y, constant))
		}
		w.atoms = append(w.atoms, model.Atom(model.OpEqual, x, y))
	}
	return w
}

// holdsFor evaluates c with the given values of x and y.
func holdsFor(c *model.Cond, values ...model.Value) bool {
	return c.Holds(func(v *model.Var) model.Value { return values[v.Index] })
}

func (w world) randomCond(random *rand.Rand) *model.Cond {
	var terms []*model.Cond
	for range 2 + random.IntN(4) {
		term := w.atoms[random.IntN(len(w.atoms))]
		if random.IntN(2) == 0 {
			term = model.Not(term)
		}
		terms = append(terms, term)
	}
	return model.And(terms...)
}

// search reports whether c holds for some pair of values, by trying them all.
func (w world) search(c *model.Cond) bool {
	for _, x := range w.values {
		for _, y := range w.values {
			if holdsFor(c, x, y) {
				return true
			}
		}
	}
	return false
}

// check compares the solver, which tries only a few values, with a search of them all.
// It also checks that no value of a witness could be zero instead.
func (w world) check(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 400 {
		c := w.randomCond(random)
		s := New(&Budget{Left: time.Minute}, c)
		witness := s.Least(s.Lit(c))
		if witness == nil {
			if w.search(c) {
				t.Errorf("%v can hold, and the solver says not", c)
			}
			continue
		}
		found := witness.Record(w.pair)
		if !holdsFor(c, found.Values...) {
			t.Errorf("%v does not hold for the witness %v", c, found)
		}
		for _, setting := range found.Settings() {
			simpler := witness.Record(w.pair)
			simpler.Values[setting.Field.Index] = setting.Field.Type.Zero()
			if holdsFor(c, simpler.Values...) {
				t.Errorf("%v has the witness %v, but %v would do", c, found, simpler)
			}
		}
	}
}

func TestIntegerDomainsAreExact(t *testing.T) {
	small := &model.Type{Kind: model.KindInt, Name: "small", Min: model.IntOf(-8), Max: model.IntOf(7)}
	var constants, all []model.Value
	for _, n := range []int{-8, -7, -2, 1, 4, 6, 7} {
		constants = append(constants, model.IntOf(n))
	}
	for n := -8; n <= 7; n++ {
		all = append(all, model.IntOf(n))
	}
	newWorld(small, []model.Op{model.OpEqual, model.OpLess, model.OpGreater}, constants, all).check(t)
}

func TestStringDomainsAreExact(t *testing.T) {
	// Some constants have an x, because that is the solver's first choice of filler.
	constants := []model.Value{model.String("a"), model.String("x"), model.String("ax")}
	const longest = 4
	all := []model.Value{model.String("")}
	for i := 0; len(all[i].(model.String)) < longest; i++ {
		stem := all[i].(model.String)
		all = append(all, stem+"a", stem+"x", stem+"z")
	}
	newWorld(model.StringType, []model.Op{model.OpEqual, model.OpPrefix, model.OpSuffix}, constants, all).check(t)
}
