package lower

import (
	"slices"

	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/load"
	"github.com/rulec/rulec/gen/internal/model"
	"github.com/rulec/rulec/gen/internal/spec"
)

// An accessor is a method of spellings that tests for some of them. Attributes that use the same name share one.
type accessor struct {
	entry     *load.Node // the first that has its name
	spellings map[*spelling]bool
}

// defineAccessors adds a method to the enum of spellings for each name in the attributes' `accessors`.
func (a *attributes) defineAccessors(spellings *enum) {
	for _, method := range a.readAccessors() {
		listed := &model.Listing{Of: spellings.Enum}
		for s := range method.spellings {
			listed.Rows = append(listed.Rows, s.row)
		}
		slices.SortFunc(listed.Rows, func(x, y *model.Row) int { return x.Index - y.Index })
		column := &model.Column{Type: model.BoolType, Listed: listed}

		const doc = "reports whether v is one of the spellings that this accessor lists."
		const advice = adviceOrigin("rename the accessor")
		name := method.entry.Key
		spellings.addDeclaredField(name, Camel(name), doc, column, method.entry.KeyPos(), advice)
	}
}

// readAccessors returns the accessors of all attributes, in the order in which they are first mentioned.
func (a *attributes) readAccessors() []*accessor {
	spellingsOf := map[*model.Row][]*spelling{}
	for _, s := range a.spellings {
		spellingsOf[s.attr] = append(spellingsOf[s.attr], s)
	}
	var all []*accessor
	byName := map[string]*accessor{}
	for i, attr := range a.rows.Rows {
		for _, entry := range a.spec.Rows[i].Spec.Accessors {
			method := byName[entry.Key]
			if method == nil {
				method = &accessor{entry: entry.Node, spellings: map[*spelling]bool{}}
				byName[entry.Key] = method
				all = append(all, method)
			}
			for _, s := range a.findSpellings(attr, spellingsOf[attr], entry.Spec) {
				method.spellings[s] = true
			}
		}
	}
	return all
}

// findSpellings returns the spellings that a list names, from among an attribute's own.
// Any other name is an error, unless the attribute had that spelling and it was removed.
func (a *attributes) findSpellings(attr *model.Row, own []*spelling, names []spec.String) []*spelling {
	var found []*spelling
	for _, name := range names {
		for _, key := range a.expandSpelling(name) {
			i := slices.IndexFunc(own, func(s *spelling) bool { return s.spellingKey == key })
			if i >= 0 {
				found = append(found, own[i])
			} else if !a.removed[removedSpelling{attr: attr, spellingKey: key}] {
				known := model.Names(own, (*spelling).String)
				a.errs.Unknown(name.Pos(), "spelling of "+attr.Key+":", key.String(), known)
			}
		}
	}
	return found
}

// defineArgs declares the enum of the arguments of all attributes, and gives each attribute the list of its own.
func (a *attributes) defineArgs() {
	e := a.declareSecondaryEnum("Arg", "is an argument of an attribute.")
	a.Roles.Args = e.Enum
	e.constantNames = ""
	var args []spec.Argument
	byAttribute := make([]model.List, len(a.rows.Rows))
	for i, entry := range a.spec.Rows {
		for _, arg := range entry.Spec.Args {
			if arg.Name.Node == nil {
				continue
			}
			row := a.addArg(e, entry.Key, arg.Name)
			byAttribute[i] = append(byAttribute[i], row)
			args = append(args, arg)
		}
	}
	e.endRows(noGivenType)
	addArgFields(e, args)
	a.rows.addFieldPart("Args", "yields the arguments of v.", listColumn(e.Type, byAttribute))
}

// addArg adds a row for an argument. Its key is Attribute.name, and its text is the name alone.
func (a *attributes) addArg(e *enum, attrKey string, name spec.String) *model.Row {
	key := model.TOMLKey(attrKey) + "." + name.Text
	if other := e.Row(key); other != nil {
		a.errs.Errorf(name.Pos(), "%s has two arguments called %s", diag.Quote(attrKey), diag.Quote(name.Text)).
			Note(other.Pos, "the other").Fix("rename one")
	}
	return e.addRow(load.KeyAt(key, name.Pos()), &spec.Row{Text: name})
}

// addArgFields adds the methods that describe an argument, given what was written for each row of e.
func addArgFields(e *enum, args []spec.Argument) {
	add := func(key, doc string, t *model.Type, value func(spec.Argument) model.Value) {
		e.addFieldPart(key, doc, columnOf(t, args, value))
	}
	add("Name", "returns the name of v.", model.StringType,
		func(s spec.Argument) model.Value { return model.String(s.Name.Text) })
	add("Kind", "returns what v must be.", model.StringType,
		func(s spec.Argument) model.Value { return model.String(s.Kind.Or("")) })
	add("Optional", "reports whether v may be left out.", model.BoolType,
		func(s spec.Argument) model.Value { return model.Bool(s.Optional.Or(false)) })
	add("Variadic", "reports whether v may be repeated.", model.BoolType,
		func(s spec.Argument) model.Value { return model.Bool(s.Variadic.Or(false)) })
}

// defineExclusions gives each attribute the list of those that it cannot be combined with.
// Exclusion is mutual, so it is enough for one of two attributes to list the other in `excludes`.
func (a *attributes) defineExclusions() {
	excludes := make([]model.List, len(a.rows.Rows))
	for i, attr := range a.rows.Rows {
		for _, name := range a.spec.Rows[i].Spec.Excludes {
			for _, other := range a.rowsNamed(a.rows.Enum, name.Text, name.Pos()) {
				j := other.(*model.Row).Index
				excludes[i] = append(excludes[i], other)
				excludes[j] = append(excludes[j], attr)
			}
		}
	}
	for i, list := range excludes {
		slices.SortFunc(list, compareRows)
		excludes[i] = slices.Compact(list)
	}
	const doc = "yields the attributes that cannot stand with v."
	a.rows.addFieldPart("Excludes", doc, listColumn(a.rows.Type, excludes))
}
