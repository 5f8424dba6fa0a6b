package emit

import (
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/rulec/rulec/gen/internal/chars"
	"github.com/rulec/rulec/gen/internal/gofile"
	"github.com/rulec/rulec/gen/internal/model"
	"github.com/rulec/rulec/gen/internal/plan"
)

// declareCallTests declares the tests of a check whose cases are plain calls.
func (t *test) declareCallTests() {
	args := t.arguments()
	body := t.loop(nil, t.checkFuncs(0, args))
	t.declareCases()
	t.declareTestFunc(t.Name, "T", t.t, body)
	t.declareMissesTest(args)
}

// declareMissesTest declares the test of near misses for a hashed lookup that has strings among its arguments.
// Only one miss in hundreds lands in the slot of a key, so the test makes them as it runs.
func (t *test) declareMissesTest(args []argument) {
	fn := t.Funcs[0]
	probe, isProbe := fn.Body.(model.Probe)
	if !isProbe || len(probe.Lookup.Entries[1:]) <= plan.MaxSwitch || fn.Setter {
		return
	}
	var checks block
	tried := t.local("tried")
	for i, p := range fn.Params {
		if p.Type == model.StringType {
			checks = append(checks, t.checkMisses(fn, args, i, tried)...)
		}
	}
	if checks == nil {
		return
	}
	emptySet := jen.Map(t.builtin("string")).Add(t.builtin("bool")).Values()
	body := append(block{jen.Add(tried).Op(":=").Add(emptySet)}, t.loop(nil, checks)...)
	t.declareTestFunc(t.Name+"_NearMisses", "T", t.t, body)
}

// checkMisses returns the statements that try the texts near argument i of a case.
func (t *test) checkMisses(fn *model.Func, args []argument, i int, tried expr) block {
	near, got := t.local("near"), t.local("got")
	changed := slices.Clone(args)
	changed[i].field = near

	call, typ := t.call(fn, changed), t.typeOf(fn.Results[0])
	if fn.Results[0].Seq { // the rows of an index that is not unique
		call, typ = t.length(t.harness.Use("Collect").Call(t.t, call)), t.builtin("int")
	}
	results := append([]expr{got}, slices.Repeat([]expr{gofile.Name("_")}, len(fn.Results)-1)...)
	find := jen.Func().Params(jen.Add(near, t.builtin("string"))).Add(typ).Block(
		gofile.Define(gofile.List(results...), call),
		gofile.Return(got),
	)
	finder := t.local("by" + chars.UpperFirst(fn.Params[i].Name))
	search := gofile.Define(near, t.harness.Use("FalseHit").Call(tried, args[i].field, finder))
	failure := t.fail(t.describe(fn, changed), text(" finds a key"))
	return block{
		jen.Add(finder).Op(":=").Add(find),
		gofile.IfAfter(search, near.Op("!=", gofile.String("")), failure),
	}
}
