package lower

import "github.com/rulec/rulec/gen/internal/model"

// These are shorthands for writing down the signature of a model.Func.

func param(name string, t *model.Type) *model.Var { return &model.Var{Name: name, Type: t} }

func params(list ...*model.Var) []*model.Var { return list }

func results(list ...*model.Type) []*model.Type { return list }

// resultsOf returns the results of a function that reads a cell of each column.
// The value of an optional column is followed by a bool that says whether there is one.
func resultsOf(columns ...*model.Column) (types []*model.Type) {
	for _, column := range columns {
		types = append(types, column.Type)
		if column.Optional {
			types = append(types, model.BoolType)
		}
	}
	return types
}

// methodOf returns a method of t that has no parameter besides its receiver, v.
func methodOf(t *model.Type, name, doc string, body model.Body, out ...*model.Type) *model.Func {
	return &model.Func{Name: name, Doc: doc, Method: true, Params: params(param("v", t)), Results: out, Body: body}
}
