package view

import (
	"encoding/json"
	"math"

	"github.com/rulec/rulec/gen/internal/model"
)

// A Value is a constant, or nil for an absent one.
type Value struct{ model.Value }

// MarshalJSON writes a row as its key, flags as an array of keys, and a condition as its text.
// The floats that JSON lacks become the strings "inf", "-inf" and "nan".
func (v Value) MarshalJSON() ([]byte, error) {
	switch value := v.Value.(type) {
	case nil:
		return []byte("null"), nil
	case model.Bool, model.Int, model.MadeDialect:
		return []byte(value.String()), nil
	case model.Float:
		x := float64(value)
		if !math.IsInf(x, 0) && !math.IsNaN(x) {
			return json.Marshal(x)
		}
	case model.Flags:
		keys := append([]string{}, value.Keys()...) // no flags are [], and not null
		return json.Marshal(keys)
	case model.List:
		return json.Marshal(each(value, func(item model.Value) Value { return Value{item} }))
	case model.Record:
		return json.Marshal(fieldsOf(value))
	}
	return json.Marshal(model.Plain(v.Value))
}

// fieldsOf returns the fields of a record by their names.
// A field of a table's type is absent if it holds a zero that is no row.
func fieldsOf(r model.Record) map[string]Value {
	fields := map[string]Value{}
	for i, field := range r.Type.Fields {
		value := r.Values[i]
		if field.Type.Kind == model.KindRow && value == model.IntOf(0) {
			value = nil
		}
		fields[field.Name] = Value{value}
	}
	return fields
}
