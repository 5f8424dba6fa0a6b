package importer

import (
	"fmt"
	"go/token"
	"slices"
	"strings"

	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/load"
	"github.com/rulec/rulec/gen/internal/lower"
	"github.com/rulec/rulec/gen/internal/model"
	"github.com/rulec/rulec/gen/internal/spec"
)

// print returns the text of the rule file.
func (d *document) print() string {
	var out strings.Builder
	printComment(&out, d.notes)
	for i, t := range d.tables {
		if i > 0 {
			out.WriteString("\n")
		}
		t.print(&out, d.goNames)
	}
	if out.Len() > load.MaxFile {
		d.errs.Errorf(diag.Pos{}, "the rules would have %d bytes; the limit is %d", out.Len(), load.MaxFile).
			Fix("import less at a time")
	}
	return out.String()
}

func printComment(out *strings.Builder, lines []string) {
	for _, line := range lines {
		out.WriteString(strings.TrimSpace("# "+diag.Visible(line)) + "\n")
	}
}

// print writes the section with the settings and fields of a table, then that of its rows, and then that of any groups.
func (t *table) print(out *strings.Builder, goNames nameSet) {
	section := "table." + model.TOMLKey(t.name)
	rowsSection := section + ".rows"
	if t.isFlags {
		section = "flags." + model.TOMLKey(t.name)
		rowsSection = section + ".members"
	}

	printComment(out, t.comment)
	fmt.Fprintf(out, "[%s]\n", section)
	if t.ignoreCase {
		out.WriteString("ignore_case = true\n")
	}
	for _, setting := range t.settings {
		out.WriteString(setting + "\n")
	}
	fields := t.declareFields()
	for _, f := range fields {
		f.print(out)
	}

	fmt.Fprintf(out, "\n[%s]\n", rowsSection)
	for i, r := range t.rows {
		if !t.hasGoNames {
			r.reserveGoName(t.name+lower.Camel(r.key), goNames)
		}
		r.print(out, cellsOf(fields, i))
	}

	if len(t.groups) > 0 {
		fmt.Fprintf(out, "\n[%s.groups]\n", section)
	}
	for _, group := range t.groups {
		group.print(out, nil)
	}
}

// A declaredField is a field with the names and the default that the rules give it.
type declaredField struct {
	field
	key          string
	method       string      // the Go method that returns it
	defaultValue model.Value // nil if it has none
}

// tableMethods are the methods that a table's type may have without any field.
var tableMethods = []string{"String", "IsValid", "MarshalText", "UnmarshalText", "Token", "Spellings"}

// declareFields gives each field a key and a method that clash with nothing.
func (t *table) declareFields() []declaredField {
	keys := newNameSet(spec.ReservedKeys[spec.TableRow]()...)
	methods := newNameSet(tableMethods...)
	var declared []declaredField
	for _, f := range t.fields {
		key := keys.addUnique(truncate(f.name), "_")
		method := f.reserveMethod(methods)
		declared = append(declared, declaredField{field: f, key: key, method: method, defaultValue: f.majorityValue()})
	}
	return declared
}

// reserveMethod returns a free name for the method that returns the field.
func (f field) reserveMethod(methods nameSet) string {
	name := lower.Camel(truncate(f.name))
	if !token.IsExported(name) {
		name = "Field" + name
	}
	if f.isList() {
		return methods.addUnique(name, "_", "*Len", "*At")
	}
	return methods.addUnique(name, "_")
}

func (f declaredField) print(out *strings.Builder) {
	var settings inlineTable
	settings.addString("type", f.typ)
	isImplied := f.isList() && model.Equal(f.defaultValue, model.List{}) // a list is empty by default anyway
	if f.defaultValue != nil && !isImplied {
		settings.add("default", f.defaultValue)
	}
	if f.isOptional() {
		settings.turnOn("optional")
	}
	if f.method != lower.Camel(f.key) {
		settings.addString("go", f.method)
	}
	fmt.Fprintf(out, "fields.%s = %s\n", model.TOMLKey(f.key), settings)
}

// cellsOf returns the values of one row that differ from the defaults.
func cellsOf(fields []declaredField, rowIndex int) inlineTable {
	var cells inlineTable
	for _, f := range fields {
		if v := f.values[rowIndex]; v != nil && !model.Equal(v, f.defaultValue) {
			cells.add(f.key, v)
		}
	}
	return cells
}

// reserveGoName reserves the name of a row's constant. If the usual one is taken, it gives the row another.
func (r *row) reserveGoName(usual string, goNames nameSet) {
	name := goNames.addUnique(usual, "_")
	if name != usual {
		r.settings.addString("go", name)
	}
}

func (r row) print(out *strings.Builder, cells inlineTable) {
	pairs := slices.Clone(r.settings)
	if strings.Contains(r.key, "{") && strings.Contains(r.key, "}") {
		pairs.addString("allow", "the braces are part of the key") // or rulec would warn of a forgotten `for`
	}
	if len(r.aliases) > 0 {
		pairs.add("aliases", listOfStrings(r.aliases))
	}
	pairs = append(pairs, cells...)

	printComment(out, r.Above)
	fmt.Fprintf(out, "%s = %s", model.TOMLKey(r.key), pairs)
	if r.Beside != "" {
		out.WriteString(" # " + diag.Visible(r.Beside))
	}
	out.WriteString("\n")
}
