package emit

import (
	"github.com/dave/jennifer/jen"

	"github.com/rulec/rulec/gen/internal/gofile"
	"github.com/rulec/rulec/gen/internal/model"
)

// A comparison is something that a test has observed, and what the case says it should be.
type comparison struct {
	got, want expr
	typ       *model.Type
}

// differs returns the condition that a comparison fails.
func (t *testBuilder) differs(c comparison) expr {
	switch {
	case c.typ == model.FloatType || c.typ.Elem == model.FloatType:
		// Floats are compared as text, so that NaN equals itself and 0 does not equal -0.
		sprint := t.Standard("fmt", "Sprint")
		return sprint.Call(c.got).Op("!=", sprint.Call(c.want))
	case c.typ.Kind == model.KindList:
		return not(t.harness.Use("Same").Call(c.got, c.want))
	}
	return c.got.Op("!=", c.want)
}

// expect returns the statement that fails the test unless all the comparisons hold. first may be nil.
//
//	if first; got != c.want {
//		t.Fatalf("what = %v; want %v", got, c.want)
//	}
func (t *testBuilder) expect(first jen.Code, what message, comparisons ...comparison) jen.Code {
	var differences []expr
	var got, want []message
	for _, c := range comparisons {
		differences = append(differences, t.differs(c))
		got = append(got, t.show(c.typ, c.got))
		want = append(want, t.show(c.typ, c.want))
	}
	failure := t.fail(what, msg(" = "), joinMessages(", ", got...), msg("; want "), joinMessages(", ", want...))
	return gofile.IfInit(first, gofile.Infix("||", differences...), failure)
}

// fail returns the call of t.Fatalf with the given parts of a message, after the name of the dialect if there is one.
func (t *testBuilder) fail(parts ...message) jen.Code {
	m := concatMessages(parts...)
	if t.usesDialects() {
		m = concatMessages(msg("in %s, ", t.dialectName()), m)
	}
	depth := 3 // inside the function, the loop and an if
	if t.isGrouped() {
		depth += 2 // and the loops over groups and dialects
	}
	args := append([]expr{gofile.String(m.format)}, m.args...)
	return t.testingT.Dot("Fatalf").Call(args...).Wrapped(depth)
}

// expectCall is like expect, for a call of a function with one result, which goes into the variable c.got.
func (t *testBuilder) expectCall(fn *model.Func, args []argument, c comparison) jen.Code {
	return t.expect(gofile.Define(c.got, t.call(fn, args)), t.showCall(fn, args), c)
}
