package spec

import (
	"maps"
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/rulec/rulec/gen/internal/load"
)

// A role is a word in the `is` tag of a field. It asks for special treatment of that key.
type role string

const (
	// The key must be given, in one file or another.
	roleRequired role = "required"
	// A value can stand for a table that has this key alone: "bool" is short for { type = "bool" }.
	roleShort role = "short"
	// The same as roleShort, for a value that is an array of tables.
	roleMany role = "many"
	// The key is a Bool that an empty table turns on: {} is short for { match = true }.
	roleImplied role = "implied"
	// The field has no key of its own. It is a Named that takes every key that no other field has.
	roleRest role = "rest"
	// An array of strings can stand for a table with those keys: ["a"] is short for { a = {} }.
	roleListed role = "listed"
	// The entries are rows. They may have loops, and `override` on their definition does not replace them.
	roleRows role = "rows"
	// The entries are definitions. Several files may add to each one without saying `append`.
	roleDefinitions role = "definitions"
	// The entries are classes. Their {braces} are filled in later, for each row that extends them.
	roleClasses role = "classes"
	// The entries are columns, for each of which the rows of the definition give a value.
	roleColumns role = "columns"
	// The key pins the number of a row or the bit of a flag. The next entry counts on from it.
	rolePins role = "pins"
	// If the definition has a column with the same name as this key, the key sets that column instead.
	roleYields role = "yields"
)

// A shapeKind is one of the four sorts of type that TOML decodes to.
type shapeKind uint8

const (
	scalarShape shapeKind = iota // a type such as String, which wraps one node
	listShape                    // a slice
	namedShape                   // a Named, whose keys the author chooses
	tableShape                   // a struct with a tagged field for each key
)

// A shape is what reflection has found out about a type that TOML decodes to.
type shape struct {
	reflect.Type
	kind shapeKind

	// For a scalar.
	tomlKinds []load.Kind // what it takes, the usual kind first; nil means anything

	// For a list, this is the shape of an item. For a Named, it is that of an entry's Spec.
	elem *shape

	// For a table.
	fields []*field
	byKey  map[string]*field
	byRole map[role]*field // the last field that has each role
}

// A field is a key of a table: a field of its struct, with what the tags say.
type field struct {
	*shape
	key, doc string
	roles    []role
	oneOf    []string
	index    []int // for reflect.Value.FieldByIndex
}

// is reports whether f has a role. A nil f has none.
func (f *field) is(r role) bool { return f != nil && slices.Contains(f.roles, r) }

// in returns the value of f in a struct.
func (f *field) in(table reflect.Value) reflect.Value { return table.FieldByIndex(f.index) }

var shapes sync.Map // from reflect.Type to *shape

func shapeFor[T any]() *shape { return shapeOf(reflect.TypeFor[T]()) }

// shapeOf returns the shape of a type, which it works out only once.
func shapeOf(t reflect.Type) *shape {
	if known, ok := shapes.Load(t); ok {
		return known.(*shape)
	}
	s := newShape(t)
	shapes.Store(t, s)
	return s
}

func newShape(t reflect.Type) *shape {
	switch pointer := reflect.New(t).Interface().(type) {
	case scalar:
		return &shape{Type: t, kind: scalarShape, tomlKinds: pointer.tomlKinds()}
	case anyNamed:
		entry := reflect.Zero(t.Elem())
		return &shape{Type: t, kind: namedShape, elem: shapeOf(specField(entry).Type())}
	}
	if t.Kind() == reflect.Slice {
		return &shape{Type: t, kind: listShape, elem: shapeOf(t.Elem())}
	}
	return newTableShape(t)
}

// newTableShape reads the tagged fields of a struct, and of the structs that it embeds.
func newTableShape(t reflect.Type) *shape {
	s := &shape{Type: t, kind: tableShape, byKey: map[string]*field{}, byRole: map[role]*field{}}
	for _, declared := range reflect.VisibleFields(t) {
		if declared.Tag == "" {
			continue
		}
		f := &field{
			shape: shapeOf(declared.Type),
			key:   declared.Tag.Get("key"),
			doc:   declared.Tag.Get("doc"),
			oneOf: strings.Fields(declared.Tag.Get("oneof")),
			index: declared.Index,
		}
		s.fields = append(s.fields, f)
		if f.key != "" {
			s.byKey[f.key] = f
		}
		for word := range strings.FieldsSeq(declared.Tag.Get("is")) {
			f.roles = append(f.roles, role(word))
			s.byRole[role(word)] = f
		}
	}
	return s
}

// fieldsWith returns the fields of a table that have a role.
func (s *shape) fieldsWith(r role) (fields []*field) {
	for _, f := range s.fields {
		if f.is(r) {
			fields = append(fields, f)
		}
	}
	return fields
}

// Reflection cannot name Entry[T] for an unknown T, so these return its fields by their positions.
// A scalar has its node as its first field too.
func nodeField(entryOrScalar reflect.Value) reflect.Value { return entryOrScalar.Field(0) }
func specField(entry reflect.Value) reflect.Value         { return entry.Field(1) }
func faultyField(entry reflect.Value) reflect.Value       { return entry.Field(2) }

// nodeOf returns the first node in a scalar, an entry, a table or a list, or nil.
// For a scalar or an entry, that is its own node.
func nodeOf(v reflect.Value) *load.Node {
	switch v.Kind() {
	case reflect.Struct:
		for i := range v.NumField() {
			if n := nodeOf(v.Field(i)); n != nil {
				return n
			}
		}
	case reflect.Slice:
		for i := range v.Len() {
			if n := nodeOf(v.Index(i)); n != nil {
				return n
			}
		}
	case reflect.Pointer:
		return v.Interface().(*load.Node)
	}
	return nil
}

// appendZero adds a zero item to a slice, and returns that item for the caller to set.
func appendZero(list reflect.Value) reflect.Value {
	list.Grow(1)
	list.SetLen(list.Len() + 1)
	return lastItem(list)
}

// dropLast undoes appendZero.
func dropLast(list reflect.Value) {
	lastItem(list).SetZero()
	list.SetLen(list.Len() - 1)
}

func lastItem(list reflect.Value) reflect.Value { return list.Index(list.Len() - 1) }

// definitions yields the entry of each definition in f, with the shape of its Spec.
func (f *File) definitions(yield func(reflect.Value, *shape) bool) {
	file := reflect.ValueOf(f).Elem()
	for _, section := range shapeFor[File]().fieldsWith(roleDefinitions) {
		for _, definition := range section.in(file).Seq2() {
			if !yield(definition, section.elem) {
				return
			}
		}
	}
}

// AllKeys lists the keys of the table T, in no order.
func AllKeys[T any]() []string { return slices.Collect(maps.Keys(shapeFor[T]().byKey)) }

// ReservedKeys lists the keys that the row type T reserves, so that no column can have their names.
// These are all of its keys except those that yield to a column.
func ReservedKeys[T any]() (keys []string) {
	for key, f := range shapeFor[T]().byKey {
		if !f.is(roleYields) {
			keys = append(keys, key)
		}
	}
	return keys
}
