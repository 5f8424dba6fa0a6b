package suite

import (
	"hash/fnv"
	"maps"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/rulec/rulec/gen/internal/model"
)

// tryDecoder tries the word of all zeros, the word of all ones, and some words of each row.
func (b *builder) tryDecoder(e *model.Encoding) {
	s := newWordSampler(e)
	words := []uint64{0, model.Ones(e.Width)}
	for _, p := range e.Patterns {
		words = append(words, s.wordsOf(p)...)
	}
	for _, word := range words {
		b.try(args(model.UintOf(word)), s.cellsOf(word)...)
	}
}

// tryEncoder tries numbers that are no row, each row with the operands of its sample words,
// and operands that do not fit.
func (b *builder) tryEncoder(e *model.Encoding) {
	b.try(args(e.Rows.NoRow(), e.Operands.Zero()))
	if _, last := e.Rows.Bounds(); last != e.Rows.Type.Max {
		afterLast, _ := last.Add(1)
		b.try(args(afterLast, e.Operands.Zero()))
	}
	s := newWordSampler(e)
	for _, p := range e.Patterns {
		for _, word := range s.wordsOf(p) {
			b.try(args(p.Row, e.OperandsIn(p, word)), p.Presence())
		}
	}
	b.tryMisfits(s)
}

// tryMisfits tries operands that a row has no room for. Many rows share each misfit, and only one of them is tried
// with it: the one with the least key.
func (b *builder) tryMisfits(s *wordSampler) {
	triedWith := map[misfit]*model.Pattern{}
	for _, p := range s.Patterns {
		for _, m := range misfitsOf(s.Encoding, p) {
			triedWith[m] = withLesserKey(triedWith[m], p)
		}
	}
	for _, p := range s.Patterns {
		for _, m := range misfitsOf(s.Encoding, p) {
			if triedWith[m] != p {
				continue
			}
			operands := s.OperandsIn(p, s.wordsOf(p)[0])
			operands.Values[m.operand.Index] = m.value
			b.try(args(p.Row, operands), p.Presence())
		}
	}
}

// withLesserKey returns the pattern whose row has the lesser key. The first may be nil.
// A choice by key does not change when the rows are reordered.
func withLesserKey(best, p *model.Pattern) *model.Pattern {
	if best == nil || p.Row.Key < best.Row.Key {
		return p
	}
	return best
}

// A misfit is a value of an operand that some pattern has no room for.
type misfit struct {
	operand *model.Var
	value   model.Value
}

// misfitsOf returns three values for each operand: just below the range that a pattern has room for, just above it,
// and one that differs from a valid value in the lowest bit that the word does not hold.
// For a signed offset of which the word holds the bits 1 to 12, these are -4097, 4096 and 1.
func misfitsOf(e *model.Encoding, p *model.Pattern) (misfits []misfit) {
	for _, v := range e.Operands.Fields {
		room := p.Room(v)
		lowestHeldBit := room.Plain & -room.Plain
		lowestMissingBit := ^room.Plain & (room.Plain + 1)
		below, _ := model.IntOf(room.Sign + int64(room.Base)).Add(-1)
		above := model.UintOf(room.Base + room.Plain + max(lowestHeldBit, 1))
		withMissingBit := model.UintOf(room.Base ^ lowestMissingBit)
		for _, n := range slices.Compact([]model.Int{below, above, withMissingBit}) {
			if v.Type.Holds(n) {
				misfits = append(misfits, misfit{operand: v, value: valueOfNumber(v.Type, n)})
			}
		}
	}
	return misfits
}

// A wordSampler chooses the words to try the rows of an encoding with.
type wordSampler struct {
	*model.Encoding
	space *model.WordSpace
	// representatives has one pattern for each layout of the operands.
	// Rows with the same layout read their operands alike, so only that one is tried thoroughly.
	representatives map[string]*model.Pattern
	presence        map[*model.Pattern][]model.Cell // caches presenceOf
}

func newWordSampler(e *model.Encoding) *wordSampler {
	s := &wordSampler{
		Encoding:        e,
		space:           e.NewSpace(),
		representatives: map[string]*model.Pattern{},
		presence:        map[*model.Pattern][]model.Cell{},
	}
	for _, p := range e.Patterns {
		layout := p.Layout()
		s.representatives[layout] = withLesserKey(s.representatives[layout], p)
	}
	return s
}

// wordsOf returns some words that have the fixed bits of a pattern.
// The first decodes as the pattern's own row, if any word does.
func (s *wordSampler) wordsOf(p *model.Pattern) []uint64 {
	own := s.ownWords(p)
	typical := s.space.Near(own, randomWord(p.Row.Key))
	words := []uint64{typical}
	add := func(word uint64) {
		if !slices.Contains(words, word) {
			words = append(words, word)
		}
	}
	if s.representatives[p.Layout()] == p {
		// With these, each bit of each operand is seen both set and clear, and each operand is seen as 0.
		add(s.space.Near(own, ^typical))
		add(s.space.Near(own, math.MaxUint64))
		add(s.space.Near(own, 0))
	}
	for _, boundary := range boundariesOf(p) {
		set := s.space.And(s.space.Cube(p.Fixed), s.space.Satisfying(p, boundary))
		if set != model.NoWords {
			add(s.space.Near(set, typical))
		}
	}
	return words
}

// ownWords returns the words that match a pattern and no narrower one.
// If the narrower patterns take them all, it returns the pattern's hull.
func (s *wordSampler) ownWords(p *model.Pattern) model.WordSet {
	own := s.space.Matching(p)
	for _, narrower := range p.Narrower {
		own = s.space.Minus(own, s.space.Matching(narrower))
	}
	if own == model.NoWords {
		return s.space.Cube(p.Hull)
	}
	return own
}

// randomWord returns bits that look random, but depend on nothing except the key of a row.
func randomWord(key string) uint64 {
	hash := fnv.New64a()
	hash.Write([]byte(key))
	return rand.NewPCG(hash.Sum64(), 0).Uint64()
}

// boundariesOf returns conditions that put the operands of a pattern on either side of each test that they must pass:
// the atoms of its `where`, and the test that an operand is a row of its table.
func boundariesOf(p *model.Pattern) (conds []*model.Cond) {
	p.Where.Atoms(func(atom *model.Cond) {
		conds = append(conds, atom, model.Not(atom))
		bound, isInt := atom.Value.(model.Int)
		if !isInt || atom.Op == model.OpEqual {
			return
		}
		for _, step := range []int{-1, 0, 1} {
			if near, ok := bound.Add(step); ok {
				conds = append(conds, model.Equals(atom.Var, near))
			}
		}
	})
	conds = conds[:min(len(conds), maxAtoms)]
	for _, v := range p.Operands() {
		if gap, hasGap := p.Gap(v); hasGap {
			conds = append(conds, model.Equals(v, gap))
		}
	}
	return conds
}

// cellsOf returns the cells that decide which row a word, or a word near it, decodes as in a dialect.
func (s *wordSampler) cellsOf(word uint64) (cells []model.Cell) {
	for _, p := range s.Candidates(word) {
		cells = append(cells, s.presenceOf(p)...)
	}
	return cells
}

// presenceOf returns a cell for each distinct `when` among a pattern and the narrower ones inside it.
func (s *wordSampler) presenceOf(p *model.Pattern) []model.Cell {
	if s.presence[p] == nil {
		byWhen := map[string]model.Cell{p.Row.When.String(): p.Presence()}
		for _, narrower := range p.Narrower {
			byWhen[narrower.Row.When.String()] = narrower.Presence()
		}
		for _, when := range slices.Sorted(maps.Keys(byWhen)) {
			s.presence[p] = append(s.presence[p], byWhen[when])
		}
	}
	return s.presence[p]
}
