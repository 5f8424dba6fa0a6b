package sat

import "slices"

// Least returns the simplest witness for which all of lits hold, or nil if there is none.
// Each variable in turn is as near to zero as it can be, so none that is not zero could be zero instead.
func (s *Solver) Least(lits ...Lit) Witness {
	if !s.Possible(lits...) {
		return nil
	}
	d := &descent{Solver: s, fixed: slices.Clone(lits), current: s.lastSolution()}
	// The ladders that go first have the best chance of zero. Going backwards
	// leaves the other values to the variables that the author wrote first.
	for i, l := range slices.Backward(s.ladders) {
		d.moveTowardsZero(i)
		d.fixed = append(d.fixed, l.bounds(d.current[i], d.current[i])...)
	}
	return s.witnessOf(d.current)
}

// A descent simplifies a solution, one ladder at a time.
type descent struct {
	*Solver
	fixed   []Lit // what must go on holding: the question, and the choices on the ladders that are done
	current solution
}

// moveTowardsZero moves ladder i to zero if it can, or else to the least
// possible value above zero, or else to the greatest possible value below.
func (d *descent) moveTowardsZero(i int) {
	l := d.ladders[i]
	if d.current[i] != l.zero {
		d.moveInto(i, l.zero, l.zero)
	}
	if d.current[i] < l.zero {
		d.moveInto(i, l.zero+1, len(l.values)-1)
	}
	switch {
	case d.current[i] > l.zero:
		d.lower(i, l.zero+1)
	case d.current[i] < l.zero:
		d.raise(i, l.zero-1)
	}
}

// lower moves ladder i to its least possible index from low up, by binary search.
func (d *descent) lower(i, low int) {
	for low < d.current[i] {
		high := d.current[i] - 1
		middle := (low + high) / 2
		moved := d.moveInto(i, low, middle)
		if !moved {
			low = middle + 1
		}
	}
}

// raise moves ladder i to its greatest possible index from high down, by binary search.
func (d *descent) raise(i, high int) {
	for high > d.current[i] {
		low := d.current[i] + 1
		middle := (low + high + 1) / 2
		moved := d.moveInto(i, middle, high)
		if !moved {
			high = middle - 1
		}
	}
}

// moveInto changes to a solution in which ladder i has an index from first to last. It reports whether there is one.
func (d *descent) moveInto(i, first, last int) bool {
	if first > last {
		return false
	}
	lits := append(d.fixed, d.ladders[i].bounds(first, last)...) // borrows the spare capacity of d.fixed
	if !d.Possible(lits...) {
		return false
	}
	d.current = d.lastSolution()
	return true
}
