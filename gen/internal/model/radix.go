package model

import (
	"fmt"
	"strings"
)

// A Radix says how to write integers: "hex", "octal", "binary", or "" for decimal.
type Radix string

var radixVerbs = map[Radix]string{"": "%d", "hex": "%#x", "octal": "%O", "binary": "%#b"}

// Verb returns the verb of package fmt that writes an integer as a Go literal in this radix.
func (r Radix) Verb() string { return radixVerbs[r] }

// WithRadix returns a type like t whose values are written in the given radix.
// t is an integer type, or a list of integers.
func (t *Type) WithRadix(radix Radix) *Type {
	if t.Radix == radix {
		return t
	}
	copied := *t
	copied.Radix = radix
	if t.Elem != nil {
		copied.Elem = t.Elem.WithRadix(radix)
	}
	return &copied
}

// Show is like the function [Show], but writes integers in this radix.
func (r Radix) Show(v Value) string {
	if r == "" {
		return Show(v)
	}
	switch v := v.(type) {
	case Int:
		return fmt.Sprintf(r.Verb(), v.Big())
	case List:
		items := make([]string, len(v))
		for i, item := range v {
			items[i] = r.Show(item)
		}
		return "[" + strings.Join(items, ", ") + "]"
	}
	return Show(v)
}
