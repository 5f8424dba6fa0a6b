package model

import "slices"

// A Span is the integers from First to Last, both included.
type Span struct{ First, Last Int }

func (s Span) String() string {
	if s.First == s.Last {
		return s.First.String()
	}
	return s.First.String() + ".." + s.Last.String()
}

// Reserved is a set of numbers that no row may take, or of bits that no flag may take.
// Its spans are sorted, and no two of them overlap or touch.
type Reserved []Span

// Reserve returns the union of some spans, which may overlap and be in any order.
func Reserve(spans []Span) (merged Reserved) {
	byFirst := func(a, b Span) int { return a.First.Compare(b.First) }
	for _, span := range slices.SortedFunc(slices.Values(spans), byFirst) {
		if merged == nil {
			merged = Reserved{span}
			continue
		}
		previous := &merged[len(merged)-1]
		next, hasNext := previous.Last.Add(1)
		leavesGap := hasNext && next.Compare(span.First) < 0
		if leavesGap {
			merged = append(merged, span)
		} else if previous.Last.Compare(span.Last) < 0 {
			previous.Last = span.Last
		}
	}
	return merged
}

// Has reports whether n is reserved.
func (r Reserved) Has(n Int) bool {
	_, found := r.find(n)
	return found
}

// Free returns the least number from n up that is not reserved, if there is one.
func (r Reserved) Free(n Int) (Int, bool) {
	i, found := r.find(n)
	if !found {
		return n, true
	}
	return r[i].Last.Add(1)
}

// find returns the index of the span that holds n, and whether there is one.
func (r Reserved) find(n Int) (int, bool) {
	return slices.BinarySearchFunc(r, n, func(span Span, n Int) int {
		switch {
		case span.Last.Compare(n) < 0:
			return -1
		case span.First.Compare(n) > 0:
			return 1
		}
		return 0
	})
}
