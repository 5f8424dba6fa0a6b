package suite

import (
	"strings"
	"unicode/utf8"

	"github.com/rulec/rulec/gen/internal/model"
)

// padding makes a source long enough for the fast paths, which read several bytes at once.
const padding = "and some more text"

// trySources tries a Scan or a Match on its keys, both at the end of a source and with more text after them.
func (b *builder) trySources(probe model.Probe) {
	tried := map[string]bool{}
	trySource := func(src string) {
		if tried[src] {
			return
		}
		tried[src] = true
		call := args(model.String(src), model.IntOf(0))
		if b.inDialects {
			b.try(call, probe.Step(src, 0))
		} else {
			b.try(call) // the cell would only serve to choose dialects, and is costly to work out
		}
	}
	trySource("")
	if probe.Form == model.Scanning {
		scanSources(probe, !b.hasWordsCheck(probe.Lookup), trySource)
	} else {
		matchSources(probe, trySource)
	}
}

// hasWordsCheck reports whether a check of the kind Words tries each key of a lookup.
func (b *builder) hasWordsCheck(lookup *model.Lookup) bool {
	for fn := range b.pkg.Funcs() {
		if place := placementOf(fn); place.kind == Words && place.topic.lookup == lookup {
			return true
		}
	}
	return false
}

// scanSources calls try with sources for a Scan. They show of each ASCII character whether it ends a word,
// and have either all the keys or a sample of them.
func scanSources(probe model.Probe, allKeys bool, try func(src string)) {
	wordChars := asciiCharsIn(probe.Word)
	separator := separatorOf(probe.Word)
	try(wordChars + "é" + separator + padding)
	for c := range rune(utf8.RuneSelf) {
		if !probe.Word[c] {
			// Scan reads several bytes at once. Words of many lengths end at each of those bytes.
			const lengths = 16
			word := strings.Repeat(wordChars, lengths)[:c%lengths]
			try(word + string(c) + padding)
		}
	}
	entries := probe.Lookup.KeyEntries()
	for _, entry := range entries {
		key := model.Plain(entry.Args[0])
		sampled := isSampled(key, len(entries))
		if sampled || allKeys {
			try(key + separator + padding)
		}
		if sampled {
			try(key)
			try(key + "é")
		}
	}
}

// asciiCharsIn returns the ASCII characters of a set, in order.
func asciiCharsIn(set *model.ByteSet) (chars string) {
	for c := range rune(utf8.RuneSelf) {
		if set[c] {
			chars += string(c)
		}
	}
	return chars
}

// separatorOf returns a character that ends a word: a blank if that does. It returns "" if none does.
func separatorOf(word *model.ByteSet) string {
	if !word[' '] {
		return " "
	}
	for c := range rune(utf8.RuneSelf) {
		if !word[c] {
			return string(c)
		}
	}
	return ""
}

// matchSources calls try with sources for a Match. Every key is among them, as each has its own place in the tables
// of Match. A sample of the keys is also tried with each boundary, and with near misses.
func matchSources(probe model.Probe, try func(src string)) {
	boundaries := " "
	if probe.Prefix.Boundary != nil {
		boundaries = asciiCharsIn(probe.Prefix.Boundary)
	}
	entries := probe.Lookup.KeyEntries()
	for _, entry := range entries {
		key := model.Plain(entry.Args[0])
		sampled := isSampled(key, len(entries))
		try(key + boundaries[:1] + "..")
		if sampled || probe.Prefix.Only != nil { // with `only`, some keys match nowhere but at the end
			try(key)
		}
		if !sampled {
			continue
		}
		for _, boundary := range boundaries {
			try(key + string(boundary) + padding)
		}
		for _, near := range nearTexts(key) {
			try(near)
		}
		try(key + "é")
	}
}
