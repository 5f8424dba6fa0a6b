package lower

import (
	"slices"
	"strings"

	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/model"
)

// maxClosure limits the items in all the lists of one transitive field. A chain of n rows has n²/2.
const maxClosure = 1 << 24

// A closure works out a transitive field, each row's list from the finished lists of the rows that it names.
type closure struct {
	*records
	field   *field
	written []model.List // what each row names itself
	path    []*model.Row // the rows that are being worked out, each named by the one before
	listed  []bool       // by row; all false between two calls of join
	items   int
}

func newClosure(r *records, f *field) *closure {
	return &closure{records: r, field: f, written: make([]model.List, len(r.Rows)), listed: make([]bool, len(r.Rows))}
}

// reachableFrom returns all the rows that can be reached from one that names the given rows, or nil after an error.
func (c *closure) reachableFrom(row *model.Row, named model.List) model.Value {
	c.written[row.Index] = named
	c.path = append(c.path, row)
	defer func() { c.path = c.path[:len(c.path)-1] }()

	var nearest []*model.Row
	for _, item := range named {
		next := item.(*model.Row)
		if c.field.states[next.Index] == inProgress && slices.Contains(c.path, next) {
			c.reportCycle(c.path[slices.Index(c.path, next):])
			return nil
		}
		if c.valueOf(c.field, next) == nil {
			return nil
		}
		nearest = append(nearest, next)
	}
	if c.items > maxClosure {
		return nil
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

// join returns some rows and all that their lists have, each once, in the order of the table.
func (c *closure) join(nearest []*model.Row) (list model.List) {
	listOf := func(row *model.Row) model.List { return c.field.values[row.Index].(model.List) }
	add := func(item model.Value) {
		if i := item.(*model.Row).Index; !c.listed[i] {
			c.listed[i] = true
			list = append(list, item)
		}
	}
	// A row's list is longer than that of any row in it. So with the longest first,
	// a row that another leads to is listed before its turn, and its own list need not be read.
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

// reportCycle reports some rows of which each names the next, and the last the first.
func (c *closure) reportCycle(cycle []*model.Row) {
	first, last := cycle[0], cycle[len(cycle)-1]
	at := last.Pos
	if given := c.rowSpecs[last.Index].Values.Get(c.field.name); given != nil {
		at = given.Pos()
	}
	keys := slices.Collect(model.Names(cycle, func(row *model.Row) string { return diag.Quote(row.Key) }))
	const longest = 8
	if len(keys) > longest {
		keys = slices.Concat(keys[:longest/2], []string{"..."}, keys[len(keys)-longest/2:])
	}
	way := strings.Join(append(keys, diag.Quote(first.Key)), " -> ")
	const message = "the field %s of %s leads back to it: %s"
	c.def.errs.Errorf(at, message, diag.Quote(c.field.name), diag.Quote(first.Key), way).
		Fix("break the cycle")
}
