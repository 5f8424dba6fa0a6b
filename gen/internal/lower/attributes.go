package lower

import (
	"iter"
	"maps"
	"strconv"
	"strings"

	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/load"
	"github.com/rulec/rulec/gen/internal/model"
	"github.com/rulec/rulec/gen/internal/spec"
)

// attributes is an attribute set that is being lowered.
type attributes struct {
	*definition
	spec      *spec.Attributes
	rows      *records
	syntaxes  *model.Enum
	subjects  *model.Enum
	spellings []*spelling
	removed   map[removedSpelling]bool
}

// A spellingKey is a way to write a name, such as cxx11:gnu::noinline, whichever attribute it may stand for.
type spellingKey struct {
	syntax      *model.Row
	scope, name string
}

func (s spellingKey) scoped() string { return strings.TrimPrefix(s.scope+"::"+s.name, "::") }

func (s spellingKey) String() string { return s.syntax.Key + ":" + s.scoped() }

// inForm fills in a syntax's form. An empty scope takes the blank after it along.
func (s spellingKey) inForm(form string) string {
	if s.scope == "" {
		form = strings.ReplaceAll(form, "{scope} ", "")
	}
	form = strings.ReplaceAll(form, "{scoped}", s.scoped())
	form = strings.ReplaceAll(form, "{scope}", s.scope)
	return strings.ReplaceAll(form, "{name}", s.name)
}

// A spelling is a spelled that an attribute has.
type spelling struct {
	spellingKey
	attr, row *model.Row
	when      *model.Cond
	version   model.Value
	subjects  subjectList
	pos       diag.Pos
}

// declareAttributes declares the enums of an attribute set, and returns the rest of its work.
func (d *definition) declareAttributes(s *spec.Attributes) func() {
	a := &attributes{definition: d, spec: s, removed: map[removedSpelling]bool{}}
	applyClasses(d.builder, s.Classes, s.Rows)
	a.rows = newRecords(d, &s.Records, "is an attribute.", len(s.Rows))
	for i := range s.Rows {
		a.rows.addRecord(s.Rows[i].Node, &s.Rows[i].Spec.Row)
	}
	a.rows.endRows(s.Type)
	a.rows.newWordLookup(spec.Spelling{}).offerTextFuncs()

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

func (a *attributes) syntaxOf(s spellingKey) *spec.Syntax {
	return &a.spec.Syntaxes[s.syntax.Index].Spec
}

// checkSyntaxes reports the keys of a syntax that name nothing, or can have no effect.
func (a *attributes) checkSyntaxes() {
	for _, entry := range a.spec.Syntaxes {
		s := entry.Spec
		if name := s.Keywords; name.Node != nil {
			a.useType(name.Pos(), name.Text, a.types[name.Text])
			if a.keywordSets[name.Text] == nil {
				a.errs.Unknown(name.Pos(), "keyword set", name.Text, maps.Keys(a.keywordSets))
			}
		}
		form := s.Form.Or("{scoped}")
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

// expandSpelling reads "syntax:scope::name" or "family:name".
func (a *attributes) expandSpelling(given spec.String) (list []spellingKey) {
	prefix, name, _ := strings.Cut(given.Text, ":")
	family := a.spec.Families.Get(prefix)
	if family == nil {
		return a.parseSpelling(given.Text, given.Pos(), concat(a.syntaxes.Keys(), a.spec.Families.Keys))
	}
	a.errs.Use(given.Pos(), prefix, family.KeyPos())
	for _, member := range family.Spec {
		at := member.Pos()
		if name == "" || strings.Contains(name, ":") {
			at = given.Pos() // the fault is in the name, not in the family
		}
		list = append(list, a.parseSpelling(strings.ReplaceAll(member.Text, "{name}", name), at, a.syntaxes.Keys())...)
	}
	return list
}

// parseSpelling returns the one spelling that text is, or none after an error.
func (a *attributes) parseSpelling(text string, pos diag.Pos, known iter.Seq[string]) []spellingKey {
	prefix, name, _ := strings.Cut(text, ":")
	s := spellingKey{syntax: a.syntaxes.Row(prefix), name: name}
	if scope, name, scoped := strings.Cut(name, "::"); scoped {
		s.scope, s.name = scope, name
	}
	switch {
	case s.name == "" || strings.Contains(s.scope+s.name, ":") || len(name) > load.MaxKey:
		a.errs.Errorf(pos, "%s is not a spelling", diag.Quote(text)).
			Fix("write syntax:name, syntax:scope::name or family:name, in at most %d bytes", load.MaxKey)
	case s.syntax == nil:
		a.errs.Unknown(pos, "syntax or family", prefix, known)
	default:
		a.errs.Use(pos, prefix, s.syntax.Pos)
		if alias := a.spec.ScopeAliases.Get(s.scope); alias != nil {
			s.scope = alias.Spec.Text
		}
		return []spellingKey{s}
	}
	return nil
}

func (a *attributes) rowsOf(e *model.Enum, keys []spec.String) (list model.List) {
	for _, key := range keys {
		list = append(list, a.rowsNamed(e, key.Text, key.Pos())...)
	}
	return list
}

// defineSpellings makes one enum of the spellings of all attributes, with the methods that describe each.
func (a *attributes) defineSpellings() *enum {
	e := a.declareSecondaryEnum("Spelling", "is one way to write one attribute.")
	a.Spellings = e.Enum
	e.constantNames = ""
	hierarchy := a.readHierarchy()
	own := make([]model.List, len(a.rows.Rows))
	for i, attr := range a.rows.Rows {
		entry := &a.spec.Rows[i]
		attr.When = a.readCond(entry.Spec.When.Node)
		a.claimPossible(entry.Spec.Allowance, "the attribute", entry.Node, attr.When)
		for _, s := range a.removeSpellings(attr, a.readSpellings(attr, hierarchy)) {
			a.addSpelling(e, s)
			own[i] = append(own[i], s.row)
		}
	}
	e.endRows(spec.String{})

	read := func(name, doc string, t *model.Type, value func(*spelling) model.Value) {
		e.addFieldPart(name, doc, columnOf(t, a.spellings, value))
	}
	read("Attr", "returns the attribute that v spells.", a.rows.Type, func(s *spelling) model.Value { return s.attr })
	read("Syntax", "returns the syntax of v.", a.syntaxes.Type, func(s *spelling) model.Value { return s.syntax })
	read("Scope", "returns the scope of v, which may be empty.", model.StringType,
		func(s *spelling) model.Value { return model.String(s.scope) })
	read("Name", "returns the name of v, without its scope.", model.StringType,
		func(s *spelling) model.Value { return model.String(s.name) })
	read("Version", "returns the version of v.", model.IntType, func(s *spelling) model.Value { return s.version })
	a.defineAppliesTo(e)
	a.rows.addFieldPart("Spellings", "yields the spellings of v.", listColumn(e.Type, own))
	return e
}

// readSpellings returns the spellings that an attribute lists, with each family spelled out.
func (a *attributes) readSpellings(attr *model.Row, hierarchy hierarchy) (list []*spelling) {
	keys := &a.spec.Rows[attr.Index].Spec
	ofAttribute := hierarchy.readSubjects(keys.Subjects)
	for _, given := range keys.Spellings {
		if given.Spelling.Node == nil {
			continue
		}
		template := spelling{
			attr:     attr,
			when:     model.And(attr.When, a.readCond(given.When.Node)),
			version:  model.IntOf(1),
			subjects: ofAttribute,
			pos:      given.Spelling.Pos(),
		}
		if given.When.Node != nil {
			a.claimPossible(keys.Allowance, "the spelling", given.Spelling.AsKey(), template.when)
		}
		version, hasVersion := a.readBounded(given.Version, 1, 1<<31-1)
		if hasVersion {
			template.version = model.IntOf(version)
		}
		if given.Subjects != nil {
			template.subjects = hierarchy.readSubjects(given.Subjects)
		}
		for _, spelled := range a.expandSpelling(given.Spelling) {
			s := template
			s.spellingKey = spelled
			list = append(list, &s)
		}
	}
	return list
}

// checkKeyword reports a spelling that is no word of the keyword set which its syntax names, if that names one.
func (a *attributes) checkKeyword(s *spelling, set spec.String) {
	a.useWord(s.pos, s.name, set.Or(""))
	words := a.keywordSets[set.Or("")]
	if words == nil || words.Find([]model.Value{model.String(s.name)}) != 0 {
		return
	}
	known := model.Names(words.Entries[1:], func(e model.Entry) string { return model.Plain(e.Args[0]) })
	a.errs.Unknown(s.pos, "word of "+set.Text+":", s.name, known).
		Note(set.Pos(), "each spelling in this syntax must be a word there")
}

func (a *attributes) addSpelling(e *enum, s *spelling) {
	syntax := a.syntaxOf(s.spellingKey)
	a.checkKeyword(s, syntax.Keywords)
	// Keys must differ, though several attributes may share a spelling.
	key := s.String()
	for n := 1; e.Row(key) != nil; n++ {
		key = strings.TrimSuffix(s.String()+"@"+s.attr.Key+"#"+strconv.Itoa(n), "#1")
	}
	s.row = e.addPlainRow(load.KeyAt(key, s.pos), spec.About{})
	s.row.When = s.when
	s.row.Text = s.inForm(syntax.Form.Or("{scoped}"))
	a.spellings = append(a.spellings, s)
}
