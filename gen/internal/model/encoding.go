package model

import (
	"cmp"
	"fmt"
	"math"
	"slices"
)

// An Encoding is an instruction set: it says which machine words stand for each row of a table.
//
// Each row has a [Pattern] of bits; see encoding_pattern.go. Where two patterns share words, one must lie wholly
// inside the other, and the narrower one wins. A [WordSpace] answers exact questions about such overlaps.
type Encoding struct {
	Width    int        // the number of bits in a word: 8, 16, 32 or 64
	Rows     *Enum      // the instructions
	Operands *Type      // a struct with a field for each operand that any row has
	Patterns []*Pattern // one for each row, in the same order

	// bitOrder lists the bits of a word, starting with the one that most patterns fix.
	// Testing them in that order tells rows apart soonest.
	bitOrder []int
	trie     *patternTrie
}

// A Decode is the body that takes a word. It returns the word's row, its operands, and whether it has a row.
type Decode struct{ *Encoding }

// An Encode is the body that takes a row and its operands. It returns their word, or an error.
type Encode struct{ *Encoding }

// WordTypes has the type of a word of each width.
var WordTypes = map[int]*Type{
	8:  unsigned("uint8", math.MaxUint8).WithRadix("hex"),
	16: unsigned("uint16", math.MaxUint16).WithRadix("hex"),
	32: unsigned("uint32", math.MaxUint32).WithRadix("hex"),
	64: unsigned("uint64", math.MaxUint64).WithRadix("hex"),
}

// A patternTrie indexes patterns by their fixed bits. It has one level for each bit, in the encoding's bitOrder.
type patternTrie struct {
	children [numBitStates]*patternTrie // by what a pattern says about the bit of this level
	patterns []*Pattern                 // only in the leaves, below the last bit
}

// NewEncoding returns the encoding that has the given pattern for each row.
func NewEncoding(width int, rows *Enum, operands *Type, patterns []*Pattern) *Encoding {
	e := &Encoding{
		Width:    width,
		Rows:     rows,
		Operands: operands,
		Patterns: patterns,
		bitOrder: mostFixedFirst(width, patterns),
		trie:     new(patternTrie),
	}
	for _, p := range patterns {
		e.addToTrie(p)
	}
	return e
}

// mostFixedFirst returns the bits of a word, sorted by how many patterns fix each.
func mostFixedFirst(width int, patterns []*Pattern) []int {
	order := make([]int, width)
	timesFixed := make([]uint64, width)
	for bit := range width {
		order[bit] = bit
		for _, p := range patterns {
			timesFixed[bit] += p.Fixed.Mask >> bit & 1
		}
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(timesFixed[b], timesFixed[a]) })
	return order
}

func (e *Encoding) addToTrie(p *Pattern) {
	node := e.trie
	for _, bit := range e.bitOrder {
		state := p.Fixed.at(bit)
		if node.children[state] == nil {
			node.children[state] = new(patternTrie)
		}
		node = node.children[state]
	}
	node.patterns = append(node.patterns, p)
}

// WordType returns the type of a word.
func (e *Encoding) WordType() *Type { return WordTypes[e.Width] }

// Show returns a word in hexadecimal, padded with zeros to the width of the encoding.
func (e *Encoding) Show(word uint64) string { return fmt.Sprintf("0x%0*x", e.Width/4, word) }

// Overlapping returns the patterns whose fixed bits allow some word of a cube, in the order of their rows.
func (e *Encoding) Overlapping(c Cube) (found []*Pattern) {
	var visit func(node *patternTrie, depth int)
	visit = func(node *patternTrie, depth int) {
		if depth == e.Width {
			found = append(found, node.patterns...)
			return
		}
		wanted := c.at(e.bitOrder[depth])
		for state, child := range node.children {
			if child != nil && wanted.meets(bitState(state)) {
				visit(child, depth+1)
			}
		}
	}
	visit(e.trie, 0)
	slices.SortFunc(found, func(a, b *Pattern) int { return a.Row.Index - b.Row.Index })
	return found
}

// Candidates returns the patterns whose fixed bits agree with a word, in the order of [NarrowestFirst].
func (e *Encoding) Candidates(word uint64) []*Pattern {
	return NarrowestFirst(e.Overlapping(Cube{Mask: math.MaxUint64, Match: word}))
}

// NarrowestFirst sorts patterns in place so that each comes before any that it lies inside, and returns them.
func NarrowestFirst(patterns []*Pattern) []*Pattern {
	// If a lies inside b, then b.Narrower has a and all of a.Narrower, and so is the longer list.
	slices.SortStableFunc(patterns, func(a, b *Pattern) int { return len(a.Narrower) - len(b.Narrower) })
	return patterns
}

// OperandsIn returns the operands that a pattern reads from a word.
func (e *Encoding) OperandsIn(p *Pattern, word uint64) Record {
	operands := Record{Type: e.Operands, Values: make([]Value, len(e.Operands.Fields))}
	for i, v := range e.Operands.Fields {
		operands.Values[i] = p.Read(v, word)
	}
	return operands
}
