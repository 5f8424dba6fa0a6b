package lower

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/model"
	"github.com/rulec/rulec/gen/internal/spec"
)

// An attributeLookup has an entry for everything that can be typed for a spelling.
type attributeLookup struct {
	*model.Lookup
	attrs     *attributes
	indexes   map[matching]*model.Index
	fallbacks *model.Index
	// For each entry, the spellings that the parser finds and those that the version query finds.
	parsed, queried map[int][]*spelling
}

// matching is how a syntax compares what was typed.
type matching struct{ ignoreCase, ignoreScope bool }

// The places of the parameters that the lookups take.
const (
	syntaxParam = iota
	scopeParam
	nameParam
)

// defineLookups adds the functions that find a spelling. They share one lookup, and each reads its own column.
func (a *attributes) defineLookups(spellings *model.Enum) {
	l := &attributeLookup{
		Lookup:  model.NewLookup(a.Go, 0),
		attrs:   a,
		indexes: map[matching]*model.Index{},
		parsed:  map[int][]*spelling{},
		queried: map[int][]*spelling{},
	}
	l.addIndexes()
	var affixes []string // the version query strips each, in any syntax
	for _, syntax := range a.spec.Syntaxes {
		if affix := a.readAffix(syntax.Spec.Strip); affix != "" && !slices.Contains(affixes, affix) {
			affixes = append(affixes, affix)
		}
	}
	typed := []*model.Var{
		syntaxParam: param("syntax", a.syntaxes.Type),
		scopeParam:  param("scope", model.StringType),
		nameParam:   param("name", model.StringType),
	}
	find := &model.Func{
		Name:    a.deriveName("Lookup", ""),
		Doc:     "returns the spelling that was typed, if the dialect has it.",
		Dialect: true,
	}
	l.enterExact(affixes, find)
	l.enterPadded(affixes)
	l.enterFallbacks()

	offer := func(key string, f *model.Func, column *model.Column) {
		f.Params = typed
		f.Results = resultsOf(column)
		f.Body = model.Probe{Lookup: l.Lookup, Columns: []*model.Column{column}}
		a.offer(a.mainOwner, key, f)
	}
	rowIfThere := func(s *spelling) (*model.Cond, model.Value) { return s.when, s.row }
	offer("Lookup", find, l.column("Found", spellings.Type, nil, l.parsed, rowIfThere))

	row := func(s *spelling) (*model.Cond, model.Value) { return model.True, s.row }
	offer("LookupAny", &model.Func{
		Name: a.deriveName("LookupAny", ""),
		Doc:  "returns the first spelling that matches what was typed, whatever the dialect.",
	}, l.column("Any", spellings.Type, nil, l.parsed, row))

	versionIfThere := func(s *spelling) (*model.Cond, model.Value) { return s.when, s.version }
	offer("Version", &model.Func{
		Name: a.deriveName("", "Version"),
		Doc: "returns the version of a spelling that the dialect has, or 0.\n" +
			"It strips the name first, in every syntax and scope.",
		Dialect: true,
	}, l.column("Version", model.IntType, model.Int{}, l.queried, versionIfThere))
}

func matchingOf(s *spec.Syntax) matching {
	return matching{s.IgnoreCase.Or(false), s.IgnoreScope.Or(false)}
}

// addIndexes adds an index for each way of matching. All but the usual one serve only the syntaxes that ask for them.
func (l *attributeLookup) addIndexes() {
	var fallsBack []*model.Row
	for i, syntax := range l.attrs.syntaxes.Rows {
		s := &l.attrs.spec.Syntaxes[i].Spec
		m := matchingOf(s)
		switch {
		case m == matching{} || l.indexes[m] != nil:
		case m.ignoreScope:
			l.indexes[m] = l.AddIndex(m.ignoreCase, syntaxParam, nameParam)
		default:
			l.indexes[m] = l.AddIndex(m.ignoreCase, syntaxParam, scopeParam, nameParam)
		}
		if m != (matching{}) {
			l.indexes[m].Only = append(l.indexes[m].Only, syntax)
		}
		if s.Fallback.Node != nil {
			fallsBack = append(fallsBack, syntax)
		}
	}
	l.indexes[matching{}] = l.AddIndex(false, syntaxParam, scopeParam, nameParam)
	if fallsBack != nil {
		l.fallbacks = l.AddIndex(false, syntaxParam)
		l.fallbacks.Only = fallsBack
	}
}

// enter returns the entries for a name under each name of the spelling's scope.
func (l *attributeLookup) enter(s *spelling, name string, why ...model.Reason) (entries []int) {
	index := l.indexes[matchingOf(l.attrs.syntaxOf(s.spellingKey))]
	add := func(scope string, why ...model.Reason) {
		args := []model.Value{s.syntax, model.String(scope), model.String(name)}
		entry, _ := l.Add(index, model.Entry{Args: args, Pos: s.row.Pos, Why: why, Derived: why != nil})
		if !slices.Contains(entries, entry) {
			entries = append(entries, entry)
		}
	}
	add(s.scope, why...)
	for _, alias := range l.attrs.spec.ScopeAliases {
		if alias.Spec.Text == s.scope {
			text := "the scope " + diag.Quote(alias.Key) + " means " + diag.Quote(s.scope)
			add(alias.Key, append(slices.Clip(why), model.Reason{Pos: alias.KeyPos(), Text: text})...)
		}
	}
	return entries
}

// enterExact enters each spelling as it is written.
func (l *attributeLookup) enterExact(affixes []string, find *model.Func) {
	for _, s := range l.attrs.spellings {
		// The version query strips before it looks, so it never meets such a name.
		isPadded := slices.ContainsFunc(affixes, func(affix string) bool {
			return len(s.name) >= 2*len(affix) && strings.HasPrefix(s.name, affix) && strings.HasSuffix(s.name, affix)
		})
		entries := l.enter(s, s.name)
		for _, other := range l.parsed[entries[0]] {
			l.claimExclusive(other, s, model.Call{Func: find, Args: l.Entries[entries[0]].Args})
		}
		for _, entry := range entries {
			l.parsed[entry] = append(l.parsed[entry], s)
			if !isPadded {
				l.queried[entry] = append(l.queried[entry], s)
			}
		}
	}
}

// claimExclusive has the prover check that no dialect has both of two spellings, which the one call finds.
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
			strips := stripsIn(l.attrs.syntaxOf(s.spellingKey), s.scope, affix)
			why := model.Reason{Pos: s.syntax.Pos}
			why.Text = "stripping " + diag.Quote(affix) + " leaves " + diag.Quote(s.name)
			if !strips {
				why.Text += ", but in this syntax and scope only the version query strips"
			}
			for _, entry := range l.enter(s, affix+s.name+affix, why) {
				l.queried[entry] = append(l.queried[entry], s)
				if strips && entry >= firstPadded { // an exact name wins
					l.parsed[entry] = append(l.parsed[entry], s)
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

// enterFallbacks gives each syntax that has a fallback an entry that any name finds.
func (l *attributeLookup) enterFallbacks() {
	for i, syntax := range l.attrs.syntaxes.Rows {
		name := l.attrs.spec.Syntaxes[i].Spec.Fallback
		if name.Node == nil {
			continue
		}
		own := slices.DeleteFunc(slices.Clone(l.attrs.spellings), func(s *spelling) bool { return s.syntax != syntax })
		fallbacks := slices.DeleteFunc(slices.Clone(own), func(s *spelling) bool { return s.name != name.Text })
		if len(fallbacks) == 0 {
			known := model.Names(own, func(s *spelling) string { return s.name })
			l.attrs.errs.Unknown(name.Pos(), "spelling", name.Text, known)
		}
		why := []model.Reason{{Pos: name.Pos(), Text: "an unknown name falls back on " + diag.Quote(name.Text)}}
		unknown := []model.Value{syntax, model.String(""), model.String("")} // no spelling has an empty name
		last, _ := l.Add(l.fallbacks, model.Entry{Args: unknown, Pos: name.Pos(), Why: why})
		// The names that only the version query finds are unknown to the parser too.
		for entry := 1; entry <= last; entry++ {
			if l.Entries[entry].Args[syntaxParam] == model.Value(syntax) && l.parsed[entry] == nil {
				l.parsed[entry] = fallbacks
			}
		}
	}
}

// An answer gives the value that a lookup returns for a spelling, and the condition under which it does.
type answer func(*spelling) (*model.Cond, model.Value)

// column returns, for each entry, the answer for the first of its spellings that has one in the dialect.
func (l *attributeLookup) column(
	name string, t *model.Type, miss model.Value, found map[int][]*spelling, choice answer,
) *model.Column {
	column := &model.Column{Name: l.Name + name, Type: t, Optional: miss == nil}
	for entry := range l.Entries {
		var choices []model.Choice
		for _, s := range found[entry] {
			when, value := choice(s)
			choices = append(choices, model.Choice{When: when, Value: value, Pos: s.row.Pos})
		}
		column.Append(model.Choose(miss, choices...))
	}
	return column
}
