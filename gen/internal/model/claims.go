package model

import "github.com/rulec/rulec/gen/internal/diag"

// This file holds what package prove checks: the author's examples, and the claims that lowering makes.

// A Call is a function with its arguments, and the dialect to call it in.
type Call struct {
	Func    *Func
	Args    []Value // one for each of Func.Params
	Options Record  // a value of Package.Options; the zero Record leaves every option zero
}

// An Example is a call and what its author expects of it.
type Example struct {
	Name string
	Call Call
	// Want has the expected value of each result. A nil, here or in a field of a Record, matches any value.
	Want []Value
	// Error is nil if the call must succeed. Otherwise the call must return an error that contains this text.
	Error *string
	Pos   diag.Pos
}

// Possible is the claim that something exists in at least one dialect.
type Possible struct {
	What string // how a message names it, such as `the row "add"`
	When *Cond  // the dialects that have it
	Pos  diag.Pos
}

// Exclusive is the claim that two conditions never hold together.
type Exclusive struct {
	A, B          Choice // the conditions and their positions; the values are not used
	Fault, Remedy string // the message and its fix, if the claim is false
	Call          Call   // a call that would be ambiguous if both held; prove fills in its options
}

// Shared is the claim that, of several rows which share a key, no dialect has more than one.
type Shared struct {
	Rivals []Choice // the condition and the position of each row; the values are not used
	Call   Call     // a call that would be ambiguous if two of them held
	// Fault returns the message and its fix for two rivals that can hold together, given their indexes.
	Fault func(first, second int) (fault, remedy string)
}

// Between returns the part of the claim that is about two of the rivals, given their indexes.
func (s Shared) Between(first, second int) Exclusive {
	fault, remedy := s.Fault(first, second)
	if s.Call.Func.Dialect {
		remedy += "; or give the rows `when` conditions that exclude each other"
	}
	return Exclusive{A: s.Rivals[first], B: s.Rivals[second], Fault: fault, Remedy: remedy, Call: s.Call}
}
