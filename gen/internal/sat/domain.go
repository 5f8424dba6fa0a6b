package sat

import (
	"maps"
	"slices"
	"strings"

	"github.com/go-air/gini/z"

	"github.com/rulec/rulec/gen/internal/model"
)

// An id names a variable the same way in two versions of a package.
type id struct {
	name   string
	member string // of a flag set, each of whose members is a boolean of its own
	option bool
	kind   model.Kind
}

func idOf(v *model.Var, member string) id { return id{v.Name, member, v.Option, v.Type.Kind} }

func atomID(atom *model.Cond) id {
	if atom.Op == model.OpHas {
		return idOf(atom.Var, atom.Value.(model.Flags).Keys()[0])
	}
	return idOf(atom.Var, "")
}

// A variable takes one of finitely many values, chosen so that every outcome of
// the atoms that test it occurs. That makes a proof over them a proof over all.
type variable struct {
	id
	types []*model.Type // one for each version
	class *class
	// values is sorted if it holds integers or strings. above[i] says that the
	// variable takes a value after values[i], so any run of values is two literals.
	values []model.Value
	index  map[model.Value]int
	above  []z.Lit
	zero   int // the value to prefer
}

// A class is the variables that are compared with each other, and the atoms that test them.
type class struct {
	members []*variable
	atoms   []*model.Cond
}

// portable replaces a row by its key, which two versions of a table share.
func portable(v model.Value) model.Value {
	if row, ok := v.(*model.Row); ok {
		return model.String(row.Key)
	}
	return v
}

func (v *variable) chooseValues() {
	zero := portable(v.types[0].Zero())
	switch v.kind {
	case model.KindInt:
		v.values = v.integers()
	case model.KindString:
		v.values = v.strings()
	case model.KindRow:
		v.values = v.rows()
	default:
		v.values, zero = []model.Value{model.Bool(false), model.Bool(true)}, model.Bool(false)
	}
	v.index = make(map[model.Value]int, len(v.values))
	for i, value := range v.values {
		v.index[value] = i
	}
	v.zero = v.index[zero]
}

// integers returns each constant, and enough of its neighbours for all variables of the class to differ.
func (v *variable) integers() (values []model.Value) {
	centres := []model.Int{{}}
	for _, atom := range v.class.atoms {
		if n, ok := atom.Value.(model.Int); ok {
			centres = append(centres, n)
		}
	}
	var near []model.Int
	for _, centre := range centres {
		for step := -len(v.class.members); step <= len(v.class.members); step++ {
			if n, ok := centre.Add(step); ok && slices.ContainsFunc(v.types, func(t *model.Type) bool { return t.Holds(n) }) {
				near = append(near, n)
			}
		}
	}
	slices.SortFunc(near, model.Int.Compare)
	for _, n := range slices.Compact(near) {
		values = append(values, n)
	}
	return values
}

// strings returns each constant and, for each prefix and suffix, strings that
// have these two and no longer one: a letter between them is in no affix.
func (v *variable) strings() (values []model.Value) {
	texts := map[model.Op]map[string]bool{model.OpEqual: {"": true}, model.OpPrefix: {"": true}, model.OpSuffix: {"": true}}
	var affixes strings.Builder
	for _, atom := range v.class.atoms {
		if s, ok := atom.Value.(model.String); ok {
			if texts[atom.Op][string(s)] = true; atom.Op != model.OpEqual {
				affixes.WriteString(string(s))
			}
		}
	}
	filler := 'x'
	for strings.ContainsRune(affixes.String(), filler) || filler > '~' && filler < 'À' {
		filler++
	}
	all := texts[model.OpEqual]
	for _, prefix := range slices.Sorted(maps.Keys(texts[model.OpPrefix])) {
		for _, suffix := range slices.Sorted(maps.Keys(texts[model.OpSuffix])) {
			middle := string(filler)
			for range v.class.members {
				for all[prefix+middle+suffix] {
					middle += string(filler)
				}
				all[prefix+middle+suffix] = true
			}
		}
	}
	for _, s := range slices.Sorted(maps.Keys(all)) {
		values = append(values, model.String(s))
	}
	return values
}

// rows returns the rows that are named, and enough others for all variables of
// the class to differ. An option may also be unset, but an input is always a row.
func (v *variable) rows() (values []model.Value) {
	wanted := map[model.Value]bool{portable(v.types[0].Zero()): true}
	for _, atom := range v.class.atoms {
		wanted[portable(atom.Value)] = true
	}
	seen := map[model.Value]bool{}
	for _, t := range v.types {
		if _, unset := t.Zero().(model.Int); unset && (v.option || len(t.Enum.Rows) == 0) && !seen[model.Int{}] {
			values, seen[model.Int{}] = append(values, model.Int{}), true
		}
		others := len(v.class.members)
		for _, row := range t.Enum.Rows {
			if key := portable(row); !seen[key] && (wanted[key] || others > 0) {
				if values, seen[key] = append(values, key), true; !wanted[key] {
					others--
				}
			}
		}
	}
	return values
}
