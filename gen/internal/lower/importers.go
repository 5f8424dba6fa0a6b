package lower

import "github.com/rulec/rulec/gen/internal/model"

// These functions tell an importer which Go names and types the rules that it prints will get.

// ApplyPattern returns the Go name that a pattern such as "Op{Key}" makes of a key.
func ApplyPattern(text, key string) string { return namePattern(text).apply(key) }

// DeriveName returns the Go name of a part, such as LookupOp. It is exported only if base is.
func DeriveName(prefix, base, suffix string) string { return deriveName(prefix, base, suffix) }

// CanDeclare reports whether generated code may declare the name at package level.
func CanDeclare(name string) bool { return nameRequest{name: name}.problem() == "" }

// Predeclared returns the type of the given name that rules can use without defining it, such as uint8, or nil.
func Predeclared(name string) *model.Type { return predeclared[name] }
