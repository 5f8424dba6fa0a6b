package property

import (
	"cmp"
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/BurntSushi/toml"

	"github.com/rulec/rulec/internal/cli"
	"github.com/rulec/rulec/tests/kit"
)

// A schemaNode is the part of the JSON Schema that describes one value.
type schemaNode struct {
	Description          string
	Properties           map[string]*schemaNode
	AdditionalProperties json.RawMessage
	Items                *schemaNode
	AnyOf                []*schemaNode
}

// forms returns n, each alternative form that its value may take, and the forms of its items if it is an array.
func (n *schemaNode) forms() []*schemaNode {
	if n == nil {
		return nil
	}
	forms := append([]*schemaNode{n}, n.Items.forms()...)
	for _, form := range n.AnyOf {
		forms = append(forms, form.forms()...)
	}
	return forms
}

// namedEntries returns the schema of those entries of a table whose keys the author chooses, such as rows, or nil.
func (n *schemaNode) namedEntries() *schemaNode {
	var entries *schemaNode
	if err := json.Unmarshal(n.AdditionalProperties, &entries); err != nil {
		return nil // the schema has a boolean there, or nothing
	}
	return entries
}

// A ruleKey is a key of the rule format. Keys of one name that do different jobs have different descriptions.
type ruleKey struct{ name, description string }

// inertKeys are the keys that, with all keys below them, affect nothing that a program calls.
var inertKeys = []string{"doc", "allow", "tests", "examples", "templates"}

// addKeys adds to a set every key below n that is not inert.
func (n *schemaNode) addKeys(keys map[ruleKey]bool) {
	for _, form := range n.forms() {
		for name, property := range form.Properties {
			if slices.Contains(inertKeys, name) {
				continue
			}
			keys[ruleKey{name, property.Description}] = true
			if name != "api" { // below it are the names of parts, which are all set in one way
				property.addKeys(keys)
			}
		}
		form.namedEntries().addKeys(keys)
	}
}

// dropEdited removes from a set each key that has been added or changed between two decoded TOML values.
func (n *schemaNode) dropEdited(keys map[ruleKey]bool, before, after any) {
	if reflect.DeepEqual(before, after) {
		return
	}
	oldItems, _ := before.([]any)
	newItems, _ := after.([]any)
	for i, item := range newItems {
		var oldItem any
		if i < len(oldItems) {
			oldItem = oldItems[i]
		}
		n.dropEdited(keys, oldItem, item)
	}
	oldTable, _ := before.(map[string]any)
	newTable, _ := after.(map[string]any)
	for name, value := range newTable {
		if reflect.DeepEqual(oldTable[name], value) {
			continue
		}
		for _, form := range n.forms() {
			property := cmp.Or(form.Properties[name], form.namedEntries())
			if property != nil {
				delete(keys, ruleKey{name, property.Description})
				property.dropEdited(keys, oldTable[name], value)
			}
		}
	}
}

// A key that no draft edits could change what a program does without TestDiffMissesNothing ever seeing it.
func TestDraftsEditEveryKey(t *testing.T) {
	t.Parallel()
	text, err := kit.Rulec(cli.Session.Schema)
	kit.Must(t, err)
	var schema schemaNode
	kit.Must(t, json.Unmarshal([]byte(text), &schema))
	unedited := map[ruleKey]bool{}
	schema.addKeys(unedited)

	for _, d := range kit.Drafts(t) {
		original := d.Files(nil)
		for _, edited := range singleEdits(d) {
			for name := range edited {
				before := decodeTOML(t, original[name])
				after := decodeTOML(t, edited[name])
				schema.dropEdited(unedited, before, after)
				schema.dropEdited(unedited, after, before) // for the keys that the edit removes
			}
		}
	}
	var missing []string
	for key := range unedited {
		missing = append(missing, fmt.Sprintf("%s: %s", key.name, key.description))
	}
	slices.Sort(missing)
	if missing != nil {
		t.Errorf("no choice in testdata/edits changes these keys:\n%s", strings.Join(missing, "\n"))
	}
}

// singleEdits returns the files of each version of a draft in which exactly one choice is not at its first alternative.
func singleEdits(d *kit.Draft) (versions []map[string]string) {
	for _, c := range d.Choices {
		for alternative := 1; alternative < c.Alternatives; alternative++ {
			versions = append(versions, d.Files(map[string]int{c.Label: alternative}))
		}
	}
	return versions
}

func decodeTOML(t *testing.T, text string) (tree map[string]any) {
	if _, err := toml.Decode(text, &tree); err != nil {
		t.Fatalf("%v in\n%s", err, text)
	}
	return tree
}
