package lower

import (
	"maps"
	"math/big"
	"slices"
	"strings"

	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/expr"
	"github.com/rulec/rulec/gen/internal/load"
	"github.com/rulec/rulec/gen/internal/model"
	"github.com/rulec/rulec/gen/internal/spec"
)

// A reader reads TOML values as values of the model. Its methods return nil
// or false once they have reported an error.
type reader struct{ errs *diag.List }

var predeclared = func() map[string]*model.Type {
	byName := map[string]*model.Type{}
	others := []*model.Type{model.BoolType, model.StringType, model.FloatType, model.CondType}
	for _, t := range slices.Concat(others, model.IntTypes) {
		byName[t.Name] = t
	}
	return byName
}()

// typeNamed returns the type that a name stands for.
func (b *builder) typeNamed(name spec.String) *model.Type {
	if name.Node == nil {
		return nil // a required key, which has been missed already
	}
	elem, isList := strings.CutPrefix(name.Text, "[]")
	t := b.types[elem]
	b.useType(name.Pos(), elem, t)
	if t == nil {
		t = predeclared[elem]
	}
	switch {
	case t == nil && strings.HasPrefix(elem, "[]"):
		b.errs.Errorf(name.Pos(), "the type %s is a list of lists, which rulec does not have", diag.Quote(name.Text)).
			Fix("give the inner lists to the rows of another table, and list those rows")
	case t == nil:
		b.errs.Unknown(name.Pos(), "type", elem, concat(maps.Keys(b.types), maps.Keys(predeclared)))
	case isList && t == model.CondType:
		b.errs.Errorf(name.Pos(), "a list cannot hold conditions").Fix("give each its own field")
	case isList:
		return model.SeqOf(t)
	default:
		return t
	}
	return nil
}

// simpleType is typeNamed for the options, inputs and outputs that conditions and proofs deal with.
func (b *builder) simpleType(name spec.String) *model.Type {
	t := b.typeNamed(name)
	if t != nil && (t.Kind == model.KindList || t.Kind == model.KindFloat || t.Kind == model.KindCond) {
		b.errs.Errorf(name.Pos(), "only a field can have the type %s", name.Text).
			Fix("use bool, string, an integer type, a table or a flag set")
		return nil
	}
	return t
}

// enumNamed returns the rows that a name stands for.
func (b *builder) enumNamed(name spec.String) *model.Enum {
	t := b.typeNamed(name)
	if t == nil {
		return nil
	}
	if t.Enum == nil {
		b.errs.Errorf(name.Pos(), "%s is not a table", name.Text).Fix("name a table")
	}
	return t.Enum
}

// rowNamed returns the row of e that a string names.
func (r reader) rowNamed(e *model.Enum, key spec.String) *model.Row {
	row, _ := expr.Convert(model.String(key.Text), e.Type, key.Pos(), r.errs).(*model.Row)
	return row
}

// rowsNamed returns the rows that one string in a list stands for: one, or a range.
func (r reader) rowsNamed(e *model.Enum, text string, pos diag.Pos) model.List {
	return expr.RowsNamed(e, text, pos, r.errs)
}

// readInteger reads an integer of type t.
func (r reader) readInteger(n *load.Node, t *model.Type) (model.Int, bool) {
	i, ok := r.readValue(n, t).(model.Int)
	return i, ok
}

// readBounded reads a setting, if it is given, that lies between two small numbers.
func (r reader) readBounded(given spec.Int, least, most int) (int, bool) {
	if given.Node == nil {
		return 0, false
	}
	bounds := &model.Type{Kind: model.KindInt, Name: "this key", Min: model.IntOf(least), Max: model.IntOf(most)}
	i, ok := r.readInteger(given.Node, bounds)
	return int(i.Bits()), ok
}

// readValue reads a constant of type t.
func (r reader) readValue(n *load.Node, t *model.Type) model.Value {
	switch {
	case t.Kind == model.KindList:
		return r.readList(spec.ItemsOf(n), t.Elem)
	case t.Kind == model.KindFlags && n.Kind == load.Array:
		flags := t.Flags.Of()
		for _, item := range n.Items {
			more, ok := r.readValue(item, t).(model.Flags)
			if !ok {
				return nil
			}
			flags = flags.Union(more)
		}
		return flags
	case t.Kind == model.KindStruct && n.Kind == load.Table:
		return r.readRecord(n.Items, t.Zero().(model.Record))
	case t.Kind == model.KindInt && n.Kind == load.String:
		// TOML has no integers of 2^63 or more.
		if wide, ok := new(big.Int).SetString(n.Text, 0); ok && !wide.IsInt64() {
			if i, fits := model.IntOfBig(wide); fits {
				return r.convert(i, t, n.Pos())
			}
		}
	case t.Kind == model.KindScore && n.Kind == load.Integer:
		return model.ScoreOf(big.NewInt(n.Int))
	case t.Kind == model.KindDialect:
		if exists, ok := r.readValue(n, model.BoolType).(model.Bool); ok {
			return model.MadeDialect{Exists: bool(exists)}
		}
		return nil
	case n.Text != "" && t.Kind != model.KindInt && t.Kind != model.KindFloat && t.Kind != model.KindBool:
		return r.convert(model.String(n.Text), t, n.Pos()) // a loop may have made a number of it
	case n.Kind == load.Date:
		r.errs.Errorf(n.Pos(), "expected %s, found a date", describeType(t)).Fix("put it in quotes if it is text")
		return nil
	}
	return r.convert(spec.Untyped(n), t, n.Pos())
}

// readScore reads the score of a variant from text.
func (r reader) readScore(text string, pos diag.Pos) model.Value {
	score, ok := model.ParseScore(text)
	if !ok {
		r.errs.Errorf(pos, "%s is no score", diag.Quote(text)).
			Fix("give an integer, or %v for a variant that is ruled out", model.RuledOut)
		return nil
	}
	return score
}

// readList reads the items of a list, among which rows may be given as ranges.
func (r reader) readList(items []*load.Node, elem *model.Type) model.Value {
	list := make(model.List, 0, len(items))
	before := r.errs.Errors()
	for _, item := range items {
		if elem.Kind == model.KindRow && expr.IsRange(elem.Enum, item.Text) {
			list = append(list, r.rowsNamed(elem.Enum, item.Text, item.Pos())...)
		} else {
			list = append(list, r.readValue(item, elem))
		}
	}
	if r.errs.Errors() > before || slices.Contains(list, nil) {
		return nil
	}
	return list
}

// convertList returns a computed list with items of type elem. Here too rows may be given as ranges.
func (r reader) convertList(items model.List, elem *model.Type, pos diag.Pos) model.Value {
	list := make(model.List, 0, len(items))
	for _, item := range items {
		var fitted model.List
		if text, isText := item.(model.String); isText && elem.Kind == model.KindRow {
			fitted = r.rowsNamed(elem.Enum, string(text), pos)
		} else if value := r.convert(item, elem, pos); value != nil {
			fitted = model.List{value}
		}
		if fitted == nil {
			return nil
		}
		list = append(list, fitted...)
	}
	return list
}

// readAppended reads a value of type t that `append` may have added to. The parts of a list or of flags are joined,
// after the fallback if `append` gave them all. The fallback may be nil.
func (r reader) readAppended(given spec.Value, t *model.Type, fallback model.Value, read readFunc) model.Value {
	if t.Kind != model.KindList && t.Kind != model.KindFlags {
		return read(given.Single(r.errs), t)
	}
	parts := given.Parts()
	whole := t.Zero()
	if parts[0].Appended && fallback != nil {
		whole = fallback
	}
	for _, part := range parts {
		switch more := read(part, t).(type) {
		case model.List:
			whole = slices.Concat(whole.(model.List), more)
		case model.Flags:
			whole = more.Union(whole.(model.Flags))
		default:
			return nil
		}
	}
	return whole
}

// A readFunc reads a node as a value of type t.
type readFunc func(n *load.Node, t *model.Type) model.Value

// readRecord returns base with the fields that the items give.
func (r reader) readRecord(items []*load.Node, base model.Record) model.Value {
	before := r.errs.Errors()
	record := model.Record{Type: base.Type, Values: slices.Clone(base.Values)}
	fields := base.Type.Fields
	for _, item := range items {
		i := slices.IndexFunc(fields, func(f *model.Var) bool { return f.Name == item.Key || f.Go == item.Key })
		if i < 0 {
			known := model.Names(fields, (*model.Var).String)
			r.errs.Unknown(item.KeyPos(), "field of "+base.Type.Name+":", item.Key, known)
			continue
		}
		r.errs.Use(item.KeyPos(), item.Key, fields[i].Pos)
		record.Values[i] = r.readArgument(item, fields[i].Type)
	}
	if r.errs.Errors() > before {
		return nil
	}
	return record
}

// convert returns v as a value of type t.
func (r reader) convert(v model.Value, t *model.Type, pos diag.Pos) model.Value {
	v = expr.Convert(v, t, pos, r.errs)
	fits := false
	switch v := v.(type) {
	case nil:
		return nil
	case model.Bool:
		if t == model.CondType {
			return model.Const(bool(v))
		}
		fits = t.Kind == model.KindBool
	case *model.Cond:
		fits = t == model.CondType
	case model.Int:
		fits = t.Kind == model.KindInt
		if fits && !t.Holds(v) {
			r.errs.Errorf(pos, "%v does not fit %s", v, t.Name).Fix("keep it from %v to %v", t.Min, t.Max)
			return nil
		}
	case model.Float:
		fits = t.Kind == model.KindFloat
	case model.String:
		if t.Kind == model.KindScore {
			return r.readScore(string(v), pos)
		}
		fits = t.IsText()
	case *model.Row:
		fits = t == v.Enum.Type
	case model.Flags:
		if t == v.Set.Type {
			return v.Closed()
		}
	case model.List:
		if t.Kind == model.KindList {
			return r.convertList(v, t.Elem, pos)
		}
	}
	if !fits {
		r.errs.Errorf(pos, "expected %s, found %s", describeType(t), expr.Describe(v)).
			Fix("write %s, or change the type", describeType(t))
		return nil
	}
	return v
}

func describeType(t *model.Type) string {
	switch t.Kind {
	case model.KindRow:
		return "the key of a row of " + t.Enum.Name
	case model.KindCond:
		return "a condition"
	}
	return expr.Describe(t.Zero())
}

// parseExpr parses the expression in a string, or the constant in a boolean.
func (r reader) parseExpr(n *load.Node) *expr.Expr {
	if n.Kind == load.Bool {
		return expr.Parse(model.Bool(n.Bool).String(), func(int) diag.Pos { return n.Pos() }, r.errs)
	}
	return expr.Parse(n.Text, n.PosIn, r.errs)
}
