package model

import "slices"

// A box is the bounding box of a condition: the condition can hold only for values that lie within every extent.
// For example, the box of `n > 3 && n < 9 && (a || b)` has one extent, from 4 to 8 on the axis of n.
//
// No two extents have the same axis. A nil box sets no bounds.
type box []extent

// An extent is a part of one axis. Axes and spans are defined in sieve_axis.go.
type extent struct {
	axis  axis
	spans []span // a merged list
}

// spansOn returns the spans of b on an axis, and whether b has any bounds there.
func (b box) spansOn(a axis) (spans []span, bounded bool) {
	for _, e := range b {
		if e.axis == a {
			return e.spans, true
		}
	}
	return nil, false
}

// Excludes is a quick test that two conditions never hold together, by the ranges of the constants that they test.
// If it reports false they may still exclude each other, but only a solver can tell.
func (c *Cond) Excludes(other *Cond) bool {
	otherBox := other.box()
	for _, e := range c.box() {
		spans, bounded := otherBox.spansOn(e.axis)
		if bounded && !spansOverlap(e.spans, spans) {
			return true
		}
	}
	return false
}

// box returns the bounding box of c, which is computed once.
func (c *Cond) box() box {
	c.boundsOnce.Do(func() { c.bounds = boxOf(c, true) })
	return c.bounds
}

// boxOf returns a box around the values for which c has the given outcome.
func boxOf(c *Cond, outcome bool) box {
	switch {
	case c.Op == OpNot:
		return boxOf(c.Args[0], !outcome)
	case c.IsAtom() && outcome:
		return boxOfAtom(c)
	case c.IsAtom():
		return invertExtents(boxOfAtom(c))
	}
	boxes := make([]box, len(c.Args))
	for i, arg := range c.Args {
		boxes[i] = boxOf(arg, outcome)
	}
	// An && is true, and an || is false, only if all its operands are. Otherwise one operand is enough.
	needsAll := (c.Op == OpAnd) == outcome
	if needsAll {
		return intersectBoxes(boxes)
	}
	return uniteBoxes(boxes)
}

// boxOfAtom returns the box of an atom. Each of its extents is exact: the atom holds at all
// of its points and nowhere else. So inverting them gives the box of the atom's opposite.
func boxOfAtom(atom *Cond) box {
	if _, isVariable := atom.Value.(*Var); isVariable {
		return nil
	}
	forwards := axis{variable: atom.Var, member: atom.Member}
	backwards := axis{variable: atom.Var, backwards: true}
	on := func(a axis, s span) extent { return extent{axis: a, spans: []span{s}} }

	switch atom.Op {
	case OpVar, OpHas:
		return box{on(forwards, spanAt(forwards.pointOf(Bool(true))))}
	case OpSuffix:
		return box{on(backwards, spanWithPrefix(backwards.pointOf(atom.Value)))}
	}
	constant := forwards.pointOf(atom.Value)
	switch atom.Op {
	case OpLess:
		return box{on(forwards, span{firstPoint, constant})}
	case OpGreater:
		return box{on(forwards, span{constant.next(), lastPoint})}
	case OpPrefix:
		return box{on(forwards, spanWithPrefix(constant))}
	}
	equal := on(forwards, spanAt(constant))
	if atom.Var.Type.Kind == KindString {
		// Bounds on both axes let s == "a" exclude tests of prefixes and of suffixes.
		return box{equal, on(backwards, spanAt(backwards.pointOf(atom.Value)))}
	}
	return box{equal}
}

// invertExtents replaces each extent of b by the rest of its axis.
func invertExtents(b box) (inverted box) {
	for _, e := range b {
		inverted = append(inverted, extent{axis: e.axis, spans: gapsOf(e.spans)})
	}
	return inverted
}

// uniteBoxes returns a box around all of the boxes. It has bounds only on the axes where all of them do.
func uniteBoxes(boxes []box) box { return mergeExtents(boxes, len(boxes)) }

// intersectBoxes returns the box that lies within all of the boxes. It overwrites its argument.
func intersectBoxes(boxes []box) box {
	// On each axis, a point is inside all the boxes if it is outside none.
	for i := range boxes {
		boxes[i] = invertExtents(boxes[i])
	}
	outsideAny := mergeExtents(boxes, 1)
	return invertExtents(outsideAny)
}

// mergeExtents returns the union of the boxes' extents on each axis.
// It leaves out any axis on which fewer than minBounded of the boxes have an extent.
func mergeExtents(boxes []box, minBounded int) (merged box) {
	var axes []axis // in the order of their first use, which a map would lose
	spans := map[axis][]span{}
	numBounded := map[axis]int{}
	for _, e := range slices.Concat(boxes...) {
		if numBounded[e.axis] == 0 {
			axes = append(axes, e.axis)
		}
		numBounded[e.axis]++
		spans[e.axis] = append(spans[e.axis], e.spans...)
	}
	for _, a := range axes {
		if numBounded[a] >= minBounded {
			merged = append(merged, extent{axis: a, spans: mergeSpans(spans[a])})
		}
	}
	return merged
}
