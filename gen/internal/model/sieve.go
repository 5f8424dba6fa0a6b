package model

import (
	"iter"
	"slices"
)

// A Sieve is an index over a long list of conditions. It finds those that hold for some values without trying each.
//
// Most conditions compare variables with constants, and so can hold only within certain ranges of values: their
// box (sieve_box.go). The sieve files each condition under the one range of its box that the fewest other conditions
// share, in a segment tree (sieve_tree.go). A search then evaluates only the conditions whose range has the value.
//
// It evaluates them in no fixed order, so it is no guide to which lazy inputs generated code would call.
type Sieve struct {
	Conds   []*Cond
	trees   []*spanTree // one for each axis that some condition is filed under
	unfiled []int       // the indexes of the conditions that have no bounds, which every search must try
}

// NewSieve returns a sieve over some conditions.
func NewSieve(conds []*Cond) *Sieve {
	s := &Sieve{Conds: conds}

	// A tree must know the ends of all its spans before any is inserted, so this takes two passes.
	treeOf := map[axis]*spanTree{}
	for _, c := range conds {
		for _, b := range boxesOf(c) {
			s.announce(b, treeOf)
		}
	}
	for _, tree := range s.trees {
		tree.build()
	}
	for i, c := range conds {
		for _, b := range boxesOf(c) {
			s.file(i, b, treeOf)
		}
	}
	s.trees = slices.DeleteFunc(s.trees, func(tree *spanTree) bool { return !tree.isUsed })
	return s
}

// boxesOf returns boxes that together cover all values for which c holds. That is usually the box of c itself.
// But `a == 1 || b == 2` has no bounds as a whole, and so gets a box for each alternative.
func boxesOf(c *Cond) (boxes []box) {
	if c.box() != nil {
		return []box{c.box()}
	}
	for _, alternative := range c.Operands(OpOr) {
		boxes = append(boxes, alternative.box())
	}
	return boxes
}

// announce tells the tree of each axis of a box about the box's spans there. It adds the trees that are missing.
func (s *Sieve) announce(b box, treeOf map[axis]*spanTree) {
	for _, e := range b {
		tree := treeOf[e.axis]
		if tree == nil {
			tree = &spanTree{axis: e.axis}
			treeOf[e.axis] = tree
			s.trees = append(s.trees, tree)
		}
		tree.announce(e.spans)
	}
}

// file inserts the condition with the given index under the least crowded extent of one of its boxes.
func (s *Sieve) file(index int, b box, treeOf map[axis]*spanTree) {
	if b == nil {
		s.unfiled = append(s.unfiled, index)
		return
	}
	crowding := func(e extent) int { return treeOf[e.axis].crowding(e.spans, len(s.Conds)) }
	best := slices.MinFunc(b, func(x, y extent) int { return crowding(x) - crowding(y) })
	treeOf[best.axis].insert(index, best.spans)
}

// candidates yields sorted lists of indexes. Every condition that holds for the given values is in one of them.
func (s *Sieve) candidates(valueOf func(*Var) Value) iter.Seq[[]int] {
	return func(yield func([]int) bool) {
		for _, tree := range s.trees {
			if !tree.visitAt(valueOf(tree.axis.variable), yield) {
				return
			}
		}
		yield(s.unfiled)
	}
}

// First returns the least index, from the given one on, of a condition that holds. If none does, it returns len(Conds).
func (s *Sieve) First(from int, valueOf func(*Var) Value) int {
	first := len(s.Conds)
	for list := range s.candidates(valueOf) {
		start, _ := slices.BinarySearch(list, from)
		for at := start; at < len(list) && list[at] < first; at++ {
			if s.Conds[list[at]].Holds(valueOf) {
				first = list[at]
			}
		}
	}
	return first
}

// Last returns the greatest index, below the given one, of a condition that holds. If none does, it returns -1.
func (s *Sieve) Last(before int, valueOf func(*Var) Value) int {
	last := -1
	for list := range s.candidates(valueOf) {
		end, _ := slices.BinarySearch(list, before)
		for at := end - 1; at >= 0 && list[at] > last; at-- {
			if s.Conds[list[at]].Holds(valueOf) {
				last = list[at]
			}
		}
	}
	return last
}

// All yields the index of each condition that holds, in order.
func (s *Sieve) All(valueOf func(*Var) Value) iter.Seq[int] {
	return func(yield func(int) bool) {
		for i := s.First(0, valueOf); i < len(s.Conds); i = s.First(i+1, valueOf) {
			if !yield(i) {
				return
			}
		}
	}
}

// Rivals returns the sorted indexes, below end, of the conditions that might hold together with c:
// those that [Cond.Excludes] cannot rule out. Once it has found more than limit it gives up and reports false,
// and the list is then incomplete.
func (s *Sieve) Rivals(c *Cond, end, limit int) (rivals []int, ok bool) {
	isRival := map[int]bool{}
	collect := func(list []int) (withinLimit bool) {
		for _, i := range list {
			if i >= end || len(rivals) > limit {
				break
			}
			if !isRival[i] && !c.Excludes(s.Conds[i]) {
				isRival[i] = true
				rivals = append(rivals, i)
			}
		}
		return len(rivals) <= limit
	}
	collect(s.unfiled)
	for _, tree := range s.trees {
		tree.visitWithin(c.box(), collect)
		if len(rivals) > limit {
			return nil, false
		}
	}
	slices.Sort(rivals)
	return rivals, len(rivals) <= limit
}
