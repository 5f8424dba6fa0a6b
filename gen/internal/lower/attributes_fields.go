package lower

import (
	"slices"

	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/load"
	"github.com/rulec/rulec/gen/internal/model"
	"github.com/rulec/rulec/gen/internal/spec"
)

// defineAccessors gives spellings a method for each accessor. Those of one name on several attributes are one.
func (a *attributes) defineAccessors(spellings *enum) {
	spellingsOf := map[*model.Row][]*spelling{}
	for _, s := range a.spellings {
		spellingsOf[s.attr] = append(spellingsOf[s.attr], s)
	}
	var order []*load.Node // the first mention of each name
	holds := map[string]map[*spelling]bool{}
	for i, attr := range a.rows.Rows {
		for _, accessor := range a.spec.Rows[i].Spec.Accessors {
			if holds[accessor.Key] == nil {
				order = append(order, accessor.Node)
				holds[accessor.Key] = map[*spelling]bool{}
			}
			for _, s := range a.findSpellings(attr, spellingsOf[attr], accessor.Spec) {
				holds[accessor.Key][s] = true
			}
		}
	}
	for _, n := range order {
		listed := &model.Listing{Of: spellings.Enum}
		for s := range holds[n.Key] {
			listed.Rows = append(listed.Rows, s.row)
		}
		slices.SortFunc(listed.Rows, func(a, b *model.Row) int { return a.Index - b.Index })
		column := &model.Column{Type: model.BoolType, Listed: listed}
		const doc = "reports whether v is one of the spellings that this accessor lists."
		spellings.addDeclaredField(n.Key, Camel(n.Key), doc, column, n.KeyPos(), adviceOrigin("rename the accessor"))
	}
}

// findSpellings returns those of an attribute's own spellings that a list names, and reports any other name.
func (a *attributes) findSpellings(attr *model.Row, own []*spelling, list []spec.String) (found []*spelling) {
	for _, given := range list {
		for _, want := range a.expandSpelling(given) {
			if i := slices.IndexFunc(own, func(s *spelling) bool { return s.spellingKey == want }); i >= 0 {
				found = append(found, own[i])
			} else if !a.removed[removedSpelling{attr, want}] {
				known := model.Names(own, (*spelling).String)
				a.errs.Unknown(given.Pos(), "spelling of "+attr.Key+":", want.String(), known)
			}
		}
	}
	return found
}

// defineArgs makes one enum of the arguments of all attributes, and gives each attribute the list of its own.
func (a *attributes) defineArgs() {
	e := a.declareSecondaryEnum("Arg", "is an argument of an attribute.")
	a.Args = e.Enum
	e.constantNames = ""
	var args []spec.Argument
	own := make([]model.List, len(a.rows.Rows))
	for i, entry := range a.spec.Rows {
		for _, arg := range entry.Spec.Args {
			if arg.Name.Node == nil {
				continue
			}
			key := model.TOMLKey(entry.Key) + "." + arg.Name.Text
			if other := e.Row(key); other != nil {
				const message = "%s has two arguments called %s"
				a.errs.Errorf(arg.Name.Pos(), message, diag.Quote(entry.Key), diag.Quote(arg.Name.Text)).
					Note(other.Pos, "the other").Fix("rename one")
			}
			row := e.addRow(load.KeyAt(key, arg.Name.Pos()), &spec.Row{Text: arg.Name})
			own[i] = append(own[i], row)
			args = append(args, arg)
		}
	}
	e.endRows(spec.String{})
	read := func(name, doc string, t *model.Type, value func(spec.Argument) model.Value) {
		e.addFieldPart(name, doc, columnOf(t, args, value))
	}
	read("Name", "returns the name of v.", model.StringType,
		func(s spec.Argument) model.Value { return model.String(s.Name.Text) })
	read("Kind", "returns what v must be.", model.StringType,
		func(s spec.Argument) model.Value { return model.String(s.Kind.Or("")) })
	read("Optional", "reports whether v may be left out.", model.BoolType,
		func(s spec.Argument) model.Value { return model.Bool(s.Optional.Or(false)) })
	read("Variadic", "reports whether v may be repeated.", model.BoolType,
		func(s spec.Argument) model.Value { return model.Bool(s.Variadic.Or(false)) })
	a.rows.addFieldPart("Args", "yields the arguments of v.", listColumn(e.Type, own))
}

// defineExclusions lists what each attribute cannot stand with, whichever of the two has said so.
func (a *attributes) defineExclusions() {
	excludes := make([]model.List, len(a.rows.Rows))
	for i, attr := range a.rows.Rows {
		for _, other := range a.rowsOf(a.rows.Enum, a.spec.Rows[i].Spec.Excludes) {
			j := other.(*model.Row).Index
			excludes[i] = append(excludes[i], other)
			excludes[j] = append(excludes[j], attr)
		}
	}
	for i, list := range excludes {
		slices.SortFunc(list, func(x, y model.Value) int { return x.(*model.Row).Index - y.(*model.Row).Index })
		excludes[i] = slices.Compact(list)
	}
	a.rows.addFieldPart("Excludes", "yields the attributes that cannot stand with v.", listColumn(a.rows.Type, excludes))
}
