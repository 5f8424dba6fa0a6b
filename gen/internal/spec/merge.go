package spec

import (
	"reflect"
	"slices"

	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/load"
)

// A policy says what it means to give something a second time.
type policy uint8

const (
	refuse policy = iota
	replace
	extend
	inherit // replace, on behalf of a class
)

// Merge adds a later file to f.
func (d *Decoder) Merge(f, later *File) {
	later.Package = Package{}
	merger{d.Errs}.merge(reflect.ValueOf(f).Elem(), reflect.ValueOf(later).Elem(), shapeOf(reflect.TypeFor[File]()), nil, refuse)
}

// Inherit overwrites the keys of row with those that from gives.
func Inherit[R any](row, from *R) {
	merger{}.merge(reflect.ValueOf(row).Elem(), reflect.ValueOf(from).Elem(), shapeOf(reflect.TypeFor[R]()), nil, inherit)
}

type merger struct{ errs *diag.List }

func (m merger) merge(old, later reflect.Value, s *shape, f *field, p policy) {
	if later.IsZero() {
		return
	}
	if s.fields == nil && !s.isNamed && nodeOf(later) != nil {
		if n := nodeOf(later); p == extend && old.IsZero() {
			n.Appended = s.takesMore(later)
		} else if p == inherit && n.Appended && s.takesMore(old) {
			p = extend
		}
	}
	switch {
	case s.isNamed:
		m.named(old, later, s, f, p)
	case s.fields != nil:
		for _, f := range s.fields {
			if f.key != "override" && f.key != "append" {
				m.merge(old.FieldByIndex(f.index), later.FieldByIndex(f.index), f.shape, f, p)
			}
		}
	case old.IsZero() || p == replace || p == inherit:
		old.Set(later)
	case p == extend && s.elem != nil:
		old.Set(reflect.AppendSlice(old.Slice3(0, old.Len(), old.Len()), later))
	case p == extend && s.takesMore(old) && nodeOf(later).Kind == load.Array:
		joined := nodeOf(old).Copy()
		joined.Items = append(joined.Items, nodeOf(later).Items...)
		old.Field(0).Set(reflect.ValueOf(joined))
	case nodeOf(old) != nil && nodeOf(later) != nil:
		fix := "remove one, or put `override = true` in the later definition"
		if p == extend {
			fix = "`append` adds to lists; to change this, give the whole row with `override = true`"
		}
		m.errs.Errorf(nodeOf(later).Pos(), "%s is set twice", f.name(nodeOf(later))).Note(nodeOf(old).Pos(), "first set here").Fix("%s", fix)
	case nodeOf(later) != nil:
		old.Set(later) // over an empty list
	}
}

// takesMore reports whether a value of shape s is a list.
func (s *shape) takesMore(v reflect.Value) bool {
	return s.elem != nil || nodeOf(v) != nil && nodeOf(v).Kind == load.Array
}

func (f *field) name(n *load.Node) string {
	if f == nil {
		return diag.Quote(n.Key)
	}
	return diag.Quote(f.key)
}

// nodeOf returns the node of a scalar or an entry, or of the first item of a list, or nil.
func nodeOf(v reflect.Value) *load.Node {
	for {
		switch {
		case v.Kind() == reflect.Struct:
			v = v.Field(0)
		case v.Kind() == reflect.Slice && v.Len() > 0:
			v = v.Index(0)
		default:
			n, _ := v.Interface().(*load.Node)
			return n
		}
	}
}

func says(n *load.Node, key string) bool { return n.Get(key) != nil && n.Get(key).Bool }

func (m merger) named(old, later reflect.Value, s *shape, f *field, p policy) {
	if old.Len() == 0 && p != inherit && p != extend && !f.is(definitions) {
		old.Set(later)
		for i := range later.Len() {
			m.checkFirst(nodeOf(later.Index(i)))
		}
		return
	}
	at := make(map[string]int, old.Len())
	for i := range old.Len() {
		at[nodeOf(old.Index(i)).Key] = i
	}
	for i := range later.Len() {
		entry := later.Index(i)
		n := nodeOf(entry)
		j, exists := at[n.Key]
		switch {
		case f.is(definitions):
			if !exists {
				j = old.Len()
				grow(old).Field(0).Set(entry.Field(0))
			}
			if says(n, "override") {
				m.merge(old.Index(j).Field(1), entry.Field(1), s.elem, nil, replace)
			} else {
				m.merge(old.Index(j).Field(1), entry.Field(1), s.elem, nil, p)
			}
		case !exists && p != extend:
			if grow(old).Set(entry); p != inherit {
				m.checkFirst(n)
			}
		case p == inherit && s.elem.fields == nil || p == extend || p != inherit && says(n, "append"):
			if !exists {
				j = old.Len()
				grow(old)
			}
			m.merge(old.Index(j).Field(1), entry.Field(1), s.elem, nil, max(p, extend))
			if s.elem.scalar != nil {
				old.Index(j).Field(0).Set(old.Index(j).Field(1).Field(0)) // the entry's node is its value
			} else if !exists {
				old.Index(j).Field(0).Set(entry.Field(0))
			}
		case p == inherit || says(n, "override") || p == replace && !f.is(rows):
			old.Index(j).Set(entry)
		default:
			fix := "remove one, or put `override = true` in the later definition"
			if s.elem.byKey["append"] != nil {
				fix = "remove one, or give the later one `override = true` to replace the first or `append = true` to add to it"
			} else if f != nil && slices.Contains([]string{"examples", "templates"}, f.key) {
				fix = "rename or remove one"
			}
			m.errs.Errorf(n.KeyPos(), "%s is defined twice", diag.Quote(n.Key)).Note(nodeOf(old.Index(j)).KeyPos(), "first defined here").Fix("%s", fix)
		}
	}
}

// checkFirst refuses to amend what is not there, which is most often a misspelt key.
func (m merger) checkFirst(n *load.Node) {
	for _, key := range []string{"override", "append"} {
		if says(n, key) {
			m.errs.Errorf(n.Get(key).KeyPos(), "there is no earlier %s to amend", diag.Quote(n.Key)).
				Fix("correct the key or remove `%s`; included files come first, then rulec.toml, then the others by name", key)
		}
	}
}

// Require reports the required keys that the merged files have not given.
func (d *Decoder) Require(f *File) {
	d.require(reflect.ValueOf(f).Elem(), shapeOf(reflect.TypeFor[File]()), nil)
}

func (d *Decoder) require(v reflect.Value, s *shape, at *load.Node) {
	switch {
	case !s.hasRequired() || v.Kind() == reflect.Slice && v.Len() == 0:
	case s.isNamed:
		for i := range v.Len() {
			d.require(v.Index(i).Field(1), s.elem, nodeOf(v.Index(i)))
		}
	case s.elem != nil:
		for i := range v.Len() {
			d.require(v.Index(i), s.elem, at)
		}
	default:
		for _, f := range s.fields {
			if part := v.FieldByIndex(f.index); !part.IsZero() {
				d.require(part, f.shape, at)
			} else if f.is(required) && at.Get(f.key) == nil && at.Kind == load.Table {
				d.Errs.Errorf(at.KeyPos(), "%s needs the key %q", diag.Quote(at.Key), f.key).Fix("add it. %s", f.doc)
			}
		}
	}
}

func (s *shape) hasRequired() bool {
	if s.elem != nil {
		return s.elem.hasRequired()
	}
	return slices.ContainsFunc(s.fields, func(f *field) bool { return f.is(required) || f.hasRequired() })
}
