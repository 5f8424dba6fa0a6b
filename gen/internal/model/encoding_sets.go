package model

import "slices"

// A WordSet is any set of words. It is a handle that only the WordSpace which made it can interpret.
// Two sets of one space are == exactly if they have the same words.
type WordSet int32

// The sets that every space has.
const (
	NoWords WordSet = iota
	AllWords
)

// A WordSpace holds sets of words as reduced, ordered binary decision diagrams (BDDs). That gives exact answers
// to questions about patterns, whatever their conditions. It is not safe for concurrent use.
//
// A set is the index of a node. Each node tests one bit of the word, and leads to one set if that bit is 0 and
// to another if it is 1. A word is in the set if its path ends at AllWords.
type WordSpace struct {
	bitOrder []int            // the bit that is tested at each depth
	nodes    []wordNode       // by WordSet
	byFork   map[fork]WordSet // the same nodes, so that none is made twice

	// These remember the results of the methods ifThenElse, Matching and whereIsRow.
	ifResults map[ifArguments]WordSet
	matching  map[*Pattern]WordSet
	rows      map[enumOperand]WordSet
}

// A fork is a test of one bit.
type fork struct {
	depth     int32   // the index of the bit in bitOrder
	zero, one WordSet // where each value of the bit leads
}

type wordNode struct {
	fork
	hull Cube // the smallest cube that contains the node's set
}

type ifArguments struct{ test, then, otherwise WordSet }

// maxSteps bounds the work of a space. Only a comparison of two wide operands comes near it.
const maxSteps = 1 << 21

// NewSpace returns a space for the words of e. It also serves any other encoding of the same width.
func (e *Encoding) NewSpace() *WordSpace {
	leaf := wordNode{fork: fork{depth: int32(e.Width)}}
	return &WordSpace{
		bitOrder:  e.bitOrder,
		nodes:     []wordNode{NoWords: leaf, AllWords: leaf},
		byFork:    map[fork]WordSet{},
		ifResults: map[ifArguments]WordSet{},
		matching:  map[*Pattern]WordSet{},
		rows:      map[enumOperand]WordSet{},
	}
}

// Exhausted reports whether the space has reached the limit on its work. From then on its answers mean nothing.
func (s *WordSpace) Exhausted() bool { return len(s.ifResults) >= maxSteps }

// setOf returns the set that a fork describes. It adds a node only if the space does not have that set yet.
func (s *WordSpace) setOf(f fork) WordSet {
	if f.zero == f.one {
		return f.zero
	}
	if known, ok := s.byFork[f]; ok {
		return known
	}
	set := WordSet(len(s.nodes))
	s.nodes = append(s.nodes, wordNode{fork: f, hull: s.hullOf(f)})
	s.byFork[f] = set
	return set
}

// hullOf computes the hull of a fork from those of its two branches.
func (s *WordSpace) hullOf(f fork) Cube {
	bit := s.bitOrder[f.depth]
	ifZero := s.Hull(f.zero).With(bit, 0)
	ifOne := s.Hull(f.one).With(bit, 1)
	switch {
	case f.zero == NoWords:
		return ifOne
	case f.one == NoWords:
		return ifZero
	}
	return ifZero.Join(ifOne)
}

// ifThenElse returns the words of then that are in test, and the words of otherwise that are not in test.
// Every other operation on sets is a special case of this one.
func (s *WordSpace) ifThenElse(test, then, otherwise WordSet) WordSet {
	switch {
	case test == AllWords || then == otherwise:
		return then
	case test == NoWords:
		return otherwise
	case then == AllWords && otherwise == NoWords:
		return test
	}
	arguments := ifArguments{test: test, then: then, otherwise: otherwise}
	if known, ok := s.ifResults[arguments]; ok {
		return known
	}
	if s.Exhausted() {
		return NoWords
	}

	// Split all three sets on the first bit that any of them tests, and solve each half.
	depth := min(s.nodes[test].depth, s.nodes[then].depth, s.nodes[otherwise].depth)
	testFork := s.forkAt(test, depth)
	thenFork := s.forkAt(then, depth)
	otherwiseFork := s.forkAt(otherwise, depth)
	set := s.setOf(fork{
		depth: depth,
		zero:  s.ifThenElse(testFork.zero, thenFork.zero, otherwiseFork.zero),
		one:   s.ifThenElse(testFork.one, thenFork.one, otherwiseFork.one),
	})
	s.ifResults[arguments] = set
	return set
}

// forkAt splits a set on the bit at the given depth, which must be no greater than the depth of the set's node.
// If the set does not test that bit, both branches are the set itself.
func (s *WordSpace) forkAt(set WordSet, depth int32) fork {
	if s.nodes[set].depth == depth {
		return s.nodes[set].fork
	}
	return fork{depth: depth, zero: set, one: set}
}

// And returns the words that are in both sets.
func (s *WordSpace) And(a, b WordSet) WordSet { return s.ifThenElse(a, b, NoWords) }

// Or returns the words that are in either set.
func (s *WordSpace) Or(a, b WordSet) WordSet { return s.ifThenElse(a, AllWords, b) }

// Minus returns the words of a that are not in b.
func (s *WordSpace) Minus(a, b WordSet) WordSet { return s.ifThenElse(b, NoWords, a) }

// Xor returns the words that are in just one of the sets.
func (s *WordSpace) Xor(a, b WordSet) WordSet { return s.ifThenElse(a, s.Minus(AllWords, b), b) }

// Cube returns the words of a cube.
func (s *WordSpace) Cube(c Cube) WordSet {
	set := AllWords
	for depth, bit := range slices.Backward(s.bitOrder) {
		switch c.at(bit) {
		case fixedZero:
			set = s.setOf(fork{depth: int32(depth), zero: set, one: NoWords})
		case fixedOne:
			set = s.setOf(fork{depth: int32(depth), zero: NoWords, one: set})
		}
	}
	return set
}

// Hull returns the smallest cube that contains a set, which must not be empty.
func (s *WordSpace) Hull(set WordSet) Cube { return s.nodes[set].hull }

// Near returns a word of a set, which must not be empty. It starts from the given word, and changes a bit
// only where keeping it would leave the set. So it returns the given word itself if that is in the set.
func (s *WordSpace) Near(set WordSet, word uint64) uint64 {
	word &= Ones(len(s.bitOrder))
	for set != AllWords && set != NoWords {
		f := s.nodes[set].fork
		bit := uint64(1) << s.bitOrder[f.depth]
		mustBeOne := f.zero == NoWords
		canStayOne := word&bit != 0 && f.one != NoWords
		if mustBeOne || canStayOne {
			word |= bit
			set = f.one
		} else {
			word &^= bit
			set = f.zero
		}
	}
	return word
}
