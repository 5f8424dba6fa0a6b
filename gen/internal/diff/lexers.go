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
	d.compareBoundaries(f, probes)
	// If both versions name the same field, a change to its values is reported for that field.
	if onlyField(probes.old) != onlyField(probes.new) {
		d.compareOnly(f, probes)
	}
}

// compareBoundaries reports each character that may follow a key of a Match in just one version.
// One key is enough to show what that character does.
func (d *differ) compareBoundaries(f pair[*model.Func], probes pair[model.Probe]) {
	for _, char := range changedChars(pairOf(probes.old.Prefix.Boundary, probes.new.Prefix.Boundary)) {
		for _, entry := range probes.new.Lookup.KeyEntries() {
			changes := d.compareAtStart(f, probes, model.Plain(entry.Args[0])+char)
			if len(changes) > 0 {
				break
			}
		}
	}
}

// compareOnly reports each key of a Match that may have more text after it in just one version.
func (d *differ) compareOnly(f pair[*model.Func], probes pair[model.Probe]) {
	changedRows := map[model.Value]bool{}
	for _, rows := range sharedRows(pairOf(f.old.Results[0].Enum, f.new.Results[0].Enum)) {
		changedRows[rows.new] = d.cellsDiffer(pairOf(onlyCell(probes.old, rows.old), onlyCell(probes.new, rows.new)))
	}
	isChanged := func(row model.Value) bool { return changedRows[row] }
	for entry := model.MissEntry + 1; entry < len(probes.new.Lookup.Entries); entry++ {
		if findsChangedRow := probes.new.Columns[0].Cell(entry).When(isChanged); findsChangedRow == model.False {
			continue
		}
		key := model.Plain(probes.new.Lookup.Entries[entry].Args[0])
		d.compareWithMoreText(f, probes, key)
	}
}

// compareWithMoreText reports how the versions differ for a key that has some text after it.
// A longer key may hide the difference, so it tries each boundary character until one shows it.
func (d *differ) compareWithMoreText(f pair[*model.Func], probes pair[model.Probe], key string) {
	isKey := func(src string) bool {
		return probes.new.Lookup.Find([]model.Value{model.String(src)}) != model.MissEntry
	}
	for _, char := range asciiChars() {
		if !hasChar(probes.old.Prefix.Boundary, char) || !hasChar(probes.new.Prefix.Boundary, char) {
			continue
		}
		src := key + char
		for isKey(src) { // a key that reaches the end of the source always matches
			src += "!"
		}
		changes := d.compareAtStart(f, probes, src)
		if len(changes) > 0 {
			return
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

// onlyField returns the name of the field that `only` names, or "" if the Match has no `only`.
func onlyField(probe model.Probe) string {
	if probe.Prefix.Only == nil {
		return ""
	}
	return probe.Prefix.Only.Body.(model.Read).Field
}

// onlyCell returns the cell that says whether more text may follow the keys of a row.
func onlyCell(probe model.Probe, row *model.Row) model.Cell {
	if probe.Prefix.Only == nil {
		return model.Fixed(model.Bool(true))
	}
	return probe.Prefix.Only.Body.(model.Read).Column.Cell(row.Index)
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
