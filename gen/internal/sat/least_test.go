package sat

import (
	"slices"
	"testing"
	"time"

	"github.com/rulec/rulec/gen/internal/model"
)

func below(n int) *model.Cond { return model.Atom(model.OpLess, number, model.IntOf(n)) }
func above(n int) *model.Cond { return model.Atom(model.OpGreater, number, model.IntOf(n)) }

func TestLeastPrefersZeroThenAboveThenBelow(t *testing.T) {
	for _, c := range []struct {
		cond *model.Cond
		want int
	}{
		{below(10), 0},
		{above(10), 11},
		{below(-10), -11},
		{model.Or(below(-1), above(100)), 101},
		{model.Or(above(300), above(200), above(100)), 101},
		{model.Or(below(-300), below(-100), below(-200)), -101},
	} {
		s := New(&Budget{Left: time.Minute}, c.cond)
		got := s.Least(s.Lit(c.cond))[number]
		if got != model.IntOf(c.want) {
			t.Errorf("the least witness of %v is %v, want %d", c.cond, got, c.want)
		}
	}
}

func TestOptionsObeyTheirRequires(t *testing.T) {
	base := model.Atom(model.OpVar, &model.Var{Name: "base", Type: model.BoolType, Option: true}, nil)
	extra := model.Atom(model.OpVar, &model.Var{Name: "extra", Type: model.BoolType, Option: true, Requires: base}, nil)
	extraAlone := model.And(extra, model.Not(base))
	budget := &Budget{Left: time.Minute}

	s := New(budget, extraAlone)
	if s.Possible(s.Lit(extraAlone)) {
		t.Error("New lets an option break its requirement")
	}
	s = Unconstrained(budget, extraAlone)
	if !s.Possible(s.Lit(extraAlone)) {
		t.Error("Unconstrained makes an option keep its requirement")
	}
}

func TestHidersNamesOnlyWhatIsNeeded(t *testing.T) {
	conds := []*model.Cond{below(5), above(100), above(3), model.And(above(0), below(10))}
	list := NewList(&Budget{Left: time.Minute}, model.NewSieve(conds))
	if got := list.Hiders(3); !slices.Equal(got, []int{0, 2}) {
		t.Errorf("got %v, want [0 2]", got)
	}
}
