package spec

import (
	"encoding/json"
	"slices"

	"github.com/rulec/rulec/gen/internal/load"
)

// A schema is the part of JSON Schema that the format needs. It has no "required",
// since another file may give what one file lacks.
type schema struct {
	Dialect     string             `json:"$schema,omitempty"`
	Title       string             `json:"title,omitempty"`
	Description string             `json:"description,omitempty"`
	Type        []string           `json:"type,omitempty"`
	Enum        []string           `json:"enum,omitempty"`
	Pattern     string             `json:"pattern,omitempty"`
	Properties  map[string]*schema `json:"properties,omitempty"`
	Others      json.Marshaler     `json:"additionalProperties,omitempty"` // a *schema, or noOthers
	Items       *schema            `json:"items,omitempty"`
	AnyOf       []*schema          `json:"anyOf,omitempty"`
}

// noOthers is the Others of an object that has no keys besides its Properties.
var noOthers = json.RawMessage("false")

func ofType(names ...string) *schema { return &schema{Type: names} }

func arrayOf(item *schema) *schema { return &schema{Type: []string{"array"}, Items: item} }

// closedObject returns the schema of an object that has only the Properties that the caller adds.
func closedObject() *schema {
	return &schema{Type: []string{"object"}, Properties: map[string]*schema{}, Others: noOthers}
}

// MarshalJSON marshals s in the usual way. It exists so that a *schema can be stored in Others.
func (s *schema) MarshalJSON() ([]byte, error) {
	type plain schema // which lacks this method
	return json.Marshal((*plain)(s))
}

var jsonTypes = map[load.Kind]string{
	load.String:  "string",
	load.Integer: "integer",
	load.Bool:    "boolean",
	load.Table:   "object",
}

// JSONSchema returns the JSON Schema of a rule file.
func JSONSchema() ([]byte, error) { return json.MarshalIndent(fileSchema(), "", "  ") }

func fileSchema() *schema {
	root := describer{}.describe(shapeFor[File](), nil)
	root.Dialect = "http://json-schema.org/draft-07/schema#"
	root.Title = "rulec rule file"
	describeAPIs(root)
	return root
}

// A describer turns shapes into schemas.
type describer struct {
	inRow bool // it is inside a row or a class, where a loop may fill in {braces}
}

// describe returns the schema of a value that has the shape s. It is a value of the field f, or f is nil.
func (d describer) describe(s *shape, f *field) *schema {
	switch s.kind {
	case scalarShape:
		return d.scalar(s, f)
	case listShape:
		item := d.describe(s.elem, nil)
		return &schema{AnyOf: []*schema{arrayOf(item), item}} // one item may stand for an array
	case namedShape:
		return d.named(s, f)
	default:
		return d.table(s)
	}
}

func (d describer) scalar(s *shape, f *field) *schema {
	out := new(schema)
	for _, kind := range s.tomlKinds {
		out.Type = append(out.Type, jsonTypes[kind])
	}
	if f != nil {
		out.Enum = f.oneOf
	}
	if d.inRow && slices.Equal(out.Type, []string{"boolean"}) {
		// The boolean may be an expression such as "{n > 8}". Every other scalar takes a string anyway.
		out.Type = append(out.Type, "string")
		out.Pattern = `^\{.*\}$`
	}
	return out
}

func (d describer) named(s *shape, f *field) *schema {
	inner := describer{inRow: d.inRow || f.is(roleRows) || f.is(roleClasses)}
	out := ofType("object")
	out.Others = inner.describe(s.elem, nil)
	if f.is(roleListed) {
		out.Type = append(out.Type, "array", "string")
		out.Items = ofType("string")
	}
	return out
}

// table returns the schema of a struct: an object with its keys, or any value that is short for that.
func (d describer) table(s *shape) *schema {
	object := closedObject()
	forms := []*schema{object}
	for _, f := range s.fields {
		value := d.valueOf(f)
		value.Description = f.doc
		if f.is(roleRest) {
			object.Others = value
		} else {
			object.Properties[f.key] = value
		}

		if f.is(roleShort) {
			forms = append(forms, value)
		} else if f.is(roleMany) {
			asArray := value.AnyOf[0] // the first of the two forms of a list
			forms = append(forms, asArray)
		}
	}
	if len(forms) > 1 {
		return &schema{AnyOf: forms}
	}
	return object
}

// valueOf returns the schema of what stands after the key of f, or after any of the keys that f collects.
func (d describer) valueOf(f *field) *schema {
	switch {
	case f.is(roleRest):
		return d.describe(f.elem, nil)
	case f.is(roleYields):
		return new(schema) // a column of the same name may have any type
	}
	return d.describe(f.shape, f)
}
