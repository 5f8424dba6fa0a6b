package spec

import (
	"go/token"
	"iter"
	"slices"

	"github.com/rulec/rulec/gen/internal/chars"
	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/load"
	"github.com/rulec/rulec/gen/internal/model"
)

// namesAndValues yields each name in a list with its value, which is nil for a name that stands alone.
// For ["a", { b = 1 }] it yields a with nil, and b with 1.
func namesAndValues(list []Names) iter.Seq2[String, *load.Node] {
	return func(yield func(String, *load.Node) bool) {
		for _, item := range list {
			if item.Kind != load.Table {
				if !yield(String(item), nil) {
					return
				}
				continue
			}
			for _, entry := range item.Items {
				if !yield(String{entry.AsValue()}, entry) {
					return
				}
			}
		}
	}
}

// A Parent is an item of `extends`: a class or a profile, and the arguments that it is given.
type Parent struct {
	Name String
	Args *load.Node // nil if it is given none
}

// Parents returns the classes that r extends.
func (r *Row) Parents() (parents []Parent) {
	for name, args := range namesAndValues(r.Extends) {
		parents = append(parents, Parent{Name: name, Args: args})
	}
	return parents
}

// A param is a parameter of a class.
type param struct {
	name     String
	fallback *load.Node // its default; nil if it needs an argument
}

func (p param) String() string { return p.name.Text }

// findParam returns the index of the parameter with the given name, or -1.
func findParam(params []param, name string) int {
	return slices.IndexFunc(params, func(p param) bool { return p.name.Text == name })
}

// recordParamUse records a use of a name for editors, if the name is one of the parameters.
func recordParamUse(errs *diag.List, at diag.Pos, name string, params []param) {
	if i := findParam(params, name); i >= 0 {
		errs.RecordUse(at, name, params[i].name.Pos())
	}
}

// paramsOf reads and checks the key `params` of a class.
func paramsOf(declared []Names, errs *diag.List) (params []param) {
	for name, fallback := range namesAndValues(declared) {
		isName := chars.IsIdentifier(name.Text) || token.IsKeyword(name.Text)
		isLiteral := name.Text == "true" || name.Text == "false"
		if !isName || isLiteral {
			errs.Errorf(name.Pos(), "an expression cannot name the parameter %s", diag.Quote(name.Text)).
				Fix("use letters, digits and _, as in a Go identifier")
		}
		if first := findParam(params, name.Text); first >= 0 {
			errs.Errorf(name.Pos(), "the parameter %s is given twice", diag.Quote(name.Text)).
				Note(params[first].name.Pos(), "first given here").Fix("remove one")
			continue
		}
		params = append(params, param{name: name, fallback: fallback})
	}
	return params
}

// CheckArgs returns whether a class is given the arguments that it needs and no others. It reports an error if not.
func (c *Classes[R]) CheckArgs(parent Parent) bool {
	errs := c.filler.errs
	key := parent.Name.Text
	class := c.byKey[key]
	args := parent.Args
	if args != nil && args.Kind != load.Table {
		errs.Errorf(args.Pos(), "expected a table of arguments, found %v", args.Kind).
			Fix("write %s = { parameter = value }", model.TOMLKey(key))
		return false
	}
	if len(class.params) == 0 && len(entriesOf(args)) > 0 {
		fix := "remove the arguments, or give the class `params`"
		if slices.Contains(class.sources[0].columns, "params") {
			fix = "here `params` sets the field of that name; rename the field, and keep its method with `go`"
		}
		errs.Errorf(args.Pos(), "the class %s has no parameters", diag.Quote(key)).Fix("%s", fix)
		return false
	}
	if !checkArgsAreKnown(args, class.params, errs) {
		return false // if an argument is missing too, it is most likely the misspelt one
	}
	return checkArgsAreComplete(parent, class.params, errs)
}

// checkArgsAreKnown reports each argument that is not a parameter, and returns true if there is none.
func checkArgsAreKnown(args *load.Node, params []param, errs *diag.List) bool {
	ok := true
	for _, arg := range entriesOf(args) {
		recordParamUse(errs, arg.KeyPos(), arg.Key, params)
		if findParam(params, arg.Key) < 0 {
			errs.Unknown(arg.KeyPos(), "parameter", arg.Key, model.Names(params, param.String))
			ok = false
		}
	}
	return ok
}

// checkArgsAreComplete reports each parameter that has no argument and no default, and returns true if there is none.
func checkArgsAreComplete(parent Parent, params []param, errs *diag.List) bool {
	class := parent.Name
	ok := true
	for _, p := range params {
		name := p.name.Text
		if p.fallback == nil && parent.Args.Get(name) == nil {
			errs.Errorf(class.Pos(), "the class %s needs the argument %s", diag.Quote(class.Text), diag.Quote(name)).
				Note(p.name.Pos(), "declared here").
				Fix("write extends = { %s = { %s = ... } }", model.TOMLKey(class.Text), model.TOMLKey(name))
			ok = false
		}
	}
	return ok
}

// bindArgs sets the parameters of a class. A parameter hides a loop variable of the same name.
func (f *filler) bindArgs(params []param, args *load.Node) {
	for i, p := range params {
		arg := args.Get(p.name.Text)
		if arg == nil {
			f.params = params[:i] // a default can read the parameters before it
			arg = fill(p.fallback, f.classText)
		}
		f.vars[p.name.Text] = Untyped(arg)
	}
	f.params = params
}

// UnusedParams returns the parameters of a class that none of its braces read.
func (c *Classes[R]) UnusedParams(key string) (unused []String) {
	class := c.byKey[key]
	isRead := map[string]bool{}
	gatherNames := func(text string, pos func(int) diag.Pos) (string, model.Value) {
		for b := range bracedIn(text) {
			x := c.filler.parse(text[b.start:b.end], b.start, pos)
			for _, name := range x.names {
				isRead[name] = true
			}
		}
		return text, nil
	}
	for _, source := range class.sources {
		fill(source.Node, gatherNames) // only to visit every key and string
	}
	for _, p := range class.params {
		if !isRead[p.name.Text] {
			unused = append(unused, p.name)
		}
	}
	return unused
}
