package emit

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/rulec/rulec/gen/internal/kernel"
	"github.com/rulec/rulec/gen/internal/model"
	"github.com/rulec/rulec/gen/internal/plan"
)

// A tree writes the body of one decision.
type tree struct {
	*file
	fn   *model.Func
	d    *model.Decision
	uses map[*model.Var]int // how many atoms test each variable
	out  strings.Builder
}

func (f *file) decision(fn *model.Func, d *model.Decision) string {
	t := &tree{file: f, fn: fn, d: d, uses: map[*model.Var]int{}}
	for _, c := range d.Cases {
		c.When.Atoms(func(atom *model.Cond) { t.uses[atom.Var]++ })
	}
	if !t.steps(plan.Tree(d)) {
		t.out.WriteString("return " + f.literal(fn.Results[0], d.Default))
	}
	var remembered []string
	for _, v := range fn.Params[0].Type.Fields {
		if strings.Contains(t.out.String(), "once."+v.Go+".Call(") && v.Lazy {
			remembered = append(remembered, v.Go)
		}
	}
	body := strings.TrimSpace(t.out.String())
	if remembered != nil {
		body = "var once struct{ " + strings.Join(remembered, ", ") + " rulecLazyOnce }\n" + body
	}
	return body
}

func (t *tree) input(v *model.Var) string {
	if !v.Lazy {
		return "in." + v.Go
	}
	if t.uses[v] > 1 {
		return "once." + v.Go + ".Call(in." + v.Go + ")"
	}
	return "rulecLazyCall(in." + v.Go + ")"
}

// steps writes some steps, and reports whether they always return.
func (t *tree) steps(steps []plan.Step) bool {
	for _, step := range steps {
		if step.On != nil {
			t.dispatch(step)
			continue
		}
		result := "return " + t.literal(t.fn.Results[0], t.d.Cases[step.Case].Value) + "\n"
		if step.When == model.True {
			t.out.WriteString(result)
			return true
		}
		fmt.Fprintf(&t.out, "if %s {\n%s}\n", t.cond(step.When, t.input), result)
	}
	return false
}

func (t *tree) dispatch(step plan.Step) {
	subject := variable(step.On, t.input)
	var keys []plan.Key
	for i, branch := range step.Branches {
		for _, value := range branch.Values {
			keys = append(keys, plan.Key{Text: model.Plain(value), Entry: i + 1})
		}
	}
	hashed := step.On.Type.Kind == model.KindString && len(keys) > maxSwitch && !slices.ContainsFunc(keys, func(key plan.Key) bool { return len(key.Text) > kernel.HashLengthMask })
	if hashed {
		subject = t.stringFinder(t.fn.Name+step.On.Go, keys, false, false).name + "(" + subject + ")"
	}
	if hashed && !slices.ContainsFunc(step.Branches, func(b plan.Branch) bool { return b.Steps[0].When != model.True }) {
		// With nothing left to test, a table of results spares the jump, which is hard to predict.
		results := []model.Value{nil}
		for _, branch := range step.Branches {
			results = append(results, t.d.Cases[branch.Steps[0].Case].Value)
		}
		fmt.Fprintf(&t.out, "if i := %s; i != 0 {\nreturn %s[i]\n}\n", subject, t.literalArray(t.fn.Name+"Results", t.fn.Results[0], results))
		return
	}
	fmt.Fprintf(&t.out, "switch %s {\n", subject)
	for i, branch := range step.Branches {
		values := slices.Collect(model.Names(branch.Values, func(v model.Value) string { return t.literal(step.On.Type, v) }))
		if hashed {
			t.out.WriteString("case " + strconv.Itoa(i+1) + ": // " + strings.Join(values, ", ") + "\n")
		} else {
			t.out.WriteString("case " + strings.Join(values, ", ") + ":\n")
		}
		t.steps(branch.Steps)
	}
	t.out.WriteString("}\n")
}
