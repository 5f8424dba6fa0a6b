package emit

import (
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/rulec/rulec/gen/internal/gofile"
	"github.com/rulec/rulec/gen/internal/model"
)

// checkLazyCalls calls a decision again, to see which of its lazy inputs it calls and in what order.
// result is the comparison that the first call has passed. It returns nothing if no input is lazy.
//
//	var asked []string
//	in := c.in
//	in.Visible = rulecWatched(&asked, "Visible", in.Visible)
//	if got := Pick(in); got != c.want || !rulecSame(asked, c.asked) { ... }
func (t *testBuilder) checkLazyCalls(fn *model.Func, inputs argument, result comparison) block {
	in, asked := t.local("in"), t.local("asked")
	var watchInputs block
	for _, input := range fn.Inputs() {
		if input.Lazy {
			field := in.Dot(input.Go)
			watched := t.harness.Use("Watched").Call(addressOf(asked), gofile.String(input.Go), field)
			watchInputs = append(watchInputs, gofile.Assign(field, "=", watched))
		}
	}
	if watchInputs == nil {
		return nil
	}

	call := t.call(fn, []argument{{value: in, typ: inputs.typ}})
	if fn.Results[0].Seq {
		call = t.collect(call)
	}
	names := model.SliceOf(model.StringType)
	order := comparison{got: asked, want: t.field("asked", names, caseDetail), typ: names}
	what := concatMessages(t.showCall(fn, []argument{inputs}), msg(" and the inputs that it asks"))
	return slices.Concat(
		block{jen.Var().Add(asked, t.typeOf(names)), gofile.Define(in, inputs.value)},
		watchInputs,
		block{t.expect(gofile.Define(result.got, call), what, result, order)},
	)
}
