package lower

import (
	"slices"

	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/model"
	"github.com/rulec/rulec/gen/internal/spec"
)

// withoutRemoved returns a list without what a removal at the given place matches.
// If earlier files gave any of those it takes only these, so that an entry can remove a spelling and give it anew.
func withoutRemoved[T any](list []T, at diag.Pos, posOf func(T) diag.Pos, matches func(T) bool) []T {
	matchesEarlier := func(item T) bool { return matches(item) && posOf(item).File.Order < at.File.Order }
	unwanted := matches
	if slices.ContainsFunc(list, matchesEarlier) {
		unwanted = matchesEarlier
	}
	return slices.DeleteFunc(slices.Clone(list), unwanted) // other rows may have the same list
}

// removeAliases takes from a row the aliases that its `remove` lists.
func (r reader) removeAliases(key string, row *spec.TableRow) {
	if row.Remove.Node == nil {
		return
	}
	all := spec.Texts(row.Aliases)
	for _, unwanted := range row.Unwanted() {
		r.useText(unwanted, row.Aliases)
		isIt := func(alias spec.String) bool { return alias.Text == unwanted.Text }
		row.Aliases = withoutRemoved(row.Aliases, unwanted.Pos(), spec.String.Pos, isIt)
		switch {
		case slices.Contains(all, unwanted.Text):
			r.errs.Remove(diag.Removal{Name: unwanted.Text, From: key, Pos: unwanted.Pos()})
		case unwanted.Text == key:
			r.errs.Errorf(unwanted.Pos(), "%s is the key of the row, and no alias", diag.Quote(key)).
				Fix("write `remove = true` to remove the row, or `lookup = false` to hide it")
		default:
			r.errs.Unknown(unwanted.Pos(), "alias of "+model.TOMLKey(key)+":", unwanted.Text, slices.Values(all))
		}
	}
}

// removeSpellings takes from the spellings of an attribute those that its `remove` lists.
// A family takes as many of its spellings as the attribute has.
func (a *attributes) removeSpellings(attr *model.Row, all []*spelling) []*spelling {
	kept := all
	for _, unwanted := range a.spec.Rows[attr.Index].Spec.Unwanted() {
		named := a.expandSpelling(unwanted)
		isNamed := func(s *spelling) bool { return slices.Contains(named, s.spellingKey) }
		if named != nil && !slices.ContainsFunc(all, isNamed) {
			what := "spelling of " + attr.Key + ":"
			a.errs.Unknown(unwanted.Pos(), what, unwanted.Text, model.Names(all, (*spelling).String))
		}
		for _, one := range named {
			isIt := func(s *spelling) bool { return s.spellingKey == one }
			if !slices.ContainsFunc(kept, isIt) {
				continue
			}
			kept = withoutRemoved(kept, unwanted.Pos(), func(s *spelling) diag.Pos { return s.pos }, isIt)
			a.removed[removedSpelling{attr, one}] = true
			// Examples know it by its whole text, and a fallback by its name.
			a.errs.Remove(diag.Removal{Name: one.String(), From: attr.Key, Pos: unwanted.Pos()})
			a.errs.Remove(diag.Removal{Name: one.name, From: attr.Key, Pos: unwanted.Pos()})
		}
	}
	return kept
}

// A removedSpelling is one that an attribute no longer has, though its accessors may list it.
type removedSpelling struct {
	attr *model.Row
	spellingKey
}
