package spec

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/load"
)

// readFiles reads the package in the directory p among the given files, and returns it with all messages about it.
func readFiles(t *testing.T, texts map[string]string) (source *Source, messages []string) {
	t.Helper()
	files := fstest.MapFS{}
	for name, text := range texts {
		files[name] = &fstest.MapFile{Data: []byte(text)}
	}
	var errs diag.List
	source = Read(load.OpenFS(files, "p"), &errs)
	for _, d := range errs.Sorted() {
		messages = append(messages, d.Message)
	}
	if source == nil {
		t.Fatal(messages)
	}
	return source, messages
}

// mergeTables reads a package of two files, which each give some keys of the table T.
func mergeTables(t *testing.T, first, later string) (table *Table, messages []string) {
	t.Helper()
	source, messages := readFiles(t, map[string]string{
		"p/rulec.toml": "[table.T]\n" + first,
		"p/later.toml": "[table.T]\n" + later,
	})
	return &source.Tables.Get("T").Spec, messages
}

// describeRow writes a row as its key, its aliases, its text, and the parts of each field's value.
func describeRow(key string, row TableRow) string {
	words := []string{key + fmt.Sprint(Texts(row.Aliases))}
	if row.Text.Node != nil {
		words = append(words, "text="+row.Text.Text)
	}
	for _, field := range row.Values {
		var parts []string
		for _, part := range field.Spec.Parts() {
			parts = append(parts, part.Text)
		}
		words = append(words, field.Key+"="+strings.Join(parts, "+"))
	}
	return strings.Join(words, " ")
}

func describeRows(table *Table) string {
	var rows []string
	for _, row := range table.Rows {
		rows = append(rows, describeRow(row.Key, row.Spec))
	}
	return strings.Join(rows, ", ")
}

func TestMergingRows(t *testing.T) {
	const first = "rows.a = { aliases = ['x'], text = 'A', f = 'one' }\nrows.b = {}"
	for later, want := range map[string]string{
		"rows.c = {}": "a[x] text=A f=one, b[], c[]",
		"rows.a = { override = true, aliases = 'y' }":      "a[y], b[]",
		"rows.a = { append = true, aliases = 'y' }":        "a[x y] text=A f=one, b[]",
		"rows.a = { append = true, aliases = [] }":         "a[x] text=A f=one, b[]",
		"rows.a = { append = true, f = 'two', g = 'new' }": "a[x] text=A f=one+two g=new, b[]",
		"rows.a = { remove = true }":                       "b[]",
		"rows.b = { append = true, text = 'B' }":           "a[x] text=A f=one, b[] text=B",
	} {
		table, messages := mergeTables(t, first, later)
		if got := describeRows(table); got != want || messages != nil {
			t.Errorf("%s: got %s and %q, want %s", later, got, messages, want)
		}
	}
}

func TestOverridingADefinitionReplacesItsSettings(t *testing.T) {
	table, messages := mergeTables(t,
		"strip = '_'\ntype = 'int8'\nfields.f = 'int'\nrows = ['a']",
		"override = true\nstrip = '__'\nfields.f = 'bool'\nrows = ['b']")
	got := []string{table.Strip.Text, table.Type.Text, table.Fields.Get("f").Spec.Type.Text, describeRows(table)}
	if want := []string{"__", "int8", "bool", "a[], b[]"}; !slices.Equal(got, want) || messages != nil {
		t.Errorf("got %q and %q, want %q", got, messages, want)
	}
}

func TestMergingRefuses(t *testing.T) {
	const first = "strip = '_'\nreserved = [1]\nfields.f = 'int'\nrows.a = { text = 'A' }"
	for later, want := range map[string]string{
		"strip = '_'":                            `"strip" is set twice`,
		"reserved = [2]":                         `"reserved" is set twice`,
		"fields.f = 'int'":                       `"f" is defined twice`,
		"rows.a = {}":                            `"a" is defined twice`,
		"override = true\nrows.a = {}":           `"a" is defined twice`,
		"rows.a = { append = true, text = 'B' }": `"text" is set twice`,
		"rows.z = { override = true }":           `there is no earlier "z" to amend`,
		"rows.z = { remove = true }":             `there is no earlier "z" to remove`,
		"rows.z = { append = true }":             `there is no earlier "z" to amend`,
		"fields.g = { optional = true }":         `"g" needs the key "type"`,
	} {
		_, messages := mergeTables(t, first, later)
		if !slices.Equal(messages, []string{want}) {
			t.Errorf("%s: got %q, want %s", later, messages, want)
		}
	}
}

func TestInherit(t *testing.T) {
	const first = `classes.c = { aliases = ['x'], text = 'C', f = 'class' }
		rows = { plain = {}, own = { aliases = ['y'], f = 'own' }, added = {}, more = {} }`
	const later = `rows.added = { append = true, aliases = ['y'], f = 'added' }
		rows.more = { append = true, aliases = ['z'] }`
	table, _ := mergeTables(t, first, later)
	class := &table.Classes.Get("c").Spec
	class.Aliases = slices.Grow(class.Aliases, 1) // room that the rows must not share

	inherited := map[string]TableRow{}
	for _, entry := range table.Rows {
		var row TableRow
		Inherit(&row, class)
		Inherit(&row, &entry.Spec)
		inherited[entry.Key] = row
	}
	for key, want := range map[string]string{
		"plain": "plain[x] text=C f=class",
		"own":   "own[y] text=C f=own",
		"added": "added[x y] text=C f=class+added",
		"more":  "more[x z] text=C f=class",
	} {
		if got := describeRow(key, inherited[key]); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
