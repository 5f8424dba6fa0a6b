package emit

import (
	"github.com/dave/jennifer/jen"

	"github.com/rulec/rulec/gen/internal/gofile"
	"github.com/rulec/rulec/gen/internal/model"
	"github.com/rulec/rulec/gen/internal/suite"
)

// rowsTestBody returns the body of the test of an enum's methods and fields.
// Its cases are the rows in order, and then a few numbers that are not rows.
func (t *testBuilder) rowsTestBody() (body block) {
	e := t.Params[0].Type.Enum
	args := t.arguments()
	if len(t.Funcs) > 0 {
		body = t.loop(t.checkFuncs(0, args)...)
	}
	nonRows := len(t.Groups[0].Cases) - len(e.Rows)
	rowCases := t.length(t.cases).Op("-", gofile.Int(nonRows))
	for _, fn := range t.Others {
		if fn.Body == model.EnumValues {
			return append(body, t.checkValues(fn, e, args[0].value, rowCases)...)
		}
	}
	if e.Count != "" {
		count := comparison{got: gofile.Name(e.Count), want: rowCases, typ: model.IntType}
		body = append(body, t.expect(nil, msg(e.Count), count))
	}
	return body
}

// checkValues checks that an enum's iterator yields the row of each case in order, and no more.
// rowCases is how many cases are rows. The enum's own count takes its place if there is one, and so is checked too.
//
//	values := rulecCollect(t, OpValues())
//	for i, c := range rulecOpCases[:NumOp] {
//		if len(values) != NumOp || values[i] != c.v { ... }
//	}
func (t *testBuilder) checkValues(fn *model.Func, e *model.Enum, row, rowCases expr) block {
	values, i := t.local("values"), t.local("i")
	collect := gofile.Define(values, t.collect(gofile.Name(fn.Name).Call()))
	if len(e.Rows) == 0 {
		isEmpty := comparison{got: t.length(values), want: zero, typ: model.IntType}
		return block{t.expect(collect, msg("the length of "+fn.Name+"()"), isEmpty)}
	}

	count := rowCases
	if e.Count != "" {
		count = gofile.Name(e.Count)
	}
	differs := t.length(values).Op("!=", count).Op("||", values.Index(i).Op("!=", row))
	failure := t.fail(
		msg(fn.Name+"() = "), t.show(model.SliceOf(e.Type), values),
		msg("; want %d, with ", count), t.show(e.Type, row), msg(" at %d", i),
	)
	return block{collect, forIndexAndItem(i, t.caseVar, t.cases.Slice(omitted, count), gofile.If(differs, failure))}
}

// checkLenAndAt checks the methods Len and At of a list field, if it has them, against the items that the case wants.
func (t *testBuilder) checkLenAndAt(list *model.Column, row argument, wantItems expr) (body block) {
	got, i, want := t.local("got"), t.local("i"), t.local("want")
	for _, fn := range t.Others {
		read, isRead := fn.Body.(model.Read)
		if !isRead || read.Column != list {
			continue
		}
		if read.Part == model.Length {
			length := comparison{got: got, want: t.length(wantItems), typ: model.IntType}
			body = append(body, t.expectCall(fn, []argument{row}, length))
			continue
		}
		item := comparison{got: got, want: want, typ: list.Type.Elem}
		checkItem := t.expectCall(fn, []argument{row, {value: i, typ: model.IntType}}, item)
		body = append(body, forIndexAndItem(i, want, wantItems, checkItem))
		if !t.pkg.Taken("recover") { // if the package hides Go's recover, no test can survive a panic
			body = append(body, t.checkAtPanics(fn, row, t.length(wantItems)))
		}
	}
	return body
}

// checkAtPanics checks that the method At panics for an index that is out of range.
func (t *testBuilder) checkAtPanics(at *model.Func, row argument, index expr) jen.Code {
	panics := t.harness.Use("Panics").Call(row.value.Dot(at.Name), index)
	call := t.showCall(at, []argument{row, {value: index, typ: model.IntType}})
	return gofile.If(not(panics), t.fail(call, msg(" does not panic")))
}

// subjectsTestBody returns the body of the test of AppliesTo. Each case is some spellings that admit the same subjects.
// It lists those subjects or, if allBut is set, the ones that are not admitted.
//
//	for _, subject := range rulecAttrSpelling_AppliesToItems {
//		want := rulecContains(c.listed, subject) != c.allBut
//		for _, v := range c.spellings {
//			if got := v.AppliesTo(subject); got != want { ... }
//		}
//	}
func (t *testBuilder) subjectsTestBody() block {
	fn := t.Others[0]
	subjectParam := fn.Params[1]
	subject := t.local(subjectParam.Name)
	spellings := t.arguments()[0].value
	spelling := t.local("v")
	listType := model.SliceOf(subjectParam.Type)
	listed := t.field("listed", listType, caseResult(0))
	allBut := t.field("allBut", model.BoolType, caseResult(1))

	allSubjects := gofile.Name(t.prefixedName(t.Name + "Items"))
	t.api.AddData("", gofile.Var(allSubjects, t.value(listType, t.Items())))

	got, want := t.local("got"), t.local("want")
	defineWant := gofile.Define(want, t.harness.Use("Contains").Call(listed, subject).Op("!=", allBut))
	args := []argument{{value: spelling, typ: fn.Params[0].Type}, {value: subject, typ: subjectParam.Type}}
	check := t.expectCall(fn, args, comparison{got: got, want: want, typ: model.BoolType})
	return t.loop(gofile.Range(subject, allSubjects, defineWant, gofile.Range(spelling, spellings, check)))
}

// declareNumbersTests declares tests that the constants of rows and flags have the numbers which the rules give them.
func (d *definition) declareNumbersTests() {
	for _, e := range d.def.Enums {
		var pinned []model.Value
		for _, row := range e.Rows {
			if row.Pinned && row.Go != "" {
				pinned = append(pinned, row)
			}
		}
		d.declareNumbersTest(e.Type, e.Underlying, pinned)
	}
	for _, set := range d.def.FlagSets {
		if set.Wide { // no program can see the bits of wide flags
			continue
		}
		var pinned []model.Value
		for _, member := range set.Members {
			if member.Pinned && member.Go != "" {
				pinned = append(pinned, member.Value)
			}
		}
		d.declareNumbersTest(set.Type, set.Underlying, pinned)
	}
}

// declareNumbersTest declares that test for one type, unless none of its values is pinned.
func (d *definition) declareNumbersTest(typ, underlying *model.Type, pinned []model.Value) {
	if pinned == nil {
		return
	}
	var cases []suite.Case
	for _, value := range pinned {
		cases = append(cases, suite.Case{Args: []model.Value{value}})
	}
	check := &suite.Check{
		Name:   typ.Name + "Numbers",
		Params: []*model.Var{param("v", typ)},
		Groups: []*suite.Group{{Cases: cases}},
	}
	t := d.newTest(check, "")
	v := t.arguments()[0].value
	want := t.field("number", underlying, func(c suite.Case) model.Value { return model.Number(c.Args[0]) })
	what := concatMessages(msg("the number of "), t.show(typ, v))
	hasNumber := t.expect(nil, what, comparison{got: t.typeOf(underlying).Call(v), want: want, typ: underlying})
	t.declareTest(t.loop(hasNumber))
}
