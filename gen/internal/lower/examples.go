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

func (b *builder) lowerExamples(entries spec.Named[spec.Example]) {
	sound := b.errs.Errors() == 0
	for _, entry := range entries {
		s := &entry.Spec
		// After an error, a function or a field that is missing may be one that it took away.
		if s.Call.Node == nil || !sound && !isWhole(b.pkg.Func(s.Call.Text)) {
			continue
		}
		if call, ok := b.readCall(b.pkg, s); ok && b.checkGenerated(call.Func, s.Call.Node, "remove the example") {
			example := &model.Example{Name: entry.Key, Call: call, Pos: entry.KeyPos()}
			b.readExpectation(example, s)
			b.pkg.Examples = append(b.pkg.Examples, example)
		}
	}
}

func isWhole(f *model.Func) bool {
	if f == nil {
		return false
	}
	_, isDecision := f.Body.(*model.Decision)
	_, isDecode := f.Body.(model.Decode)
	_, isEncode := f.Body.(model.Encode)
	return !isDecision && !isDecode && !isEncode // each has structs
}

// funcNamed returns the function that a call names, which may be one that is left out.
func (r reader) funcNamed(pkg *model.Package, name *load.Node) *model.Func {
	call := strings.TrimPrefix(name.Text, pkg.DialectName+".")
	f := cmp.Or(pkg.Func(call), pkg.LeftOut(call))
	if f == nil {
		r.errs.Unknown(name.Pos(), "function", name.Text, model.Names(slices.Collect(pkg.Funcs()), (*model.Func).Call))
		return nil
	}
	r.errs.Use(name.Pos(), call, f.Pos)
	return f
}

// checkGenerated reports a call of a function that is left out. The fix is what to do if that is to stay so.
func (r reader) checkGenerated(f *model.Func, call *load.Node, fix string) bool {
	if !f.Generated() {
		r.errs.Errorf(call.Pos(), "%s is not generated, as `api` leaves it out", f.Call()).
			Note(f.LeftOut, "left out here").Fix("keep that part, or %s", fix)
	}
	return f.Generated()
}

func (r reader) readCall(pkg *model.Package, s *spec.Example) (call model.Call, ok bool) {
	before := r.errs.Errors()
	if call.Func = r.funcNamed(pkg, s.Call.Node); call.Func == nil {
		return call, false
	}
	if len(s.Args) != len(call.Func.Params) {
		r.errs.Errorf(s.Call.Pos(), "wrong number of arguments: %s takes %d, not %d", call.Func.Call(), len(call.Func.Params), len(s.Args)).
			Fix("match %s", call.Func.Signature((*model.Type).String))
		return call, false
	}
	for i, arg := range s.Args {
		call.Args = append(call.Args, r.readArgument(arg.Node, call.Func.Params[i].Type))
	}
	if pkg.Options != nil {
		call.Options = pkg.Options.Zero().(model.Record)
	}
	if name := s.Profile; name.Node != nil {
		if profile := pkg.Profile(name.Text); profile != nil {
			r.errs.Use(name.Pos(), name.Text, profile.Pos)
			call.Options = profile.Options
		} else {
			r.errs.Unknown(name.Pos(), "profile", name.Text, model.Names(pkg.Profiles, func(p *model.Profile) string { return p.Name }))
		}
	}
	if pkg.Options != nil {
		call.Options = r.setOptions(pkg, call.Options, s.Set)
	} else if len(s.Set) > 0 {
		r.errs.Errorf(s.Set[0].KeyPos(), "this package has no options").Fix("remove the setting")
	}
	return call, r.errs.Errors() == before
}

func (r reader) readExpectation(e *model.Example, s *spec.Example) {
	types := e.Call.Func.Results
	last := len(types) - 1
	_, decodes := e.Call.Func.Body.(model.Decode)
	fails := types[last] == model.ErrorType
	finds := decodes || last == 1 && types[last] == model.BoolType
	e.Want = make([]model.Value, len(types))
	if !fails {
		r.rejectKeys("a call that cannot fail", "use `want` or `found`", s.Error.Node)
	} else if types = types[:last]; s.Error.Node != nil {
		e.Error = &s.Error.Text
	}
	if !finds {
		r.rejectKeys("a call that is no lookup", "use `want`", s.Found.Node)
	} else {
		e.Want[last] = model.Bool(s.Found.Or(true))
	}

	switch want := s.Want.Node; {
	case want == nil:
		if s.Found.Node == nil && !fails {
			r.errs.Errorf(e.Pos, "the example %s expects nothing", diag.Quote(e.Name)).Fix("give it `want`, `found` or `error`")
		}
	case len(types) == 1 || finds && (want.Kind != load.Array || types[0].Kind == model.KindFlags):
		e.Want[0] = r.readExpected(want, types[0], e.Call.Func)
	case want.Kind != load.Array || len(want.Items) != len(types):
		r.errs.Errorf(want.Pos(), "%s has %d results to compare", e.Call.Func.Call(), len(types)).Fix("give an array with one item for each")
	default:
		for i, item := range want.Items {
			e.Want[i] = r.readExpected(item, types[i], e.Call.Func)
		}
	}
}

// readExpected is argument, but leaves nil the fields of a struct that are not given.
func (r reader) readExpected(n *load.Node, t *model.Type, f *model.Func) model.Value {
	_, ofMatrix := f.Body.(model.MatrixCall)
	switch {
	case ofMatrix && n.Text == "unranked":
		return model.IntType.Max
	case t.Kind == model.KindStruct && n.Kind == load.Table:
		return r.readRecord(n.Items, model.Record{Type: t, Values: make([]model.Value, len(t.Fields))})
	case t.Kind == model.KindList:
		var list model.List
		for _, item := range spec.ItemsOf(n) {
			if t.Elem.Kind == model.KindRow && expr.IsRange(t.Elem.Enum, item.Text) {
				list = append(list, r.rowsNamed(t.Elem.Enum, item.Text, item.Pos())...)
			} else {
				list = append(list, r.readExpected(item, t.Elem, f))
			}
		}
		return list
	}
	return r.readArgument(n, t)
}
