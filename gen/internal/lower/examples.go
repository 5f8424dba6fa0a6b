package lower

import (
	"cmp"
	"slices"
	"strings"

	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/expr"
	"github.com/rulec/rulec/gen/internal/load"
	"github.com/rulec/rulec/gen/internal/model"
	"github.com/rulec/rulec/gen/internal/spec"
)

// lowerExamples adds the examples to the package. Package prove runs them.
func (b *builder) lowerExamples(entries spec.Named[spec.Example]) {
	hadErrors := b.errs.ErrorCount() > 0
	for _, entry := range entries {
		s := &entry.Spec
		if s.Call.Node == nil {
			continue
		}
		if hadErrors && mayBeDamaged(b.pkg.Func(s.Call.Text)) {
			continue // any error of the example could be a mere consequence
		}
		call, ok := b.readCall(b.pkg, s)
		if !ok {
			continue
		}
		if !call.Func.Generated() {
			b.reportLeftOut(call.Func, s.Call.Node, "remove the example")
			continue
		}
		example := &model.Example{Name: entry.Key, Call: call, Pos: entry.KeyPos()}
		b.readExpectation(example, s)
		b.pkg.Examples = append(b.pkg.Examples, example)
	}
}

// mayBeDamaged reports whether an earlier error could have affected f: either f is missing,
// or it takes or returns a struct, from which faulty fields are left out.
func mayBeDamaged(f *model.Func) bool {
	if f == nil {
		return true
	}
	_, isDecision := f.Body.(*model.Decision)
	_, isDecode := f.Body.(model.Decode)
	_, isEncode := f.Body.(model.Encode)
	return isDecision || isDecode || isEncode
}

// funcNamed returns the function that a call names, even if it is left out, or nil after an error.
func (r reader) funcNamed(pkg *model.Package, name *load.Node) *model.Func {
	call := strings.TrimPrefix(name.Text, pkg.DialectName+".")
	f := cmp.Or(pkg.Func(call), pkg.LeftOutFunc(call))
	if f == nil {
		known := model.Names(slices.Collect(pkg.Funcs()), (*model.Func).CallName)
		r.errs.Unknown(name.Pos(), "function", name.Text, known)
		return nil
	}
	r.errs.RecordUse(name.Pos(), call, f.Pos)
	return f
}

// reportLeftOut reports a call of a function that `api` leaves out.
// The alternative is what the author can do instead of keeping it.
func (r reader) reportLeftOut(f *model.Func, call *load.Node, alternative string) {
	r.errs.Errorf(call.Pos(), "%s is not generated, as `api` leaves it out", f.CallName()).
		Note(f.LeftOutAt, "left out here").Fix("keep that part, or %s", alternative)
}

// readCall reads the function, the arguments and the options of an example. It returns false after an error.
func (r reader) readCall(pkg *model.Package, s *spec.Example) (model.Call, bool) {
	errorsBefore := r.errs.ErrorCount()
	f := r.funcNamed(pkg, s.Call.Node)
	if f == nil {
		return model.Call{}, false
	}
	call := model.Call{Func: f}
	if len(s.Args) != len(f.Params) {
		const message = "wrong number of arguments: %s takes %d, not %d"
		r.errs.Errorf(s.Call.Pos(), message, f.CallName(), len(f.Params), len(s.Args)).
			Fix("match %s", f.Signature((*model.Type).String))
		return call, false
	}
	for i, arg := range s.Args {
		call.Args = append(call.Args, r.readArgument(arg.Node, f.Params[i].Type))
	}
	call.Options = r.readCallOptions(pkg, s)
	return call, r.errs.ErrorCount() == errorsBefore
}

// readCallOptions returns the options of an example's `profile`, or zero options, as changed by its `set`.
func (r reader) readCallOptions(pkg *model.Package, s *spec.Example) model.Record {
	profile := r.profileNamed(pkg, s.Profile)
	if pkg.Options == nil {
		if len(s.Set) > 0 {
			r.errs.Errorf(s.Set[0].KeyPos(), "this package has no options").Fix("remove the setting")
		}
		return model.Record{}
	}
	base := pkg.Options.Zero().(model.Record)
	if profile != nil {
		base = profile.Options
	}
	return r.setOptions(pkg, base, s.Set)
}

// profileNamed returns nil if no name is given, or after an error.
func (r reader) profileNamed(pkg *model.Package, name spec.String) *model.Profile {
	if name.Node == nil {
		return nil
	}
	profile := pkg.Profile(name.Text)
	if profile == nil {
		known := model.Names(pkg.Profiles, func(p *model.Profile) string { return p.Name })
		r.errs.Unknown(name.Pos(), "profile", name.Text, known)
		return nil
	}
	r.errs.RecordUse(name.Pos(), name.Text, profile.Pos)
	return profile
}

// readExpectation reads the keys `error`, `found` and `want` of an example, whose call is known.
func (r reader) readExpectation(e *model.Example, s *spec.Example) {
	f := e.Call.Func
	last := len(f.Results) - 1
	e.Want = make([]model.Value, len(f.Results))

	if !canFail(f) {
		r.rejectKeys("a call that cannot fail", "use `want` or `found`", s.Error.Node)
	} else if s.Error.Node != nil {
		e.Error = &s.Error.Text
	}

	if returnsFound(f) {
		e.Want[last] = model.Bool(s.Found.Or(true))
	} else {
		r.rejectKeys("a call that is no lookup", "use `want`", s.Found.Node)
	}

	if s.Want.Node != nil {
		r.readWant(e, s.Want.Node)
	} else if s.Found.Node == nil && !canFail(f) {
		r.errs.Errorf(e.Pos, "the example %s expects nothing", diag.Quote(e.Name)).
			Fix("give it `want`, `found` or `error`")
	}
}

// canFail reports whether the last result of f is an error.
func canFail(f *model.Func) bool { return f.Results[len(f.Results)-1] == model.ErrorType }

// returnsFound reports whether the last result of f is a bool that says whether it found anything.
func returnsFound(f *model.Func) bool {
	_, isDecode := f.Body.(model.Decode)
	isCommaOK := len(f.Results) == 2 && f.Results[1] == model.BoolType
	return isDecode || isCommaOK
}

// readWant reads the key `want`: the first result alone, or an array of all the results apart from an error.
func (r reader) readWant(e *model.Example, want *load.Node) {
	f := e.Call.Func
	types := f.Results
	if canFail(f) {
		types = types[:len(types)-1]
	}
	isArray := want.Kind == load.Array
	switch {
	case wantsFirstAlone(f, types, want):
		e.Want[0] = r.readExpected(want, types[0], f)
	case isArray && len(want.Items) == len(types):
		for i, item := range want.Items {
			e.Want[i] = r.readExpected(item, types[i], f)
		}
	default:
		r.errs.Errorf(want.Pos(), "%s has %d results to compare", f.CallName(), len(types)).
			Fix("give an array with one item for each")
	}
}

// wantsFirstAlone reports whether `want` is the first result of f, given the types of the results to compare.
func wantsFirstAlone(f *model.Func, types []*model.Type, want *load.Node) bool {
	if len(types) == 1 {
		return true
	}
	if !returnsFound(f) {
		return false
	}
	// The bool of a lookup may be left to `found`. If the lookup returns flags, an array lists those.
	return want.Kind != load.Array || types[0].Kind == model.KindFlags
}

// readExpected is readArgument for a result of f. The fields of a struct that are not given stay nil,
// which matches anything.
func (r reader) readExpected(n *load.Node, t *model.Type, f *model.Func) model.Value {
	_, isOfMatrix := f.Body.(model.MatrixCall)
	switch {
	case isOfMatrix && n.Text == "unranked":
		return model.IntType.Max // the value of the constant Unranked
	case t.Kind == model.KindStruct && n.Kind == load.Table:
		anything := model.Record{Type: t, Values: make([]model.Value, len(t.Fields))}
		return r.readRecord(n.Items, anything)
	case t.Kind == model.KindList:
		return r.readExpectedList(spec.ItemsOf(n), t.Elem, f)
	}
	return r.readArgument(n, t)
}

func (r reader) readExpectedList(items []*load.Node, elem *model.Type, f *model.Func) model.List {
	var list model.List
	for _, item := range items {
		if elem.Kind == model.KindRow && expr.IsRange(elem.Enum, item.Text) {
			list = append(list, r.rowsNamed(elem.Enum, item.Text, item.Pos())...)
		} else {
			list = append(list, r.readExpected(item, elem, f))
		}
	}
	return list
}
