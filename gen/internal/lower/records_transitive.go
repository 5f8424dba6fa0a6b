package lower

import (
	"slices"
	"strings"

	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/model"
)

// maxClosure limits the total number of items in the lists of one transitive field. A chain of n rows needs n²/2.
const maxClosure = 1 << 24

// A closure works out a transitive field, in which a row's list holds every row that can be reached from it.
// It builds each list from the finished lists of the rows that are named directly.
type closure struct {
	*records
	field   *field
	written []model.List // by row, the rows that it names directly
	path    []*model.Row // the rows that are being worked out, each named by the one before
	listed  []bool       // by row, whether join has added it; all false between calls
	items   int          // in all the finished lists
}

func newClosure(r *records, f *field) *closure {
	return &closure{records: r, field: f, written: make([]model.List, len(r.Rows)), listed: make([]bool, len(r.Rows))}
}

// reachableFrom returns the list of a row that names the given rows directly, or nil after an error.
func (c *closure) reachableFrom(row *model.Row, direct model.List) model.Value {
	c.written[row.Index] = direct
	c.path = append(c.path, row)
	defer func() { c.path = c.path[:len(c.path)-1] }()

	var nearest []*model.Row
	for _, item := range direct {
		next := item.(*model.Row)
		if c.field.states[next.Index] == inProgress && slices.Contains(c.path, next) {
			c.reportCycle(c.path[slices.Index(c.path, next):])
			return nil
		}
		nextList := c.valueOf(c.field, next)
		if nextList == nil {
			return nil
		}
		nearest = append(nearest, next)
	}
	if c.items > maxClosure {
		return nil // an earlier row has reported it
	}
	list := c.join(nearest)
	c.items += len(list)
	if c.items > maxClosure {
		const message = "the lists of %s come to more than the limit of %d items"
		c.def.errs.Errorf(c.field.pos, message, diag.Quote(c.field.name), maxClosure).
			Fix("remove `transitive`, and follow the lists at run time")
	}
	return list
}

// join returns the given rows and those in their lists, each once, in the order of the table.
func (c *closure) join(nearest []*model.Row) (list model.List) {
	listOf := func(row *model.Row) model.List { return c.field.values[row.Index].(model.List) }
	add := func(item model.Value) {
		if i := item.(*model.Row).Index; !c.listed[i] {
			c.listed[i] = true
			list = append(list, item)
		}
	}
	// If a leads to b, then a's list holds b and all of b's list, and so is longer. Taking the longest lists first
	// means that b has been added by the time its turn comes, and its list can be skipped.
	slices.SortFunc(nearest, func(a, b *model.Row) int { return len(listOf(b)) - len(listOf(a)) })
	for _, row := range nearest {
		if c.listed[row.Index] {
			continue
		}
		add(row)
		for _, item := range listOf(row) {
			add(item)
		}
	}
	for _, item := range list {
		c.listed[item.(*model.Row).Index] = false
	}
	slices.SortFunc(list, compareRows)
	return list
}

// reportCycle reports a cycle, in which each row names the next and the last names the first.
func (c *closure) reportCycle(cycle []*model.Row) {
	first, last := cycle[0], cycle[len(cycle)-1]
	at := last.Pos
	if given := c.rowSpecs[last.Index].Values.Get(c.field.name); given != nil {
		at = given.Pos()
	}
	var keys []string
	for _, row := range cycle {
		keys = append(keys, diag.Quote(row.Key))
	}
	const shownAtEachEnd = 4
	if len(keys) > 2*shownAtEachEnd {
		keys = slices.Concat(keys[:shownAtEachEnd], []string{"..."}, keys[len(keys)-shownAtEachEnd:])
	}
	keys = append(keys, diag.Quote(first.Key))
	const message = "the field %s of %s leads back to it: %s"
	c.def.errs.Errorf(at, message, diag.Quote(c.field.name), diag.Quote(first.Key), strings.Join(keys, " -> ")).
		Fix("break the cycle")
}
