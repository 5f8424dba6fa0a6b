package emit

import (
	"fmt"
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/rulec/rulec/gen/internal/gofile"
	"github.com/rulec/rulec/gen/internal/model"
	"github.com/rulec/rulec/gen/internal/suite"
)

// An argument is a field of the cases that a function is called with.
type argument struct {
	field expr
	typ   *model.Type // of the field: bytes and what is parsed are text there
}

// arguments gives the cases a field for each parameter.
func (t *test) arguments() (list []argument) {
	for i, p := range t.Params {
		typ := asText(p.Type)
		list = append(list, argument{t.field(p.Name, typ, func(c suite.Case) model.Value { return c.Args[i] }), typ})
	}
	return list
}

// asText returns the type in which a case holds a value.
func asText(t *model.Type) *model.Type {
	switch {
	case t == model.BytesType || t.Kind == model.KindParsed || t.Kind == model.KindError:
		return model.StringType
	case t.Kind == model.KindList && t.Elem.Kind == model.KindParsed:
		return model.SliceOf(model.StringType)
	}
	return t
}

// callee returns a function as a value. A method of a row or of flags needs its receiver instead.
func (t *test) callee(fn *model.Func) expr {
	if fn.Dialect {
		return t.local("d").Dot(fn.Name)
	}
	return gofile.Name(fn.Name)
}

// call returns the call of a function with the arguments of a case.
func (t *test) call(fn *model.Func, args []argument) expr {
	values := make([]expr, len(args))
	for i, arg := range args {
		switch typ := fn.Params[i].Type; {
		case typ == model.BytesType:
			values[i] = t.typeOf(typ).Call(arg.field)
		case typ.Kind == model.KindParsed:
			values[i] = t.harness.Use("Parsed").Call(t.t, t.parserOf(typ), arg.field)
		case typ.Kind == model.KindList && typ.Elem.Kind == model.KindParsed:
			values[i] = t.harness.Use("AllParsed").Call(t.t, t.parserOf(typ.Elem), arg.field)
		default:
			values[i] = arg.field
		}
	}
	switch {
	case fn.Method:
		return values[0].Dot(fn.Name).Call(values[1:]...)
	case fn.Setter:
		return t.receiverOf(fn).Dot(fn.Name).Call(values...)
	}
	return t.callee(fn).Call(values...)
}

// storedNames names the variable that each method stores its result in, and the field that says what that should be.
var storedNames = map[string]string{"UnmarshalText": "stored", "Scan": "scanned", "Set": "set", "GobDecode": "decoded"}

func (t *test) receiverOf(fn *model.Func) expr { return t.local(storedNames[fn.Name]) }

// typedValue returns a row or flags in a form that gives a new variable their type.
func (t *test) typedValue(typ *model.Type, v model.Value) expr {
	if row, isRow := v.(*model.Row); isRow {
		return t.typedRow(row)
	}
	return t.typeOf(typ).Call(t.value(typ, v))
}

// messageOf returns the text of an error that a function gives, which must wrap that of its type if there is one.
func (t *test) messageOf(fn *model.Func, err expr) expr {
	subject := fn.Results[0]
	if fn.Method {
		subject = fn.Params[0].Type
	}
	if wrapped := subject.Parsing.Err; wrapped != "" {
		return t.harness.Use("WrappingMessage").Call(err, gofile.Name(wrapped))
	}
	return t.harness.Use("Message").Call(err)
}

func (t *test) parserOf(typ *model.Type) expr {
	for fn := range t.pkg.Funcs() {
		if fn.Results[0] == typ && !fn.Method {
			return t.callee(fn)
		}
	}
	panic("rulec: nothing parses " + typ.Name)
}

// describe returns the part of a message that shows a call.
func (t *test) describe(fn *model.Func, args []argument) message {
	var shown []message
	for _, arg := range args {
		shown = append(shown, t.show(arg.typ, arg.field))
	}
	callee := text(fn.Call())
	if fn.Method {
		callee = joinMessages(".", shown[0], text(fn.Name))
		shown = shown[1:]
	}
	return joinMessages("", callee, text("("), joinMessages(", ", shown...), text(")"))
}

// A comparison is one thing that a call gives, and the field of the case that says what it should be.
type comparison struct {
	got, want expr
	typ       *model.Type
}

func (t *test) differs(c comparison) expr {
	switch {
	case c.typ == model.FloatType || c.typ.Elem == model.FloatType:
		// As text, NaN equals itself and 0 is not -0.
		sprint := t.Standard("fmt", "Sprint")
		return sprint.Call(c.got).Op("!=", sprint.Call(c.want))
	case c.typ.Kind == model.KindList:
		return gofile.Prefix("!", t.harness.Use("Same").Call(c.got, c.want))
	}
	return c.got.Op("!=", c.want)
}

// expect returns the statement that fails the test unless all the comparisons hold. Its first statement may be nil.
func (t *test) expect(first jen.Code, call message, comparisons ...comparison) jen.Code {
	var differences []expr
	var got, want []message
	for _, c := range comparisons {
		differences = append(differences, t.differs(c))
		got, want = append(got, t.show(c.typ, c.got)), append(want, t.show(c.typ, c.want))
	}
	failure := t.fail(call, text(" = "), joinMessages(", ", got...), text("; want "), joinMessages(", ", want...))
	return gofile.IfAfter(first, gofile.Infix("||", differences...), failure)
}

// checkFunc returns the statements that call function i of the check, and compare what it gives.
func (t *test) checkFunc(i int, args []argument) (body block, comparisons []comparison) {
	fn := t.Funcs[i]
	call := t.call(fn, args)
	var results []expr
	for j, typ := range fn.Results {
		got := t.local(resultName(j, typ))
		switch {
		case j == 0 && fn.Setter:
			got = t.receiverOf(fn)
			body = append(body, gofile.Define(got, t.typedValue(typ, suite.Before(typ))))
		case typ.Seq:
			call = t.harness.Use("Collect").Call(t.t, call)
			fallthrough
		default:
			results = append(results, got)
		}
		comparisons = append(comparisons, t.compareResult(i, j, got, args)...)
	}
	described := t.describe(fn, args)
	body = append(body, t.expect(gofile.Define(gofile.List(results...), call), described, comparisons...))
	body = append(body, t.checkFlips(fn, args, comparisons)...)
	return append(body, t.checkLazyCalls(fn, args, described, comparisons[0])...), comparisons
}

func resultName(j int, typ *model.Type) string {
	switch {
	case typ == model.ErrorType:
		return "err"
	case j == 0:
		return "got"
	case typ == model.BoolType:
		return "ok"
	}
	return fmt.Sprint("got", j+1)
}

// resultField gives the cases the field for result j of function i, or for a part of that result.
func (t *test) resultField(i, j int, typ *model.Type, partName string, part func(model.Value) model.Value) expr {
	place := j
	for _, earlier := range t.Funcs[:i] {
		place += len(earlier.Results)
	}
	name := partName
	if name == "" {
		name = t.resultFieldName(i, j)
	}
	return t.field(name, typ, func(c suite.Case) model.Value { return part(c.Results[place]) })
}

// builtinFields names the fields for the methods that every table has.
var builtinFields = map[model.Builtin]string{
	model.EnumString: "text", model.EnumValid: "valid", model.EnumMarshal: "key", model.FlagsString: "text",
}

func (t *test) resultFieldName(i, j int) string {
	fn := t.Funcs[i]
	builtin, _ := fn.Body.(model.Builtin)
	first := fn.Name
	isMain := i == 0 && (len(t.Funcs) == 1 || t.Kind == suite.Words)
	switch {
	case isMain:
		first = "want"
	case fn.Setter:
		first = storedNames[fn.Name]
	case builtinFields[builtin] != "":
		first = builtinFields[builtin]
	}
	switch typ := fn.Results[j]; {
	case typ == model.ErrorType && t.names["err"]:
		return first + "Err"
	case typ == model.ErrorType:
		return "err"
	case j == 0:
		return first
	case typ == model.BoolType && isMain:
		return "ok"
	case typ == model.BoolType:
		return first + "OK"
	default:
		return typ.Name
	}
}

func whole(v model.Value) model.Value { return v }

func dialectExists(v model.Value) model.Value { return model.Bool(v.(model.MadeDialect).Exists) }

// compareResult returns the comparisons for result j of function i.
func (t *test) compareResult(i, j int, got expr, args []argument) []comparison {
	typ := t.Funcs[i].Results[j]
	call, _ := t.Funcs[i].Body.(model.VariantCall)
	if call.Op == model.VariantResolve {
		return t.compareChoice(i, got, args[len(args)-1])
	}
	c := comparison{got: got, typ: asText(typ)}
	part := whole
	switch {
	case typ == model.BytesType:
		c.got = t.convert("string", got)
	case typ == model.ErrorType:
		c.got = t.messageOf(t.Funcs[i], got)
	case typ.Kind == model.KindParsed:
		c.got = got.Dot("String").Call()
	case typ.Kind == model.KindDialect:
		c.got = got.Op("!=", t.builtin("nil")).Parens()
		c.typ = model.BoolType
		part = dialectExists
	}
	c.want = t.resultField(i, j, c.typ, "", part)
	if call.Op == model.VariantSelector && j == 0 {
		return []comparison{c, {got.Dot("Dynamic").Call(), t.field("dynamic", model.BoolType, detail), model.BoolType}}
	}
	return []comparison{c}
}

func detail(c suite.Case) model.Value { return c.Detail }

// compareChoice compares the order, the scores and the reasons of a choice among variants.
func (t *test) compareChoice(i int, got expr, selectors argument) []comparison {
	indexes, texts := model.SliceOf(model.IntType), model.SliceOf(model.StringType)
	order := t.resultField(i, 0, indexes, "order", func(choice model.Value) model.Value {
		return choice.(model.Record).Values[0]
	})
	scores := t.resultField(i, 0, model.StringType, "scores", func(choice model.Value) model.Value {
		return printedScores(choice.(model.Record).Values[1].(model.List))
	})
	reasons := t.harness.Use("Reasons").Call(got.Dot("Why"), t.length(selectors.field))
	return []comparison{
		{got.Dot("Order"), order, indexes},
		{t.Standard("fmt", "Sprint").Call(got.Dot("Scores")), scores, model.StringType},
		{reasons, t.field("why", texts, detail), texts},
	}
}

// printedScores returns what fmt.Sprint makes of the scores in generated code.
func printedScores(scores model.List) model.String {
	var printed []string
	for _, score := range scores {
		if score == model.RuledOut {
			printed = append(printed, "<nil>")
		} else {
			printed = append(printed, model.Plain(score))
		}
	}
	return model.String(fmt.Sprint(printed))
}

// checkLazyCalls calls a decision again, now with a function for each lazy
// input, to see which it asks and in what order.
func (t *test) checkLazyCalls(fn *model.Func, args []argument, call message, result comparison) block {
	if _, isDecision := fn.Body.(*model.Decision); !isDecision {
		return nil
	}
	in, asked, names := t.local("in"), t.local("asked"), model.SliceOf(model.StringType)
	var watches block
	for _, input := range fn.Params[0].Type.Fields {
		if input.Lazy {
			watched := t.harness.Use("Watched").Call(gofile.Prefix("&", asked), gofile.String(input.Go),
				in.Dot(input.Go))
			watches = append(watches, gofile.Assign(in.Dot(input.Go), "=", watched))
		}
	}
	if watches == nil {
		return nil
	}
	watchedCall := t.call(fn, []argument{{in, args[0].typ}})
	if fn.Results[0].Seq {
		watchedCall = t.harness.Use("Collect").Call(t.t, watchedCall)
	}
	again := gofile.Define(result.got, watchedCall)
	call = joinMessages("", call, text(" and the inputs that it asks"))
	return slices.Concat(
		block{jen.Var().Add(asked, t.typeOf(names)), gofile.Define(in, args[0].field)},
		watches,
		block{t.expect(again, call, result, comparison{asked, t.field("asked", names, detail), names})},
	)
}

// declareTest declares the test for a check.
func (d *definition) declareTest(check *suite.Check) {
	t := d.newTest(check, "Cases")
	var body block
	switch check.Kind {
	case suite.Calls:
		t.declareCallTests()
		return
	case suite.Rows:
		body = t.testRows()
	case suite.Subjects:
		body = t.testSubjects()
	case suite.Steps:
		body = t.testSteps()
	case suite.Words:
		t.declareWordTests()
		return
	}
	t.declareCases()
	d.declareTestFunc(check.Name, "T", t.t, body)
}

// checkFuncs returns the statements that check each function from the given one on.
func (t *test) checkFuncs(first int, args []argument) (body block) {
	for i := first; i < len(t.Funcs); i++ {
		statements, comparisons := t.checkFunc(i, args)
		body = append(body, statements...)
		if read, isRead := t.Funcs[i].Body.(model.Read); isRead {
			body = append(body, t.checkLenAndAt(read.Column, args, comparisons[0])...)
		}
	}
	return body
}

// declareExamples declares one test that has a subtest for each example.
func (d *definition) declareExamples(checks []*suite.Check) {
	var body block
	for _, check := range checks {
		t := d.newTest(check, "Examples")
		name := t.field("name", model.StringType, func(c suite.Case) model.Value { return model.String(c.Name) })
		param := jen.Add(t.t).Op("*").Add(d.Standard("testing", "T"))
		subtest := jen.Func().Params(param).Block(t.checkFuncs(0, t.arguments())...)
		body = append(body, t.loop(nil, block{jen.Add(t.t).Dot("Run").Call(name, subtest)})...)
		t.declareCases()
	}
	if body != nil {
		d.declareTestFunc("Examples", "T", d.scope.Local("t"), body)
	}
}
