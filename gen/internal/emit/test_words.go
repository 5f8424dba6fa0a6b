package emit

import (
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/rulec/rulec/gen/internal/gofile"
	"github.com/rulec/rulec/gen/internal/model"
	"github.com/rulec/rulec/gen/internal/plan"
)

// A wordTest builds the tests of a lookup of one word. That lookup has up to four forms:
// for a string or bytes, and for the word alone or its place in a source. The harness calls them all.
type wordTest struct {
	*testBuilder
	rowType *model.Type
	forms   expr // the variable that lists the forms

	word, want, ok expr // the fields of the case
}

// declareWordTests declares the test of a lookup of words.
// If the lookup is hashed, it also gets a test of near misses, a fuzz target and a benchmark.
func (t *testBuilder) declareWordTests() {
	lookup := t.Funcs[0]
	args := t.arguments()
	w := &wordTest{testBuilder: t, rowType: lookup.Results[0], forms: t.local("forms"), word: args[0].value}
	w.want = t.field("want", w.rowType, caseResult(0))
	w.ok = t.field("ok", model.BoolType, caseResult(1))
	t.noteShown(w.rowType)

	checkLookup := t.harness.Use("CheckWord").Call(t.testingT, w.forms, w.word, w.want, w.ok)
	setup := block{w.defineForms()}
	checkOthers := t.checkFuncs(1, args)
	t.declareTest(t.loopWithSetup(setup, append(block{checkLookup}, checkOthers...)))

	index := lookup.Body.(model.Probe).Lookup.Indexes[0]
	if len(index.Entries) > plan.MaxSwitch {
		w.declareWordMapTests(w.declareWordMap(index))
	}
}

// declareWordMap declares a function that puts all the cases into a harness.WordMap, and returns its name.
func (w *wordTest) declareWordMap(index *model.Index) expr {
	words := w.local("words")
	name := w.prefixedName(w.Name + "Words")
	ignoresCase := w.value(model.BoolType, model.Bool(index.Fold))
	newMap := w.harness.Use("NewWordMap").Index(w.typeOf(w.rowType)).Call(ignoresCase)
	addCase := words.Dot(w.harness.UseMethod("Add")).Call(w.forms, w.word, w.want, w.ok)
	body := slices.Concat(
		block{gofile.Define(words, newMap)},
		w.loopWithSetup(block{w.defineForms()}, block{addCase}),
		block{gofile.Return(words)},
	)
	result := gofile.Prefix("*", w.harness.Use("WordMap").Index(w.typeOf(w.rowType)))
	testingTB := jen.Add(w.testingT, w.Standard("testing", "TB"))
	w.api.Add("", jen.Func().Id(name).Params(testingTB).Add(result).Block(body...))
	return gofile.Name(name)
}

// declareWordMapTests declares the functions that each just call a method of that map.
//
//	func FuzzRulec_Keyword(f *testing.F) {
//		rulecLookupKeywordWords(f).Fuzz(f)
//	}
func (w *wordTest) declareWordMapTests(makeMap expr) {
	declare := func(kind testFuncKind, name string, param expr, method string, moreArgs ...expr) {
		args := append([]expr{param}, moreArgs...)
		call := makeMap.Call(param).Dot(w.harness.UseMethod(method)).Call(args...)
		w.declareTestFunc(kind, name, param, block{call})
	}
	// The benchmark times the form that takes a place in a string, which is the fastest, or else the first form.
	takesPlace := func(fn *model.Func) bool { return fn.Body.(model.Probe).Form == model.InString }
	timedForm := max(0, slices.IndexFunc(w.Others, takesPlace))

	declare(plainTest, w.Name+nearMissesSuffix, w.testingT, "TestNearMisses")
	declare(fuzzTarget, w.def.Go, w.local("f"), "Fuzz")
	declare(benchmark, w.def.Go, w.local("b"), "Benchmark", gofile.Int(timedForm))
}

// defineForms returns the statement that lists the forms of the lookup for the harness.
func (w *wordTest) defineForms() jen.Code {
	list := w.formList()
	if w.usesDialects() {
		list = w.harness.Use("InDialect").Call(w.dialectName(), list)
	}
	return gofile.Define(w.forms, list)
}

// formList returns a slice of harness.WordForm. There is a shorthand for all four forms under their usual names.
func (w *wordTest) formList() expr {
	var names []string
	var funcs []expr
	for _, fn := range w.Others {
		names = append(names, fn.Name)
		funcs = append(funcs, w.funcValue(fn))
	}
	plain := names[0]
	if slices.Equal(names, []string{plain, plain + "Bytes", plain + "At", plain + "BytesAt"}) {
		args := append([]expr{gofile.String(plain)}, funcs...)
		return w.harness.Use("AllForms").Call(args...)
	}

	var forms []expr
	for i, fn := range w.Others {
		adapter := "PlainForm"
		if len(fn.Params) > 1 {
			adapter = "AtForm"
		}
		forms = append(forms, w.harness.Use(adapter).Call(gofile.String(fn.Name), funcs[i]))
	}
	formType := w.harness.Use("WordForm").Index(w.typeOf(w.rowType))
	return gofile.Composite(sliceType(formType), forms...)
}
