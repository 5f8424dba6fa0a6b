package lower

import (
	"strings"

	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/spec"
)

// maxInstances limits the classes with arguments behind one row. Their number can double with each class.
const maxInstances = 1000

// rowSpec is a pointer to a type that embeds spec.Row.
type rowSpec[R any] interface {
	*R
	Base() *spec.Row
}

// A classSet applies the classes of one definition.
type classSet[R any, P rowSpec[R]] struct {
	*builder
	entries   spec.Named[R]
	classes   *spec.Classes[R]
	used      map[string]bool
	instances int // of classes with arguments, for the row at hand
}

// applyClasses fills in each row with the keys of the classes that it extends.
func applyClasses[R any, P rowSpec[R]](b *builder, entries spec.Named[R], lists ...spec.Named[R]) {
	classes := spec.NewClasses(entries, b.errs)
	c := &classSet[R, P]{builder: b, entries: entries, classes: classes, used: map[string]bool{}}
	shared := c.filledFor(new(spec.Loop))
	for _, rows := range lists {
		for i := range rows {
			row := &rows[i].Spec
			c.apply(row, shared)
			if aliased, ok := any(row).(interface{ AsTableRow() *spec.TableRow }); ok {
				c.removeAliases(rows[i].Key, aliased.AsTableRow())
			}
		}
	}
	c.check()
}

// apply fills in one row. The shared lineage serves unless its loop could make a difference.
func (c *classSet[R, P]) apply(row *R, shared *lineage[R]) {
	base := P(row).Base()
	if len(base.Params) > 0 {
		c.errs.Errorf(base.Params[0].Pos(), `a row cannot have "params"`).
			Fix("move them to a class, or repeat the row with `for`")
	}
	if base.Extends == nil {
		return
	}
	l := shared
	if base.Looped() && c.classes.Vary() {
		l = c.filledFor(&base.Loop)
	}
	if c.instances <= maxInstances { // or each row would take as long to meet the same error
		c.instances = 0
	}
	whole := l.extend(row)
	P(whole.keys).Base().Removal = base.Removal
	P(whole.keys).Base().LacksClass = !whole.complete
	*row = *whole.keys
}

func (c *classSet[R, P]) newLineage() *lineage[R] {
	l := newLineage[R](c.errs, "class")
	l.parents = c.parents
	l.onResolved = func(class *R) {
		// These speak of the class itself.
		P(class).Base().About = spec.About{}
		P(class).Base().Allowance = spec.Allowance{}
		P(class).Base().Params = nil
		P(class).Base().Number = spec.Int{} // it is refused, and must not also clash in every row
	}
	return l
}

// filledFor returns the classes as a row with the given loop sees them.
func (c *classSet[R, P]) filledFor(loop *spec.Loop) *lineage[R] {
	l := c.newLineage()
	l.canExtend = c.canExtend
	l.ownKeys = func(parent spec.Parent) (*R, bool) {
		if c.classes.HasParams(parent.Name.Text) {
			return c.instantiate(parent, loop), false
		}
		return c.classes.Filled(parent, loop), true
	}
	return l
}

// instantiate returns a class with its arguments filled in, or nil after an error.
func (c *classSet[R, P]) instantiate(parent spec.Parent, loop *spec.Loop) (class *R) {
	name := parent.Name
	c.instances++
	if c.instances == maxInstances+1 {
		c.errs.Errorf(name.Pos(), "one row extends more than the limit of %d classes with arguments", maxInstances).
			Fix("do not reach a class in so many ways")
	}
	if c.instances > maxInstances {
		return nil
	}
	before := c.errs.Errors()
	c.errs.During(func() { class = c.classes.Filled(parent, loop) }, name.Pos(), "for these arguments of %s", name.Text)
	if c.errs.Errors() > before {
		return nil
	}
	return class
}

// canExtend reports whether a class exists and has the right arguments.
func (c *classSet[R, P]) canExtend(parent spec.Parent) bool {
	useKey(c.errs, parent.Name.Pos(), parent.Name.Text, c.entries)
	if !c.classes.Has(parent.Name.Text) {
		c.errs.Unknown(parent.Name.Pos(), "class", parent.Name.Text, c.entries.Keys)
		return false
	}
	return c.classes.CheckArgs(parent)
}

// parents returns the classes that a row or a class extends, which are then in use.
func (c *classSet[R, P]) parents(row *R) []spec.Parent {
	parents := P(row).Base().Parents()
	for _, parent := range parents {
		c.used[parent.Name.Text] = true
	}
	return parents
}

// check reports the faults of each class, whether or not a row extends it.
func (c *classSet[R, P]) check() {
	written := c.asWritten()
	for _, class := range c.entries {
		written.resolve(spec.Parent{Name: spec.String{Node: class.AsValue()}})
	}
	for _, class := range c.entries {
		base := P(&class.Spec).Base()
		c.rejectKeys("a class", "give it on the rows", base.Go.Node, base.Number.Node, base.For.Node, base.Remove.Node)
		if !c.used[class.Key] {
			c.warnUnused(base.Allowance, class.KeyPos(), "the class %s is not used", diag.Quote(class.Key))
		}
		for _, name := range c.classes.UnusedParams(class.Key) {
			c.warnUnused(base.Allowance, name.Pos(), "the parameter %s is not used", diag.Quote(name.Text))
		}
	}
}

// asWritten returns the classes with nothing filled in, so that arguments are checked but make no difference.
func (c *classSet[R, P]) asWritten() *lineage[R] {
	l := c.newLineage()
	l.canExtend = func(spec.Parent) bool { return true } // parents has left out all others
	l.ownKeys = func(parent spec.Parent) (*R, bool) { return c.classes.Written(parent.Name.Text), true }
	l.parents = func(class *R) (parents []spec.Parent) {
		for _, parent := range c.parents(class) {
			needsFilling := strings.Contains(parent.Name.Text, "{")
			if !needsFilling && c.canExtend(parent) {
				parents = append(parents, parent)
			}
		}
		return parents
	}
	return l
}
