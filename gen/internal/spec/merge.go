package spec

// Merging works on any of this package's structs by reflection, so that a new key or kind needs no merging code.
// It walks two values of one type side by side, and changes the earlier. Their [shape] says whether they are
// scalars, lists, tables or Nameds. merge_named.go merges the last of these.
//
// In all four, the zero value means that the key was not given. Where only one side gives a key, that side is kept.
// Where both do, the policy decides.

import (
	"reflect"
	"slices"

	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/load"
)

// A policy says what it means to give a key a second time.
type policy uint8

const (
	refuse  policy = iota // it is an error; this is the default
	replace               // the later value wins, as `override = true` asks
	extend                // lists are joined, as `append = true` asks; for any other value it is an error
	inherit               // the earlier value is from a class: the later replaces it, or joins it if it was appended
)

// Inherit overwrites the keys of row with those that from gives.
func Inherit[R any](row, from *R) {
	mergeInto(merger{}, row, from, inherit) // inheriting cannot fail, so there is nothing to report to
}

// mergeInto adds later to old.
func mergeInto[T any](m merger, old, later *T, p policy) {
	m.merge(reflect.ValueOf(old).Elem(), reflect.ValueOf(later).Elem(), shapeFor[T](), nil, p)
}

// A merger holds what merging needs besides the two values.
type merger struct {
	errs       *diag.List
	firstFiles firstFiles // it records here each entry that replaces another
}

// merge adds later to old, which both have the shape s. They are values of the field f, or f is nil.
func (m merger) merge(old, later reflect.Value, s *shape, f *field, p policy) {
	if later.IsZero() {
		return
	}
	switch s.kind {
	case scalarShape:
		m.scalar(old, later, f, p)
	case listShape:
		m.list(old, later, f, p)
	case namedShape:
		m.named(old, later, s, f, p)
	case tableShape:
		m.table(old, later, s, p)
	}
}

// table merges two structs key by key.
func (m merger) table(old, later reflect.Value, s *shape, p policy) {
	for _, f := range s.fields {
		if f.key == "override" || f.key == "append" {
			continue // these say how to merge, and every file may give them
		}
		m.merge(f.in(old), f.in(later), f.shape, f, p)
	}
	if p != extend {
		return
	}
	// The braces of a class are filled in later, from the loops of a row. So a row must
	// remember the loops of all its parts, and a class the text of all its parts.
	if first := originOf(old); first != nil {
		first.steps = slices.Concat(first.steps, originOf(later).steps)
		first.sources = slices.Concat(first.sources, originOf(later).sources)
	}
}

// list merges two slices. A nil slice was not given, and an empty one was given as [].
func (m merger) list(old, later reflect.Value, f *field, p policy) {
	first := nodeOf(later) // it carries the mark Appended for the whole list
	switch p {
	case replace:
		old.Set(later)
	case extend:
		if later.Len() == 0 {
			return
		}
		if old.IsZero() && first != nil {
			first.Appended = true // the list to add to may yet come from a class or a default
		}
		appendList(old, later)
	case inherit:
		if first != nil && first.Appended {
			appendList(old, later)
		} else {
			old.Set(later)
		}
	case refuse:
		if old.Len() == 0 {
			old.Set(later)
		} else if first != nil {
			m.reportSetTwice(nodeOf(old), first, f, p)
		}
	}
}

// appendList appends later to old. It never writes to the array behind old, which other rows may share.
func appendList(old, later reflect.Value) {
	clipped := old.Slice3(0, old.Len(), old.Len())
	old.Set(reflect.AppendSlice(clipped, later))
}

// scalar merges two scalars. An API and a Value keep both sides, since only lowering can tell whether they clash.
func (m merger) scalar(old, later reflect.Value, f *field, p policy) {
	switch earlier := old.Addr().Interface().(type) {
	case *API:
		earlier.merge(later.Interface().(API), p)
	case *Value:
		m.value(earlier, later.Interface().(Value), f, p)
	default:
		if old.IsZero() || p == replace || p == inherit {
			old.Set(later)
		} else {
			m.reportSetTwice(nodeOf(old), nodeOf(later), f, p)
		}
	}
}

// value merges two values that may turn out to be lists. It keeps all that a list would be made of.
func (m merger) value(old *Value, later Value, f *field, p policy) {
	isFirst := old.Node == nil
	switch {
	case p == extend && isFirst:
		later.Appended = true // the list to add to may yet come from a class or a default
	case p == extend:
		later.Earlier = old.Parts()
	case p == inherit && !isFirst && later.Parts()[0].Appended:
		later.Inherited = slices.Concat(old.Parts(), later.Inherited)
	case p == refuse && !isFirst:
		m.reportSetTwice(old.Node, later.Node, f, p)
		return
	}
	*old = later
}

// Single returns the node of a value whose type is not a list. It reports an error if `append` has added to the value.
func (v Value) Single(errs *diag.List) *load.Node {
	if len(v.Earlier) > 0 {
		merger{errs: errs}.reportSetTwice(v.Earlier[0], v.Node, nil, extend)
	}
	return v.Node
}

func (m merger) reportSetTwice(first, later *load.Node, f *field, p policy) {
	key := later.Key
	if f != nil {
		key = f.key // later may be an item of a list, which has no key
	}
	d := m.errs.Errorf(later.Pos(), "%s is set twice", diag.Quote(key)).Note(first.Pos(), "first set here")
	if p == extend {
		d.Fix("`append` adds to lists; to change this, give the whole row with `override = true`")
	} else {
		d.Fix("remove one, or put `override = true` in the later definition")
	}
}
