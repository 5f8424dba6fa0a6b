package sat

import "github.com/rulec/rulec/gen/internal/model"

// A variableID identifies a variable of the solver.
type variableID struct {
	name   string
	option bool // an option and an input may have the same name
	member int  // for flags, the index of a member; each member is a boolean variable of its own
}

func idOf(v *model.Var, member int) variableID {
	return variableID{name: v.Name, option: v.Option, member: member}
}

// A variable is an option or an input, or one member of it if it is flags.
type variable struct {
	variableID
	source *model.Var
	class  *class
	ladder *ladder // the choice of its value or, for a string, of its start
	ending *ladder // for a string, the choice of its ending; see stringDomain
}

// A class is a set of variables that are compared with each other, directly or not. Most have just one.
// With x == y and y < 5, the constant 5 matters to x too, so the domain of each variable depends on its whole class.
type class struct {
	variables []*variable
	atoms     []*model.Cond // all that test those variables
	strings   *stringDomain // their common domain, if they are strings
}

// absorb moves the variables and the atoms of another class into c.
func (c *class) absorb(other *class) {
	c.variables = append(c.variables, other.variables...)
	c.atoms = append(c.atoms, other.atoms...)
	for _, v := range other.variables {
		v.class = c
	}
}

// addAtom records an atom, and the variables that it tests.
func (s *Solver) addAtom(atom *model.Cond) {
	if atom.Var.DerivedFrom != nil {
		s.addDerived(atom.Var)
		return
	}
	v := s.addVariable(atom.Var, atom.Member)
	v.class.atoms = append(v.class.atoms, atom)
	if source, isVariable := atom.Value.(*model.Var); isVariable {
		other := s.addVariable(source, 0)
		if other.class != v.class {
			v.class.absorb(other.class)
		}
	}
}

// addDerived records the atoms of a derived option. It needs no variable, as it is only a name for its condition.
func (s *Solver) addDerived(option *model.Var) {
	if !s.seen[option] {
		s.seen[option] = true
		option.DerivedFrom.Atoms(s.addAtom)
	}
}

// addVariable returns the solver's variable for a Var or one of its members, and makes it if there is none yet.
func (s *Solver) addVariable(source *model.Var, member int) *variable {
	id := idOf(source, member)
	v := s.byID[id]
	if v == nil {
		v = &variable{variableID: id, source: source}
		v.class = &class{variables: []*variable{v}}
		s.variables = append(s.variables, v)
		s.byID[id] = v
	}
	if !s.seen[source] {
		s.seen[source] = true
		s.addRequirement(source)
	}
	return v
}

// addRequirement records the `requires` of an option, if it has one. Only the options that conditions
// read need this: any other stays zero, and an option that is zero requires nothing.
func (s *Solver) addRequirement(option *model.Var) {
	if option.Requires == nil || !s.obeysRequires {
		return
	}
	valid := option.Valid()
	s.requirements = append(s.requirements, valid)
	valid.Atoms(s.addAtom)
}
