package lower

import (
	"cmp"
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

// Read returns the call that q stands for, or false after an error. An argument is a TOML value, as in an example,
// but text and rows need no quotes. A function that `api` leaves out can be called only if explain is set,
// as it is in the witness of a proof.
func (q Query) Read(pkg *model.Package, explain bool, errs *diag.List) (model.Call, bool) {
	r := reader{errs}
	name := plainNode("call", q.Call)
	f := r.funcNamed(pkg, name)
	if f == nil {
		return model.Call{}, false
	}
	if !f.Generated() && !explain {
		r.reportLeftOut(f, name, "add --explain to see what it would answer")
		return model.Call{}, false
	}

	// The rest is read as the example that would make the same call.
	example := &spec.Example{Call: spec.String{Node: name}}
	for i, text := range q.Args {
		var t *model.Type
		if i < len(f.Params) {
			t = f.Params[i].Type
		}
		arg := r.typedNode("argument "+strconv.Itoa(i+1), text, t)
		example.Args = append(example.Args, spec.Value{Node: arg})
	}
	if q.Profile != "" {
		example.Profile.Node = plainNode("--profile", q.Profile)
	}
	for _, setting := range q.Set {
		example.Set = append(example.Set, r.readSetFlag(pkg, setting))
	}
	if errs.ErrorCount() > 0 {
		return model.Call{}, false
	}
	return r.readCall(pkg, example)
}

// readSetFlag turns the value of --set into an entry of an example's `set`. NAME alone means NAME=true.
func (r reader) readSetFlag(pkg *model.Package, setting string) spec.Entry[spec.Value] {
	name, text, hasValue := strings.Cut(setting, "=")
	if !hasValue {
		text = "true"
	}
	var t *model.Type
	if pkg.Options != nil {
		if option := varNamed(pkg.Options.Fields, name); option != nil {
			t = option.Type
		}
	}
	n := r.typedNode("--set "+name, text, t)
	n.Key = name
	return spec.Entry[spec.Value]{Node: n, Spec: spec.Value{Node: n}}
}

// plainNode returns text from the command line as a TOML string. Errors show the label in place of a file name.
func plainNode(label, text string) *load.Node {
	file := &diag.File{Name: label, Text: text}
	return load.KeyAt(text, file.At(0)).AsValue()
}

// typedNode is plainNode for a value of type t, which is nil if it is unknown.
// It parses the text as TOML, unless the text can be meant as it stands.
func (r reader) typedNode(label, text string, t *model.Type) *load.Node {
	plain := plainNode(label, text)
	if t == nil {
		return plain
	}
	isArray := strings.HasPrefix(strings.TrimSpace(text), "[")
	for t.Kind == model.KindList && !isArray {
		t = t.Elem // a list of one item needs no brackets
	}
	isRowKey := t.Kind == model.KindRow && t.Enum.Row(text) != nil
	isBareText := t.IsText() && !strings.HasPrefix(text, `"`)
	if isRowKey || isBareText {
		return plain
	}

	syntaxErrs := r.errs
	if t.Kind != model.KindStruct && t.Kind != model.KindList {
		// For a scalar, "expected an integer" is a better message than a TOML syntax error.
		syntaxErrs = new(diag.List)
	}
	root := load.Parse(&diag.File{Name: label, Text: "value = " + text}, syntaxErrs)
	return cmp.Or(root.Get("value"), plain)
}
