package lower

import (
	"fmt"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/rulec/rulec/gen/internal/chars"
	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/load"
	"github.com/rulec/rulec/gen/internal/model"
	"github.com/rulec/rulec/gen/internal/spec"
)

// An index is an entry of `indexes` that is being built.
type index struct {
	*records
	name   string
	fields []*field
	lookup *model.Lookup
	rows   [][]*model.Row // for each entry of the lookup, those that have its key
}

// addIndexFunc adds the function that finds rows by the values of some fields.
func (r *records) addIndexFunc(entry spec.Entry[spec.Index]) {
	d, s := r.def, entry.Spec
	x := &index{records: r, name: entry.Key, fields: r.keyFields(entry)}
	if x.fields == nil {
		return
	}
	f := &model.Func{Name: s.Go.Or(d.deriveName("", Camel(entry.Key))), Pos: entry.KeyPos()}
	for _, field := range x.fields {
		f.Params = append(f.Params, param(paramName(field.name, f.Params), field.typ.AsArgument()))
	}
	x.enterRows(f.Name, s.IgnoreCase.Or(false))

	var column *model.Column
	given := r.Type.Name + " with the given " + strings.Join(spec.Texts(s.Fields), ", ")
	switch unique := s.Unique; {
	case unique.Node == nil || unique.Kind == load.Bool && unique.Bool:
		column = x.onlyRows(f)
		f.Doc = "returns the " + given
		if f.Dialect {
			f.Doc += ", if the dialect has one"
		}
	case unique.Kind == load.Bool:
		column = x.allRows()
		f.Doc = "yields each " + given
	case unique.Text == "first":
		column = x.firstRows()
		f.Doc = "returns the first " + given
	default:
		d.errs.Errorf(unique.Pos(), "unique cannot be %s", diag.Quote(unique.Text)).
			Fix(`write true or false, without quotes, or "first"`)
		return
	}
	column.Name = f.Name + "Rows"
	f.Doc = strings.TrimSpace(f.Doc + ".\n\n" + s.Doc.Or(""))
	f.Results = resultsOf(column)
	f.Body = model.Probe{Lookup: x.lookup, Columns: []*model.Column{column}}
	d.addDeclaredFunc(f, entryOrigin{entry.Node})
}

// enterRows makes the lookup, with an entry for each key that a row has.
func (x *index) enterRows(name string, ignoreCase bool) {
	x.lookup = model.NewLookup(name, len(x.Rows))
	byKey := x.lookup.AddIndex(ignoreCase)
	for i := range x.fields {
		byKey.Params = append(byKey.Params, i)
	}
	x.rows = [][]*model.Row{nil}
	for _, row := range x.Rows {
		key := x.keyOf(row)
		if key == nil {
			continue
		}
		entry, added := x.lookup.Add(byKey, model.Entry{Args: key, Pos: row.Pos})
		if added {
			x.rows = append(x.rows, nil)
		}
		x.rows[entry] = append(x.rows[entry], row)
	}
}

// keyOf returns nil for a row that lacks one of the fields.
func (x *index) keyOf(row *model.Row) []model.Value {
	key := make([]model.Value, len(x.fields))
	for i, field := range x.fields {
		key[i] = x.valueOf(field, row)
		if text, _ := key[i].(model.String); len(text) > load.MaxKey {
			const message = "the key of %s in the index %s is longer than the limit of %d bytes"
			x.def.errs.Errorf(row.Pos, message, diag.Quote(row.Key), x.name, load.MaxKey).Fix("shorten it")
		}
	}
	if slices.Contains(key, nil) {
		return nil
	}
	return key
}

func (x *index) showKey(row *model.Row) string {
	var parts []string
	for _, field := range x.fields {
		parts = append(parts, field.typ.Radix.Show(x.valueOf(field, row)))
	}
	return fmt.Sprintf("%.200s", "["+strings.Join(parts, ", ")+"]")
}

func (x *index) allRows() *model.Column {
	return columnOf(model.SeqOf(x.Type), x.rows, func(rows []*model.Row) model.Value {
		var list model.List
		for _, row := range rows {
			list = append(list, row)
		}
		return list
	})
}

func (x *index) firstRows() *model.Column {
	column := &model.Column{Type: x.Type, Optional: true}
	column.Append(model.Fixed(nil))
	for entry := 1; entry < len(x.rows); entry++ {
		rows := x.rows[entry]
		column.Append(model.Fixed(rows[0]))
		if len(rows) > 1 {
			text := fmt.Sprintf("%v is the first of %d rows that have this key", rows[0], len(rows))
			x.lookup.Entries[entry].Why = []model.Reason{{Pos: rows[0].Pos, Text: text}}
		}
	}
	return column
}

// onlyRows returns the column of a unique index. If rows share a key, it makes f a method of the dialect.
func (x *index) onlyRows(f *model.Func) *model.Column {
	f.Dialect = slices.ContainsFunc(x.rows, func(rows []*model.Row) bool { return len(rows) > 1 })
	if !f.Dialect {
		return x.firstRows()
	}
	column := &model.Column{Type: x.Type, Optional: true}
	for entry, rows := range x.rows {
		var choices []model.Choice
		for _, row := range rows {
			choices = append(choices, model.Choice{When: x.whenOf(row), Value: row, Pos: row.Pos})
		}
		column.Append(model.Choose(nil, choices...))
		x.def.claimShared(model.Shared{
			Rivals: choices,
			Call:   model.Call{Func: f, Args: x.lookup.Entries[entry].Args},
			Fault:  func(first, second int) (string, string) { return x.clash(rows[first], rows[second]) },
		})
	}
	return column
}

// whenOf returns the `when` of a row. That of a keyword is its word's, which its token does not keep.
func (x *index) whenOf(row *model.Row) *model.Cond {
	if row.When != nil {
		return row.When
	}
	return x.def.readCond(x.rowSpecs[row.Index].When.Node)
}

func (x *index) clash(first, second *model.Row) (fault, remedy string) {
	const message = "%s and %v both have the key %s in the index %s"
	fault = fmt.Sprintf(message, diag.Quote(second.Key), first, x.showKey(second), x.name)
	return fault, "change one, or give the index `unique = false` or `unique = \"first\"`"
}

// keyFields returns the fields of an index, or nil after an error.
func (r *records) keyFields(entry spec.Entry[spec.Index]) (fields []*field) {
	errs, s, hasString := r.def.errs, entry.Spec, false
	for _, name := range s.Fields {
		useKey(errs, name.Pos(), name.Text, r.spec.Fields)
		switch f := r.fieldsByName[name.Text]; {
		case f == nil:
			errs.Unknown(name.Pos(), "field", name.Text, r.spec.Fields.Keys)
		case f.typ == nil:
		case !canBeKey(f.typ):
			errs.Errorf(name.Pos(), "a field of type %s cannot be part of a key", f.spec.Type.Text).
				Fix("index booleans, integers, strings, rows and narrow flags")
		default:
			fields, hasString = append(fields, f), hasString || f.typ == model.StringType
		}
	}
	switch {
	case len(fields) < len(s.Fields) || s.Fields == nil:
		return nil
	case len(fields) == 0:
		errs.Errorf(entry.Pos(), "this index has no fields").Fix("list at least one")
	case !hasString:
		r.def.rejectKeys("an index without a string", "remove it", s.IgnoreCase.Node)
	}
	return fields
}

// canBeKey reports whether an index can hash the values of a type.
func canBeKey(t *model.Type) bool {
	isWide := t.Flags != nil && t.Flags.Wide
	return t.Kind != model.KindList && t.Kind != model.KindFloat && t != model.CondType && !isWide
}

// paramName makes a parameter of a field's name.
// It is no part of the API, so it gives way to anything that it could hide.
func paramName(field string, earlier []*model.Var) string {
	name := chars.LowerFirst(definitionName(field))
	if !chars.IsIdentifier(name) && !token.IsKeyword(name) || name[0] == '_' {
		name = "key"
	}
	for len(name) == 1 || token.IsKeyword(name) || types.Universe.Lookup(name) != nil || name == "yield" ||
		slices.ContainsFunc(earlier, func(p *model.Var) bool { return p.Name == name }) {
		name += "Key"
	}
	return name
}
