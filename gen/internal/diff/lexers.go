package diff

import (
	"unicode/utf8"

	"github.com/rulec/rulec/gen/internal/model"
)

// compareKeyEnds compares where two versions of a Scan or a Match let a key end.
// What the keys stand for is left to compareLookups.
func (d *differ) compareKeyEnds(f pair[*model.Func], probes pair[model.Probe]) {
	if d.comparedKeyEnds[probes.new.Form] {
		return // the function for bytes behaves like the one for strings
	}
	d.comparedKeyEnds[probes.new.Form] = true

	if probes.new.Form == model.Scanning {
		for _, char := range changedChars(pairOf(probes.old.Word, probes.new.Word)) {
			d.compareAtStart(f, probes, char)
		}
		return
	}
	followers := changedChars(pairOf(probes.old.Prefix.Boundary, probes.new.Prefix.Boundary))
	if prefixField(probes.old) != prefixField(probes.new) {
		followers = append(followers, firstChar(probes.new.Prefix.Boundary))
	}
	// One key is enough to show what a character after it does.
	for _, follower := range followers {
		for _, entry := range keyedEntries(probes.new.Lookup) {
			changes := d.compareAtStart(f, probes, model.Plain(entry.Args[0])+follower)
			if len(changes) > 0 {
				break
			}
		}
	}
}

// compareAtStart reports how the two versions differ at the start of a source, and returns those changes.
func (d *differ) compareAtStart(f pair[*model.Func], probes pair[model.Probe], src string) []*Change {
	return d.compareCells(cellCall{
		subject: f.new.Name + " of " + quoted(src),
		funcs:   f,
		args:    []model.Value{model.String(src), model.IntOf(0)},
		cells:   pairOf(probes.old.Step(src, 0), probes.new.Step(src, 0)),
	})
}

// prefixField returns the name of the field that says which rows of a Match may have more text after them, if any.
func prefixField(probe model.Probe) string {
	if probe.Prefix.Only == nil {
		return ""
	}
	return probe.Prefix.Only.Body.(model.Read).Field
}

// asciiChars lists the ASCII characters. It starts at "!", so that the printable ones come first.
func asciiChars() (chars []string) {
	for i := range rune(utf8.RuneSelf) {
		chars = append(chars, string((i+'!')%utf8.RuneSelf))
	}
	return chars
}

// changedChars returns the characters that only one of two sets has. One letter stands for all that is not ASCII.
func changedChars(sets pair[*model.ByteSet]) (changed []string) {
	for _, char := range append(asciiChars(), "é") {
		if hasChar(sets.old, char) != hasChar(sets.new, char) {
			changed = append(changed, char)
		}
	}
	return changed
}

// hasChar reports whether a set has the first byte of a character. A nil set has every byte.
func hasChar(set *model.ByteSet, char string) bool { return set == nil || set[char[0]] }

// firstChar returns an ASCII character of a set, a printable one if it can, or "" if there is none.
func firstChar(set *model.ByteSet) string {
	for _, char := range asciiChars() {
		if hasChar(set, char) {
			return char
		}
	}
	return ""
}
