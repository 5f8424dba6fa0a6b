package lower

import (
	"maps"
	"slices"
	"strings"

	"github.com/rulec/rulec/gen/internal/chars"
	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/load"
	"github.com/rulec/rulec/gen/internal/model"
	"github.com/rulec/rulec/gen/internal/spec"
)

// predeclared holds the types that rules can use without defining them, by name.
var predeclared = func() map[string]*model.Type {
	byName := map[string]*model.Type{}
	others := []*model.Type{model.BoolType, model.StringType, model.FloatType, model.CondType}
	for _, t := range slices.Concat(others, model.IntTypes) {
		byName[t.Name] = t
	}
	return byName
}()

// typeNamed returns the type that a name such as "uint8", "Color" or "[]Color" stands for, or nil after an error.
func (b *builder) typeNamed(name spec.String) *model.Type {
	if name.Node == nil {
		return nil // the key is required, so package spec has reported that it is missing
	}
	elem, isList := strings.CutPrefix(name.Text, "[]")
	t := b.types[elem]
	b.useType(name.Pos(), elem, t)
	if t == nil {
		t = predeclared[elem]
	}
	switch {
	case t == nil && strings.HasPrefix(elem, "[]"):
		b.errs.Errorf(name.Pos(), "the type %s is a list of lists, which rulec does not have", diag.Quote(name.Text)).
			Fix("give the inner lists to the rows of another table, and list those rows")
	case t == nil:
		b.errs.Unknown(name.Pos(), "type", elem, concat(maps.Keys(b.types), maps.Keys(predeclared)))
	case isList && t == model.CondType:
		b.errs.Errorf(name.Pos(), "a list cannot hold conditions").Fix("give each its own field")
	case isList:
		return model.SeqOf(t)
	default:
		return t
	}
	return nil
}

// simpleType is typeNamed for an option, an input or an output. It allows only the types that proofs can handle.
func (b *builder) simpleType(name spec.String) *model.Type {
	t := b.typeNamed(name)
	if t == nil {
		return nil
	}
	if t.Kind == model.KindList || t.Kind == model.KindFloat || t.Kind == model.KindCond {
		b.errs.Errorf(name.Pos(), "only a field can have the type %s", name.Text).
			Fix("use bool, string, an integer type, a table or a flag set")
		return nil
	}
	return t
}

// enumNamed returns the enum that a name stands for, or nil after an error.
func (b *builder) enumNamed(name spec.String) *model.Enum {
	t := b.typeNamed(name)
	if t == nil {
		return nil
	}
	if t.Enum == nil {
		b.errs.Errorf(name.Pos(), "%s is not a table", name.Text).Fix("name a table")
	}
	return t.Enum
}

// integerType returns the integer type that a name stands for, or nil after an error.
func (r reader) integerType(name spec.String) *model.Type {
	integers := maps.Clone(predeclared)
	maps.DeleteFunc(integers, func(_ string, t *model.Type) bool { return t.Kind != model.KindInt })
	if integers[name.Text] == nil {
		r.errs.Unknown(name.Pos(), "integer type", name.Text, maps.Keys(integers))
	}
	return integers[name.Text]
}

// newStructField returns a field for a generated struct, and takes its Go name.
// The caller is to set its type, and then to call addStructField.
func (b *builder) newStructField(parent *model.Type, entry *load.Node, about spec.About) *model.Var {
	v := &model.Var{Name: entry.Key, Go: about.Go.Or(Camel(entry.Key)), Doc: about.Doc.Or(""), Pos: entry.KeyPos()}
	b.names.take(nameRequest{memberOf: parent.Name, name: v.Go, pos: v.Pos, origin: entryOrigin{entry}})
	if chars.IsIdentifier(v.Go) && !chars.IsExported(v.Go) {
		b.errs.Errorf(v.Pos, "the field %s of %s would not be exported", diag.Quote(v.Go), parent.Name).
			Fix(`give it a name with go = "Name"`)
	}
	return v
}

// addStructField adds v to a struct, unless an error has left it without a type.
func addStructField(parent *model.Type, v *model.Var) {
	if v.Type != nil {
		v.Index = len(parent.Fields)
		parent.Fields = append(parent.Fields, v)
	}
}

// varNamed returns the variable that rules know by the given name, or nil.
func varNamed(vars []*model.Var, name string) *model.Var {
	for _, v := range vars {
		if v.Name == name {
			return v
		}
	}
	return nil
}
