package lower

import (
	"maps"
	"strings"

	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/model"
	"github.com/rulec/rulec/gen/internal/spec"
)

// attributes is an attribute set that is being lowered. Besides the attributes, it has enums of its syntaxes,
// its subjects, and the spellings and the arguments of all its attributes.
type attributes struct {
	*definition
	spec      *spec.Attributes
	rows      *records // the attributes
	syntaxes  *model.Enum
	subjects  *model.Enum
	spellings []*spelling // those of all attributes, in the order of the enum Spelling
	removed   map[removedSpelling]bool
}

// declareAttributes declares the attributes, syntaxes and subjects, and returns the function that lowers the rest.
func (d *definition) declareAttributes(s *spec.Attributes) (finish func()) {
	a := &attributes{definition: d, spec: s, removed: map[removedSpelling]bool{}}
	applyClasses(d.builder, s.Classes, s.Rows)
	a.rows = newRecords(d, &s.Records, "is an attribute.", len(s.Rows))
	for i := range s.Rows {
		a.rows.addRecord(s.Rows[i].Node, &s.Rows[i].Spec.Row)
	}
	a.rows.endRows(s.Type)
	a.rows.offerTextFuncsByKey()

	syntaxes := d.declareSecondaryEnum("Syntax", "is a way to write an attribute.")
	for _, entry := range s.Syntaxes {
		syntaxes.addPlainRow(entry.Node, entry.Spec.About)
	}
	subjects := d.declareSecondaryEnum("Subject", "is something that an attribute can stand on.")
	for _, entry := range s.Subjects {
		subjects.addRow(entry.Node, &spec.Row{About: entry.Spec.About, Loop: entry.Spec.Loop})
	}
	a.syntaxes = syntaxes.endPlainRows()
	a.subjects = subjects.endPlainRows()

	return func() {
		a.checkSyntaxes()
		spellings := a.defineSpellings()
		a.defineLookups(spellings.Enum)
		a.defineAccessors(spellings)
		a.defineArgs()
		a.defineExclusions()
		a.rows.lowerFields()
	}
}

// defaultForm is the `form` of a syntax that gives none.
const defaultForm = "{scoped}"

// syntaxSpec returns what the author wrote for a syntax.
func (a *attributes) syntaxSpec(syntax *model.Row) *spec.Syntax {
	return &a.spec.Syntaxes[syntax.Index].Spec
}

// checkSyntaxes reports the keys of a syntax that name something unknown, or that can have no effect.
func (a *attributes) checkSyntaxes() {
	for _, entry := range a.spec.Syntaxes {
		s := entry.Spec
		if name := s.Keywords; name.Node != nil {
			a.useType(name.Pos(), name.Text, a.types[name.Text])
			if a.keywordSets[name.Text] == nil {
				a.errs.Unknown(name.Pos(), "keyword set", name.Text, maps.Keys(a.keywordSets))
			}
		}
		form := s.Form.Or(defaultForm)
		if !strings.Contains(form, "{name}") && !strings.Contains(form, "{scoped}") {
			a.errs.Errorf(s.Form.Pos(), "this form has no place for the name").Fix("put {name} or {scoped} in it")
		}
		if s.Strip.Node == nil {
			a.rejectKeys("a syntax without `strip`", "add `strip`", entry.Get("strip_scopes"))
		}
		if family := a.spec.Families.Get(entry.Key); family != nil {
			a.errs.Errorf(family.KeyPos(), "%s is both a family and a syntax", diag.Quote(entry.Key)).
				Note(entry.KeyPos(), "the syntax").Fix("rename one")
		}
	}
}
