package sat

import (
	"reflect"
	"time"

	"github.com/go-air/gini"
)

// A Budget limits the work of all the solvers of one run. Once it is spent, every answer
// is "impossible" and means nothing, so callers must check Spent before they trust one.
//
// The work is not measured by a clock. Each step of a solver has a price, which is about the time that
// it takes on a fast machine. So the same questions cost the same on any machine and under any load.
type Budget struct {
	Left time.Duration
	// Abandoned may be nil. Closing it makes the budget count as spent, for when nobody needs the answers any more.
	Abandoned <-chan struct{}
}

// Spent reports whether the budget has run out.
func (b *Budget) Spent() bool {
	select {
	case <-b.Abandoned:
		return true
	default:
		return b.Left <= 0
	}
}

// The prices of a solver's steps.
const (
	perQuestion    = 500 * time.Nanosecond
	perPropagation = 20 * time.Nanosecond
	perLearntLit   = 100 * time.Nanosecond
)

// maxUnwatched is the most SAT variables for which a search is sure to be short.
// Such a search runs directly, since watching it from another goroutine would cost more than the search itself.
const maxUnwatched = 64

// A meter charges the work of one gini solver to a budget.
type meter struct {
	g       *gini.Gini
	budget  *Budget
	charged time.Duration // the price of the steps that have been taken from the budget so far

	// These are gini's own counters of its steps. It has no API for them, so they are read by reflection.
	propagations, learntLits reflect.Value
}

func newMeter(g *gini.Gini, budget *Budget) *meter {
	core := reflect.ValueOf(g).Elem().FieldByName("xo").Elem()
	return &meter{
		g:            g,
		budget:       budget,
		propagations: core.FieldByName("Trail").Elem().FieldByName("Props"),
		learntLits:   core.FieldByName("Driver").Elem().FieldByName("LearntLits"),
	}
}

// satisfiable is gini's answer if it has found a solution.
const satisfiable = 1

// solve reports whether the solver's clauses and assumptions can hold together.
// It reports false if the budget runs out.
func (m *meter) solve() bool {
	m.budget.Left -= perQuestion
	var answer int
	if m.g.MaxVar() <= maxUnwatched {
		answer = m.g.Solve()
		m.charge()
	} else {
		answer = m.solveWatched()
	}
	return answer == satisfiable && !m.budget.Spent()
}

// solveWatched runs the search in the background, and pauses it again and again to charge its steps.
//
// Where it pauses is a matter of timing, but a pause does not alter the course of the search. So the
// outcome is always the same: the search ends within the budget, at the same price, or it spends the budget.
func (m *meter) solveWatched() int {
	search := m.g.GoSolve()
	for {
		answer, paused := search.Pause()
		m.charge()
		if !paused {
			return answer // the search has ended
		}
		search.Unpause()
		if m.budget.Spent() {
			return search.Stop()
		}
	}
}

// charge takes the steps since the last call from the budget. The search must be paused or over.
func (m *meter) charge() {
	total := time.Duration(m.propagations.Int()) * perPropagation
	total += time.Duration(m.learntLits.Int()) * perLearntLit
	m.budget.Left -= total - m.charged
	m.charged = total
}
