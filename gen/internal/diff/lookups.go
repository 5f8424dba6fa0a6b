package diff

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/model"
)

// A lookupKey identifies a key across the functions of a definition. One edit of a keyword changes what
// several functions return for it, and should still be one change.
type lookupKey struct {
	index string // the function of the index that has the key, or "" for the spellings of the definition
	args  string
}

// spellingKey returns the lookupKey of one of a definition's spellings.
func spellingKey(key []model.Value) lookupKey { return lookupKey{args: canonical(model.List(key))} }

// A keyChange is the first change that was found for a key, and the function that it was found in.
type keyChange struct {
	*Change
	function string
}

// A lookupDiffer compares the two versions of a function that looks a key up.
type lookupDiffer struct {
	*differ
	funcs  pair[*model.Func]
	probes pair[model.Probe]
	// parses is set for a function such as UnmarshalText, which returns a row or an error.
	parses bool
	// keysAreSpellings is set if the keys are words that users' texts contain, so that it is breaking to lose one.
	// The keys of an index are not: they are the values of a field.
	keysAreSpellings bool
	comparedEntries  map[pair[int]]bool
	reported         map[lineChange]bool
}

// A lineChange is a change in what is found for the keys that come from one line of the rules.
type lineChange struct {
	line     diag.Pos
	column   int
	cells    string // sums up the old and the new cell
	breaking bool   // so that a harmless change never stands for a breaking one
}

// compareLookups compares what two versions of a lookup find, for every key that either of them knows.
func (d *differ) compareLookups(f pair[*model.Func], probes pair[model.Probe]) {
	if probes.new.Form == model.Scanning || probes.new.Form == model.Matching {
		d.compareKeyEnds(f, probes)
	}
	// All the forms of a lookup read the same column, so it is enough to compare the first form.
	columns := pairOf(probes.old.Columns[0], probes.new.Columns[0])
	if d.comparedColumns[columns] {
		return
	}
	d.comparedColumns[columns] = true

	l := d.newLookupDiffer(f, probes)
	entries := slices.Concat(probes.new.Lookup.KeyEntries(), probes.old.Lookup.KeyEntries())
	// Lookups that search in the same way can differ only on the keys of their entries.
	// If just one of them ignores case, or an argument, they also differ on keys that neither lists.
	searchChanged := searchMethod(probes.old.Lookup) != searchMethod(probes.new.Lookup)
	var known map[model.Value]bool
	if searchChanged {
		known = argumentsOf(entries)
	}
	for _, entry := range entries {
		l.compareKey(trialKey{args: entry.Args, source: entry, derived: entry.Derived})
		if !searchChanged {
			continue
		}
		for _, args := range unlistedKeys(entry.Args, known) {
			l.compareKey(trialKey{args: args, source: entry, derived: true})
		}
	}
}

// compareBoundLookups compares the two functions that a bound lookup is made of, as the API may leave them out.
func (d *differ) compareBoundLookups(bound pair[model.BoundLookup]) {
	d.compareFunctions(pairOf(bound.old.Lookup, bound.new.Lookup))
	d.compareFunctions(pairOf(bound.old.Token, bound.new.Token))
}

func (d *differ) newLookupDiffer(f pair[*model.Func], probes pair[model.Probe]) *lookupDiffer {
	parses := probes.new.Reading != model.Finds
	// The lookup of a definition's spellings is named after its type, and an index is named after its function.
	_, isNamedAfterType := d.enums[probes.new.Lookup.Name]
	return &lookupDiffer{
		differ:           d,
		funcs:            f,
		probes:           probes,
		parses:           parses,
		keysAreSpellings: isNamedAfterType || parses,
		comparedEntries:  map[pair[int]]bool{},
		reported:         map[lineChange]bool{},
	}
}

// A trialKey is a key to look up in both versions.
type trialKey struct {
	args    []model.Value
	source  model.Entry // the entry, of either version, that the key belongs to or was made from
	derived bool        // the author did not write the key: it has another case, say, or added underscores
}

// compareKey reports how the results of the two versions differ for a key.
func (l *lookupDiffer) compareKey(key trialKey) {
	found := pairOf(
		l.old.findEntry(l.funcs.old, l.probes.old, key.args),
		l.new.findEntry(l.funcs.new, l.probes.new, key.args),
	)
	if l.comparedEntries[found] {
		return
	}
	l.comparedEntries[found] = true
	if l.isOnlyPrinted(found) && l.comparedTexts[l.funcs.new.Results[0]] {
		return // compareRowTexts has reported the new text
	}
	// The last column of a keyword is its status. That tells a reader the most, so it comes first.
	for column := range slices.Backward(l.probes.new.Columns) {
		l.compareColumn(key, found, column)
	}
}

// compareColumn compares the cells that one column has for a key, given the entry that each version finds for it.
func (l *lookupDiffer) compareColumn(key trialKey, found pair[int], column int) {
	cells := pairOf(l.probes.old.Columns[column].Cell(found.old), l.probes.new.Columns[column].Cell(found.new))
	if !l.cellsDiffer(cells) {
		return
	}
	if l.parses && isKeyOfAddedOrRemovedRow(key.args[0], cells) {
		return // the row itself is reported
	}
	breaking := l.keysAreSpellings && !l.isOnlyPrinted(found) && l.losesSpelling(key, found, cells)

	change := lineChange{
		line:     key.source.Pos,
		column:   column,
		cells:    fmt.Sprint(both(cells, model.Cell.Signature), cells.old.Value(0), cells.new.Value(0)),
		breaking: breaking,
	}
	if l.reported[change] && key.source.Derived {
		return // it is another way to type a key that has been reported, and it changes in the same way
	}
	l.reported[change] = true

	for _, c := range l.report(key.args, cells) {
		c.Breaking = c.Breaking || breaking
		if key.derived {
			// One setting of the rules, such as ignore_case, does this to every row.
			c.similarity = similarBy(fmt.Sprint("derived", found.old == model.MissEntry, found.new == model.MissEntry))
		}
	}
}

// findEntry returns the entry that this version has for a key of either version.
func (v *version) findEntry(f *model.Func, probe model.Probe, key []model.Value) int {
	if probe.Reading != model.Finds {
		return probe.Lookup.Find(key) // the key is a text, which needs no conversion
	}
	own := v.convertArgs(f, key)
	for i, arg := range key {
		if _, isFlags := arg.(model.Flags); isFlags && !same(arg, own[i]) {
			return model.MissEntry // the key has a member that this version lacks
		}
	}
	return probe.Lookup.Find(own)
}

// isOnlyPrinted reports whether each version that finds a key does so only because String prints it for a row.
// Programs do not store that text, so a change to it breaks nothing.
func (l *lookupDiffer) isOnlyPrinted(found pair[int]) bool {
	isNoSpelling := func(probe model.Probe, entry int) bool {
		return entry == model.MissEntry || probe.Lookup.Entries[entry].Printed
	}
	return isNoSpelling(l.probes.old, found.old) && isNoSpelling(l.probes.new, found.new)
}

// isKeyOfAddedOrRemovedRow reports whether only one version finds a text, and finds the row that has it as its key.
func isKeyOfAddedOrRemovedRow(text model.Value, cells pair[model.Cell]) bool {
	wasAdded := cells.old.Else == nil && same(cells.new.Else, text)
	wasRemoved := cells.new.Else == nil && same(cells.old.Else, text)
	return wasAdded || wasRemoved
}

// losesSpelling reports whether a key whose cells differ is no longer understood in any dialect,
// or has come to spell another row.
func (l *lookupDiffer) losesSpelling(key trialKey, found pair[int], cells pair[model.Cell]) bool {
	if found.new == model.MissEntry {
		return true
	}
	if found.old == model.MissEntry {
		return false
	}
	// Both versions know the key. Only a function that returns the row, whatever the dialect, can tell more.
	returnsRow := !l.funcs.new.Dialect && l.probes.new.Columns[0].Optional
	if !returnsRow || cells.old.Else == nil {
		return false
	}
	if cells.new.Else == nil {
		return true
	}
	// The key spells another row. That is fair for a derived key, and for the name of an attribute, which comes with a
	// syntax and a scope: either may get a spelling of its own, where it used to fall back to another.
	isSingleWord := len(l.probes.new.Lookup.Entries[found.new].Args) == 1
	return isSingleWord && !key.derived
}

// report adds the changes between the cells of a key, and returns them. If an earlier function or column has differed
// for the same key, it adds none: it names this function in that earlier change, and returns that.
func (l *lookupDiffer) report(key []model.Value, cells pair[model.Cell]) []*Change {
	function := l.funcs.new.CallName()
	id := spellingKey(key)
	if !l.keysAreSpellings {
		id.index = function
	}
	first, isReported := l.changedKeys[id]
	if !isReported {
		changes := l.compareCells(cellCall{
			subject: keySubject(key, l.funcs.new.Params),
			funcs:   l.funcs,
			args:    callArguments(l.probes.new.Form, key),
			cells:   cells,
		})
		l.changedKeys[id] = keyChange{Change: changes[0], function: function}
		return changes
	}
	isNamed := function == first.function || slices.Contains(first.Also, function)
	if !isNamed && !l.parses { // it goes without saying that UnmarshalText follows the lookups
		first.Also = append(first.Also, function)
	}
	return []*Change{first.Change}
}

// callArguments returns the arguments with which a function of the given form looks a key up.
func callArguments(form model.Form, key []model.Value) (args []model.Value) {
	start := model.IntOf(0)
	switch form {
	case model.General, model.OfString, model.OfBytes:
		args = key
	case model.InString, model.InBytes:
		end := model.IntOf(len(model.Plain(key[0])))
		args = []model.Value{key[0], start, end}
	case model.Scanning, model.Matching:
		args = []model.Value{key[0], start}
	}
	return args
}

// keySubject writes a key as the subject of a change, with blanks between its parts.
// An empty part, such as the scope of an attribute, is left out unless it is the last, which is the name.
func keySubject(key []model.Value, params []*model.Var) string {
	parts := texts(key, model.Plain)
	for i, part := range key {
		if radix := params[i].Type.Radix; radix != "" {
			parts[i] = radix.Show(part)
		}
	}
	if last := len(parts) - 1; parts[last] == "" {
		parts[last] = `""`
	}
	return strings.Join(without(parts, []string{""}), " ")
}

// compareSuggestions compares the spellings that Suggest offers, except those that a lookup has reported.
func (d *differ) compareSuggestions(f pair[*model.Func]) {
	if f.new.Results[0].Flags != nil {
		return // the spellings are the keys of the members and groups, which compareFlagSets covers
	}
	all := both(f, func(f *model.Func) (spellings []*model.Spelling) {
		for _, spelling := range f.Results[0].Spellings() {
			spellings = append(spellings, &spelling)
		}
		return spellings
	})
	rowOf := func(s *model.Spelling) model.Cell {
		if s == nil {
			return model.Fixed(nil)
		}
		return model.Fixed(s.Value)
	}
	for _, spellings := range match(all, func(s *model.Spelling) string { return s.Text }) {
		key := []model.Value{model.String(newest(spellings).Text)}
		if _, isReported := d.changedKeys[spellingKey(key)]; isReported {
			continue
		}
		subject := keySubject(key, f.new.Params)
		d.compareCells(cellCall{subject: subject, funcs: f, args: key, cells: both(spellings, rowOf)})
	}
}
