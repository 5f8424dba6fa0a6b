package diff

import (
	"github.com/rulec/rulec/gen/internal/model"
	"github.com/rulec/rulec/gen/internal/sat"
)

// A variable is an option or an input as a caller sets it: one field of a struct, in one version or in both.
//
// Each version has its own model.Var for the field, and the solver would take those for unrelated. So it never sees
// them. It sees stand-ins instead, which the conditions of both versions share.
type variable struct {
	fields  pair[*model.Var]
	scalar  *model.Var            // the stand-in, unless the type is a flag set
	members map[string]*model.Var // for a flag set, a boolean stand-in for each member, by its key
	rows    *rowSpace             // for a table, what the integer values of the stand-in mean
}

// variables are those of one struct: the options, or the inputs of one decision.
type variables struct {
	structs  pair[*model.Type]
	all      []*variable
	standIns *model.Type // a struct that has every stand-in as a field, to read a witness into
}

// variableName returns a text that is equal for two fields if a caller sets them in the same way.
func variableName(field *model.Var) string { return field.Go + ":" + family(field.Type) }

// fieldsOf returns the fields of a struct, which may be nil.
func fieldsOf(t *model.Type) []*model.Var {
	if t == nil {
		return nil
	}
	return t.Fields
}

// membersOf returns the members of the flag set that is the type of a field. The field may be nil.
func membersOf(field *model.Var) []*model.Flag {
	if field == nil {
		return nil
	}
	return field.Type.Flags.Members
}

func (vars *variables) addStandIn(name string, t *model.Type) *model.Var {
	standIn := &model.Var{Name: name, Type: t, Index: len(vars.standIns.Fields)}
	vars.standIns.Fields = append(vars.standIns.Fields, standIn)
	return standIn
}

// areRows returns the condition that each variable of a table's type is a row of the new version.
func (vars *variables) areRows() *model.Cond {
	var conds []*model.Cond
	for _, v := range vars.all {
		if v.rows != nil {
			conds = append(conds, v.rows.isRow(v.scalar))
		}
	}
	return model.And(conds...)
}

// zero returns the struct of each version with no field set.
func (vars *variables) zero() pair[model.Record] { return vars.records(nil) }

// records returns the struct of each version, with the values that a witness gives the stand-ins.
func (vars *variables) records(w sat.Witness) pair[model.Record] {
	standIns := w.Record(vars.standIns).Values
	records := both(vars.structs, func(t *model.Type) model.Record {
		return model.Record{Type: t, Values: make([]model.Value, len(fieldsOf(t)))}
	})
	for _, v := range vars.all {
		values := v.values(standIns)
		if field := v.fields.old; field != nil {
			records.old.Values[field.Index] = values.old
		}
		if field := v.fields.new; field != nil {
			records.new.Values[field.Index] = values.new
		}
	}
	return records
}

// settings returns the fields of some records that a change names: those that are not zero, and those in shownAtZero.
// Each comes from the new version, unless it was removed.
func (vars *variables) settings(records pair[model.Record], shownAtZero map[*variable]bool) []model.Setting {
	var settings []model.Setting
	for _, v := range vars.all {
		record := records.new
		if v.fields.new == nil {
			record = records.old
		}
		field := newest(v.fields)
		value := record.Values[field.Index]
		if shownAtZero[v] || !model.Equal(value, field.Type.Zero()) {
			settings = append(settings, model.Setting{Field: field, Value: value})
		}
	}
	return settings
}

// values returns the value of v in each version, given the values of all the stand-ins of its struct.
func (v *variable) values(standIns []model.Value) pair[model.Value] {
	if v.members != nil {
		return pairOf(v.flags(v.fields.old, standIns), v.flags(v.fields.new, standIns))
	}
	value := standIns[v.scalar.Index]
	if v.rows != nil {
		return v.rows.at(int(model.Number(value).Bits()))
	}
	return pairOf(value, value)
}

// flags returns the members of one version's field whose stand-ins are true, or nil if the field is nil.
func (v *variable) flags(field *model.Var, standIns []model.Value) model.Value {
	if field == nil {
		return nil
	}
	var held []int
	for i, member := range membersOf(field) {
		standIn := v.members[member.Key]
		if standIns[standIn.Index] == model.Bool(true) {
			held = append(held, i)
		}
	}
	return field.Type.Flags.Of(held...)
}

// standInValue converts a value of one of the fields of v to a value of its stand-in.
func (v *variable) standInValue(field *model.Var, value model.Value) model.Value {
	switch {
	case v.rows == nil:
		return value
	case field == v.fields.old:
		return model.IntOf(v.rows.indexes.old[value])
	}
	return model.IntOf(v.rows.indexes.new[value])
}
