package emit

import (
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/rulec/rulec/gen/internal/chars"
	"github.com/rulec/rulec/gen/internal/gofile"
	"github.com/rulec/rulec/gen/internal/model"
	"github.com/rulec/rulec/gen/internal/plan"
)

// nearMissesSuffix ends the name of a test that looks up texts which are almost keys.
const nearMissesSuffix = "_NearMisses"

// declareNearMissesTest declares that test, if the function is a hashed lookup with strings among its arguments.
// Only one miss in hundreds lands in the slot of a key, too few to list as cases, so the test makes them as it runs.
func (t *testBuilder) declareNearMissesTest(args []argument) {
	fn := t.Funcs[0]
	probe, isProbe := fn.Body.(model.Probe)
	if !isProbe || fn.Setter {
		return
	}
	if len(probe.Lookup.KeyEntries()) <= plan.MaxSwitch {
		return
	}
	tried := t.local("tried")
	var checks block
	for i, p := range fn.Params {
		if p.Type == model.StringType {
			checks = append(checks, t.checkNearMisses(fn, args, i, tried)...)
		}
	}
	if checks == nil {
		return
	}
	emptySet := jen.Map(t.predeclared("string")).Add(t.predeclared("bool")).Values()
	body := append(block{jen.Add(tried).Op(":=").Add(emptySet)}, t.loop(checks...)...)
	t.declareTestFunc(plainTest, t.Name+nearMissesSuffix, t.testingT, body)
}

// checkNearMisses returns the statements that repeat the call of a case with small changes to argument i.
//
//	byName := func(near string) AttrSpelling {
//		got, _ := LookupAttr(c.syntax, c.scope, near)
//		return got
//	}
//	if near := rulecFalseHit(tried, c.name, byName); near != "" { ... }
func (t *testBuilder) checkNearMisses(fn *model.Func, args []argument, i int, tried expr) block {
	near, got := t.local("near"), t.local("got")
	changedArgs := slices.Clone(args)
	changedArgs[i].value = near

	call := t.call(fn, changedArgs)
	resultType := t.typeOf(fn.Results[0])
	if fn.Results[0].Seq { // an index that is not unique yields rows, and their count tells a hit from a miss
		call = t.length(t.collect(call))
		resultType = t.predeclared("int")
	}
	variables := append([]expr{got}, slices.Repeat([]expr{blank}, len(fn.Results)-1)...)
	literal := jen.Func().Params(jen.Add(near, t.predeclared("string"))).Add(resultType).Block(
		gofile.Define(gofile.List(variables...), call),
		gofile.Return(got),
	)

	lookUp := t.local("by" + chars.UpperFirst(fn.Params[i].Name))
	findFalseHit := gofile.Define(near, t.harness.Use("FalseHit").Call(tried, args[i].value, lookUp))
	failure := t.fail(t.showCall(fn, changedArgs), msg(" finds a key"))
	return block{
		jen.Add(lookUp).Op(":=").Add(literal),
		gofile.IfInit(findFalseHit, near.Op("!=", gofile.String("")), failure),
	}
}
