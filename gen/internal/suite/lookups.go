package suite

import (
	"slices"

	"github.com/rulec/rulec/gen/internal/model"
	"github.com/rulec/rulec/gen/internal/plan"
)

// tryLookup tries each key of a lookup, and some near misses.
func (b *builder) tryLookup(lookup *model.Lookup) {
	b.reserve(len(lookup.KeyEntries()))
	for entry := model.MissEntry + 1; entry < len(lookup.Entries); entry++ {
		b.tryKey(lookup.Entries[entry].Args, entry)
	}
	// A key of a foreign type is a constant of the host. rulec knows no values of those, and so none that must miss.
	if b.Params[0].Type.Kind != model.KindForeign {
		b.tryNearMisses(lookup)
	}
}

// tryKey tries a key, given the entry that the lookup has for it.
func (b *builder) tryKey(key []model.Value, entry int) {
	var cells []model.Cell
	for _, fn := range b.Funcs {
		for _, column := range fn.Body.(model.Probe).Columns {
			if column.Varies() {
				cells = append(cells, column.Cell(entry))
			}
		}
	}
	b.try(key, cells...)
}

// tryNearMisses tries keys that no entry lists. Most of them miss, but a lookup that ignores case finds some.
func (b *builder) tryNearMisses(lookup *model.Lookup) {
	tried := map[string]bool{}
	missedNonEmpty := false // some key has missed, and it was not the empty text
	tryUnlisted := func(key []model.Value) {
		entry := lookup.Find(key)
		isListed := entry != model.MissEntry && slices.Equal(lookup.Entries[entry].Args, key)
		text := model.List(key).String()
		if isListed || tried[text] {
			return
		}
		tried[text] = true
		if entry == model.MissEntry && key[0] != model.String("") {
			missedNonEmpty = true
		}
		b.tryKey(key, entry)
	}

	zeroKey := make([]model.Value, len(b.Params))
	for i, param := range b.Params {
		zeroKey[i] = param.Type.Zero()
	}
	tryUnlisted(zeroKey)
	for _, entry := range b.entriesToMiss(lookup) {
		for i, part := range entry.Args {
			for _, near := range neighbours(b.Params[i].Type, part) {
				key := slices.Clone(entry.Args)
				key[i] = near
				tryUnlisted(key)
			}
		}
	}
	if !b.parsesRows() {
		return
	}

	entries := lookup.KeyEntries()
	if len(entries) > 0 && b.Funcs[0].Results[0].Parsing.Suggests {
		tryUnlisted(args(entries[0].Args[0].(model.String) + "x")) // its error has a suggestion
	}
	// A parser has a special path for the empty text. A very short miss shows that no other text takes that path.
	// The near misses of a hashed table do not, as they are about as long as its keys.
	if !missedNonEmpty || len(entries) > plan.MaxSwitch {
		tryUnlisted(args(model.String(unknownWord(lookup))))
	}
}

// entriesToMiss returns the entries whose near misses are worth cases.
func (b *builder) entriesToMiss(lookup *model.Lookup) []model.Entry {
	entries := lookup.KeyEntries()
	takesOneString := len(b.Params) == 1 && b.Params[0].Type.IsText()
	isSwitch := takesOneString && len(entries) <= plan.MaxSwitch
	ignoresCase := slices.ContainsFunc(lookup.Indexes, func(index *model.Index) bool { return index.Fold })
	switch {
	case isSwitch && ignoresCase:
		return entries[:min(len(entries), 1)] // one key shows that case is ignored
	case isSwitch:
		return nil // a Go switch cannot mistake a near miss for a key
	case b.Kind == Words && len(lookup.Indexes[0].Entries) > plan.MaxSwitch:
		return nil // the generated test makes near misses of every word as it runs
	case b.parsesRows() && b.Funcs[0].Results[0].Choices() != nil:
		return entries[:1] // each error lists all the rows, so a new row would change every miss
	}
	var sample []model.Entry
	for _, entry := range entries {
		if isSampled(model.List(entry.Args).String(), len(entries)) {
			sample = append(sample, entry)
		}
	}
	return sample
}

// tryBoundLookup tries a sample of the words, as the tests of the lookup and of Token cover the rest.
// If the API leaves out either of those, it tries every word.
func (b *builder) tryBoundLookup(bound model.BoundLookup) {
	probe := bound.Lookup.Body.(model.Probe)
	tryWord := func(word string, entry int) {
		call := args(model.String(word))
		if probe.Form == model.InString {
			call = args(model.String("<"+word+">"), model.IntOf(1), model.IntOf(1+len(word)))
		}
		b.try(call, probe.Columns[0].Cell(entry))
	}
	entries := probe.Lookup.Entries
	triesAll := !bound.Lookup.Generated() || !bound.Token.Generated()
	for entry := model.MissEntry + 1; entry < len(entries); entry++ {
		word := model.Plain(entries[entry].Args[0])
		if triesAll || isSampled(word, len(entries)) {
			tryWord(word, entry)
		}
	}
	tryWord(unknownWord(probe.Lookup), model.MissEntry)
}
