package lower

import (
	"github.com/rulec/rulec/gen/internal/load"
	"github.com/rulec/rulec/gen/internal/model"
	"github.com/rulec/rulec/gen/internal/spec"
)

// readArgument is readValue for what a program passes to a function or gets back from it. A program has more values
// than the rules do: numbers that are not rows, bits that are not members, and what a database returns.
func (r reader) readArgument(n *load.Node, t *model.Type) model.Value {
	switch {
	case t.Kind == model.KindForeign && n.Text != "":
		return r.foreignConstant(t, n.Text, n.Pos())
	case t.Kind == model.KindSQL:
		return r.readSQLArgument(n)
	case t.Kind == model.KindFlags:
		return r.readFlagsArgument(n, t.Flags)
	case t.Kind == model.KindRow && n.Kind == load.Integer:
		return r.readRowNumber(n, t.Enum)
	}
	return r.readValue(n, t)
}

// readRowNumber returns the row that has the given number, or the number itself if no row has it.
func (r reader) readRowNumber(n *load.Node, e *model.Enum) model.Value {
	number, ok := r.readInteger(n, e.Underlying.AsArgument())
	if !ok {
		return nil
	}
	return e.Numbered(number)
}

// readSQLArgument reads text or a number, or {} for NULL.
func (r reader) readSQLArgument(n *load.Node) model.Value {
	switch {
	case n.Kind == load.Table && len(n.Items) == 0:
		return model.SQL{}
	case n.Kind == load.String || n.Kind == load.Integer:
		return model.SQL{Value: spec.Untyped(n)}
	}
	r.errs.Errorf(n.Pos(), "expected text, an integer or NULL, found %v", n.Kind).
		Fix("put text in quotes, and write {} for NULL")
	return nil
}

// readFlagsArgument reads exactly the flags that are written, without adding those that they imply.
func (r reader) readFlagsArgument(n *load.Node, set *model.FlagSet) model.Value {
	flags := set.Of()
	for _, item := range spec.ItemsOf(n) {
		more, ok := r.readFlagsItem(item, set)
		if !ok {
			return nil
		}
		flags = flags.Union(more)
	}
	return flags
}

// readFlagsItem reads flags in any one of their forms: an integer, text such as "a|b", or an array of those.
func (r reader) readFlagsItem(n *load.Node, set *model.FlagSet) (model.Flags, bool) {
	switch {
	case n.Kind == load.Integer && !set.Wide && set.Named(n.Text) == nil:
		number, _ := r.readInteger(n, set.Underlying.AsArgument())
		return set.OfInteger(number)
	case n.Kind == load.Array:
		flags, ok := r.readFlagsArgument(n, set).(model.Flags)
		return flags, ok
	case n.Text == "": // the empty set, or a value of the wrong kind
		flags, ok := r.readValue(n, set.Type).(model.Flags)
		return flags, ok
	}
	flags := set.Of()
	for _, key := range set.Split(n.Text, "|") {
		r.useFlag(n.Pos(), key, set)
		more, ok := set.OfKey(key)
		if !ok {
			r.errs.Unknown(n.Pos(), "flag", key, set.Keys())
			return flags, false
		}
		flags = flags.Union(more)
	}
	return flags, true
}
