package emit

import (
	"sync"

	"github.com/dave/jennifer/jen"

	"github.com/rulec/rulec/gen/internal/gofile"
	"github.com/rulec/rulec/gen/internal/harness"
	"github.com/rulec/rulec/gen/internal/model"
	"github.com/rulec/rulec/gen/internal/suite"
)

var harnessSource = sync.OnceValue(func() *gofile.Source { return gofile.ParseSource(harness.Source, "*.go") })

// AddTests adds a test file beside each file of code, with the tests that the suite describes.
func (p *Package) AddTests(s *suite.Suite) {
	nothingIsPublic := func(string) bool { return false }
	p.harness = harnessSource().NewCopy(p.scope, p.prefixedName, nothingIsPublic)
	p.stringers = stringersIn(p.pkg)
	var definitions []*definition
	for _, def := range p.pkg.Definitions {
		d := p.fileOf(def, testSuffix).newDefinition(def)
		for _, e := range def.Enums {
			p.enums[e].section = d.api.Reserve() // private constants that only the tests need go in the test file
		}
		definitions = append(definitions, d)
	}

	// What belongs to no one definition goes into a made-up one, at the end of the shared file.
	shared := p.sharedFile(testSuffix).newDefinition(&model.Definition{Go: "Examples"})
	if len(s.Dialects) > 0 {
		p.dialect.byNameFunc = shared.declareDialectByName(s.Dialects)
	}
	for _, d := range definitions {
		for _, check := range s.Checks[d.def] {
			d.declareTests(check)
		}
		d.declareNumbersTests()
		d.declareTextPool()
	}
	shared.declareExamplesTest(s.Examples)
	shared.declareTextPool()
	shared.bindShow()
	p.harness.AddTo(shared.File, &shared.Section)
	p.kernel.AddTo(shared.File, &shared.Section)
}

// declareTests declares the table of cases for a check, and the test or tests that use it.
func (d *definition) declareTests(check *suite.Check) {
	t := d.newTest(check, "Cases")
	switch check.Kind {
	case suite.Calls:
		args := t.arguments()
		t.declareTest(t.loop(t.checkFuncs(0, args)...))
		t.declareNearMissesTest(args)
	case suite.Rows:
		t.declareTest(t.rowsTestBody())
	case suite.Subjects:
		t.declareTest(t.subjectsTestBody())
	case suite.Lexing:
		t.declareTest(t.stepsTestBody())
	case suite.Words:
		t.declareWordTests()
	}
}

// declareExamplesTest declares one test that has a subtest for each example in the rules.
func (d *definition) declareExamplesTest(checks []*suite.Check) {
	var body block
	for _, check := range checks {
		t := d.newTest(check, "Examples")
		name := t.field("name", model.StringType, func(c suite.Case) model.Value { return model.String(c.Name) })
		subtest := jen.Func().Params(d.testingParam(plainTest, t.testingT))
		subtest.Block(t.checkFuncs(0, t.arguments())...)
		body = append(body, t.loop(jen.Add(t.testingT).Dot("Run").Call(name, subtest))...)
		t.declareCases()
	}
	if body != nil {
		d.declareTestFunc(plainTest, "Examples", d.scope.Local("t"), body)
	}
}

// A testFuncKind is a kind of function that go test runs.
type testFuncKind struct {
	prefix    string // of its name
	paramType string // in package testing
}

var (
	plainTest  = testFuncKind{prefix: "TestRulec_", paramType: "T"}
	fuzzTarget = testFuncKind{prefix: "FuzzRulec_", paramType: "F"}
	benchmark  = testFuncKind{prefix: "BenchmarkRulec_", paramType: "B"}
)

// declareTestFunc declares a function such as func TestRulec_Name(param *testing.T).
func (d *definition) declareTestFunc(kind testFuncKind, name string, param expr, body block) {
	params := d.testingParam(kind, param)
	d.api.Add("", jen.Func().Id(d.scope.Declare(kind.prefix+name)).Params(params).Block(body...))
}

// testingParam returns a parameter such as t *testing.T.
func (f *file) testingParam(kind testFuncKind, name expr) jen.Code {
	return jen.Add(name).Op("*").Add(f.Standard("testing", kind.paramType))
}
