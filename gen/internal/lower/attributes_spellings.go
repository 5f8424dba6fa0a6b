package lower

import (
	"iter"
	"math"
	"strconv"
	"strings"

	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/load"
	"github.com/rulec/rulec/gen/internal/model"
	"github.com/rulec/rulec/gen/internal/spec"
)

// A spellingKey is a way to write a name, such as cxx11:gnu::noinline. It does not say which attribute is meant.
type spellingKey struct {
	syntax      *model.Row
	scope, name string
}

// scoped returns scope::name, or the name alone if there is no scope.
func (k spellingKey) scoped() string { return strings.TrimPrefix(k.scope+"::"+k.name, "::") }

func (k spellingKey) String() string { return k.syntax.Key + ":" + k.scoped() }

// inForm fills in the `form` of a syntax, such as "[[{scoped}]]". If there is no scope, a space after {scope} goes too.
func (k spellingKey) inForm(form string) string {
	if k.scope == "" {
		form = strings.ReplaceAll(form, "{scope} ", "")
	}
	form = strings.ReplaceAll(form, "{scoped}", k.scoped())
	form = strings.ReplaceAll(form, "{scope}", k.scope)
	return strings.ReplaceAll(form, "{name}", k.name)
}

// A spelling is one way to write one attribute.
type spelling struct {
	spellingKey
	attr     *model.Row  // the attribute
	row      *model.Row  // its own row in the enum Spelling
	when     *model.Cond // when both the attribute and this spelling exist
	version  model.Value
	subjects subjectList
	pos      diag.Pos
}

// defineSpellings declares the enum of the spellings of all attributes, and returns it.
func (a *attributes) defineSpellings() *enum {
	e := a.declareSecondaryEnum("Spelling", "is one way to write one attribute.")
	a.Roles.Spellings = e.Enum
	e.constantNames = ""
	subjects := a.readHierarchy()
	byAttribute := make([]model.List, len(a.rows.Rows))
	for i, attr := range a.rows.Rows {
		entry := &a.spec.Rows[i]
		attr.When = a.readCond(entry.Spec.When.Node)
		a.claimPossible(entry.Spec.Allowance, "the attribute", entry.Node, attr.When)
		listed := a.readSpellings(attr, subjects)
		kept := a.removeSpellings(attr, listed)
		for _, s := range kept {
			a.addSpelling(e, s)
			byAttribute[i] = append(byAttribute[i], s.row)
		}
	}
	e.endRows(noGivenType)

	a.addSpellingFields(e)
	a.defineAppliesTo(e)
	a.rows.addFieldPart("Spellings", "yields the spellings of v.", listColumn(e.Type, byAttribute))
	return e
}

// addSpellingFields adds the methods that describe a spelling.
func (a *attributes) addSpellingFields(e *enum) {
	add := func(key, doc string, t *model.Type, value func(*spelling) model.Value) {
		e.addFieldPart(key, doc, columnOf(t, a.spellings, value))
	}
	add("Attr", "returns the attribute that v spells.", a.rows.Type, func(s *spelling) model.Value { return s.attr })
	add("Syntax", "returns the syntax of v.", a.syntaxes.Type, func(s *spelling) model.Value { return s.syntax })
	add("Scope", "returns the scope of v, which may be empty.", model.StringType,
		func(s *spelling) model.Value { return model.String(s.scope) })
	add("Name", "returns the name of v, without its scope.", model.StringType,
		func(s *spelling) model.Value { return model.String(s.name) })
	add("Version", "returns the version of v.", model.IntType, func(s *spelling) model.Value { return s.version })
}

// readSpellings returns the spellings that an attribute lists, with each family expanded.
func (a *attributes) readSpellings(attr *model.Row, subjects hierarchy) []*spelling {
	attrSpec := &a.spec.Rows[attr.Index].Spec
	attrSubjects := subjects.readSubjects(attrSpec.Subjects)
	var list []*spelling
	for _, given := range attrSpec.Spellings {
		if given.Spelling.Node == nil {
			continue
		}
		template := spelling{
			attr:     attr,
			when:     model.And(attr.When, a.readCond(given.When.Node)),
			version:  model.IntOf(1),
			subjects: attrSubjects,
			pos:      given.Spelling.Pos(),
		}
		if given.When.Node != nil {
			a.claimPossible(attrSpec.Allowance, "the spelling", given.Spelling.AsKey(), template.when)
		}
		version, hasVersion := a.readBounded(given.Version, 1, math.MaxInt32)
		if hasVersion {
			template.version = model.IntOf(version)
		}
		if given.Subjects != nil {
			template.subjects = subjects.readSubjects(given.Subjects)
		}
		for _, key := range a.expandSpelling(given.Spelling) {
			s := template
			s.spellingKey = key
			list = append(list, &s)
		}
	}
	return list
}

// expandSpelling reads "syntax:scope::name", which is one spelling, or "family:name", which may be several.
// It leaves out those that are faulty.
func (a *attributes) expandSpelling(given spec.String) []spellingKey {
	prefix, name, _ := strings.Cut(given.Text, ":")
	family := a.spec.Families.Get(prefix)
	if family == nil {
		key, ok := a.parseSpelling(given.Text, given.Pos(), concat(a.syntaxes.Keys(), a.spec.Families.Keys))
		if !ok {
			return nil
		}
		return []spellingKey{key}
	}

	a.errs.RecordUse(given.Pos(), prefix, family.KeyPos())
	isNameFaulty := name == "" || strings.Contains(name, ":")
	var keys []spellingKey
	for _, member := range family.Spec {
		blamed := member.Pos()
		if isNameFaulty {
			blamed = given.Pos()
		}
		text := strings.ReplaceAll(member.Text, "{name}", name)
		key, ok := a.parseSpelling(text, blamed, a.syntaxes.Keys())
		if ok {
			keys = append(keys, key)
		}
	}
	return keys
}

// parseSpelling parses "syntax:name" or "syntax:scope::name", and resolves an alias of the scope.
// It returns false after an error. The known prefixes are those to suggest for an unknown syntax.
func (a *attributes) parseSpelling(text string, pos diag.Pos, knownPrefixes iter.Seq[string]) (spellingKey, bool) {
	prefix, scoped, _ := strings.Cut(text, ":")
	key := spellingKey{syntax: a.syntaxes.Row(prefix), name: scoped}
	if scope, name, hasScope := strings.Cut(scoped, "::"); hasScope {
		key.scope = scope
		key.name = name
	}
	hasStrayColon := strings.Contains(key.scope, ":") || strings.Contains(key.name, ":")
	if key.name == "" || hasStrayColon || len(scoped) > load.MaxKey {
		a.errs.Errorf(pos, "%s is not a spelling", diag.Quote(text)).
			Fix("write syntax:name, syntax:scope::name or family:name, in at most %d bytes", load.MaxKey)
		return spellingKey{}, false
	}
	if key.syntax == nil {
		a.errs.Unknown(pos, "syntax or family", prefix, knownPrefixes)
		return spellingKey{}, false
	}
	a.errs.RecordUse(pos, prefix, key.syntax.Pos)
	if alias := a.spec.ScopeAliases.Get(key.scope); alias != nil {
		key.scope = alias.Spec.Text
	}
	return key, true
}

// addSpelling gives s its row in the enum of spellings.
func (a *attributes) addSpelling(e *enum, s *spelling) {
	syntax := a.syntaxSpec(s.syntax)
	a.checkKeyword(s, syntax.Keywords)
	entry := load.KeyAt(freeRowKey(e.Enum, s), s.pos)
	s.row = e.addPlainRow(entry, spec.About{})
	s.row.When = s.when
	s.row.Text = s.inForm(syntax.Form.Or(defaultForm))
	a.spellings = append(a.spellings, s)
}

// freeRowKey returns a key for the row of s that no other row has. Attributes may share a spelling,
// so it tries gnu:name, then gnu:name@Attr, then gnu:name@Attr#2 and so on.
func freeRowKey(spellings *model.Enum, s *spelling) string {
	key := s.String()
	if spellings.Row(key) == nil {
		return key
	}
	withAttr := key + "@" + s.attr.Key
	key = withAttr
	for n := 2; spellings.Row(key) != nil; n++ {
		key = withAttr + "#" + strconv.Itoa(n)
	}
	return key
}

// checkKeyword reports a spelling whose name is not a word of the keyword set that its syntax names, if it names one.
func (a *attributes) checkKeyword(s *spelling, setName spec.String) {
	words := a.keywordSets[setName.Or("")]
	if words == nil {
		return
	}
	if findText(words.Lookup, s.name) != model.MissEntry {
		a.useSpelling(s.pos, s.name, words.Lookup)
		return
	}
	known := model.Names(words.Lookup.KeyEntries(), entryText)
	a.errs.Unknown(s.pos, "word of "+setName.Text+":", s.name, known).
		Note(setName.Pos(), "each spelling in this syntax must be a word there")
}
