// Package importer turns the tables of other generators into rules.
package importer

import (
	"fmt"
	"go/token"
	"slices"
	"strconv"
	"strings"

	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/lower"
	"github.com/rulec/rulec/gen/internal/model"
	"github.com/rulec/rulec/gen/internal/spec"
)

// A table is what an importer has read.
type table struct {
	name       string
	ignoreCase bool
	keys       []string
	fields     []*field
	errs       *diag.List
	notes      []string
}

type field struct {
	name, typ string
	values    []model.Value // for each row; nil where it has none
}

// note says what was not carried over as it stood, both to the user and in the rules.
func (t *table) note(pos diag.Pos, format string, args ...any) {
	t.errs.Warnf(pos, format, args...)
	t.notes = append(t.notes, fmt.Sprintf(format, args...))
}

// exported makes an exported Go name of any text.
func exported(text string) string {
	name := lower.Camel(strings.Trim(text, "_"))
	if !token.IsExported(name) {
		return "Table" + name
	}
	return name
}

// names hands out Go names that differ.
type names map[string]bool

// take returns name, or else a numbered one, such that it is free with each of the suffixes too.
func (n names) take(name string, suffixes ...string) string {
	suffixes = append(suffixes, "")
	free := name
	for i := 2; slices.ContainsFunc(suffixes, func(suffix string) bool { return n[free+suffix] }); i++ {
		free = name + "_" + strconv.Itoa(i)
	}
	for _, suffix := range suffixes {
		n[free+suffix] = true
	}
	return free
}

// usual returns the value that more than half of the rows have, or nil.
func (f *field) usual() model.Value {
	counts := map[string]int{}
	for _, v := range f.values {
		if counts[model.Show(v)]++; 2*counts[model.Show(v)] > len(f.values) && len(f.values) > 2 && !slices.Contains(f.values, nil) {
			return v
		}
	}
	return nil
}

// toml returns a value as TOML can hold it.
func toml(v model.Value) string {
	switch v := v.(type) {
	case model.Int:
		if !model.Int64Type.Holds(v) {
			return `"` + v.String() + `"`
		}
	case model.Float:
		if !strings.ContainsAny(v.String(), ".en") {
			return v.String() + ".0"
		}
	case model.List:
		return "[" + strings.Join(slices.Collect(model.Names(v, toml)), ", ") + "]"
	}
	return v.String()
}

func inline(pairs []string) string {
	if len(pairs) == 0 {
		return "{}"
	}
	return "{ " + strings.Join(pairs, ", ") + " }"
}

// String returns the table as rules that compile as they are.
func (t *table) String() string {
	var out strings.Builder
	for _, note := range t.notes {
		out.WriteString("# " + diag.Visible(note) + "\n")
	}
	fmt.Fprintf(&out, "[table.%s]\n", model.TOMLKey(t.name))
	if t.ignoreCase {
		out.WriteString("ignore_case = true\n")
	}
	defaults := t.writeFields(&out)

	fmt.Fprintf(&out, "\n[table.%s.rows]\n", model.TOMLKey(t.name))
	constants := names{t.name: true, t.name + "Values": true, "Num" + t.name: true}
	for _, suffix := range []string{"", "Bytes", "At", "BytesAt"} {
		constants["Lookup"+t.name+suffix] = true
	}
	for i, key := range t.keys {
		var pairs []string
		natural := t.name + lower.Camel(key)
		if name := constants.take(natural); name != natural {
			pairs = append(pairs, "go = "+strconv.Quote(name))
		}
		for j, f := range t.fields {
			if v := f.values[i]; v != nil && !model.Equal(v, defaults[j]) {
				pairs = append(pairs, model.TOMLKey(f.name)+" = "+toml(v))
			}
		}
		out.WriteString(model.TOMLKey(key) + " = " + inline(pairs) + "\n")
	}
	return out.String()
}

// writeFields declares the fields, and returns the default of each.
func (t *table) writeFields(out *strings.Builder) (defaults []model.Value) {
	keys, methods := names{}, names{"String": true, "IsValid": true, "MarshalText": true, "UnmarshalText": true}
	for _, key := range spec.OwnKeys[spec.TableRow]() {
		keys[key] = true
	}
	for _, f := range t.fields {
		method, isList := lower.Camel(f.name), strings.HasPrefix(f.typ, "[]")
		if !token.IsExported(method) {
			method = "Field" + method
		}
		if isList {
			method = methods.take(method, "Len", "At")
		} else {
			method = methods.take(method)
		}
		f.name, defaults = keys.take(f.name), append(defaults, f.usual())
		pairs := []string{"type = " + model.String(f.typ).String()}
		if usual := defaults[len(defaults)-1]; usual != nil {
			pairs = append(pairs, "default = "+toml(usual))
		} else if slices.Contains(f.values, nil) && !isList {
			pairs = append(pairs, "optional = true")
		}
		if method != lower.Camel(f.name) {
			pairs = append(pairs, "go = "+strconv.Quote(method))
		}
		fmt.Fprintf(out, "fields.%s = %s\n", model.TOMLKey(f.name), inline(pairs))
	}
	return defaults
}

// typeOf returns the type of a field that has the given values, or "" if there is none.
func typeOf(values []model.Value) string {
	var items []model.Value
	kinds := map[string]bool{}
	var least, most model.Int
	for _, v := range values {
		switch v := v.(type) {
		case model.List:
			kinds["list"], items = true, append(items, v...)
		case model.Int:
			if kinds["int"] = true; v.Compare(least) < 0 {
				least = v
			} else if v.Compare(most) > 0 {
				most = v
			}
		case model.Float:
			kinds["float64"] = true
		case model.Bool:
			kinds["bool"] = true
		case model.String:
			kinds["string"] = true
		}
	}
	switch smallest := model.SmallestInt(least, most); {
	case len(kinds) == 2 && kinds["int"] && kinds["float64"], len(kinds) == 1 && kinds["float64"]:
		return "float64"
	case len(kinds) > 1 || smallest == nil:
	case kinds["list"]:
		if elem := typeOf(items); elem != "" && elem[0] != '[' && !slices.Contains(items, nil) {
			return "[]" + elem
		}
	case kinds["int"] && model.IntType.Holds(least) && model.IntType.Holds(most):
		return "int"
	case kinds["int"]:
		return smallest.Name
	case kinds["bool"]:
		return "bool"
	default:
		return "string"
	}
	return ""
}
