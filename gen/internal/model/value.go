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

// A Value is a constant of some Type. A nil Value is an absent one.
// Its String is the way a rule author would write it in TOML.
type Value interface {
	String() string
	isValue()
}

// The values that need no more than a Go type.
type (
	// A Bool is true or false.
	Bool bool
	// A Float is a float64.
	Float float64
	// A String is any text.
	String string
	// A List is a sequence of values of one type.
	List []Value
)

// A Record is a value of a struct type.
type Record struct {
	Type   *Type
	Values []Value // one for each field
}

// A MadeDialect is the pointer that NewDialect returns. Rules can see no more of it than whether it is nil.
type MadeDialect struct {
	Exists bool
}

func (MadeDialect) isValue() {}
func (Score) isValue()       {}
func (Bool) isValue()        {}
func (Int) isValue()         {}
func (Float) isValue()       {}
func (String) isValue()      {}
func (*Row) isValue()        {}
func (Flags) isValue()       {}
func (List) isValue()        {}
func (Record) isValue()      {}
func (*Cond) isValue()       {}
func (*Var) isValue()        {}

func (b Bool) String() string { return strconv.FormatBool(bool(b)) }

func (d MadeDialect) String() string { return strconv.FormatBool(d.Exists) }

func (f Float) String() string {
	return strings.TrimPrefix(Fold(strconv.FormatFloat(float64(f), 'g', -1, 64)), "+")
}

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

// Settings lists the fields that are not zero.
func (r Record) Settings() (settings []Setting) {
	for i, value := range r.Values {
		if field := r.Type.Fields[i]; !Equal(value, field.Type.Zero()) {
			settings = append(settings, Setting{field, value})
		}
	}
	return settings
}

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

// Show is String for a value that may be absent.
func Show(v Value) string {
	if v == nil {
		return "none"
	}
	return v.String()
}

// Plain is Show without the quotes around a string or a row.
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

// Equal reports whether two values of one type are the same.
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

// Number returns the integer that Go holds for a boolean, an integer, a row or narrow flags.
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

// Fold lowers the ASCII letters of s and nothing else.
func Fold(s string) string {
	var folded []byte
	for i := range len(s) {
		if 'A' <= s[i] && s[i] <= 'Z' {
			if folded == nil {
				folded = []byte(s)
			}
			folded[i] |= 0x20
		}
	}
	if folded == nil {
		return s
	}
	return string(folded)
}
