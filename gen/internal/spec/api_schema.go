package spec

import (
	"maps"
	"slices"
)

// describeAPIs fills in the schema of `api` in each section. The shape of
// an API cannot give that, since each kind of definition has different parts.
func describeAPIs(root *schema) {
	describeAPI(root.Properties["package"], "package")
	for kind := range partsByKind {
		definition := root.Properties[kind].Others.(*schema)
		describeAPI(definition, kind)
	}
}

// describeAPI fills in the `api` of one table: it takes a table of parts, a list of them, or a single one.
func describeAPI(owner *schema, section string) {
	parts := partsByAddress(PartsOf(section))
	table, list := describeParts(parts)
	owner.Properties["api"].AnyOf = []*schema{table, list, describeKeys(parts)}
}

// describeParts returns the two forms in which parts can be given.
func describeParts(parts map[string]*Part) (table, list *schema) {
	table = closedObject()
	for key, part := range parts {
		table.Properties[key] = describePart(part)
	}
	// A list may also hold tables. They are rare, and describing them in full would double the size of the schema.
	item := &schema{AnyOf: []*schema{describeKeys(parts), ofType("object")}}
	return table, arrayOf(item)
}

// describeKeys returns the schema of a string that names one of the parts.
func describeKeys(parts map[string]*Part) *schema {
	return &schema{Type: []string{"string"}, Enum: slices.Sorted(maps.Keys(parts))}
}

// describePart returns the schema of the setting of one part: a boolean,
// a new name, or the settings of its own parts if it is a secondary type.
func describePart(part *Part) *schema {
	plain := &schema{Description: part.Doc, Type: []string{"boolean", "string"}}
	if part.Fixed {
		plain.Type = []string{"boolean"}
	}
	if part.Parts == nil {
		return plain
	}
	table, list := describeParts(partsByAddress(part.Parts))
	return &schema{Description: part.Doc, AnyOf: []*schema{plain, table, list}}
}
