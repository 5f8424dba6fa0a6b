package diff

import (
	"cmp"
	"fmt"
	"math"

	"github.com/rulec/rulec/gen/internal/model"
)

// A vocabulary restates the conditions of both versions in terms of the stand-ins of their variables.
// Two restated conditions that have the same text mean the same, whichever versions they come from.
type vocabulary struct {
	enums     map[string]pair[*model.Enum] // by Go name
	rowSpaces map[string]*rowSpace         // by the Go name of the enum
	byField   map[*model.Var]*variable     // for the fields of both versions
	derived   map[string]*model.Var        // the stand-ins of derived options, by their restated condition
	restated  map[*model.Cond]*model.Cond
}

func newVocabulary(packages pair[*model.Package]) *vocabulary {
	voc := &vocabulary{
		enums:     map[string]pair[*model.Enum]{},
		rowSpaces: map[string]*rowSpace{},
		byField:   map[*model.Var]*variable{},
		derived:   map[string]*model.Var{},
		restated:  map[*model.Cond]*model.Cond{},
	}
	for _, enums := range match(both(packages, allEnums), enumName) {
		// If one version lacks a table, it also lacks every variable of that type. So the other's table can serve both.
		enums = pairOf(cmp.Or(enums.old, enums.new), newest(enums))
		voc.enums[enumName(enums.new)] = enums
	}
	return voc
}

func allEnums(pkg *model.Package) (enums []*model.Enum) {
	for _, def := range pkg.Definitions {
		enums = append(enums, def.Enums...)
	}
	return enums
}

var (
	// rowIndexType is the type of the stand-in of a table's row, which holds an index of a rowSpace.
	rowIndexType = &model.Type{Kind: model.KindInt, Name: "uint32", Max: model.UintOf(math.MaxUint32)}
	// anyIntType is the type of the stand-in of an integer whose type has changed.
	anyIntType = &model.Type{Kind: model.KindInt, Name: "integer", Min: model.Int64Type.Min, Max: model.Uint64Type.Max}
)

// declare makes a variable of each field of a struct.
// The names of the stand-ins start with the prefix, which must differ from that of every other struct.
func (voc *vocabulary) declare(prefix string, structs pair[*model.Type]) *variables {
	vars := &variables{structs: structs, standIns: &model.Type{Kind: model.KindStruct}}
	for _, fields := range match(both(structs, fieldsOf), variableName) {
		v := &variable{fields: fields}
		field := newest(fields)
		name := prefix + "." + variableName(field)
		switch field.Type.Kind {
		case model.KindFlags:
			v.members = map[string]*model.Var{}
			for _, members := range match(both(fields, membersOf), flagKey) {
				key := newest(members).Key
				v.members[key] = vars.addStandIn(name+quoted(key), model.BoolType)
			}
		case model.KindRow:
			v.rows = voc.rowSpaceOf(field.Type.Enum)
			v.scalar = vars.addStandIn(name, rowIndexType)
		default:
			v.scalar = vars.addStandIn(name, field.Type)
		}
		for _, field := range present(fields) {
			voc.byField[field] = v
		}
		vars.all = append(vars.all, v)
	}
	// A requirement may read any variable, so all must be declared first.
	for _, v := range vars.all {
		voc.constrain(v)
	}
	return vars
}

func (voc *vocabulary) rowSpaceOf(e *model.Enum) *rowSpace {
	name := enumName(e)
	if voc.rowSpaces[name] == nil {
		voc.rowSpaces[name] = newRowSpace(voc.enums[name])
	}
	return voc.rowSpaces[name]
}

// constrain confines the stand-ins of a variable to the values that both versions accept:
// those that keep each version's `requires`, and fit each version's integer type.
func (voc *vocabulary) constrain(v *variable) {
	isInt := newest(v.fields).Type.Kind == model.KindInt
	isRetypedInt := isInt && inBoth(v.fields) && v.fields.old.Type != v.fields.new.Type
	var conds []*model.Cond
	for _, field := range present(v.fields) {
		if field.Requires != nil {
			conds = append(conds, voc.restate(field.Requires))
		}
		if isRetypedInt {
			v.scalar.Type = anyIntType
			tooSmall := model.Atom(model.OpLess, v.scalar, field.Type.Min)
			tooLarge := model.Atom(model.OpGreater, v.scalar, field.Type.Max)
			conds = append(conds, model.Not(model.Or(tooSmall, tooLarge)))
		}
	}
	if conds == nil {
		return
	}
	requires := model.And(conds...)
	if v.scalar != nil {
		v.scalar.Requires = requires
	}
	for _, member := range v.members {
		member.Requires = requires
	}
}

// restate returns a condition of either version in terms of stand-ins.
func (voc *vocabulary) restate(c *model.Cond) *model.Cond {
	if known := voc.restated[c]; known != nil {
		return known
	}
	args := make([]*model.Cond, len(c.Args))
	for i, arg := range c.Args {
		args[i] = voc.restate(arg)
	}
	var restated *model.Cond
	switch c.Op {
	case model.OpAnd:
		restated = model.And(args...)
	case model.OpOr:
		restated = model.Or(args...)
	case model.OpNot:
		restated = model.Not(args[0])
	default:
		restated = voc.restateAtom(c)
	}
	voc.restated[c] = restated
	return restated
}

func (voc *vocabulary) restateAtom(atom *model.Cond) *model.Cond {
	if atom.Var.DerivedFrom != nil {
		standIn := voc.derivedStandIn(voc.restate(atom.Var.DerivedFrom))
		return model.Atom(model.OpVar, standIn, nil)
	}
	v := voc.byField[atom.Var]
	if atom.Op == model.OpHas {
		member := membersOf(atom.Var)[atom.Member]
		return model.Atom(model.OpVar, v.members[member.Key], nil)
	}
	if other, isVariable := atom.Value.(*model.Var); isVariable {
		return model.Atom(atom.Op, v.scalar, voc.byField[other].scalar)
	}
	return model.Atom(atom.Op, v.scalar, v.standInValue(atom.Var, atom.Value))
}

// derivedStandIn returns the stand-in of the derived options that stand for a restated condition.
// Their names do not matter, as no caller can set one.
func (voc *vocabulary) derivedStandIn(is *model.Cond) *model.Var {
	if voc.derived[is.String()] == nil {
		name := fmt.Sprint("derived", len(voc.derived))
		voc.derived[is.String()] = &model.Var{Name: name, Type: model.BoolType, DerivedFrom: is}
	}
	return voc.derived[is.String()]
}
