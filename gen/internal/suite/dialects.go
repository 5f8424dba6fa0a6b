package suite

import (
	"slices"

	"github.com/rulec/rulec/gen/internal/model"
	"github.com/rulec/rulec/gen/internal/sat"
)

// witnesses is the dialects that tell apart the ways in which a cell chooses.
type witnesses struct {
	usual []int      // the choice in each usual dialect
	rest  []*dialect // one for each choice that no usual dialect takes
	atoms []*dialect // for each atom, one on either side of it
}

func (b *Builder) witnessesOf(cell model.Cell) *witnesses {
	signature := cell.Signature()
	if known := b.witnessed[signature]; known != nil {
		return known
	}
	w := &witnesses{}
	for _, d := range b.usual {
		w.usual = append(w.usual, d.Choice(cell))
	}
	s := sat.New(b.budget, cell.Conds()...)
	find := func(list []*dialect, lits ...sat.Lit) []*dialect {
		if found := s.Least(lits...); found != nil && !b.budget.Spent() {
			return append(list, b.dialect(found.Record(b.pkg.Options)))
		}
		return list
	}
	var earlier []sat.Lit
	for i, taken := range s.Cell(cell) {
		if !slices.Contains(w.usual, i) {
			w.rest = find(w.rest, taken)
		}
		if i < len(cell.Choices) {
			eachSide(s, cell.Choices[i].When, earlier, func(lits []sat.Lit) { w.atoms = find(w.atoms, lits...) })
			earlier = append(earlier, s.Lit(cell.Choices[i].When).Not())
		}
	}
	b.witnessed[signature] = w
	return w
}

// maxAtoms bounds the atoms of one condition that are tried, since each try grows with their number.
const maxAtoms = 64

// eachSide calls visit, for each atom of c and of the options derived in it,
// with the literals under which that atom decides c one way, and the other.
func eachSide(s *sat.Solver, c *model.Cond, given []sat.Lit, visit func([]sat.Lit)) {
	left := maxAtoms
	var walk func(c *model.Cond, given []sat.Lit) bool
	walk = func(c *model.Cond, given []sat.Lit) bool {
		return s.Decisive(c, given, func(atom *model.Cond, given []sat.Lit) bool {
			if left--; atom.Var.Is != nil && len(atom.Var.Is.Args) > 0 {
				return left > 0 && walk(atom.Var.Is, given)
			}
			for _, side := range s.Sides(atom) {
				visit(append(slices.Clip(given), side))
			}
			return left > 0
		})
	}
	walk(c, given)
}

// across writes a call in every usual dialect, and in the witnesses of the cells that it reads.
func (t *table) across(args []model.Value, cells ...model.Cell) {
	if !slices.ContainsFunc(cells, func(c model.Cell) bool { return len(c.Choices) > 0 }) {
		t.add(args, t.usual...)
		return
	}
	dialects := slices.Clone(t.usual)
	outcomes := make([]string, len(dialects)) // for each dialect, the choice of each cell
	for i, cell := range cells {
		if len(cell.Choices) == 0 {
			continue
		}
		w := t.witnessesOf(cell)
		more := w.rest
		if use := string(rune(i)) + cell.Signature(); !t.seen[use] {
			more, t.seen[use] = slices.Concat(more, w.atoms), true
		}
		for _, d := range more {
			if !slices.Contains(dialects, d) {
				dialects = append(dialects, d)
			}
		}
		for j, choice := range w.usual {
			outcomes[j] += string(rune(choice))
		}
	}
	for _, d := range dialects[len(t.usual):] {
		outcome := ""
		for _, cell := range cells {
			if len(cell.Choices) > 0 {
				outcome += string(rune(d.Choice(cell)))
			}
		}
		outcomes = append(outcomes, outcome)
	}
	for i, outcome := range outcomes {
		if slices.Index(outcomes, outcome) < i {
			continue
		}
		var alike []*dialect
		for j, d := range dialects {
			if outcomes[j] == outcome {
				alike = append(alike, d)
			}
		}
		t.add(args, alike...)
	}
}
