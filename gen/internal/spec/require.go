package spec

import (
	"reflect"
	"slices"

	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/load"
)

// checkRequired reports the required keys that are missing. It must run after merging, as any file may give a key.
func checkRequired(f *File, errs *diag.List) {
	require(reflect.ValueOf(f).Elem(), shapeFor[File](), nil, errs)
}

// require checks v, which has the shape s. A missing key is reported at owner, the nearest entry around v.
func require(v reflect.Value, s *shape, owner *load.Node, errs *diag.List) {
	if !s.hasRequired() {
		return
	}
	switch s.kind {
	case namedShape:
		for _, entry := range v.Seq2() {
			require(specField(entry), s.elem, nodeOf(entry), errs)
		}
	case listShape:
		for _, item := range v.Seq2() {
			require(item, s.elem, owner, errs)
		}
	case tableShape:
		for _, f := range s.fields {
			if value := f.in(v); !value.IsZero() {
				require(value, f.shape, owner, errs)
			} else if f.is(roleRequired) {
				reportMissing(f, owner, errs)
			}
		}
	}
}

func reportMissing(f *field, owner *load.Node, errs *diag.List) {
	// If the entry is not a table, or has the key with a value that could not be decoded, that has been reported.
	if owner.Kind != load.Table || owner.Get(f.key) != nil {
		return
	}
	errs.Errorf(owner.KeyPos(), "%s needs the key %q", diag.Quote(owner.Key), f.key).Fix("add it. %s", f.doc)
}

// hasRequired reports whether a value of the shape can hold a required key, at any depth.
func (s *shape) hasRequired() bool {
	if s.elem != nil {
		return s.elem.hasRequired()
	}
	return slices.ContainsFunc(s.fields, func(f *field) bool { return f.is(roleRequired) || f.hasRequired() })
}
