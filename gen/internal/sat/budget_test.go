package sat

import (
	"strconv"
	"sync"
	"testing"
	"time"

	"github.com/rulec/rulec/gen/internal/model"
)

// pigeons returns the condition that more pigeons than holes each have a hole of their own.
// It is false, and takes a long search to refute.
func pigeons(holes int) *model.Cond {
	var conds []*model.Cond
	var earlier []*model.Var
	for i := range holes + 1 {
		v := &model.Var{Name: "p" + strconv.Itoa(i), Type: model.Uint64Type}
		conds = append(conds, model.Atom(model.OpLess, v, model.IntOf(holes)))
		for _, other := range earlier {
			conds = append(conds, model.Not(model.Atom(model.OpEqual, v, other)))
		}
		earlier = append(earlier, v)
	}
	return model.And(conds...)
}

// refute has a solver find that c is impossible, and returns what is left of the budget.
func refute(t *testing.T, c *model.Cond, allowed time.Duration) *Budget {
	budget := &Budget{Left: allowed}
	s := New(budget, c)
	if s.Possible(s.Lit(c)) {
		t.Error("the pigeons fit")
	}
	return budget
}

func TestBudgetIsExactUnderLoad(t *testing.T) {
	c := pigeons(7)
	cost := time.Hour - refute(t, c, time.Hour).Left
	if cost < 1000*perQuestion {
		t.Fatalf("a long search cost only %v", cost)
	}
	// These searches slow each other down.
	// Still, a budget of exactly that cost runs out, and one of 1 ns more does not.
	var group sync.WaitGroup
	for i := range 8 {
		spare := time.Duration(i % 2)
		group.Add(1)
		go func() {
			defer group.Done()
			budget := refute(t, c, cost+spare)
			wantSpent := spare == 0
			if budget.Left != spare || budget.Spent() != wantSpent {
				t.Errorf("with %v to spare, %v is left", spare, budget.Left)
			}
		}()
	}
	group.Wait()
}

func TestBudgetStopsASearch(t *testing.T) {
	if !refute(t, pigeons(20), 10*time.Millisecond).Spent() {
		t.Error("the budget lasted")
	}
}
