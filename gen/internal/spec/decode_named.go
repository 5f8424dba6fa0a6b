package spec

import (
	"reflect"
	"slices"

	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/load"
)

// A rawEntry is an entry that is not yet decoded.
type rawEntry struct {
	*load.Node
	steps []step // the one step of a loop that made it; nil if no loop did
}

// named decodes a table whose keys the author chooses.
func (d *decoder) named(n *load.Node, out reflect.Value, s *shape, f *field) bool {
	entries, ok := d.rawEntries(n, f)
	if !ok {
		return false
	}
	out.Set(reflect.MakeSlice(s.Type, 0, len(entries)))
	for _, raw := range entries {
		if f.is(roleDefinitions) {
			d.columns = d.columnsOf(definitionID{section: f.key, name: raw.Key})
		}
		if f.is(roleClasses) {
			d.class(raw.Node, out, s)
			continue
		}
		d.entry(raw.Node, out, s)
		if raw.steps != nil {
			row := specField(lastItem(out))
			originOf(row).steps = raw.steps
		}
	}
	return true
}

// rawEntries returns the entries that n gives the field f, with all loops expanded.
// It returns false after reporting that n is of the wrong kind.
func (d *decoder) rawEntries(n *load.Node, f *field) ([]rawEntry, bool) {
	isKeyList := n.Kind == load.Array || n.Kind == load.String
	if f.is(roleListed) && isKeyList {
		return d.checkKeys(d.listedEntries(n)), true
	}
	if n.Kind != load.Table {
		reportWrongKind(d.errs, n, load.Table)
		return nil, false
	}
	if f.is(roleRows) && slices.ContainsFunc(n.Items, hasLoop) {
		return d.checkKeys(d.expandLoops(n.Items)), true
	}
	entries := make([]rawEntry, len(n.Items))
	for i, item := range n.Items {
		entries[i].Node = item
	}
	return entries, true
}

// listedEntries returns an empty entry for each string in a list of keys.
func (d *decoder) listedEntries(list *load.Node) (entries []rawEntry) {
	for _, item := range ItemsOf(list) {
		if item.Kind == load.String {
			entries = append(entries, rawEntry{Node: item.AsKey()})
		} else {
			reportWrongKind(d.errs, item, load.String)
		}
	}
	return entries
}

// checkKeys reports and drops each entry whose key is too long, or repeats an earlier one.
// The parser has checked the keys of TOML tables, but not those that come from a list or a loop.
func (d *decoder) checkKeys(entries []rawEntry) []rawEntry {
	seen := make(map[string]*load.Node, len(entries))
	kept := entries[:0]
	for _, e := range entries {
		first := seen[e.Key]
		switch {
		case len(e.Key) > load.MaxKey:
			d.errs.Errorf(e.KeyPos(), "this key has %d bytes; the limit is %d", len(e.Key), load.MaxKey).
				Fix("shorten it")
		case first != nil && first.KeyPos() == e.KeyPos():
			d.errs.Errorf(e.KeyPos(), "this loop makes %s twice", diag.Quote(e.Key)).
				Fix("put each variable in the key, in {braces}")
		case first != nil:
			d.errs.Errorf(e.KeyPos(), "%s is given twice", diag.Quote(e.Key)).
				Note(first.KeyPos(), "first given here").Fix("remove one")
		default:
			seen[e.Key] = e.Node
			kept = append(kept, e)
		}
	}
	return kept
}

// entry decodes n and appends it to the Named out. An entry with a fault inside is kept, so that a reference
// to it does not cause a second error. Only a scalar that cannot be decoded is dropped, as it would have no node.
func (d *decoder) entry(n *load.Node, out reflect.Value, s *shape) {
	entry := appendZero(out)
	nodeField(entry).Set(reflect.ValueOf(n))
	errorsBefore := d.errs.ErrorCount()
	decoded := d.decode(n, specField(entry), s.elem, nil)
	faultyField(entry).SetBool(d.errs.ErrorCount() > errorsBefore)
	if !decoded && s.elem.kind == scalarShape {
		dropLast(out)
	}
}

// class is like entry, but also keeps the node, for Classes.Filled to decode again with its braces filled in.
func (d *decoder) class(n *load.Node, out reflect.Value, s *shape) {
	d.inClass = true
	d.entry(n, out, s)
	d.inClass = false
	class := specField(lastItem(out))
	originOf(class).sources = []classSource{{Node: n, columns: d.columns}}
}
