package lower

import (
	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/load"
	"github.com/rulec/rulec/gen/internal/spec"
)

// inheritance returns a function that gives the named entry with all that it extends
// filled in, or nil after an error. It calls settle once on each such result.
func inheritance[T any](b *builder, what string, entries spec.Named[T], extends func(*T) []spec.String, settle func(*T)) (resolve func(name spec.String) *T) {
	own, whole, busy := map[string]*T{}, map[string]*T{}, map[string]bool{}
	for i := range entries {
		own[entries[i].Key] = &entries[i].Spec
	}
	resolve = func(name spec.String) *T {
		switch key := name.Text; {
		case whole[key] != nil:
		case own[key] == nil:
			b.errs.Unknown(name.Pos(), what, key, entries.Keys)
		case busy[key]:
			b.errs.Errorf(name.Pos(), "the %s %s extends itself", what, diag.Quote(key)).Fix("break the cycle")
		default:
			busy[key] = true
			whole[key] = extend(own[key], extends(own[key]), resolve)
			settle(whole[key])
		}
		return whole[name.Text]
	}
	return resolve
}

// extend returns own on top of its parents, each on top of the one before.
func extend[T any](own *T, parents []spec.String, resolve func(spec.String) *T) *T {
	whole := new(T)
	for _, name := range parents {
		if parent := resolve(name); parent != nil {
			spec.Inherit(whole, parent)
		}
	}
	spec.Inherit(whole, own)
	return whole
}

// rowSpec is a pointer to a type that embeds spec.Row.
type rowSpec[R any] interface {
	*R
	Base() *spec.Row
}

// applyClasses fills in each row with the keys of the classes that it extends.
func applyClasses[R any, P rowSpec[R]](b *builder, classes spec.Named[R], lists ...spec.Named[R]) {
	used := map[string]bool{}
	parents := func(row *R) []spec.String {
		for _, name := range P(row).Base().Extends {
			used[name.Text] = true
		}
		return P(row).Base().Extends
	}
	resolve := inheritance(b, "class", classes, parents, func(class *R) {
		P(class).Base().About, P(class).Base().Allowance = spec.About{}, spec.Allowance{} // these speak of the class itself
	})
	for _, rows := range lists {
		for i := range rows {
			if row := &rows[i].Spec; P(row).Base().Extends != nil {
				*row = *extend(row, parents(row), resolve)
			}
		}
	}
	for _, class := range classes {
		resolve(spec.String{Node: class.AsValue()})
	}
	for _, class := range classes {
		base := P(&class.Spec).Base()
		b.refuse("a class", "give it on the rows", base.Go.Node, base.Number.Node, base.For.Node)
		if !used[class.Key] {
			b.warn(base.Allowance, class.KeyPos(), "the class %s is not used", diag.Quote(class.Key))
		}
	}
}

// refuse reports each of the keys that is given, though it means nothing where it stands.
func (r reader) refuse(where, fix string, keys ...*load.Node) {
	for _, key := range keys {
		if key != nil {
			r.errs.Errorf(key.KeyPos(), "%s cannot have %s", where, diag.Quote(key.Key)).Fix("%s", fix)
		}
	}
}
