package model

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/rulec/rulec/gen/internal/chars"
)

// A Value is a constant of some Type; [Kind] says which of the types below represents it.
// A nil Value means that there is none, as for an optional field that a row does not set.
//
// String returns the value as a rule author would write it in TOML. Compare values with [Equal],
// since == panics on a List or a Record.
type Value interface {
	String() string
	isValue()
}

func (Bool) isValue()        {}
func (Int) isValue()         {}
func (Float) isValue()       {}
func (String) isValue()      {}
func (*Row) isValue()        {}
func (Flags) isValue()       {}
func (List) isValue()        {}
func (Record) isValue()      {}
func (SQL) isValue()         {}
func (Score) isValue()       {}
func (MadeDialect) isValue() {}
func (*Cond) isValue()       {} // the value of a condition field
func (*Var) isValue()        {} // the right side of a comparison between two variables

// The values that are plain Go types.
type (
	// A Bool is true or false.
	Bool bool
	// A Float is a float64.
	Float float64
	// A String is any text.
	String string
	// A List is a sequence of values.
	List []Value
)

// A Record is a value of a struct type.
type Record struct {
	Type   *Type
	Values []Value // one for each of Type.Fields
}

// A MadeDialect stands for the pointer that NewDialect returns. An example can only ask whether it is nil.
type MadeDialect struct {
	Exists bool // the pointer is not nil
}

func (b Bool) String() string { return strconv.FormatBool(bool(b)) }

func (d MadeDialect) String() string { return strconv.FormatBool(d.Exists) }

func (f Float) String() string {
	text := strconv.FormatFloat(float64(f), 'g', -1, 64)
	return strings.TrimPrefix(Fold(text), "+") // TOML has inf and nan where Go has +Inf and NaN
}

// String returns s in quotes, with the escapes of TOML.
func (s String) String() string {
	b := append(make([]byte, 0, len(s)+2), '"')
	for _, r := range string(s) {
		switch {
		case r == '"' || r == '\\':
			b = append(b, '\\', byte(r))
		case chars.IsPrint(r):
			b = append(b, string(r)...)
		case r <= math.MaxUint16:
			b = fmt.Appendf(b, `\u%04X`, r)
		default:
			b = fmt.Appendf(b, `\U%08X`, r)
		}
	}
	return string(append(b, '"'))
}

func (l List) String() string {
	items := make([]string, len(l))
	for i, item := range l {
		items[i] = Show(item)
	}
	return "[" + strings.Join(items, ", ") + "]"
}

// A Setting is a field of a Record and its value.
type Setting struct {
	Field *Var
	Value Value
}

// Settings returns the fields of r that are not zero, with their values.
func (r Record) Settings() (settings []Setting) {
	for i, value := range r.Values {
		field := r.Type.Fields[i]
		if !Equal(value, field.Type.Zero()) {
			settings = append(settings, Setting{Field: field, Value: value})
		}
	}
	return settings
}

// String returns r as an inline table, without the fields that are zero.
func (r Record) String() string {
	var pairs []string
	for _, s := range r.Settings() {
		pairs = append(pairs, TOMLKey(s.Field.Name)+" = "+Show(s.Value))
	}
	if len(pairs) == 0 {
		return "{}"
	}
	return "{ " + strings.Join(pairs, ", ") + " }"
}

// Show returns v.String(), or "none" if v is nil.
func Show(v Value) string {
	if v == nil {
		return "none"
	}
	return v.String()
}

// Plain is like Show, but returns a string, the key of a row or a score without quotes or escapes.
func Plain(v Value) string {
	switch v := v.(type) {
	case String:
		return string(v)
	case *Row:
		return v.Key
	case Score:
		return v.Text()
	case SQL:
		if text, isText := v.Value.(String); isText {
			return string(text)
		}
	}
	return Show(v)
}

var bareKey = regexp.MustCompile(`^[A-Za-z0-9_-]+$`)

// TOMLKey returns key with quotes if TOML needs them.
func TOMLKey(key string) string {
	if bareKey.MatchString(key) {
		return key
	}
	return String(key).String()
}

// Equal reports whether two values of one type are the same. It compares floats bit by bit, so nan equals itself.
func Equal(a, b Value) bool {
	switch a := a.(type) {
	case List:
		b, ok := b.(List)
		return ok && slices.EqualFunc(a, b, Equal)
	case Record:
		b, ok := b.(Record)
		return ok && slices.EqualFunc(a.Values, b.Values, Equal)
	case Float:
		b, ok := b.(Float)
		return ok && math.Float64bits(float64(a)) == math.Float64bits(float64(b))
	}
	return a == b
}

// Number returns a boolean (as 0 or 1), an integer, a row or narrow flags as an integer. Any other value gives 0.
func Number(v Value) Int {
	switch v := v.(type) {
	case Bool:
		if v {
			return UintOf(1)
		}
	case Int:
		return v
	case *Row:
		return v.Number
	case Flags:
		return UintOf(v.Words()[0])
	}
	return Int{}
}

// Fold returns s with its ASCII letters in lower case. It changes no other character.
func Fold(s string) string {
	var folded []byte // a copy of s, made only if a letter changes
	for i := range len(s) {
		if 'A' <= s[i] && s[i] <= 'Z' {
			if folded == nil {
				folded = []byte(s)
			}
			folded[i] += 'a' - 'A'
		}
	}
	if folded == nil {
		return s
	}
	return string(folded)
}
