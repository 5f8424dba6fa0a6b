package emit

import (
	"slices"
	"strconv"

	"github.com/rulec/rulec/gen/internal/gofile"
	"github.com/rulec/rulec/gen/internal/model"
	"github.com/rulec/rulec/gen/internal/suite"
)

// An argument is what a test passes to a function, usually a field of the case.
type argument struct {
	value expr
	typ   *model.Type // of value, which is the typeInCase of the parameter
}

// arguments adds a field to the cases for each parameter, and returns those fields.
func (t *testBuilder) arguments() (args []argument) {
	for i, p := range t.Params {
		typ := typeInCase(p.Type)
		args = append(args, argument{value: t.field(p.Name, typ, caseArg(i)), typ: typ})
	}
	return args
}

// typeInCase returns the type in which a case holds a value of type t.
// Bytes, errors and what a kernel parses are held as strings.
func typeInCase(t *model.Type) *model.Type {
	switch {
	case t == model.BytesType || t.Kind == model.KindParsed || t.Kind == model.KindError:
		return model.StringType
	case isParsedList(t):
		return model.SliceOf(model.StringType)
	}
	return t
}

func isParsedList(t *model.Type) bool {
	return t.Kind == model.KindList && t.Elem.Kind == model.KindParsed
}

// fromCase is the inverse of typeInCase: it turns a value from a case into an argument of type typ.
func (t *testBuilder) fromCase(typ *model.Type, value expr) expr {
	switch {
	case typ == model.BytesType:
		return t.typeOf(typ).Call(value)
	case typ.Kind == model.KindParsed:
		return t.harness.Use("Parsed").Call(t.testingT, t.parserOf(typ), value)
	case isParsedList(typ):
		return t.harness.Use("AllParsed").Call(t.testingT, t.parserOf(typ.Elem), value)
	}
	return value
}

// parserOf returns the generated function that parses a text into a value of the given type.
func (t *testBuilder) parserOf(typ *model.Type) expr {
	for fn := range t.pkg.Funcs() {
		if fn.Results[0] == typ && !fn.Method {
			return t.funcValue(fn)
		}
	}
	panic("rulec: nothing parses " + typ.Name)
}

// funcValue returns a plain function, or a method of the test's Dialect, as a value.
func (t *testBuilder) funcValue(fn *model.Func) expr {
	if fn.Dialect {
		return t.dialectVar().Dot(fn.Name)
	}
	return gofile.Name(fn.Name)
}

// call returns a call of any generated function.
func (t *testBuilder) call(fn *model.Func, args []argument) expr {
	values := make([]expr, len(args))
	for i, arg := range args {
		values[i] = t.fromCase(fn.Params[i].Type, arg.value)
	}
	switch {
	case fn.Method:
		return callOf(fn, values...)
	case fn.Setter:
		return t.setterTarget(fn).Dot(fn.Name).Call(values...)
	}
	return t.funcValue(fn).Call(values...)
}

// collect returns the slice of all that an iterator yields.
func (t *testBuilder) collect(iterator expr) expr {
	return t.harness.Use("Collect").Call(t.testingT, iterator)
}

// setterTargets names, for each setter, both the variable that a test calls it on and the field with the wanted value.
// Interfaces fix the names of these methods, so `api` cannot change them.
var setterTargets = map[string]string{
	"UnmarshalText": "stored",
	"Scan":          "scanned",
	"Set":           "set",
	"GobDecode":     "decoded",
}

func (t *testBuilder) setterTarget(fn *model.Func) expr { return t.local(setterTargets[fn.Name]) }

// typedValue returns a row or flags in a form that gives a new variable their type.
func (f *file) typedValue(typ *model.Type, v model.Value) expr {
	if row, isRow := v.(*model.Row); isRow {
		return f.typedRow(row)
	}
	return f.typeOf(typ).Call(f.value(typ, v))
}

// checkFuncs returns the statements that check each function of the check, from index first on.
func (t *testBuilder) checkFuncs(first int, args []argument) (body block) {
	for _, fn := range t.Funcs[first:] {
		body = append(body, t.checkFunc(fn, args)...)
	}
	return body
}

// checkFunc returns the statements that call a function and compare its results with those of the case.
// Some bodies get further checks.
//
//	if got, ok := LookupOp(c.s); got != c.want || ok != c.ok {
//		t.Fatalf("LookupOp(%q) = %v, %v; want %v, %v", c.s, got, ok, c.want, c.ok)
//	}
func (t *testBuilder) checkFunc(fn *model.Func, args []argument) (body block) {
	call := t.call(fn, args)
	var variables []expr // for what the call returns
	var comparisons []comparison
	for i, typ := range fn.Results {
		got := t.local(resultVarName(i, typ))
		if isStored := i == 0 && fn.Setter; isStored {
			got = t.setterTarget(fn)
			body = append(body, gofile.Define(got, t.typedValue(typ, suite.InitialValue(typ))))
		} else {
			variables = append(variables, got)
		}
		if typ.Seq {
			call = t.collect(call)
		}
		comparisons = append(comparisons, t.compareResult(fn, i, got, args)...)
	}
	makeCall := gofile.Define(gofile.List(variables...), call)
	body = append(body, t.expect(makeCall, t.showCall(fn, args), comparisons...))

	if _, isDecoder := fn.Body.(model.Decode); isDecoder {
		body = append(body, t.checkFlippedBits(fn, args[0], comparisons))
	}
	if _, isDecision := fn.Body.(*model.Decision); isDecision {
		body = append(body, t.checkLazyCalls(fn, args[0], comparisons[0])...)
	}
	if read, isRead := fn.Body.(model.Read); isRead {
		body = append(body, t.checkLenAndAt(read.Column, args[0], comparisons[0].want)...)
	}
	return body
}

// resultVarName returns the name of the variable for result i of a call.
func resultVarName(i int, typ *model.Type) string {
	switch {
	case typ == model.ErrorType:
		return "err"
	case i == 0:
		return "got"
	case typ == model.BoolType:
		return "ok"
	}
	return "got" + strconv.Itoa(i+1)
}

// compareResult adds the field for result i of a function to the cases, and returns its comparison with got.
// The results of some functions of variants take several fields and comparisons.
func (t *testBuilder) compareResult(fn *model.Func, i int, got expr, args []argument) []comparison {
	variantCall, _ := fn.Body.(model.VariantCall)
	wanted := t.wantedResult(fn, i)
	if variantCall.Op == model.VariantResolve {
		selectors := args[len(args)-1].value
		return t.compareChoice(got, wanted, selectors)
	}

	typ := fn.Results[i]
	c := comparison{got: got, typ: typeInCase(typ)}
	switch {
	case typ == model.BytesType:
		c.got = t.convert("string", got)
	case typ == model.ErrorType:
		c.got = t.errorText(fn, got)
	case typ.Kind == model.KindParsed:
		c.got = got.Dot("String").Call()
	case typ.Kind == model.KindDialect: // all that a test can see of a Dialect is whether it is nil
		c.got = got.Op("!=", t.predeclared("nil")).Parens()
		c.typ = model.BoolType
		wantedDialect := wanted
		wanted = func(c suite.Case) model.Value { return model.Bool(wantedDialect(c).(model.MadeDialect).Exists) }
	}
	c.want = t.field(t.resultFieldName(fn, i), c.typ, wanted)
	if variantCall.Op == model.VariantSelector && i == 0 {
		return []comparison{c, t.compareDynamic(got)}
	}
	return []comparison{c}
}

// wantedResult returns the function that takes result i of fn from a case, which has the results of all the Funcs.
func (t *testBuilder) wantedResult(fn *model.Func, i int) func(suite.Case) model.Value {
	offset := 0
	for _, earlier := range t.Funcs[:slices.Index(t.Funcs, fn)] {
		offset += len(earlier.Results)
	}
	return caseResult(offset + i)
}

// errorText returns the text of an error that fn has returned. If the error should
// wrap the sentinel of its type and does not, the text says so, and so fails the comparison.
func (t *testBuilder) errorText(fn *model.Func, err expr) expr {
	subject := fn.Results[0]
	if fn.Method {
		subject = fn.Params[0].Type
	}
	if sentinel := subject.Parsing.Err; sentinel != "" {
		return t.harness.Use("WrappingMessage").Call(err, gofile.Name(sentinel))
	}
	return t.harness.Use("Message").Call(err)
}

// builtinFieldNames holds short names for the fields that nearly every table of rows has.
var builtinFieldNames = map[model.Builtin]string{
	model.EnumString:  "text",
	model.EnumValid:   "valid",
	model.EnumMarshal: "key",
	model.FlagsString: "text",
}

// resultFieldName returns the name of the field for result i of a function. A test of one function has want, ok
// and err. In a test of several, the names tell them apart: lookupOp, lookupOpOK, lookupOpErr.
func (t *testBuilder) resultFieldName(fn *model.Func, i int) string {
	isOnlyFunc := len(t.Funcs) == 1
	builtin, _ := fn.Body.(model.Builtin)
	stem := fn.Name
	switch {
	case isOnlyFunc:
		stem = "want"
	case fn.Setter:
		stem = setterTargets[fn.Name]
	case builtinFieldNames[builtin] != "":
		stem = builtinFieldNames[builtin]
	}

	typ := fn.Results[i]
	switch {
	case typ == model.ErrorType && t.fieldNames["err"]:
		return stem + "Err"
	case typ == model.ErrorType:
		return "err"
	case i == 0:
		return stem
	case typ == model.BoolType && isOnlyFunc:
		return "ok"
	case typ == model.BoolType:
		return stem + "OK"
	}
	return typ.Name
}
