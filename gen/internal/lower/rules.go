package lower

import (
	"slices"

	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/expr"
	"github.com/rulec/rulec/gen/internal/load"
	"github.com/rulec/rulec/gen/internal/model"
	"github.com/rulec/rulec/gen/internal/spec"
)

type rules struct {
	*definition
	spec          *spec.Rules
	docName       string // what comments call the function
	input, result *model.Type
	inputs        map[string]*model.Var
	defaults      map[*model.Var]model.Value
}

func (d *definition) declareRules(s *spec.Rules) func() {
	r := &rules{definition: d, spec: s, inputs: map[string]*model.Var{}, defaults: map[*model.Var]model.Value{}}
	cases := r.orderedCases()
	decide := d.mainOwner.resolvePart("Decide", d.Go)
	r.docName = "a decision table"
	if decide.kept() {
		r.docName = decide.name
	}
	e := d.declareSecondaryEnum("Case", "names a case of "+r.docName+". The zero value is the default.")
	for _, entry := range cases {
		e.addRow(entry.Node, &spec.Row{About: entry.Spec.About, Loop: entry.Spec.Loop})
	}
	e.endPlainRows()

	return func() {
		r.defineInputs()
		r.defineOutputs(e.Type)
		decision := &model.Decision{Match: model.Match(s.Match.Or("first"))}
		scope := r.scope()
		for i, entry := range cases {
			decision.Cases = append(decision.Cases, model.Choice{
				When:  d.readCondIn(entry.Spec.When.Node, scope),
				Value: r.outcome(entry.Node, e.Rows[i], entry.Spec.Outputs, spec.AllKeys[spec.Case]),
				Pos:   entry.KeyPos(),
			})
		}
		decision.Default = r.defaultOutcome(e.Type.Zero())
		doc, result := "returns the outputs of the first case that matches.", r.result
		if decision.Match == model.MatchAll {
			doc, result = "yields the outputs of each case that matches, in order.", model.SeqOf(r.result)
		}
		d.Rules = &model.Func{
			Name:    decide.name,
			Doc:     d.withAuthorDoc(doc),
			Dialect: true,
			Params:  params(param("in", r.input)),
			Results: results(result),
			Body:    decision,
		}
		d.addFuncOfPart(decide, d.Rules)
	}
}

// orderedCases moves each case that has `before` to its place.
func (r *rules) orderedCases() (ordered spec.Named[spec.Case]) {
	// Under each case are those that stand right in front of it. The end of the list has the index -1.
	const end = -1
	inFront := map[int][]int{}
	indexOf := map[string]int{}
	for i, entry := range r.spec.Cases {
		next := end
		if before := entry.Spec.Before; before.Node != nil {
			earlier, known := indexOf[before.Text]
			if known {
				next = earlier
			} else {
				r.errs.Unknown(before.Pos(), "earlier case", before.Text, r.spec.Cases[:i].Keys)
			}
		}
		inFront[next] = append(inFront[next], i)
		indexOf[entry.Key] = i
	}
	var placeInFrontOf func(next int)
	placeInFrontOf = func(next int) {
		for _, i := range inFront[next] {
			placeInFrontOf(i)
			ordered = append(ordered, r.spec.Cases[i])
		}
	}
	placeInFrontOf(end)
	return ordered
}

func (r *rules) declareStruct(key string) *model.Type {
	t := &model.Type{Kind: model.KindStruct, Name: r.declareSecondaryType(key).goName}
	t.Doc = t.Name + " holds the " + model.Fold(key) + " of " + r.docName + "."
	r.Structs = append(r.Structs, t)
	return t
}

func (r *rules) defineInputs() {
	r.input = r.declareStruct("Input")
	for _, entry := range r.spec.Inputs {
		v := r.newStructField(r.input, entry.Node, entry.Spec.About)
		v.Type = r.simpleType(entry.Spec.Type).AsArgument()
		v.Lazy = entry.Spec.Lazy.Or(false)
		r.inputs[v.Name] = v
		if o := r.options[v.Name]; o != nil {
			r.errs.Errorf(v.Pos, "%s is both an input and an option", diag.Quote(v.Name)).
				Note(o.Pos, "the option").Fix("rename one")
		}
		if v.Lazy && v.Type != nil && v.Type != model.BoolType {
			r.errs.Errorf(entry.Spec.Lazy.KeyPos(), "only a bool can be lazy").
				Fix("remove `lazy`, or pass the question as a bool")
		}
		addStructField(r.input, v)
	}
}

func (r *rules) defineOutputs(cases *model.Type) {
	r.result = r.declareStruct("Result")
	r.names.take(nameRequest{memberOf: r.result.Name, name: "Case", pos: r.Pos})
	addStructField(r.result, &model.Var{Name: "case", Go: "Case", Doc: "the case that matched, or zero", Type: cases})
	for _, entry := range r.spec.Outputs {
		v := r.newStructField(r.result, entry.Node, entry.Spec.About)
		if slices.Contains(spec.OwnKeys[spec.Case](), v.Name) {
			r.errs.Errorf(v.Pos, "an output cannot be called %s, which is a key of every case", diag.Quote(v.Name)).
				Fix("rename it; `go` can still name its field")
		} else {
			v.Type = r.simpleType(entry.Spec.Type)
		}
		if v.Type != nil && entry.Spec.Default.Node != nil {
			r.defaults[v] = r.readAppended(entry.Spec.Default, v.Type, nil, r.readValue)
		}
		addStructField(r.result, v)
	}
}

func (r *rules) scope() expr.Scope {
	scope := r.optionScope()
	option := scope.Value
	scope.What = "input or option"
	scope.Names = concat(r.spec.Inputs.Keys, scope.Names)
	scope.Value = func(name string, pos diag.Pos) (model.Value, bool) {
		useKey(r.errs, pos, name, r.spec.Inputs)
		switch v := r.inputs[name]; {
		case v == nil:
			return option(name, pos)
		case v.Type != nil:
			return v, true
		}
		return nil, true
	}
	return scope
}

// defaultOutcome returns the result if no case matches, or nil if there is none.
func (r *rules) defaultOutcome(noCase model.Value) model.Value {
	n := r.spec.Default.Node
	if n == nil {
		return nil
	}
	if n.Kind != load.Table {
		r.errs.Errorf(n.Pos(), "expected a table of outputs, found %v", n.Kind).Fix("write { output = value }")
		return nil
	}
	var given spec.Named[spec.Value]
	for _, item := range n.Items {
		given = append(given, spec.Entry[spec.Value]{Node: item, Spec: spec.Value{Node: item}})
	}
	return r.outcome(n, noCase, given, func() []string { return nil })
}

// outcome returns the result of a case, or of the default.
func (r *rules) outcome(
	at *load.Node, which model.Value, given spec.Named[spec.Value], ownKeys func() []string,
) model.Record {
	result := model.Record{Type: r.result, Values: make([]model.Value, len(r.result.Fields))}
	result.Values[0] = which
	misspelt := false
	for _, n := range given {
		useKey(r.errs, n.KeyPos(), n.Key, r.spec.Outputs)
		if r.spec.Outputs.Get(n.Key) == nil {
			misspelt = true
			r.errs.Unknown(n.KeyPos(), "output", n.Key, concat(r.spec.Outputs.Keys, slices.Values(ownKeys())))
		}
	}
	for _, v := range r.result.Fields[1:] {
		fallback, optional := r.defaults[v]
		switch entry := given.Get(v.Name); {
		case entry != nil:
			result.Values[v.Index] = r.readAppended(entry.Spec, v.Type, fallback, r.readValue)
		case optional:
			result.Values[v.Index] = fallback
		case !misspelt && !r.spec.Outputs.Get(v.Name).Faulty:
			r.errs.Errorf(at.KeyPos(), "%s does not set the output %s", diag.Quote(at.Key), diag.Quote(v.Name)).
				Fix("set it, or give the output a `default`")
		}
	}
	return result
}
