package lower

import (
	"slices"
	"strconv"
	"strings"

	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/load"
	"github.com/rulec/rulec/gen/internal/model"
	"github.com/rulec/rulec/gen/internal/spec"
)

// A Query is a call as it is typed on a command line.
type Query struct {
	Call    string
	Args    []string
	Profile string
	Set     []string // each NAME=VALUE
}

// Read reads a query. An argument is a TOML value, as in an example, but text and rows need no quotes.
// A function that is left out can only be explained, which is what the witness of a proof asks for.
func (q Query) Read(pkg *model.Package, explain bool, errs *diag.List) (model.Call, bool) {
	r := reader{errs}
	typed := func(what, text string, t *model.Type) *load.Node { return typedArgument(what, text, t, errs) }
	s := &spec.Example{Call: spec.String{Node: typed("call", q.Call, nil)}}
	f := r.funcNamed(pkg, s.Call.Node)
	if f == nil || !explain && !r.checkGenerated(f, s.Call.Node, "add --explain to see what it would answer") {
		return model.Call{}, false
	}
	for i, arg := range q.Args {
		var t *model.Type
		if i < len(f.Params) {
			t = f.Params[i].Type
		}
		s.Args = append(s.Args, spec.Value{Node: typed("argument "+strconv.Itoa(i+1), arg, t)})
	}
	if q.Profile != "" {
		s.Profile.Node = typed("--profile", q.Profile, nil)
	}
	for _, setting := range q.Set {
		name, text, given := strings.Cut(setting, "=")
		if !given {
			text = "true"
		}
		var t *model.Type
		if pkg.Options != nil {
			if i := slices.IndexFunc(pkg.Options.Fields, func(v *model.Var) bool { return v.Name == name }); i >= 0 {
				t = pkg.Options.Fields[i].Type
			}
		}
		n := typed("--set "+name, text, t)
		n.Key = name
		s.Set = append(s.Set, spec.Entry[spec.Value]{Node: n, Spec: spec.Value{Node: n}})
	}
	if errs.Errors() > 0 {
		return model.Call{}, false
	}
	return r.readCall(pkg, s)
}

// typedArgument returns the node for an argument on the command line, which should be of type t, if that is known.
// Errors name it as what, in place of a file.
func typedArgument(what, text string, t *model.Type, errs *diag.List) *load.Node {
	for t != nil && t.Kind == model.KindList && !strings.HasPrefix(strings.TrimSpace(text), "[") {
		t = t.Elem // one item may stand alone
	}
	plain := load.KeyAt(text, (&diag.File{Name: what, Text: text}).At(0)).AsValue()
	if t == nil {
		return plain
	}
	isRowKey := t.Kind == model.KindRow && t.Enum.Row(text) != nil
	isBareText := t.IsText() && !strings.HasPrefix(text, `"`)
	if isRowKey || isBareText {
		return plain
	}
	if t.Kind != model.KindStruct && t.Kind != model.KindList {
		errs = new(diag.List) // a scalar that is no TOML gets a better error as text of the wrong type
	}
	if n := load.Parse(&diag.File{Name: what, Text: "value = " + text}, errs).Get("value"); n != nil {
		return n
	}
	return plain
}
