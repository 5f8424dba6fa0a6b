package spec

import (
	"reflect"

	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/load"
)

// named merges two tables whose keys the author chooses, such as the rows that two files give one definition.
func (m merger) named(old, later reflect.Value, s *shape, f *field, p policy) {
	// A new entry is usually just copied. But a new definition is merged into an empty one, so that the entries
	// inside it are checked too. So is an entry that `append` adds, so that the lists inside it are marked.
	mergesNewEntries := p == extend || f.is(roleDefinitions)

	if old.Len() == 0 && !mergesNewEntries && p != inherit {
		old.Set(later) // the usual case, in which one file gives all the entries, needs no copy
		for _, entry := range later.Seq2() {
			m.checkNewEntry(entry, f)
		}
		return
	}

	indexOf := make(map[string]int, old.Len())
	for i := range old.Len() {
		indexOf[nodeOf(old.Index(i)).Key] = i
	}
	for _, entry := range later.Seq2() {
		i, exists := indexOf[nodeOf(entry).Key]
		switch {
		case exists:
			m.entry(old.Index(i), entry, s.elem, f, p)
		case mergesNewEntries:
			empty := appendZero(old)
			nodeField(empty).Set(nodeField(entry))
			m.entry(empty, entry, s.elem, f, p)
		case p == inherit:
			appendZero(old).Set(entry)
		default:
			appendZero(old).Set(entry)
			m.checkNewEntry(entry, f)
		}
	}
}

// entry merges two entries of the field f that have the same key. Their Spec has the shape s.
func (m merger) entry(old, later reflect.Value, s *shape, f *field, p policy) {
	switch {
	case f.is(roleDefinitions) && setsTrue(nodeOf(later), "override"):
		m.specs(old, later, s, replace)
	case f.is(roleDefinitions), p == extend:
		m.specs(old, later, s, p)
	case p == inherit && s.kind != tableShape: // a value or a list, to which `append` may have added
		m.specs(old, later, s, inherit)
	case p == inherit:
		old.Set(later)
	default:
		m.amend(old, later, s, f, p)
	}
}

// amend is entry for the cases in which the later entry must say what it
// does to the earlier one, with `remove`, `append` or `override`.
func (m merger) amend(old, later reflect.Value, s *shape, f *field, p policy) {
	n := nodeOf(later)
	removal := removalOf(later)
	overrides := setsTrue(n, "override")
	// An entry that removes some spellings keeps the rest of the earlier one, as `append` does.
	keepsRest := removal.isPartial() && !overrides
	appends := setsTrue(n, "append") || keepsRest
	// `override` on a definition replaces its settings, such as its fields, but each row needs its own.
	definitionOverrides := p == replace && !f.is(roleRows)
	wasRemoved := removalOf(old).isWhole()

	switch {
	case removal.isWhole():
		m.markRemoved(old, later)
	case appends && wasRemoved:
		m.reportAmendsRemoved(old, n)
	case appends:
		m.specs(old, later, s, extend)
	case overrides, definitionOverrides, wasRemoved:
		m.firstFiles[idOf(later)] = m.firstFiles.of(idOf(old))
		old.Set(later)
	default:
		m.reportDefinedTwice(nodeOf(old), n, s, f)
	}
}

func idOf(entry reflect.Value) entryID {
	n := nodeOf(entry)
	return entryID{key: n.Key, pos: n.KeyPos()}
}

// specs merges the Specs of two entries.
func (m merger) specs(old, later reflect.Value, s *shape, p policy) {
	m.merge(specField(old), specField(later), s, nil, p)
	if faultyField(later).Bool() {
		faultyField(old).SetBool(true)
	}
	if s.kind == scalarShape { // the node of such an entry is its value, which may have changed
		nodeField(old).Set(nodeField(specField(old)))
	}
}

// setsTrue reports whether the table n sets a key to true.
func setsTrue(n *load.Node, key string) bool {
	value := n.Get(key)
	return value != nil && value.Bool
}

func (m merger) reportDefinedTwice(first, later *load.Node, s *shape, f *field) {
	d := m.errs.Errorf(later.KeyPos(), "%s is defined twice", diag.Quote(later.Key)).
		Note(first.KeyPos(), "first defined here")
	isOutsideDefinitions := f != nil && (f.key == "examples" || f.key == "templates")
	switch {
	case s.byKey["append"] != nil:
		d.Fix("remove one, or give the later one `override = true` to replace the first " +
			"or `append = true` to add to it")
	case isOutsideDefinitions:
		d.Fix("rename or remove one")
	default:
		d.Fix("remove one, or put `override = true` in the later definition")
	}
}

// checkNewEntry reports an entry that removes or amends an earlier one when there is none.
// Most often its key is misspelt.
func (m merger) checkNewEntry(entry reflect.Value, f *field) {
	const order = "included files come first, then rulec.toml, then the others by name"
	n := nodeOf(entry)
	if removal := removalOf(entry); removal.isWhole() && f.is(roleRows) {
		m.errs.Errorf(removal.Remove.KeyPos(), "there is no earlier %s to remove", diag.Quote(n.Key)).
			Fix("correct the key or delete this entry; %s", order)
	}
	for _, key := range []string{"override", "append"} {
		if setsTrue(n, key) {
			m.errs.Errorf(n.Get(key).KeyPos(), "there is no earlier %s to amend", diag.Quote(n.Key)).
				Fix("correct the key or remove `%s`; %s", key, order)
		}
	}
}
