package spec

import (
	"maps"
	"slices"
	"sync"
)

// A Slot says what may stand at one place in a rule file. An editor starts at Top, and
// follows the keys down to its cursor. The zero Slot is a place about which nothing is known.
type Slot struct {
	Doc   string
	forms []*schema // the alternatives, flattened so that none has an AnyOf
}

// Top returns the slot of a whole file.
var Top = sync.OnceValue(func() Slot { return slotOf(fileSchema()) })

func slotOf(s *schema) Slot {
	slot := Slot{Doc: s.Description}
	if s.AnyOf == nil {
		slot.forms = []*schema{s}
	}
	for _, form := range s.AnyOf {
		slot.forms = append(slot.forms, slotOf(form).forms...)
	}
	return slot
}

// At returns the slot of a key of the table in s. isOwn is true for a key
// that the format defines, and false for one that the author chooses, such as the key of a row.
func (s Slot) At(key string) (slot Slot, isOwn bool) {
	for _, form := range s.forms {
		if own := form.Properties[key]; own != nil {
			return slotOf(own), true
		}
		if other, isAllowed := form.Others.(*schema); isAllowed {
			slot = slotOf(other)
		}
	}
	return slot, false
}

// Item returns the slot of an item of the array in s.
func (s Slot) Item() (item Slot) {
	for _, form := range s.forms {
		if form.Items != nil {
			item.forms = append(item.forms, slotOf(form.Items).forms...)
		}
	}
	return item
}

// Keys returns the keys that the format defines for the table in s, sorted.
func (s Slot) Keys() (keys []string) {
	for _, form := range s.forms {
		keys = slices.AppendSeq(keys, maps.Keys(form.Properties))
	}
	slices.Sort(keys)
	return slices.Compact(keys)
}

// Choices returns the strings that s takes, if it takes only some.
func (s Slot) Choices() (choices []string) {
	for _, form := range s.forms {
		choices = append(choices, form.Enum...)
	}
	return choices
}

// TakesBool reports whether true and false may stand in s, as far as the format alone tells.
func (s Slot) TakesBool() bool {
	return slices.ContainsFunc(s.forms, func(form *schema) bool {
		takesAnything := form.Type == nil && form.Enum == nil
		return takesAnything || slices.Contains(form.Type, "boolean")
	})
}

// HasAuthorKeys reports whether s holds entries whose keys the author chooses, as a table or as an array of the keys.
func (s Slot) HasAuthorKeys() bool {
	return slices.ContainsFunc(s.forms, func(form *schema) bool {
		_, takesOthers := form.Others.(*schema)
		return takesOthers && form.Properties == nil
	})
}

// A Section says under which keys one kind of definition has its rows and its classes.
type Section struct {
	Rows    []string // the keys whose entries may have loops, such as "tokens" and "words"
	Classes string   // the key of its classes, or "" if it has none
	Extends string   // the one of Rows whose entries can extend the classes; the last, if several can
}

// Sections returns the kinds of definition, by their keys.
var Sections = sync.OnceValue(func() map[string]Section {
	sections := map[string]Section{}
	for _, kind := range shapeFor[File]().fieldsWith(roleDefinitions) {
		sections[kind.key] = sectionOf(kind.elem)
	}
	return sections
})

func sectionOf(definition *shape) (section Section) {
	classes := definition.byRole[roleClasses]
	for _, rows := range definition.fieldsWith(roleRows) {
		section.Rows = append(section.Rows, rows.key)
		if classes != nil && classes.elem.Type == rows.elem.Type {
			section.Classes = classes.key
			section.Extends = rows.key
		}
	}
	return section
}
