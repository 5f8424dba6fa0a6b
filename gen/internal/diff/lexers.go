package diff

import (
	"unicode/utf8"

	"github.com/rulec/rulec/gen/internal/model"
)

// keyEnds compares where two versions of a Scan or a Match let a key end. What the keys stand for is compared elsewhere.
func (d *differ) keyEnds(f pair[*model.Func], probes pair[model.Probe]) {
	if d.stepped[probes.new.Form] {
		return // the form for strings has spoken for that for bytes
	}
	d.stepped[probes.new.Form] = true

	if probes.new.Form == model.Scanning {
		for _, c := range changedBytes(probes.old.Word, probes.new.Word) {
			d.askAt(f, probes, c)
		}
		return
	}
	followers := changedBytes(probes.old.Prefix.Boundary, probes.new.Prefix.Boundary)
	if onlyField(probes.old) != onlyField(probes.new) {
		followers = append(followers, firstByte(probes.new.Prefix.Boundary))
	}
	// One key is enough to show what a byte does.
	for _, follower := range followers {
		for _, entry := range probes.new.Lookup.Entries[1:] {
			if d.askAt(f, probes, model.Plain(entry.Args[0])+follower) {
				break
			}
		}
	}
}

// askAt reports how the two versions differ at the start of a source, and whether they do.
func (d *differ) askAt(f pair[*model.Func], probes pair[model.Probe], src string) bool {
	cells := both(probes, func(p model.Probe) model.Cell { return p.Step(src, 0) })
	args := []model.Value{model.String(src), model.IntOf(0)}
	return d.ask(question{f.new.Name + " of " + quoted(src), f, args, cells}) != nil
}

// preferredBytes lists the ASCII characters, those that are easy to read and to type first.
func preferredBytes() (characters []string) {
	for i := range rune(utf8.RuneSelf) {
		characters = append(characters, string((i+'!')%utf8.RuneSelf))
	}
	return characters
}

// changedBytes returns the characters that just one of two sets has. A nil set has them all.
func changedBytes(old, new *model.ByteSet) (changed []string) {
	for _, c := range append(preferredBytes(), "é") {
		if has(old, c) != has(new, c) {
			changed = append(changed, c)
		}
	}
	return changed
}

func has(set *model.ByteSet, c string) bool { return set == nil || set[c[0]] }

func firstByte(set *model.ByteSet) string {
	for _, c := range preferredBytes() {
		if has(set, c) {
			return c
		}
	}
	return ""
}

func onlyField(p model.Probe) string {
	if p.Prefix.Only == nil {
		return ""
	}
	return p.Prefix.Only.Body.(model.Read).Field
}
