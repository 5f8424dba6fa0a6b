package emit

import (
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/rulec/rulec/gen/internal/gofile"
	"github.com/rulec/rulec/gen/internal/model"
	"github.com/rulec/rulec/gen/internal/plan"
	"github.com/rulec/rulec/gen/internal/suite"
)

// A testBuilder builds a table-driven test: a table of cases, and a loop over it.
// The loop is built first. Each time that it asks for a field of the case, the table gains that field.
type testBuilder struct {
	*funcBuilder
	*suite.Check

	// The variables of the generated code.
	testingT expr // t
	caseVar  expr // c, the case in the loop
	cases    expr // the table

	fields     []caseField
	fieldNames fieldNames
}

// A caseField is one field of the cases.
type caseField struct {
	name string
	typ  *model.Type
	of   func(suite.Case) model.Value
}

// newTest starts the test for a check. The name of its table ends in tableSuffix.
func (d *definition) newTest(check *suite.Check, tableSuffix string) *testBuilder {
	b := d.newFunc()
	return &testBuilder{
		funcBuilder: b,
		Check:       check,
		testingT:    b.local("t"),
		caseVar:     b.local("c"),
		cases:       gofile.Name(d.prefixedName(check.Name + tableSuffix)),
		fieldNames:  fieldNames{},
	}
}

// field adds a field to the cases, and returns the expression c.name that reads it in the loop.
func (t *testBuilder) field(name string, typ *model.Type, of func(suite.Case) model.Value) expr {
	name = t.fieldNames.add(name)
	t.fields = append(t.fields, caseField{name: name, typ: storedType(typ), of: of})
	return t.caseVar.Dot(name)
}

// caseArg fills a field with argument i of each case.
func caseArg(i int) func(suite.Case) model.Value {
	return func(c suite.Case) model.Value { return c.Args[i] }
}

// caseResult fills a field with result i of each case.
func caseResult(i int) func(suite.Case) model.Value {
	return func(c suite.Case) model.Value { return c.Results[i] }
}

// caseDetail fills a field with the Detail of each case.
func caseDetail(c suite.Case) model.Value { return c.Detail }

// usesDialects reports whether the cases must each run in certain dialects.
func (t *testBuilder) usesDialects() bool { return t.Groups[0].Dialects != nil }

// someNeed64Bits reports whether a 32-bit machine must skip some of the cases.
func (t *testBuilder) someNeed64Bits() bool {
	return slices.ContainsFunc(t.Groups, func(g *suite.Group) bool { return g.Only64 })
}

// isGrouped reports whether the table is a list of groups of cases, and not just a list of cases.
func (t *testBuilder) isGrouped() bool { return t.usesDialects() || t.someNeed64Bits() }

// declareTest declares the table of cases, and then the test with the given body.
func (t *testBuilder) declareTest(body block) {
	t.declareCases()
	t.declareTestFunc(plainTest, t.Name, t.testingT, body)
}

// declareCases declares the table. Call it after the loop has asked for all its fields.
func (t *testBuilder) declareCases() {
	caseType := t.structType(t.caseColumns(nil))
	cases := t.Groups[0].Cases
	if typeIsRepeated := t.isGrouped() || len(cases) > plan.MaxReadable; typeIsRepeated {
		name := gofile.Name(t.prefixedName(t.Name + "Case"))
		t.api.AddData("", jen.Type().Add(name, caseType))
		caseType = name
	}
	if t.isGrouped() {
		t.api.AddData("", gofile.Var(t.cases, t.groupList(caseType)))
	} else {
		t.api.AddData("", gofile.Var(t.cases, t.caseList(caseType, cases)))
	}
}

// caseColumns returns the fields of some cases as columns. The arguments come first, and show even if they are zero.
func (t *testBuilder) caseColumns(cases []suite.Case) (columns []column) {
	for i, f := range t.fields {
		columns = append(columns, column{
			name:      f.name,
			typ:       f.typ,
			value:     func(record int) model.Value { return f.of(cases[record]) },
			showsZero: i < len(t.Params),
		})
	}
	return columns
}

// groupList returns the literal of a grouped table. It has the first two fields only if they are needed.
//
//	[]struct {
//		dialects []string
//		only64   bool
//		cases    []rulecLookupKeywordCase
//	}{...}
func (t *testBuilder) groupList(caseType expr) expr {
	var fields []gofile.Field
	if t.usesDialects() {
		fields = append(fields, gofile.Field{Name: "dialects", Type: sliceType(t.predeclared("string"))})
	}
	if t.someNeed64Bits() {
		fields = append(fields, gofile.Field{Name: "only64", Type: t.predeclared("bool")})
	}
	fields = append(fields, gofile.Field{Name: "cases", Type: sliceType(caseType)})
	var groups []expr
	for _, g := range t.Groups {
		groups = append(groups, t.groupLiteral(caseType, g))
	}
	return gofile.Lines(sliceType(gofile.Struct(fields...)), groups...)
}

func (t *testBuilder) groupLiteral(caseType expr, g *suite.Group) expr {
	var fields []expr
	if t.usesDialects() {
		var names []expr
		for _, dialect := range g.Dialects {
			names = append(names, gofile.String(dialect.Name))
		}
		list := gofile.Composite(sliceType(t.predeclared("string")), names...)
		fields = append(fields, gofile.FieldOf("dialects", list))
	}
	if g.Only64 {
		fields = append(fields, gofile.FieldOf("only64", t.predeclared("true")))
	}
	fields = append(fields, gofile.FieldOf("cases", t.caseList(caseType, g.Cases)))
	return gofile.Composite(omitted, fields...)
}

// caseList returns a slice of cases: a literal or, for very many, a call of a function that unpacks them.
func (t *testBuilder) caseList(caseType expr, cases []suite.Case) expr {
	if len(cases) > plan.MaxReadable {
		return t.declarePackedCases(caseType, cases).Call()
	}
	columns := t.caseColumns(cases)
	lines := make([]expr, len(cases))
	for i := range cases {
		lines[i] = t.structLiteral(columns, i)
	}
	return gofile.Lines(sliceType(caseType), lines...)
}

// declarePackedCases declares a packed table of cases, and returns the function that copies it into a slice.
func (t *testBuilder) declarePackedCases(caseType expr, cases []suite.Case) expr {
	stem := withRulecPrefix(t.Name)
	columns := t.caseColumns(cases)
	packed := t.declareTable(tableSpec{
		stem:    stem + "Fields",
		doc:     "holds some cases.",
		records: len(cases),
		columns: columns,
		packed:  true,
	})
	unpacked, i := t.local("cases"), t.local("i")
	var copyFields block
	for _, c := range columns {
		copyFields = append(copyFields, gofile.Assign(unpacked.Index(i).Dot(c.name), "=", packed.at(i).get(c.name)))
	}
	name := t.privateName(stem + "Unpack")
	unpack := jen.Func().Id(name).Params().Index().Add(caseType).Block(
		jen.Var().Add(unpacked, gofile.Array(gofile.Int(len(cases)), caseType)),
		forIndex(i, unpacked, copyFields...),
		gofile.Return(asSlice(unpacked)),
	)
	t.support.Add(name+" returns cases that are too many to be a literal.", unpack)
	return gofile.Name(name)
}

// loop returns the loop that runs some statements for each case.
func (t *testBuilder) loop(body ...jen.Code) block { return t.loopWithSetup(nil, body) }

// loopWithSetup is like loop, but also runs setup once for each dialect. For a grouped table the loop is
//
//	for _, group := range rulecLookupKeywordCases {
//		for _, dialect := range group.dialects {
//			d := rulecDialect(t, dialect)
//			setup
//			for _, c := range group.cases {
//				body
//			}
//		}
//	}
func (t *testBuilder) loopWithSetup(setup, body block) block {
	if !t.isGrouped() {
		return append(setup, gofile.Range(t.caseVar, t.cases, body...))
	}
	group := t.local("group")
	eachGroup := append(setup, gofile.Range(t.caseVar, group.Dot("cases"), body...))
	if t.usesDialects() {
		makeDialect := gofile.Define(t.dialectVar(), t.dialect.byNameFunc.Call(t.testingT, t.dialectName()))
		eachDialect := append(block{makeDialect}, eachGroup...)
		eachGroup = block{gofile.Range(t.dialectName(), group.Dot("dialects"), eachDialect...)}
	}
	if t.someNeed64Bits() {
		is32Bit := t.Standard("strconv", "IntSize").Op("<", gofile.Int(64))
		skip := gofile.If(group.Dot("only64").Op("&&", is32Bit), jen.Continue())
		eachGroup = append(block{skip}, eachGroup...)
	}
	return block{gofile.Range(group, t.cases, eachGroup...)}
}

// dialectName returns the variable of that loop which holds the name of the dialect.
func (t *testBuilder) dialectName() expr { return t.local("dialect") }
