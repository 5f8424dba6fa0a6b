package lower

import (
	"github.com/rulec/rulec/gen/internal/load"
	"github.com/rulec/rulec/gen/internal/model"
	"github.com/rulec/rulec/gen/internal/spec"
)

// readArgument is value for what a program passes or gets back, which may be more than the rules can hold:
// a number that is no row, bits that are no member, or what a database has.
func (r reader) readArgument(n *load.Node, t *model.Type) model.Value {
	switch {
	case t.Kind == model.KindForeign && n.Text != "":
		return r.foreignConstant(t, n.Text, n.Pos())
	case t.Kind == model.KindSQL:
		return r.readSQLArgument(n)
	case t.Kind == model.KindFlags:
		return r.readFlagsArgument(n, t.Flags)
	case t.Kind != model.KindRow || n.Kind != load.Integer:
		return r.readValue(n, t)
	}
	if number, ok := r.readInteger(n, t.Enum.Underlying.AsArgument()); ok {
		return t.Enum.Numbered(number)
	}
	return nil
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

// readFlagsArgument reads exactly the flags that are written: as an integer, as Parse takes them, or as an array of those.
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

func (r reader) readFlagsItem(n *load.Node, set *model.FlagSet) (model.Flags, bool) {
	switch {
	case n.Kind == load.Integer && !set.Wide && set.Named(n.Text) == nil:
		number, _ := r.readInteger(n, set.Underlying.AsArgument())
		return set.OfInteger(number)
	case n.Kind == load.Array:
		flags, ok := r.readFlagsArgument(n, set).(model.Flags)
		return flags, ok
	case n.Text == "":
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
