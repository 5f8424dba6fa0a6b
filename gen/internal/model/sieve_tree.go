package model

import "slices"

// A spanTree is a segment tree over one axis. Given a value, it finds the conditions whose spans contain it.
//
// The ends of all spans cut the axis into pieces, which are the leaves. Node i has the children 2i and 2i+1, and
// stands for the pieces below it. A condition is listed in the fewest nodes that together make up its spans.
// So the conditions that cover a piece are those listed on the path from its leaf to the root.
//
// To make one, call announce for every condition, then build, and then insert for the conditions to be filed here.
type spanTree struct {
	axis        axis
	numBounded  int     // how many boxes have been announced, that is, have bounds on this axis
	lows, highs []point // the ends of all their spans, each list sorted
	cuts        []point // where each piece starts
	nodes       [][]int // sorted indexes of conditions; the leaves are the second half
	isUsed      bool    // some condition has been inserted

	// Most variables of a witness are zero, and most trees have nothing there. These allow a quick answer for zero.
	zero       Value
	coversZero bool // the spans of some inserted condition contain zero
}

// announce records spans that may be inserted later.
func (t *spanTree) announce(spans []span) {
	t.numBounded++
	for _, s := range spans {
		t.lows = append(t.lows, s.low)
		t.highs = append(t.highs, s.high)
	}
}

// build cuts the axis at the ends of the announced spans, and makes the empty nodes.
func (t *spanTree) build() {
	t.zero = t.axis.variable.Type.Zero()
	slices.Sort(t.lows)
	slices.Sort(t.highs)
	t.cuts = slices.Concat([]point{firstPoint}, t.lows, t.highs)
	slices.Sort(t.cuts)
	t.cuts = slices.Compact(t.cuts)
	t.nodes = make([][]int, 2*len(t.cuts))
}

// countBelow returns how many of some sorted points come before p.
func countBelow(points []point, p point) int {
	count, _ := slices.BinarySearch(points, p)
	return count
}

// crowding estimates how many of the sieve's numConds conditions overlap some spans.
// A condition with no bounds on the axis counts as lying at zero, where most witnesses leave the variable.
func (t *spanTree) crowding(spans []span, numConds int) (count int) {
	zero := t.axis.pointOf(t.zero)
	for _, s := range spans {
		startBeforeEnd := countBelow(t.lows, s.high)
		endBeforeStart := countBelow(t.highs, s.low.next())
		count += startBeforeEnd - endBeforeStart
		if s.has(zero) {
			count += max(0, numConds-t.numBounded)
		}
	}
	return count
}

// leafAt returns the node of the piece that contains a point.
func (t *spanTree) leafAt(p point) int {
	piece, startsPiece := slices.BinarySearch(t.cuts, p)
	if !startsPiece {
		piece--
	}
	return len(t.cuts) + piece
}

// leafBefore returns the node of the last piece that starts before a point.
func (t *spanTree) leafBefore(p point) int { return len(t.cuts) + countBelow(t.cuts, p) - 1 }

// insert files a condition under some announced spans. Its index must be the greatest so far, to keep the lists sorted.
func (t *spanTree) insert(index int, spans []span) {
	t.isUsed = true
	zero := t.axis.pointOf(t.zero)
	for _, s := range spans {
		t.coversZero = t.coversZero || s.has(zero)

		// The nodes from left up to right, which is not included, remain to be covered. A node
		// at either end whose sibling is outside that range lists the condition. Parents cover the rest.
		left, right := t.leafAt(s.low), t.leafAt(s.high)
		for left < right {
			if left%2 == 1 {
				t.nodes[left] = append(t.nodes[left], index)
			}
			if right%2 == 1 {
				t.nodes[right-1] = append(t.nodes[right-1], index)
			}
			left, right = (left+1)/2, right/2
		}
	}
}

// isZero reports whether a value is at the same point of the axis as zero.
func (t *spanTree) isZero(value Value) bool {
	if flags, areFlags := value.(Flags); areFlags {
		return !flags.Has(t.axis.member)
	}
	return value == t.zero
}

// visitAt calls visit with each list of conditions whose spans contain a value.
// If visit returns false, it stops and returns false.
func (t *spanTree) visitAt(value Value, visit func([]int) bool) bool {
	if !t.coversZero && t.isZero(value) {
		return true
	}
	leaf := t.leafAt(t.axis.pointOf(value))
	return t.visitUpwards(leaf, leaf, visit)
}

// visitWithin calls visit with each list of conditions whose spans overlap a box, until visit returns false.
func (t *spanTree) visitWithin(b box, visit func([]int) bool) {
	spans, bounded := b.spansOn(t.axis)
	if !bounded {
		spans = []span{{firstPoint, lastPoint}}
	}
	for _, s := range spans {
		if !t.visitUpwards(t.leafAt(s.low), t.leafBefore(s.high), visit) {
			return
		}
	}
}

// visitUpwards calls visit with the lists of the leaves from first to last, and of every node above them.
// If visit returns false, it stops and returns false.
func (t *spanTree) visitUpwards(first, last int, visit func([]int) bool) bool {
	for last > 0 {
		for _, list := range t.nodes[first : last+1] {
			if list != nil && !visit(list) {
				return false
			}
		}
		first, last = first/2, last/2
	}
	return true
}
