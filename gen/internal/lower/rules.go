package lower

import (
	"slices"

	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/expr"
	"github.com/rulec/rulec/gen/internal/load"
	"github.com/rulec/rulec/gen/internal/model"
	"github.com/rulec/rulec/gen/internal/spec"
)

// rules is a decision table that is being lowered. It becomes one function, from a struct of inputs
// to a struct of outputs.
type rules struct {
	*definition
	spec          *spec.Rules
	docName       string                     // what generated comments call the function
	input, result *model.Type                // the two structs
	inputs        map[string]*model.Var      // by name, even those whose types are faulty
	defaults      map[*model.Var]model.Value // of the outputs that have a `default`
}

// declareRules declares the enum of the cases, and returns the function that lowers the rest.
func (d *definition) declareRules(s *spec.Rules) (finish func()) {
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
	caseEnum := e.endPlainRows()

	return func() {
		r.defineInputs()
		r.defineOutputs(caseEnum.Type)
		decision := r.readDecision(cases, caseEnum)
		d.Rules = r.decideFunc(decision)
		d.addPart(decide, d.Rules)
	}
}

// orderedCases returns the cases in the order in which they are tried. That is the order in which they are written,
// except that a case with `before` moves directly in front of the earlier case that it names.
func (r *rules) orderedCases() spec.Named[spec.Case] {
	// The cases form a tree: the children of a case are those that move in front of it.
	// The root stands for the end of the list, and its children are the cases that do not move.
	const root = -1
	children := map[int][]int{}
	indexOf := map[string]int{}
	for i, entry := range r.spec.Cases {
		parent := root
		if before := entry.Spec.Before; before.Node != nil {
			earlier, isKnown := indexOf[before.Text]
			if isKnown {
				parent = earlier
			} else {
				r.errs.Unknown(before.Pos(), "earlier case", before.Text, r.spec.Cases[:i].Keys)
			}
		}
		children[parent] = append(children[parent], i)
		indexOf[entry.Key] = i
	}

	var ordered spec.Named[spec.Case]
	var appendChildren func(parent int)
	appendChildren = func(parent int) {
		for _, child := range children[parent] {
			appendChildren(child)
			ordered = append(ordered, r.spec.Cases[child])
		}
	}
	appendChildren(root)
	return ordered
}

// declareStruct declares the secondary type Input or Result, with no fields yet.
func (r *rules) declareStruct(key string) *model.Type {
	t := &model.Type{Kind: model.KindStruct, Name: r.declareSecondaryType(key).goName}
	t.Doc = t.Name + " holds the " + model.Fold(key) + " of " + r.docName + "."
	r.Structs = append(r.Structs, t)
	return t
}

// defineInputs declares the struct Input, with a field for each input.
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

// defineOutputs declares the struct Result. Its first field says which case matched, and the outputs follow.
func (r *rules) defineOutputs(caseType *model.Type) {
	r.result = r.declareStruct("Result")
	r.names.take(nameRequest{memberOf: r.result.Name, name: "Case", pos: r.Pos})
	caseField := &model.Var{Name: "case", Go: "Case", Doc: "the case that matched, or zero", Type: caseType}
	addStructField(r.result, caseField)
	for _, entry := range r.spec.Outputs {
		v := r.newStructField(r.result, entry.Node, entry.Spec.About)
		if slices.Contains(spec.ReservedKeys[spec.Case](), v.Name) {
			r.errs.Errorf(v.Pos, "an output cannot be called %s, which is a key of every case", diag.Quote(v.Name)).
				Fix("rename it; `go` can still name its field")
			continue
		}
		v.Type = r.simpleType(entry.Spec.Type)
		if v.Type != nil && entry.Spec.Default.Node != nil {
			r.defaults[v] = r.readAppended(entry.Spec.Default, v.Type, nil, r.readValue)
		}
		addStructField(r.result, v)
	}
}

// readDecision reads the condition and the outputs of each case, and the default.
func (r *rules) readDecision(cases spec.Named[spec.Case], caseEnum *model.Enum) *model.Decision {
	decision := &model.Decision{Match: model.Match(r.spec.Match.Or("first"))}
	scope := r.scope()
	caseKeys := spec.AllKeys[spec.Case]()
	for i, entry := range cases {
		when := r.readCondIn(entry.Spec.When.Node, scope)
		result := r.readResult(entry.Node, caseEnum.Rows[i], entry.Spec.Outputs, caseKeys)
		decision.Cases = append(decision.Cases, model.Choice{When: when, Value: result, Pos: entry.KeyPos()})
	}
	decision.Default = r.readDefault(caseEnum.Type.Zero())
	return decision
}

// decideFunc returns the function that applies the decision. It has no name yet.
func (r *rules) decideFunc(decision *model.Decision) *model.Func {
	doc := "returns the outputs of the first case that matches."
	result := r.result
	if decision.Match == model.MatchAll {
		doc = "yields the outputs of each case that matches, in order."
		result = model.SeqOf(r.result)
	}
	return &model.Func{
		Doc:     r.withAuthorDoc(doc),
		Dialect: true,
		Params:  params(param("in", r.input)),
		Results: results(result),
		Body:    decision,
	}
}

// scope returns the scope of a case's `when`, which can read the inputs and the options.
func (r *rules) scope() expr.Scope {
	scope := r.optionScope()
	scope.What = "input or option"
	scope.Names = concat(r.spec.Inputs.Keys, scope.Names)
	scope.Value = func(name string, pos diag.Pos) (_ model.Value, isKnown bool) {
		useKey(r.errs, pos, name, r.spec.Inputs)
		input := r.inputs[name]
		if input == nil {
			return r.optionNamed(name, pos)
		}
		if input.Type == nil {
			return nil, true
		}
		return input, true
	}
	return scope
}

// readDefault returns the result for when no case matches, or nil if the table gives none.
func (r *rules) readDefault(noCase model.Value) model.Value {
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
	return r.readResult(n, noCase, given, nil)
}

// readResult returns the value of Result for a case or for the default, which sets the given outputs.
// The entry's other possible keys are suggested, along with the outputs, for one that is misspelt.
func (r *rules) readResult(
	entry *load.Node, matchedCase model.Value, given spec.Named[spec.Value], otherKeys []string,
) model.Record {
	hasUnknownKey := false
	for _, n := range given {
		useKey(r.errs, n.KeyPos(), n.Key, r.spec.Outputs)
		if r.spec.Outputs.Get(n.Key) == nil {
			hasUnknownKey = true
			r.errs.Unknown(n.KeyPos(), "output", n.Key, concat(r.spec.Outputs.Keys, slices.Values(otherKeys)))
		}
	}

	result := model.Record{Type: r.result, Values: make([]model.Value, len(r.result.Fields))}
	result.Values[0] = matchedCase
	outputs := r.result.Fields[1:]
	for _, output := range outputs {
		value := given.Get(output.Name)
		defaultValue, hasDefault := r.defaults[output]
		switch {
		case value != nil:
			result.Values[output.Index] = r.readAppended(value.Spec, output.Type, defaultValue, r.readValue)
		case hasDefault:
			result.Values[output.Index] = defaultValue
		case !hasUnknownKey && !r.spec.Outputs.Get(output.Name).Faulty: // either error may be the cause
			const message = "%s does not set the output %s"
			r.errs.Errorf(entry.KeyPos(), message, diag.Quote(entry.Key), diag.Quote(output.Name)).
				Fix("set it, or give the output a `default`")
		}
	}
	return result
}
