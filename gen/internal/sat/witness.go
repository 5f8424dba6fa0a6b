package sat

import (
	"sort"

	"github.com/rulec/rulec/gen/internal/model"
)

// A Witness is an answer of the solver: values of options and inputs for which the conditions in question hold.
// A variable that it leaves out makes no difference, and its methods give that one the simplest value.
type Witness map[*model.Var]model.Value

// Any returns some witness for which all of lits hold, or nil if there is none. It is quicker than [Solver.Least].
func (s *Solver) Any(lits ...Lit) Witness {
	if !s.Possible(lits...) {
		return nil
	}
	return s.witnessOf(s.lastSolution())
}

// A solution has, for each of a solver's ladders, the index of the value that is chosen.
type solution []int

// lastSolution returns the solution that the latest call of Possible has found.
func (s *Solver) lastSolution() solution {
	indexes := make(solution, len(s.ladders))
	for i, l := range s.ladders {
		isNotAbove := func(index int) bool { return !s.g.Value(l.above[index]) }
		indexes[i] = sort.Search(len(l.above), isNotAbove)
	}
	return indexes
}

// witnessOf turns a solution into values of the model. It joins
// the start and the ending of each string, and the members of flags.
func (s *Solver) witnessOf(indexes solution) Witness {
	chosen := make(map[*ladder]model.Value, len(s.ladders))
	for i, l := range s.ladders {
		chosen[l] = l.values[indexes[i]]
	}
	w := Witness{}
	for _, v := range s.variables {
		value := chosen[v.ladder]
		switch v.source.Type.Kind {
		case model.KindString:
			w[v.source] = v.class.strings.join(value, chosen[v.ending])
		case model.KindFlags:
			// Empty flags are stored too, so that they need not be made again for each member that is read.
			flags := w.valueOf(v.source)
			if value == model.Bool(true) {
				member := v.source.Type.Flags.Members[v.member]
				flags = flags.(model.Flags).Union(member.Value)
			}
			w[v.source] = flags
		default:
			w[v.source] = value
		}
	}
	return w
}

// valueOf returns the value of a variable that is not a derived option.
func (w Witness) valueOf(v *model.Var) model.Value {
	if value, given := w[v]; given {
		return value
	}
	return simplest(v)
}

// simplest returns the value for a variable that makes no difference. That is zero,
// except that an input of an enum type gets the first row, since proofs assume that it is a row.
func simplest(v *model.Var) model.Value {
	t := v.Type
	if t.Kind == model.KindRow && !v.Option && len(t.Enum.Rows) > 0 {
		return t.Enum.Rows[0]
	}
	return t.Zero()
}

// Values returns a function for [model.Cond.Holds] that gives the value of every variable, including derived options.
func (w Witness) Values() func(*model.Var) model.Value {
	derived := map[*model.Var]model.Value{}
	var valueOf func(*model.Var) model.Value
	valueOf = func(v *model.Var) model.Value {
		if v.DerivedFrom == nil {
			return w.valueOf(v)
		}
		if derived[v] == nil {
			derived[v] = model.Bool(v.DerivedFrom.Holds(valueOf))
		}
		return derived[v]
	}
	return valueOf
}

// Record returns the values of the fields of a struct type: that of the options, or that of a decision's inputs.
// For a nil type, as in a package without options, it returns the zero Record.
func (w Witness) Record(t *model.Type) model.Record {
	if t == nil {
		return model.Record{}
	}
	record := model.Record{Type: t, Values: make([]model.Value, len(t.Fields))}
	for i, field := range t.Fields {
		record.Values[i] = simplest(field)
	}
	// A struct may have many more fields than the witness has values, so this spares a lookup for each.
	for v, value := range w {
		isField := v.Index < len(t.Fields) && t.Fields[v.Index] == v
		if isField {
			record.Values[v.Index] = value
		}
	}
	return record
}
