package lower

import "github.com/rulec/rulec/gen/internal/model"

// These let an importer foresee what the rules that it prints will be called, and whether they will be taken.

// ApplyPattern returns the Go name that a pattern such as "Op{Key}" makes of a key.
func ApplyPattern(text, key string) string { return namePattern(text).apply(key) }

// DeriveName returns the Go name of a part, such as LookupOp or lookupOp.
func DeriveName(prefix, base, suffix string) string { return deriveName(prefix, base, suffix) }

// CanDeclare reports whether generated code can have a name at package level.
func CanDeclare(name string) bool {
	return isDeclarable(name) && !isNeededByGo(name) && !helperName.MatchString(name)
}

// Predeclared returns the predeclared type of the given name, or nil.
func Predeclared(name string) *model.Type { return predeclared[name] }
