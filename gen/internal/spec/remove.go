package spec

import (
	"reflect"
	"slices"

	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/load"
)

// A removed entry stays in its list, marked, until all files are merged, so that a later file can put it back
// in its place. Then sweepRemoved takes it out, and no later phase sees it.

// Removal lets an entry take away one of the same name that came earlier, or some of its spellings.
type Removal struct {
	Remove Value `key:"remove" is:"yields" doc:"true to remove the earlier entry, or the aliases or spellings to drop."`

	// Gaps has an item for each entry that was removed from just before this one: its `number` or `bit`,
	// which has a nil Node if it gave none. Lowering skips those numbers, so that this entry keeps its own.
	// Gaps is set only if the definition pins or reserves a number, which shows that programs store them.
	Gaps []Int
}

// asRemoval lets removalOf reach the Removal of any type that embeds one.
func (r *Removal) asRemoval() *Removal { return r }

// removalOf returns the Removal in an entry, or an empty one if it is of a type that has none.
func removalOf(entry reflect.Value) *Removal {
	if removable, ok := specField(entry).Addr().Interface().(interface{ asRemoval() *Removal }); ok {
		return removable.asRemoval()
	}
	return new(Removal)
}

// isWhole reports whether r is `remove = true`.
func (r *Removal) isWhole() bool {
	return r.Remove.Node != nil && r.Remove.Kind == load.Bool && r.Remove.Bool
}

// isPartial reports whether r lists aliases or spellings.
func (r *Removal) isPartial() bool { return r.Remove.Node != nil && r.Remove.Kind != load.Bool }

// Unwanted returns the aliases or spellings to take away.
func (r *Removal) Unwanted() (list []String) {
	if r.Remove.Node == nil {
		return nil
	}
	for _, part := range r.Remove.Parts() {
		if part.Kind == load.Bool {
			continue
		}
		for _, item := range ItemsOf(part) {
			list = append(list, String{item})
		}
	}
	return list
}

// markRemoved marks an entry as removed by a later one, which may have no other key than `doc`.
func (m merger) markRemoved(old, later reflect.Value) {
	for _, item := range nodeOf(later).Items {
		if item.Key != "remove" && item.Key != "doc" {
			m.errs.Errorf(item.KeyPos(), "an entry that removes another cannot have %s", diag.Quote(item.Key)).
				Fix("leave this key out, or replace the earlier entry with `override = true`")
		}
	}
	removalOf(old).Remove = removalOf(later).Remove
}

func (m merger) reportAmendsRemoved(old reflect.Value, later *load.Node) {
	m.errs.Errorf(later.KeyPos(), "%s has been removed, so there is nothing to amend", diag.Quote(later.Key)).
		Note(removalOf(old).Remove.KeyPos(), "removed here").Fix("give the whole entry again, or keep the earlier one")
}

// sweepRemoved takes the removed entries out of every definition.
func sweepRemoved(file *File, errs *diag.List) {
	for entry, s := range file.definitions {
		definition := specField(entry)
		markGaps(definition, s)
		for _, rows := range s.fieldsWith(roleRows) {
			sweepRows(rows.in(definition), rows.elem, nodeOf(entry).Key, errs)
		}
	}
}

// sweepRows takes the removed entries out of one Named, whose Specs have the shape s.
// It records each removal in errs, which then explains any reference that is left.
func sweepRows(rows reflect.Value, s *shape, definition string, errs *diag.List) {
	kept := 0
	for i := range rows.Len() {
		entry := rows.Index(i)
		removal := removalOf(entry)
		if removal.isWhole() {
			errs.RecordRemoval(diag.Removal{Name: nodeOf(entry).Key, From: definition, Pos: removal.Remove.KeyPos()})
			continue
		}
		if !removal.checkUnwanted(s, errs) {
			removal.Remove = Value{}
		}
		if kept < i {
			rows.Index(kept).Set(entry)
		}
		kept++
	}
	rows.SetLen(kept)
}

// checkUnwanted returns whether a row of the shape s can remove what r lists, and reports an error if not.
func (r *Removal) checkUnwanted(s *shape, errs *diag.List) bool {
	unwanted := r.Unwanted()
	hasSpellings := s.byKey["aliases"] != nil || s.byKey["spellings"] != nil
	if len(unwanted) > 0 && !hasSpellings {
		reportWrongKind(errs, r.Remove.Node, load.Bool)
		return false
	}
	for _, item := range unwanted {
		if !shapeFor[String]().takes(item.Node) {
			errs.Errorf(item.Pos(), "expected a spelling, found %v", item.Kind).
				Fix("write true to remove the whole entry, or list its aliases or spellings")
			return false
		}
	}
	return true
}

// A numberedEntry is an entry that takes a number or a bit.
type numberedEntry struct {
	*Removal
	pos    diag.Pos
	number Int // its Node is nil unless the author pinned the number
}

// markGaps sets the Gaps of the entries of a definition, if it pins or reserves any number.
// In any other definition, the entries after a removed one move up.
func markGaps(definition reflect.Value, s *shape) {
	entries := numberedEntries(definition, s)
	reserved := s.byKey["reserved"]
	reserves := reserved != nil && reserved.in(definition).Len() > 0
	pins := slices.ContainsFunc(entries, func(e numberedEntry) bool { return e.number.Node != nil })
	if !reserves && !pins {
		return
	}
	var gaps []Int
	for _, entry := range entries {
		if entry.isWhole() {
			gaps = append(gaps, entry.number)
		} else {
			entry.Gaps = gaps
			gaps = nil
		}
	}
}

// numberedEntries returns the entries of a definition that take numbers, in the order in which they take them.
func numberedEntries(definition reflect.Value, s *shape) (entries []numberedEntry) {
	lists := 0
	for _, rows := range s.fieldsWith(roleRows) {
		numberKey := rows.elem.byRole[rolePins]
		if numberKey == nil || rows.in(definition).Len() == 0 {
			continue
		}
		lists++
		for _, entry := range rows.in(definition).Seq2() {
			n := nodeOf(entry)
			row := specField(entry)
			if word, isWord := row.Addr().Interface().(*Word); isWord && !word.HasOwnToken(n.Key) {
				continue // it only spells another token, and so has no number
			}
			number := numberKey.in(row).Addr().Interface().(*Int)
			entries = append(entries, numberedEntry{Removal: removalOf(entry), pos: n.KeyPos(), number: *number})
		}
	}
	if lists > 1 { // the words and the tokens of a keyword set are numbered together, in file order
		slices.SortStableFunc(entries, func(a, b numberedEntry) int { return a.pos.Compare(b.pos) })
	}
	return entries
}
