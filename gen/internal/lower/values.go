package lower

import (
	"math/big"
	"slices"

	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/expr"
	"github.com/rulec/rulec/gen/internal/load"
	"github.com/rulec/rulec/gen/internal/model"
	"github.com/rulec/rulec/gen/internal/spec"
)

// A reader turns TOML values into values of the model. Where a value is faulty, its methods report an error
// and return nil or false.
type reader struct{ errs *diag.List }

// A readFunc reads a node as a value of type t.
type readFunc func(n *load.Node, t *model.Type) model.Value

// readValue reads a constant of type t.
func (r reader) readValue(n *load.Node, t *model.Type) model.Value {
	// A loop turns a string such as "{i}" into a number, but keeps its text for the types that want text.
	wantsText := t.Kind != model.KindInt && t.Kind != model.KindFloat && t.Kind != model.KindBool
	switch {
	case t.Kind == model.KindList:
		return r.readList(spec.ItemsOf(n), t.Elem)
	case t.Kind == model.KindFlags && n.Kind == load.Array:
		return r.readFlagsArray(n.Items, t)
	case t.Kind == model.KindStruct && n.Kind == load.Table:
		return r.readRecord(n.Items, t.Zero().(model.Record))
	case t.Kind == model.KindInt && n.Kind == load.String:
		return r.readQuotedInteger(n, t)
	case t.Kind == model.KindScore && n.Kind == load.Integer:
		return model.ScoreOf(big.NewInt(n.Int))
	case t.Kind == model.KindDialect:
		return r.readMadeDialect(n)
	case wantsText && n.Text != "":
		return r.convert(model.String(n.Text), t, n.Pos())
	case n.Kind == load.Date:
		r.errs.Errorf(n.Pos(), "expected %s, found a date", describeType(t)).Fix("put it in quotes if it is text")
		return nil
	}
	return r.convert(spec.Untyped(n), t, n.Pos())
}

// readInteger reads an integer of type t.
func (r reader) readInteger(n *load.Node, t *model.Type) (model.Int, bool) {
	i, ok := r.readValue(n, t).(model.Int)
	return i, ok
}

// readBounded reads a small integer that must lie from least to most. It returns false if the key is absent or faulty.
func (r reader) readBounded(given spec.Int, least, most int) (int, bool) {
	if given.Node == nil {
		return 0, false
	}
	bounds := &model.Type{Kind: model.KindInt, Name: "this key", Min: model.IntOf(least), Max: model.IntOf(most)}
	i, ok := r.readInteger(given.Node, bounds)
	return int(i.Bits()), ok
}

// readQuotedInteger reads a string where an integer is wanted. That is the way to write 2^63 or more,
// which TOML has no integers for. Any other string is an error.
func (r reader) readQuotedInteger(n *load.Node, t *model.Type) model.Value {
	value := spec.Untyped(n)
	wide, isNumber := new(big.Int).SetString(n.Text, 0)
	if isNumber && !wide.IsInt64() {
		if i, fits := model.IntOfBig(wide); fits {
			value = i
		}
	}
	return r.convert(value, t, n.Pos())
}

// readFlagsArray returns the union of the flags in an array.
func (r reader) readFlagsArray(items []*load.Node, t *model.Type) model.Value {
	flags := t.Flags.Of()
	for _, item := range items {
		more, ok := r.readValue(item, t).(model.Flags)
		if !ok {
			return nil
		}
		flags = flags.Union(more)
	}
	return flags
}

// readMadeDialect reads what an example expects of NewDialect: true if it returns a dialect.
func (r reader) readMadeDialect(n *load.Node) model.Value {
	exists, ok := r.readValue(n, model.BoolType).(model.Bool)
	if !ok {
		return nil
	}
	return model.MadeDialect{Exists: bool(exists)}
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

// readList reads the items of a list. In a list of rows, an item may be a range of them.
func (r reader) readList(items []*load.Node, elem *model.Type) model.Value {
	list := make(model.List, 0, len(items))
	errorsBefore := r.errs.ErrorCount()
	for _, item := range items {
		if elem.Kind == model.KindRow && expr.IsRange(elem.Enum, item.Text) {
			list = append(list, r.rowsNamed(elem.Enum, item.Text, item.Pos())...)
		} else {
			list = append(list, r.readValue(item, elem))
		}
	}
	if r.errs.ErrorCount() > errorsBefore || slices.Contains(list, nil) {
		return nil
	}
	return list
}

// readRecord returns a copy of base in which the fields that the items name are set.
func (r reader) readRecord(items []*load.Node, base model.Record) model.Value {
	errorsBefore := r.errs.ErrorCount()
	record := model.Record{Type: base.Type, Values: slices.Clone(base.Values)}
	fields := base.Type.Fields
	for _, item := range items {
		i := slices.IndexFunc(fields, func(f *model.Var) bool { return f.Name == item.Key || f.Go == item.Key })
		if i < 0 {
			known := model.Names(fields, (*model.Var).String)
			r.errs.Unknown(item.KeyPos(), "field of "+base.Type.Name+":", item.Key, known)
			continue
		}
		r.errs.RecordUse(item.KeyPos(), item.Key, fields[i].Pos)
		record.Values[i] = r.readArgument(item, fields[i].Type)
	}
	if r.errs.ErrorCount() > errorsBefore {
		return nil
	}
	return record
}

// readAppended reads a value that later entries may have added to with `append`. The pieces of a list or of flags
// are joined. If even the first piece was appended, they are added to defaultValue, which may be nil.
func (r reader) readAppended(given spec.Value, t *model.Type, defaultValue model.Value, read readFunc) model.Value {
	if t.Kind != model.KindList && t.Kind != model.KindFlags {
		return read(given.Single(r.errs), t)
	}
	pieces := given.Parts()
	whole := t.Zero()
	if pieces[0].Appended && defaultValue != nil {
		whole = defaultValue
	}
	for _, piece := range pieces {
		switch more := read(piece, t).(type) {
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

// rowNamed returns the row of e that a string names.
func (r reader) rowNamed(e *model.Enum, key spec.String) *model.Row {
	row, _ := expr.Convert(model.String(key.Text), e.Type, key.Pos(), r.errs).(*model.Row)
	return row
}

// rowsNamed returns the rows that an item of a list stands for: a single row, or a range such as "a..c".
func (r reader) rowsNamed(e *model.Enum, text string, pos diag.Pos) model.List {
	return expr.RowsNamed(e, text, pos, r.errs)
}

// parseExpr parses the expression in a string. A TOML boolean counts as the expression true or false.
func (r reader) parseExpr(n *load.Node) *expr.Expr {
	if n.Kind == load.Bool {
		return expr.Parse(model.Bool(n.Bool).String(), func(int) diag.Pos { return n.Pos() }, r.errs)
	}
	return expr.Parse(n.Text, n.PosIn, r.errs)
}

// convert returns v as a value of type t, or reports why it cannot be one. A nil v stays nil, with no error.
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

// convertList converts each item of a computed list to the type elem. As in readList, an item may be a range of rows.
func (r reader) convertList(items model.List, elem *model.Type, pos diag.Pos) model.Value {
	list := make(model.List, 0, len(items))
	for _, item := range items {
		if text, isText := item.(model.String); isText && elem.Kind == model.KindRow {
			rows := r.rowsNamed(elem.Enum, string(text), pos)
			if rows == nil {
				return nil
			}
			list = append(list, rows...)
			continue
		}
		value := r.convert(item, elem, pos)
		if value == nil {
			return nil
		}
		list = append(list, value)
	}
	return list
}

// describeType says what a value of type t looks like, for a message.
func describeType(t *model.Type) string {
	switch t.Kind {
	case model.KindRow:
		return "the key of a row of " + t.Enum.Name
	case model.KindCond:
		return "a condition"
	}
	return expr.Describe(t.Zero())
}

// rejectKeys reports each of the keys that is not nil, as one that has no meaning in its entry.
// The message reads, for example: a class cannot have "go".
func (r reader) rejectKeys(entry, fix string, keys ...*load.Node) {
	for _, key := range keys {
		if key != nil {
			r.errs.Errorf(key.KeyPos(), "%s cannot have %s", entry, diag.Quote(key.Key)).Fix("%s", fix)
		}
	}
}
