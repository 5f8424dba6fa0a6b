package model

import (
	"encoding/binary"
	"slices"
	"strings"
)

// An axis puts the values of a variable in order, in such a way that an atom holds on one unbroken range of them.
// For example, the strings with a given prefix are neighbours in alphabetical order.
type axis struct {
	variable  *Var
	member    int  // for flags, which have an axis for each member, the index of the member
	backwards bool // strings are ordered by their reversed text, which makes those with a given suffix neighbours
}

// A point is a place on an axis. Values of every type are encoded as strings, so that < compares them all.
type point string

const (
	// valueMark starts the point of every value, which puts it strictly between the two ends.
	valueMark point = "\x00"

	// The two ends of every axis.
	firstPoint point = ""
	lastPoint  point = "\x01"
)

// pointOf returns where a value lies on the axis.
func (a axis) pointOf(value Value) point {
	switch value := value.(type) {
	case String:
		text := []byte(value)
		if a.backwards {
			slices.Reverse(text)
		}
		return valueMark + point(text)
	case Flags:
		return a.pointOf(Bool(value.Has(a.member)))
	case Bool:
		if value {
			return valueMark + "true"
		}
		return valueMark + "false"
	}
	// "negative" sorts before "positive". Within each, big-endian bytes sort as the numbers do.
	n := Number(value)
	sign := valueMark + "positive"
	if n.negative {
		sign = valueMark + "negative"
	}
	return point(binary.BigEndian.AppendUint64([]byte(sign), n.bits))
}

// next returns the least point that is greater than p.
func (p point) next() point { return p + "\x00" }

// A span is the points from low up to, but not including, high.
//
// A list of spans is called merged if it is sorted and no two of its spans overlap or touch.
type span struct{ low, high point }

func (s span) has(p point) bool { return s.low <= p && p < s.high }

// spanAt returns the span of the one point p.
func spanAt(p point) span { return span{p, p.next()} }

// spanWithPrefix returns the span of the points that start with p. For "ab" that is from "ab" up to "ac".
func spanWithPrefix(p point) span {
	high := []byte(p)
	for high[len(high)-1] == 0xff { // valueMark ends this loop, at the latest
		high = high[:len(high)-1]
	}
	high[len(high)-1]++
	return span{p, point(high)}
}

// mergeSpans returns the union of some spans as a merged list. It reorders its argument.
func mergeSpans(spans []span) (merged []span) {
	slices.SortFunc(spans, func(a, b span) int { return strings.Compare(string(a.low), string(b.low)) })
	for _, s := range spans {
		last := len(merged) - 1
		if last >= 0 && s.low <= merged[last].high {
			merged[last].high = max(merged[last].high, s.high)
		} else {
			merged = append(merged, s)
		}
	}
	return merged
}

// gapsOf returns the rest of the axis, given a merged list of spans.
func gapsOf(spans []span) (gaps []span) {
	from := firstPoint
	for _, s := range spans {
		if from < s.low {
			gaps = append(gaps, span{from, s.low})
		}
		from = s.high
	}
	if from < lastPoint {
		gaps = append(gaps, span{from, lastPoint})
	}
	return gaps
}

// spansOverlap reports whether two merged lists of spans have a point in common.
func spansOverlap(a, b []span) bool {
	for len(a) > 0 && len(b) > 0 {
		switch {
		case a[0].high <= b[0].low:
			a = a[1:]
		case b[0].high <= a[0].low:
			b = b[1:]
		default:
			return true
		}
	}
	return false
}
