package model

import "slices"

// Needs64Bits reports whether v, a value of type t, would not compile on a 32-bit machine: whether it
// is an int or a uint that does not fit in 32 bits, or is flags or a struct that holds one.
func Needs64Bits(t *Type, v Value) bool {
	switch v := v.(type) {
	case Int:
		overflowsInt := t.isInteger("int") && !IntType.Holds(v)
		overflowsUint := t.isInteger("uint") && !UintType.Holds(v)
		return overflowsInt || overflowsUint
	case Flags:
		underlying := v.Set.Underlying.AsArgument()
		return underlying != nil && Needs64Bits(underlying, v.Integer())
	case Record:
		return slices.ContainsFunc(v.Settings(), func(s Setting) bool { return Needs64Bits(s.Field.Type, s.Value) })
	}
	return false
}
