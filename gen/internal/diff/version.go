package diff

import (
	"slices"

	"github.com/rulec/rulec/gen/internal/eval"
	"github.com/rulec/rulec/gen/internal/model"
)

// A version is one side of a comparison, in which the interpreter can run calls.
type version struct {
	pkg *model.Package

	// These are caches. A new dialect works out all its matrices, and Enum.NoRow may count past every row.
	dialects map[string]*eval.Dialect // by the text of their options
	noRows   map[*model.Enum]model.Int
}

func newVersion(pkg *model.Package) *version {
	return &version{pkg: pkg, dialects: map[string]*eval.Dialect{}, noRows: map[*model.Enum]model.Int{}}
}

// noRow is an argument that stands for a value which is no row. Each version converts it to such a number of its own.
var noRow model.Value = model.Int{}

// convertArgs converts arguments of either version to those that a function of this version takes.
func (v *version) convertArgs(f *model.Func, args []model.Value) []model.Value {
	own := make([]model.Value, len(args))
	for i, arg := range args {
		own[i] = v.convert(arg, f.Params[i].Type)
	}
	return own
}

// convert converts a value of either version to the type t of this version. Rows and flags go by their keys.
// A row that this version lacks becomes a number that is no row, and a flag that it lacks is dropped.
func (v *version) convert(value model.Value, t *model.Type) model.Value {
	switch value := value.(type) {
	case *model.Row:
		if row := t.Enum.Row(value.Key); row != nil {
			return row
		}
		return v.numberOfNoRow(t.Enum)
	case model.Int:
		if t.Kind == model.KindRow {
			return v.numberOfNoRow(t.Enum)
		}
	case model.String:
		if t.Kind == model.KindSQL {
			return model.SQL{Value: value}
		}
	case model.Flags:
		keys := value.Keys()
		var members []int
		for i, member := range t.Flags.Members {
			if slices.Contains(keys, member.Key) {
				members = append(members, i)
			}
		}
		return t.Flags.Of(members...)
	case model.List:
		list := make(model.List, len(value))
		for i, item := range value {
			list[i] = v.convert(item, t.Elem)
		}
		return list
	}
	return value
}

func (v *version) numberOfNoRow(e *model.Enum) model.Int {
	if _, known := v.noRows[e]; !known {
		v.noRows[e] = e.NoRow()
	}
	return v.noRows[e]
}

// answer runs a call in the interpreter, and returns its results or its error as text.
func (v *version) answer(call model.Call) string {
	options := call.Options.String()
	if v.dialects[options] == nil {
		dialect, err := eval.New(v.pkg, call.Options)
		if err != nil {
			return "error: " + err.Error()
		}
		v.dialects[options] = dialect
	}
	results, err := v.dialects[options].Call(call.Func, call.Args)
	if err != nil {
		return "error: " + err.Error()
	}
	return eval.Results(call.Func, results)
}

// calls returns the same call in both versions. The arguments may be of either.
func (c *comparison) calls(f pair[*model.Func], args []model.Value, options pair[model.Record]) pair[model.Call] {
	return pairOf(
		model.Call{Func: f.old, Args: c.old.convertArgs(f.old, args), Options: options.old},
		model.Call{Func: f.new, Args: c.new.convertArgs(f.new, args), Options: options.new},
	)
}

// answersDiffer reports whether the interpreter answers a call differently in the two versions.
func (c *comparison) answersDiffer(calls pair[model.Call]) bool {
	return c.old.answer(calls.old) != c.new.answer(calls.new)
}

// command returns the `rulec query` command that makes a call in the new version.
func (c *comparison) command(call model.Call) string { return eval.Command(c.new.pkg, call) }

// witness returns the command for a call if the two versions answer it differently, and otherwise "".
func (c *comparison) witness(calls pair[model.Call]) string {
	if !c.answersDiffer(calls) {
		return ""
	}
	return c.command(calls.new)
}

// firstWitness tries a function with each of some argument lists, and returns the first witness, or "".
func (c *comparison) firstWitness(f pair[*model.Func], samples [][]model.Value, options pair[model.Record]) string {
	for _, args := range samples {
		witness := c.witness(c.calls(f, args, options))
		if witness != "" {
			return witness
		}
	}
	return ""
}
