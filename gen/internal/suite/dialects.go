package suite

import (
	"encoding/binary"
	"slices"

	"github.com/rulec/rulec/gen/internal/model"
	"github.com/rulec/rulec/gen/internal/sat"
)

// witnesses is the dialects that tell apart the ways in which a cell chooses.
type witnesses struct {
	rest  []*dialect // one for each choice that no usual dialect takes
	atoms []*dialect // for each atom, one on either side of it
}

// A use is one result of a table that chooses in one way, and so one piece of generated code.
type use struct {
	result int
	*witnesses
}

func (b *Builder) witnessesOf(cell model.Cell) *witnesses {
	signature := cell.Signature()
	if known := b.witnessed[signature]; known != nil {
		return known
	}
	w := &witnesses{}
	s := sat.New(b.budget, cell.Conds()...)
	find := func(list []*dialect, lits ...sat.Lit) []*dialect {
		if found := s.Least(lits...); found != nil && !b.budget.Spent() {
			return append(list, b.dialect(found.Record(b.pkg.Options)))
		}
		return list
	}
	var earlier []sat.Lit
	for i, taken := range s.Cell(cell) {
		if !slices.ContainsFunc(b.usual, func(d *dialect) bool { return d.Choice(cell) == i }) {
			w.rest = find(w.rest, taken)
		}
		if i < len(cell.Choices) {
			eachSide(s, cell.Choices[i].When, earlier, func(_ *model.Cond, lits []sat.Lit) { w.atoms = find(w.atoms, lits...) })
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
func eachSide(s *sat.Solver, c *model.Cond, given []sat.Lit, visit func(atom *model.Cond, lits []sat.Lit)) {
	left := maxAtoms
	var walk func(c *model.Cond, given []sat.Lit) bool
	walk = func(c *model.Cond, given []sat.Lit) bool {
		return s.Decisive(c, given, func(atom *model.Cond, given []sat.Lit) bool {
			if left--; atom.Var.Is != nil && len(atom.Var.Is.Args) > 0 {
				return left > 0 && walk(atom.Var.Is, given)
			}
			for _, side := range s.Sides(atom) {
				visit(atom, append(slices.Clip(given), side))
			}
			return left > 0
		})
	}
	walk(c, given)
}

// across writes a call in every usual dialect, and in the witnesses of the cells that it reads.
func (t *table) across(args []model.Value, cells ...model.Cell) {
	dialects := append(slices.Clip(t.usual), t.everywhere...)
	if t.cases++; !slices.ContainsFunc(cells, func(c model.Cell) bool { return len(c.Choices) > 0 }) {
		t.add(args, dialects...)
		return
	}
	for i, cell := range cells {
		if len(cell.Choices) == 0 {
			continue
		}
		w := t.witnessesOf(cell)
		more := w.rest
		if use := (use{i, w}); !t.seen[use] {
			more, t.seen[use] = slices.Concat(more, w.atoms), true
		}
		for _, d := range more {
			if !slices.Contains(dialects, d) {
				dialects = append(dialects, d)
			}
			if len(t.witnesses) <= maxEverywhere/t.cases && !slices.Contains(t.witnesses, d) && d != t.usual[0] {
				t.witnesses = append(t.witnesses, d)
			}
		}
	}
	outcomes := make([]string, len(dialects)) // for each dialect, the choice of each cell
	for i, d := range dialects {
		outcome := make([]byte, 0, 16)
		for _, cell := range cells {
			outcome = binary.AppendUvarint(outcome, uint64(d.Choice(cell)))
		}
		outcomes[i] = string(outcome)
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
