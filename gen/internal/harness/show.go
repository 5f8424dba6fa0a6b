package harness

import (
	"fmt"
	"reflect"
	"strings"
)

// A NamedValue holds the key of a row or a flag whose type has no String method.
type NamedValue struct {
	value interface{}
	key   string
}

// NamedValues is empty, as every row and flag of this package has a String method.
var NamedValues []NamedValue

// Show returns a value for a message: rows and flags by name, and structs without the fields that are zero.
func Show(value interface{}) string {
	for _, named := range NamedValues {
		if named.value == value {
			return named.key
		}
	}
	var parts []string
	switch v := reflect.ValueOf(value); {
	case v.Kind() == reflect.String:
		return fmt.Sprintf("%q", value)
	case v.Kind() == reflect.Func:
		return fmt.Sprint(!v.IsNil())
	case v.Kind() == reflect.Slice:
		for i := 0; i < v.Len(); i++ {
			parts = append(parts, Show(v.Index(i).Interface()))
		}
		return "[" + strings.Join(parts, ", ") + "]"
	case v.Kind() == reflect.Struct && v.NumField() > 0 && v.Field(0).CanInterface():
		for i := 0; i < v.NumField(); i++ {
			if !v.Field(i).IsZero() {
				parts = append(parts, v.Type().Field(i).Name+": "+Show(v.Field(i).Interface()))
			}
		}
		return "{" + strings.Join(parts, ", ") + "}"
	}
	return fmt.Sprint(value)
}
