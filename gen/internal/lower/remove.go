package lower

import (
	"slices"

	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/model"
	"github.com/rulec/rulec/gen/internal/spec"
)

// Package spec removes whole entries. This file removes single aliases and spellings, which has to wait until
// classes have been applied and families expanded.

// withoutRemoved returns a copy of a list without the items that a `remove` at the given place matches. If some of
// them come from earlier files, only those go. That lets one entry remove a spelling and give it again differently.
func withoutRemoved[T any](list []T, at diag.Pos, posOf func(T) diag.Pos, matches func(T) bool) []T {
	matchesEarlier := func(item T) bool { return matches(item) && posOf(item).File.Order < at.File.Order }
	unwanted := matches
	if slices.ContainsFunc(list, matchesEarlier) {
		unwanted = matchesEarlier
	}
	return slices.DeleteFunc(slices.Clone(list), unwanted) // other rows may share the original
}

// removeAliases removes the aliases that a row's `remove` lists.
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
			r.errs.RecordRemoval(diag.Removal{Name: unwanted.Text, From: key, Pos: unwanted.Pos()})
		case unwanted.Text == key:
			r.errs.Errorf(unwanted.Pos(), "%s is the key of the row, and no alias", diag.Quote(key)).
				Fix("write `remove = true` to remove the row, or `lookup = false` to hide it")
		default:
			r.errs.Unknown(unwanted.Pos(), "alias of "+model.TOMLKey(key)+":", unwanted.Text, slices.Values(all))
		}
	}
}

// A removedSpelling is one that an attribute no longer has. It is no error if an accessor still lists it.
type removedSpelling struct {
	attr *model.Row
	spellingKey
}

// removeSpellings returns the spellings of an attribute without those that its `remove` lists.
// Listing a family removes whichever spellings of that family the attribute has.
func (a *attributes) removeSpellings(attr *model.Row, all []*spelling) []*spelling {
	posOf := func(s *spelling) diag.Pos { return s.pos }
	kept := all
	for _, unwanted := range a.spec.Rows[attr.Index].Spec.Unwanted() {
		keys := a.expandSpelling(unwanted)
		isListed := func(s *spelling) bool { return slices.Contains(keys, s.spellingKey) }
		if keys != nil && !slices.ContainsFunc(all, isListed) {
			what := "spelling of " + attr.Key + ":"
			a.errs.Unknown(unwanted.Pos(), what, unwanted.Text, model.Names(all, (*spelling).String))
		}
		for _, key := range keys {
			hasKey := func(s *spelling) bool { return s.spellingKey == key }
			if slices.ContainsFunc(kept, hasKey) {
				kept = withoutRemoved(kept, unwanted.Pos(), posOf, hasKey)
				a.noteRemoval(attr, key, unwanted.Pos())
			}
		}
	}
	return kept
}

// noteRemoval records that a spelling was removed, so that the error of whatever still names it can say so.
func (a *attributes) noteRemoval(attr *model.Row, key spellingKey, at diag.Pos) {
	a.removed[removedSpelling{attr: attr, spellingKey: key}] = true
	a.errs.RecordRemoval(diag.Removal{Name: key.String(), From: attr.Key, Pos: at}) // as an example names it
	a.errs.RecordRemoval(diag.Removal{Name: key.name, From: attr.Key, Pos: at})     // as a `fallback` names it
}
