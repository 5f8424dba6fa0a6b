package lower

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/model"
	"github.com/rulec/rulec/gen/internal/spec"
)

// An attributeLookup has an entry for each syntax, scope and name that finds a spelling.
//
// It serves two callers, whose rules differ. A parser calls Lookup, which strips an affix such as "__" only in the
// syntaxes and scopes that ask for it. A test such as __has_attribute calls Version, which strips it everywhere.
type attributeLookup struct {
	*model.Lookup
	attrs     *attributes
	indexes   map[matching]*model.Index
	fallbacks *model.Index // by the syntax alone; nil if no syntax has a `fallback`

	forLookup  map[int][]*spelling // by entry, the spellings that Lookup and LookupAny find
	forVersion map[int][]*spelling // by entry, the spellings that Version finds
}

// matching says how a syntax compares what was typed with its spellings. The zero value compares exactly.
type matching struct{ ignoreCase, ignoreScope bool }

func matchingOf(s *spec.Syntax) matching {
	return matching{ignoreCase: s.IgnoreCase.Or(false), ignoreScope: s.IgnoreScope.Or(false)}
}

// The indexes of the parameters of the lookups.
const (
	syntaxParam = iota
	scopeParam
	nameParam
)

// defineLookups offers the functions that find a spelling. They share one lookup, and each reads its own column.
func (a *attributes) defineLookups(spellings *model.Enum) {
	l := &attributeLookup{
		Lookup:     model.NewLookup(a.Go, 0),
		attrs:      a,
		indexes:    map[matching]*model.Index{},
		forLookup:  map[int][]*spelling{},
		forVersion: map[int][]*spelling{},
	}
	find := &model.Func{
		Name:    a.deriveName("Lookup", ""),
		Doc:     "returns the spelling that was typed, if the dialect has it.",
		Dialect: true,
	}
	findAny := &model.Func{
		Name: a.deriveName("LookupAny", ""),
		Doc:  "returns the first spelling that matches what was typed, whatever the dialect.",
	}
	version := &model.Func{
		Name: a.deriveName("", "Version"),
		Doc: "returns the version of a spelling that the dialect has, or 0.\n" +
			"It strips the name first, in every syntax and scope.",
		Dialect: true,
	}

	l.addIndexes()
	affixes := a.readAffixes()
	l.enterExact(affixes, find)
	l.enterPadded(affixes)
	l.enterFallbacks()

	rowInDialect := func(s *spelling) (*model.Cond, model.Value) { return s.when, s.row }
	rowAlways := func(s *spelling) (*model.Cond, model.Value) { return model.True, s.row }
	versionInDialect := func(s *spelling) (*model.Cond, model.Value) { return s.when, s.version }
	l.offer("Lookup", find, l.column("Found", spellings.Type, nil, l.forLookup, rowInDialect))
	l.offer("LookupAny", findAny, l.column("Any", spellings.Type, nil, l.forLookup, rowAlways))
	l.offer("Version", version, l.column("Version", model.IntType, model.IntOf(0), l.forVersion, versionInDialect))
}

// offer completes f as the function that reads a column of the lookup, and offers it.
func (l *attributeLookup) offer(key string, f *model.Func, column *model.Column) {
	f.Params = []*model.Var{
		syntaxParam: param("syntax", l.attrs.syntaxes.Type),
		scopeParam:  param("scope", model.StringType),
		nameParam:   param("name", model.StringType),
	}
	f.Results = resultsOf(column)
	f.Body = model.Probe{Lookup: l.Lookup, Columns: []*model.Column{column}}
	l.attrs.offer(l.attrs.mainOwner, key, f)
}

// readAffixes returns the `strip` texts of all syntaxes, each once.
func (a *attributes) readAffixes() []string {
	var affixes []string
	for _, syntax := range a.spec.Syntaxes {
		affix := a.readAffix(syntax.Spec.Strip)
		if affix != "" && !slices.Contains(affixes, affix) {
			affixes = append(affixes, affix)
		}
	}
	return affixes
}

// addIndexes adds the indexes in the order in which they are tried: one for each inexact way of matching,
// which serves only the syntaxes that ask for it; then the exact one; and last that of the fallbacks.
func (l *attributeLookup) addIndexes() {
	var exact matching
	var withFallback []*model.Row
	for _, syntax := range l.attrs.syntaxes.Rows {
		s := l.attrs.syntaxSpec(syntax)
		if m := matchingOf(s); m != exact {
			index := l.indexFor(m)
			index.Only = append(index.Only, syntax)
		}
		if s.Fallback.Node != nil {
			withFallback = append(withFallback, syntax)
		}
	}
	l.indexFor(exact)
	if withFallback != nil {
		l.fallbacks = addExactIndex(l.Lookup, syntaxParam)
		l.fallbacks.Only = withFallback
	}
}

// indexFor returns the index for a way of matching, and adds it if there is none yet.
func (l *attributeLookup) indexFor(m matching) *model.Index {
	if l.indexes[m] == nil {
		compared := []int{syntaxParam, scopeParam, nameParam}
		if m.ignoreScope {
			compared = []int{syntaxParam, nameParam}
		}
		l.indexes[m] = l.AddIndex(m.ignoreCase, compared...)
	}
	return l.indexes[m]
}

// enter makes sure that there is an entry for a name in the syntax and the scope of s, and one for each alias of
// that scope. It returns those entries, the scope's own first. If the name is not the one written, why explains it.
func (l *attributeLookup) enter(s *spelling, name string, why ...model.Reason) (entries []int) {
	index := l.indexes[matchingOf(l.attrs.syntaxSpec(s.syntax))]
	add := func(scope string, why []model.Reason) {
		args := []model.Value{s.syntax, model.String(scope), model.String(name)}
		entry, _ := l.Add(index, model.Entry{Args: args, Pos: s.row.Pos, Why: why, Derived: why != nil})
		if !slices.Contains(entries, entry) {
			entries = append(entries, entry)
		}
	}
	add(s.scope, why)
	for _, alias := range l.attrs.spec.ScopeAliases {
		if alias.Spec.Text == s.scope {
			text := "the scope " + diag.Quote(alias.Key) + " means " + diag.Quote(s.scope)
			reason := model.Reason{Pos: alias.KeyPos(), Text: text}
			add(alias.Key, append(slices.Clip(why), reason))
		}
	}
	return entries
}

// enterExact enters each spelling as it is written. The function find is the one for a witness to call.
func (l *attributeLookup) enterExact(affixes []string, find *model.Func) {
	for _, s := range l.attrs.spellings {
		entries := l.enter(s, s.name)
		written := entries[0]
		for _, other := range l.forLookup[written] {
			l.claimExclusive(other, s, model.Call{Func: find, Args: l.Entries[written].Args})
		}
		// Version strips a name before it looks, so it never finds a spelling that is written with an affix.
		versionFindsIt := !isPadded(s.name, affixes)
		for _, entry := range entries {
			l.forLookup[entry] = append(l.forLookup[entry], s)
			if versionFindsIt {
				l.forVersion[entry] = append(l.forVersion[entry], s)
			}
		}
	}
}

// isPadded reports whether a name has one of the affixes on both sides.
func isPadded(name string, affixes []string) bool {
	return slices.ContainsFunc(affixes, func(affix string) bool {
		rest, hasPrefix := strings.CutPrefix(name, affix)
		return hasPrefix && strings.HasSuffix(rest, affix)
	})
}

// claimExclusive has the prover check that no dialect has both of two spellings that the same call would find.
func (l *attributeLookup) claimExclusive(first, second *spelling, call model.Call) {
	if second.when.Excludes(first.when) {
		return
	}
	l.attrs.pkg.Exclusive = append(l.attrs.pkg.Exclusive, model.Exclusive{
		A: model.Choice{When: first.when, Pos: first.row.Pos},
		B: model.Choice{When: second.when, Pos: second.row.Pos},
		Fault: fmt.Sprintf("%s and %s can share the spelling %s",
			diag.Quote(first.attr.Key), diag.Quote(second.attr.Key), diag.Quote(second.String())),
		Remedy: "remove one, or give them `when` conditions that exclude each other",
		Call:   call,
	})
}

// enterPadded enters each spelling with each affix on both sides, as in __noinline__.
func (l *attributeLookup) enterPadded(affixes []string) {
	firstPadded := len(l.Entries)
	for _, affix := range affixes {
		for _, s := range l.attrs.spellings {
			lookupStrips := stripsIn(l.attrs.syntaxSpec(s.syntax), s.scope, affix)
			why := model.Reason{Pos: s.syntax.Pos}
			why.Text = "stripping " + diag.Quote(affix) + " leaves " + diag.Quote(s.name)
			if !lookupStrips {
				why.Text += ", but in this syntax and scope only the version query strips"
			}
			entries := l.enter(s, affix+s.name+affix, why)
			for _, entry := range entries {
				l.forVersion[entry] = append(l.forVersion[entry], s)
				isWritten := entry < firstPadded // then Lookup finds the spelling that is written so
				if lookupStrips && !isWritten {
					l.forLookup[entry] = append(l.forLookup[entry], s)
				}
			}
		}
	}
}

// stripsIn reports whether a syntax strips an affix from the names of a scope.
func stripsIn(syntax *spec.Syntax, scope, affix string) bool {
	if syntax.Strip.Or("") != affix {
		return false
	}
	return syntax.StripScopes == nil || slices.Contains(spec.Texts(syntax.StripScopes), scope)
}

// enterFallbacks gives each syntax that has a `fallback` an entry that any unknown name finds.
func (l *attributeLookup) enterFallbacks() {
	for _, syntax := range l.attrs.syntaxes.Rows {
		name := l.attrs.syntaxSpec(syntax).Fallback
		if name.Node == nil {
			continue
		}
		fallbacks := l.attrs.spellingsNamed(syntax, name)
		why := []model.Reason{{Pos: name.Pos(), Text: "an unknown name falls back on " + diag.Quote(name.Text)}}
		unknown := []model.Value{syntax, model.String(""), model.String("")} // no spelling has an empty name
		l.Add(l.fallbacks, model.Entry{Args: unknown, Pos: name.Pos(), Why: why})

		// Lookup falls back at the new entry, and also at those that only Version knows.
		for entry := model.FirstEntry; entry < len(l.Entries); entry++ {
			isOfSyntax := l.Entries[entry].Args[syntaxParam] == model.Value(syntax)
			if isOfSyntax && l.forLookup[entry] == nil {
				l.forLookup[entry] = fallbacks
			}
		}
	}
}

// spellingsNamed returns the spellings of a syntax that have the given name. It is an error if there are none.
func (a *attributes) spellingsNamed(syntax *model.Row, name spec.String) []*spelling {
	var named []*spelling
	var known []string
	for _, s := range a.spellings {
		if s.syntax != syntax {
			continue
		}
		known = append(known, s.name)
		if s.name == name.Text {
			named = append(named, s)
		}
	}
	if named == nil {
		a.errs.Unknown(name.Pos(), "spelling", name.Text, slices.Values(known))
	}
	return named
}

// An answerFunc says what a lookup returns for a spelling, and in which dialects.
type answerFunc func(*spelling) (when *model.Cond, value model.Value)

// column returns a column in which each entry has the answer for the first of its spellings that has one
// in the dialect, or else miss. If miss is nil, the column is optional. The suffix ends the column's name.
func (l *attributeLookup) column(
	suffix string, t *model.Type, miss model.Value, spellings map[int][]*spelling, answer answerFunc,
) *model.Column {
	column := &model.Column{Name: l.Name + suffix, Type: t, Optional: miss == nil}
	for entry := range l.Entries {
		var choices []model.Choice
		for _, s := range spellings[entry] {
			when, value := answer(s)
			choices = append(choices, model.Choice{When: when, Value: value, Pos: s.row.Pos})
		}
		column.Append(model.Choose(miss, choices...))
	}
	return column
}
