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

// An index is an entry of `indexes` that is being built. Its key is the values of some fields.
type index struct {
	*records
	name        string
	keyFields   []*field
	lookup      *model.Lookup
	rowsByEntry [][]*model.Row // for each entry of the lookup, the rows that have its key
}

// addIndexFunc lowers an entry of `indexes` to a function that finds rows by the values of some fields.
func (r *records) addIndexFunc(entry spec.Entry[spec.Index]) {
	s := entry.Spec
	x := &index{records: r, name: entry.Key, keyFields: r.readKeyFields(entry)}
	if x.keyFields == nil {
		return
	}
	f := &model.Func{Name: s.Go.Or(r.def.deriveName("", Camel(entry.Key))), Pos: entry.KeyPos()}
	for _, field := range x.keyFields {
		name := paramName(field.name, f.Params)
		f.Params = append(f.Params, param(name, field.typ.AsArgument()))
	}
	x.buildLookup(f.Name, s.IgnoreCase.Or(false))

	column, doc := x.resultColumn(&s, f)
	if column == nil {
		return
	}
	column.Name = f.Name + "Rows"
	f.Doc = strings.TrimSpace(doc + ".\n\n" + s.Doc.Or(""))
	f.Results = resultsOf(column)
	f.Body = model.Probe{Lookup: x.lookup, Columns: []*model.Column{column}}
	r.def.addDeclaredFunc(f, entryOrigin{entry.Node})
}

// readKeyFields returns the fields that an index lists, or nil after an error.
func (r *records) readKeyFields(entry spec.Entry[spec.Index]) []*field {
	s := entry.Spec
	if s.Fields == nil {
		return nil // package spec has reported the missing key
	}
	if len(s.Fields) == 0 {
		r.def.errs.Errorf(entry.Pos(), "this index has no fields").Fix("list at least one")
		return nil
	}
	var fields []*field
	for _, name := range s.Fields {
		fields = append(fields, r.keyFieldNamed(name))
	}
	if slices.Contains(fields, nil) {
		return nil
	}
	isString := func(f *field) bool { return f.typ == model.StringType }
	if !slices.ContainsFunc(fields, isString) {
		r.def.rejectKeys("an index without a string", "remove it", s.IgnoreCase.Node)
	}
	return fields
}

// keyFieldNamed returns a field that an index lists, or nil after an error.
func (r *records) keyFieldNamed(name spec.String) *field {
	f := r.fieldNamed(name)
	if f == nil || f.typ == nil {
		return nil
	}
	if !canBeKey(f.typ) {
		r.def.errs.Errorf(name.Pos(), "a field of type %s cannot be part of a key", f.spec.Type.Text).
			Fix("index booleans, integers, strings, rows and narrow flags")
		return nil
	}
	return f
}

// fieldNamed returns the field that a string names, or nil after an error.
func (r *records) fieldNamed(name spec.String) *field {
	useKey(r.def.errs, name.Pos(), name.Text, r.spec.Fields)
	f := r.fieldsByName[name.Text]
	if f == nil {
		r.def.errs.Unknown(name.Pos(), "field", name.Text, r.spec.Fields.Keys)
	}
	return f
}

// canBeKey reports whether an index can hash the values of a type.
func canBeKey(t *model.Type) bool {
	isWide := t.Flags != nil && t.Flags.Wide
	return t.Kind != model.KindList && t.Kind != model.KindFloat && t != model.CondType && !isWide
}

// paramName returns the name of the parameter for a field. Callers do not depend on that name,
// so one that cannot be used is changed in silence: the field "type" gives typeKey.
func paramName(field string, earlier []*model.Var) string {
	name := chars.LowerFirst(definitionName(field))
	isWord := chars.IsIdentifier(name) || token.IsKeyword(name)
	if !isWord || strings.HasPrefix(name, "_") {
		name = "key"
	}
	for isNeededInBody(name) || varNamed(earlier, name) != nil {
		name += "Key"
	}
	return name
}

// isNeededInBody reports whether the body of a generated function may need the name for something else.
func isNeededInBody(name string) bool {
	isLocal := len(name) == 1 || name == "yield"
	return isLocal || token.IsKeyword(name) || types.Universe.Lookup(name) != nil
}

// buildLookup makes the lookup, with an entry for each key that some row has.
func (x *index) buildLookup(name string, ignoreCase bool) {
	x.lookup = model.NewLookup(name, len(x.Rows))
	byKey := x.lookup.AddIndex(ignoreCase)
	for i := range x.keyFields {
		byKey.Params = append(byKey.Params, i)
	}
	x.rowsByEntry = [][]*model.Row{model.MissEntry: nil}
	for _, row := range x.Rows {
		key := x.keyOf(row)
		if key == nil {
			continue
		}
		entry, added := x.lookup.Add(byKey, model.Entry{Args: key, Pos: row.Pos})
		if added {
			x.rowsByEntry = append(x.rowsByEntry, nil)
		}
		x.rowsByEntry[entry] = append(x.rowsByEntry[entry], row)
	}
}

// keyOf returns the key of a row, or nil if the row lacks one of the fields.
func (x *index) keyOf(row *model.Row) []model.Value {
	key := make([]model.Value, len(x.keyFields))
	for i, field := range x.keyFields {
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

// resultColumn returns what f returns for each key, which depends on `unique`, and the comment of f.
// The column is nil after an error.
func (x *index) resultColumn(s *spec.Index, f *model.Func) (column *model.Column, doc string) {
	rowWithKey := x.Type.Name + " with the given " + strings.Join(spec.Texts(s.Fields), ", ")
	unique := s.Unique
	isUnique := unique.Node == nil
	if !isUnique && unique.Kind == load.Bool {
		isUnique = unique.Bool
	}
	switch {
	case isUnique && x.hasSharedKey():
		f.Dialect = true // that is sound if no dialect has two of the rows
		return x.rowsByDialect(f), "returns the " + rowWithKey + ", if the dialect has one"
	case isUnique:
		return x.firstRows(), "returns the " + rowWithKey
	case unique.Kind == load.Bool:
		return x.allRows(), "yields each " + rowWithKey
	case unique.Text == "first":
		return x.firstRows(), "returns the first " + rowWithKey
	}
	x.def.errs.Errorf(unique.Pos(), "unique cannot be %s", diag.Quote(unique.Text)).
		Fix(`write true or false, without quotes, or "first"`)
	return nil, ""
}

// hasSharedKey reports whether two rows have the same key.
func (x *index) hasSharedKey() bool {
	return slices.ContainsFunc(x.rowsByEntry, func(rows []*model.Row) bool { return len(rows) > 1 })
}

// allRows returns the column that lists all the rows of each key.
func (x *index) allRows() *model.Column {
	return columnOf(model.SeqOf(x.Type), x.rowsByEntry, func(rows []*model.Row) model.Value {
		var list model.List
		for _, row := range rows {
			list = append(list, row)
		}
		return list
	})
}

// firstRows returns the column that has the first row of each key.
func (x *index) firstRows() *model.Column {
	column := newResultColumn("", x.Type)
	for entry := model.FirstEntry; entry < len(x.rowsByEntry); entry++ {
		rows := x.rowsByEntry[entry]
		column.Append(model.Fixed(rows[0]))
		if len(rows) > 1 {
			text := fmt.Sprintf("%v is the first of %d rows that have this key", rows[0], len(rows))
			x.lookup.Entries[entry].Why = []model.Reason{{Pos: rows[0].Pos, Text: text}}
		}
	}
	return column
}

// rowsByDialect returns the column that has, for each key, the row that exists in the dialect.
// It claims that no dialect has two.
func (x *index) rowsByDialect(f *model.Func) *model.Column {
	column := &model.Column{Type: x.Type, Optional: true}
	for entry, rows := range x.rowsByEntry {
		var choices []model.Choice
		for _, row := range rows {
			choices = append(choices, model.Choice{When: x.whenOf(row), Value: row, Pos: row.Pos})
		}
		column.Append(model.Choose(nil, choices...))
		x.def.claimShared(model.Shared{
			Rivals: choices,
			Call:   model.Call{Func: f, Args: x.lookup.Entries[entry].Args},
			Fault:  func(first, second int) (string, string) { return x.describeClash(rows[first], rows[second]) },
		})
	}
	return column
}

// whenOf returns the condition under which a row exists. The token of a keyword has none, so its word's is used.
func (x *index) whenOf(row *model.Row) *model.Cond {
	if row.When != nil {
		return row.When
	}
	return x.def.readCond(x.rowSpecs[row.Index].When.Node)
}

// describeClash words the error for two rows that have the same key in a unique index.
func (x *index) describeClash(first, second *model.Row) (fault, remedy string) {
	const message = "%s and %v both have the key %s in the index %s"
	fault = fmt.Sprintf(message, diag.Quote(second.Key), first, x.showKey(second), x.name)
	return fault, "change one, or give the index `unique = false` or `unique = \"first\"`"
}

// showKey returns the key of a row for a message, cut short if it is long.
func (x *index) showKey(row *model.Row) string {
	var values []string
	for _, field := range x.keyFields {
		values = append(values, field.typ.Radix.Show(x.valueOf(field, row)))
	}
	return fmt.Sprintf("%.200s", "["+strings.Join(values, ", ")+"]")
}
