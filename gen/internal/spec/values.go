package spec

import (
	"slices"

	"github.com/rulec/rulec/gen/internal/load"
)

// The scalars wrap a node, which is nil if the key was not given.
type (
	// A String is a TOML string.
	String struct{ *load.Node }
	// A Bool is a TOML boolean.
	Bool struct{ *load.Node }
	// An Int is a TOML integer, or a string of digits for one that is too large for TOML.
	Int struct{ *load.Node }
	// A Cond is a condition in a string, or a TOML boolean.
	Cond struct{ *load.Node }
	// A StringOrBool is a string or a boolean. `names` is one: a pattern for Go names, or false for none.
	StringOrBool struct{ *load.Node }
	// Names is a name in a string, or a table of names that each have a value.
	Names struct{ *load.Node }
)

// A Value is a key whose type depends on another key, as the value of a field depends on the field's `type`.
//
// Merging cannot tell whether `append` may add to a Value, since it does not know the type, and a single item
// can stand for a list. So it keeps every node that was given. Lowering, which knows
// the type, then joins the Parts of a list, and calls Single for anything else.
type Value struct {
	*load.Node              // the last that was given
	Earlier    []*load.Node // what the entry had before `append` gave it Node
	Inherited  []*load.Node // what the entry's class has, if all of the entry's own nodes came from `append`
}

// Parts returns all that was given for v, in order.
func (v Value) Parts() []*load.Node {
	return slices.Concat(v.Inherited, v.Earlier, []*load.Node{v.Node})
}

// A scalar is a type that keeps a node as it is, without decoding what is inside it.
type scalar interface {
	// tomlKinds returns the kinds of node that it takes, the usual one first, or nil if it takes all.
	tomlKinds() []load.Kind
}

func (*String) tomlKinds() []load.Kind       { return []load.Kind{load.String} }
func (*Bool) tomlKinds() []load.Kind         { return []load.Kind{load.Bool} }
func (*Int) tomlKinds() []load.Kind          { return []load.Kind{load.Integer, load.String} }
func (*Cond) tomlKinds() []load.Kind         { return []load.Kind{load.String, load.Bool} }
func (*StringOrBool) tomlKinds() []load.Kind { return []load.Kind{load.String, load.Bool} }
func (*Names) tomlKinds() []load.Kind        { return []load.Kind{load.String, load.Table} }
func (*Value) tomlKinds() []load.Kind        { return nil }

// Or returns the string, or fallback if it was not given.
func (s String) Or(fallback string) string {
	if s.Node == nil {
		return fallback
	}
	return s.Text
}

// Or returns the boolean, or fallback if it was not given.
func (b Bool) Or(fallback bool) bool {
	if b.Node == nil {
		return fallback
	}
	return b.Bool
}

// Texts returns the strings of a list.
func Texts(list []String) (texts []string) {
	for _, s := range list {
		texts = append(texts, s.Text)
	}
	return texts
}

// Named is a table whose keys the author chooses, in file order.
type Named[T any] []Entry[T]

// An Entry is one key of a Named.
type Entry[T any] struct {
	*load.Node
	Spec T
	// Faulty is true if a key of the entry was left out after an error, so that it need not be reported as missing.
	Faulty bool
}

// anyNamed is implemented by every *Named[T], which lets reflection tell a Named from any other slice.
type anyNamed interface{ isNamed() }

func (*Named[T]) isNamed() {}

// Get returns the entry with the given key, or nil.
func (n Named[T]) Get(key string) *Entry[T] {
	for i := range n {
		if n[i].Key == key {
			return &n[i]
		}
	}
	return nil
}

// Keys yields the keys.
func (n Named[T]) Keys(yield func(string) bool) {
	for i := range n {
		if !yield(n[i].Key) {
			return
		}
	}
}
