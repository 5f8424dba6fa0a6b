package lower

import (
	"strings"

	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/spec"
)

// maxInstances limits how many classes with arguments one row may extend, directly or not.
// Each level of classes can double that number.
const maxInstances = 1000

// rowSpec is a pointer to a type that embeds spec.Row, such as *spec.Word.
type rowSpec[R any] interface {
	*R
	Base() *spec.Row
}

// An aliasedRow is a row of a kind that has aliases.
type aliasedRow interface{ AsTableRow() *spec.TableRow }

// A classSet applies the classes of one definition. A class is written like a row, so both have the type R.
type classSet[R any, P rowSpec[R]] struct {
	*builder
	entries   spec.Named[R]
	classes   *spec.Classes[R]
	used      map[string]bool // the classes that something extends
	instances int             // how many classes with arguments the current row has extended
}

// applyClasses fills in each row of the lists with the keys of the classes that it extends.
// It then takes away the aliases that the row's `remove` lists, which may have come from a class.
func applyClasses[R any, P rowSpec[R]](b *builder, classes spec.Named[R], lists ...spec.Named[R]) {
	c := &classSet[R, P]{
		builder: b,
		entries: classes,
		classes: spec.NewClasses(classes, b.errs),
		used:    map[string]bool{},
	}
	withoutLoop := c.filledFor(new(spec.Loop))
	for _, rows := range lists {
		for i := range rows {
			row := &rows[i].Spec
			c.apply(row, withoutLoop)
			if aliased, ok := any(row).(aliasedRow); ok {
				c.removeAliases(rows[i].Key, aliased.AsTableRow())
			}
		}
	}
	c.check()
}

// apply fills in one row. Rows share the lineage withoutLoop, and so the classes that it has resolved.
// Only a row whose loop variables could appear in a class needs a lineage of its own.
func (c *classSet[R, P]) apply(row *R, withoutLoop *lineage[R]) {
	base := P(row).Base()
	if len(base.Params) > 0 {
		c.errs.Errorf(base.Params[0].Pos(), `a row cannot have "params"`).
			Fix("move them to a class, or repeat the row with `for`")
	}
	if base.Extends == nil {
		return
	}
	classes := withoutLoop
	if base.Looped() && c.classes.Vary() {
		classes = c.filledFor(&base.Loop)
	}
	// Once a row has passed the limit, the count stays there. Otherwise every row would take as long to fail.
	if c.instances <= maxInstances {
		c.instances = 0
	}
	whole := classes.extend(row)
	wholeBase := P(whole.keys).Base()
	wholeBase.Removal = base.Removal
	wholeBase.LacksClass = !whole.complete
	*row = *whole.keys
}

// newLineage returns a lineage of the classes that still lacks canExtend and ownKeys.
func (c *classSet[R, P]) newLineage() *lineage[R] {
	l := newLineage[R](c.errs, "class")
	l.parents = c.parents
	l.onResolved = func(class *R) { dropUninheritedKeys(P(class).Base()) }
	return l
}

// dropUninheritedKeys clears the keys that describe a class itself, and not the rows that extend it.
func dropUninheritedKeys(class *spec.Row) {
	class.About = spec.About{}
	class.Allowance = spec.Allowance{}
	class.Params = nil
	class.Number = spec.Int{} // check reports it once; if rows inherited it, each would clash too
}

// filledFor returns the classes with their braces filled in from their arguments and from a row's loop variables.
func (c *classSet[R, P]) filledFor(loop *spec.Loop) *lineage[R] {
	l := c.newLineage()
	l.canExtend = c.canExtend
	l.ownKeys = func(parent spec.Parent) (_ *R, reusable bool) {
		if c.classes.HasParams(parent.Name.Text) {
			return c.instantiate(parent, loop), false
		}
		return c.classes.Filled(parent, loop), true
	}
	return l
}

// instantiate returns a class with its arguments filled in, or nil after an error.
func (c *classSet[R, P]) instantiate(parent spec.Parent, loop *spec.Loop) *R {
	name := parent.Name
	c.instances++
	if c.instances == maxInstances+1 {
		c.errs.Errorf(name.Pos(), "one row extends more than the limit of %d classes with arguments", maxInstances).
			Fix("do not reach a class in so many ways")
	}
	if c.instances > maxInstances {
		return nil
	}
	var class *R
	fill := func() { class = c.classes.Filled(parent, loop) }
	errorsBefore := c.errs.ErrorCount()
	c.errs.WithNote(fill, name.Pos(), "for these arguments of %s", name.Text)
	if c.errs.ErrorCount() > errorsBefore {
		return nil
	}
	return class
}

// canExtend returns whether a class exists and is given the right arguments, and reports an error if not.
func (c *classSet[R, P]) canExtend(parent spec.Parent) bool {
	useKey(c.errs, parent.Name.Pos(), parent.Name.Text, c.entries)
	if !c.classes.Has(parent.Name.Text) {
		c.errs.Unknown(parent.Name.Pos(), "class", parent.Name.Text, c.entries.Keys)
		return false
	}
	return c.classes.CheckArgs(parent)
}

// parents returns the classes that a row or a class extends, and marks them as used.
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
		written.resolveEntry(class.Node) // finds cycles and unknown parents, and marks the others as used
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

// asWritten returns the classes with no braces filled in, so that they can be checked without a row.
// The arguments in `extends` are checked, but not applied.
func (c *classSet[R, P]) asWritten() *lineage[R] {
	l := c.newLineage()
	l.parents = c.checkedParents
	l.canExtend = func(spec.Parent) bool { return true } // checkedParents has seen to that
	l.ownKeys = func(parent spec.Parent) (_ *R, reusable bool) { return c.classes.Written(parent.Name.Text), true }
	return l
}

// checkedParents returns the parents of a class, without the faulty ones and those whose names have braces to fill in.
func (c *classSet[R, P]) checkedParents(class *R) []spec.Parent {
	var checked []spec.Parent
	for _, parent := range c.parents(class) {
		if strings.Contains(parent.Name.Text, "{") {
			continue
		}
		if c.canExtend(parent) {
			checked = append(checked, parent)
		}
	}
	return checked
}
