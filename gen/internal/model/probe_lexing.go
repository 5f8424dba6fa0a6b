package model

// This file defines what the probes of the forms Scanning and Matching return.

// A ByteSet says of each byte whether it is in the set.
type ByteSet [256]bool

// WordEnd returns the offset of the first byte from start on that is not in the set, or the length of src.
func (s *ByteSet) WordEnd(src string, start int) int {
	end := start
	for end < len(src) && s[src[end]] {
		end++
	}
	return end
}

// A Prefix holds the settings of a probe of the form Matching. A key that reaches the end of the source always
// counts as a match. Boundary and Only restrict the keys that count when more text follows them.
type Prefix struct {
	Boundary *ByteSet // if set, the byte after the key must be one of these
	Only     *Func    // if set, the accessor of a boolean field, which must be true for the key's row
	Longest  int      // the length of the longest key
}

// allowsMoreText returns the condition under which Only lets more text follow a key of the given row.
func (p *Prefix) allowsMoreText(row *Row) *Cond {
	if p.Only == nil {
		return True
	}
	field := p.Only.Body.(Read).Column
	return field.Cell(row.Index).whenEquals(Bool(true))
}

// A Candidate is an entry of a lookup whose key occurs at some offset of a source.
type Candidate struct {
	Entry int
	End   int // the offset after the key
}

// Candidates returns the keys that a probe of the form Scanning or Matching sees at start, the longest first.
// It takes no account of the dialect, or of what follows a key.
func (p Probe) Candidates(src string, start int) (candidates []Candidate) {
	addIfKey := func(end int) {
		entry := p.Lookup.Find([]Value{String(src[start:end])})
		if entry != 0 {
			candidates = append(candidates, Candidate{Entry: entry, End: end})
		}
	}
	if p.Form == Scanning {
		addIfKey(p.Word.WordEnd(src, start))
		return candidates
	}
	for end := min(len(src), start+p.Prefix.Longest); end >= start; end-- {
		addIfKey(end)
	}
	return candidates
}

// Step returns the outcome of a probe of the form Scanning or Matching at start, as a cell that covers all dialects.
// Each value of the cell is a List of two items: the row, or nil for a miss, and the offset of the end.
func (p Probe) Step(src string, start int) Cell {
	var choices []Choice
	for _, candidate := range p.Candidates(src, start) {
		found := p.Columns[0].Cell(candidate.Entry)
		for value := range found.values() {
			row, isRow := value.(*Row)
			if !isRow {
				continue
			}
			when := And(found.whenEquals(row), p.MayEnd(row, src, candidate.End))
			choices = append(choices, Choice{When: when, Value: List{row, IntOf(candidate.End)}, Pos: row.Pos})
		}
	}
	endOfMiss := start
	if p.Form == Scanning {
		endOfMiss = p.Word.WordEnd(src, start)
	}
	return Choose(List{nil, IntOf(endOfMiss)}, choices...)
}

// MayEnd returns the condition under which a key of the given row counts as a match, if it ends at src[end].
func (p Probe) MayEnd(row *Row, src string, end int) *Cond {
	switch {
	case p.Form == Scanning || end == len(src):
		return True
	case p.Prefix.Boundary != nil && !p.Prefix.Boundary[src[end]]:
		return False
	}
	return p.Prefix.allowsMoreText(row)
}

// IsOpen reports whether, in some dialect, more text may follow the key of an entry.
// If not, the key matches only at the very end of a source.
func (p Probe) IsOpen(entry int) bool {
	if p.Prefix.Only == nil {
		return true
	}
	for value := range p.Columns[0].Cell(entry).values() {
		row, isRow := value.(*Row)
		if isRow && p.Prefix.allowsMoreText(row) != False {
			return true
		}
	}
	return false
}
