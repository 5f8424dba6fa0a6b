package emit

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/rulec/rulec/gen/internal/model"
)

func (f *file) probe(fn *model.Func, p model.Probe) string {
	if p.Form != model.General {
		return f.tunedLookup(p)
	}
	var args []string
	for _, param := range fn.Params {
		args = append(args, param.Name)
	}
	if fn.Unmarshals() {
		entry := f.entry(p.Lookup, fn.Params) + "(string(text))"
		return expand("enum.unmarshal", with{"Entry": entry, "Row": f.column(p.Columns[0])("i"), "Name": fn.Results[0].Name})
	}
	body := "i := " + f.entry(p.Lookup, fn.Params) + "(" + strings.Join(args, ", ") + ")\n"
	if len(p.Columns) == 1 {
		return body + f.result(p.Columns[0])("i")
	}
	var cells []string
	for _, c := range p.Columns {
		cells = append(cells, f.column(c)("i"))
	}
	return body + "return " + strings.Join(cells, ", ")
}

// entry returns the name of a function from the arguments of a lookup to its entry.
func (f *file) entry(l *model.Lookup, params []*model.Var) string {
	if f.entries[l] != "" {
		return f.entries[l]
	}
	if len(l.Indexes) == 1 && len(l.Indexes[0].Params) == len(params) && l.Indexes[0].Only == nil {
		return f.finder(l, l.Indexes[0], params).name
	}
	// A branch on an entry is hard to predict and late to resolve, so the first arguments
	// that some index is guarded for go their own way, and the rest need no more than one try.
	var guarded []*model.Row
	for _, index := range l.Indexes {
		guarded = append(guarded, slices.DeleteFunc(slices.Clone(index.Only), func(row *model.Row) bool { return slices.Contains(guarded, row) })...)
	}
	chain := func(first *model.Row) (code string) {
		for _, index := range slices.Backward(l.Indexes) {
			call := f.finder(l, index, params).name + "(" + strings.Join(argumentNames(index.Params), ", ") + ")"
			switch {
			case index.Only != nil && !slices.Contains(index.Only, first):
			case code == "":
				code = "return " + call + "\n"
			default:
				code = "if i := " + call + "; i != 0 {\nreturn i\n}\n" + code
			}
		}
		return code
	}
	body := ""
	for _, row := range guarded {
		body += "if a == " + f.literal(params[0].Type, row) + " {\n" + chain(row) + "}\n"
	}
	body += chain(nil)
	all := make([]int, len(params))
	for i := range all {
		all[i] = i
	}
	f.entries[l] = f.helper(l.Name + "Entry")
	f.printf("\n// %s tries each index in turn, and returns the entry or 0.\nfunc %[1]s(%s) uint {\n%s}\n", f.entries[l], declareArguments(all, params), body)
	return f.entries[l]
}

// argumentNames names the parameters of a private function after their places.
func argumentNames(places []int) (names []string) {
	for _, place := range places {
		if names = append(names, "a"); place > 0 {
			names[len(names)-1] = "a" + strconv.Itoa(place)
		}
	}
	return names
}

func declareArguments(places []int, params []*model.Var) string {
	declared := argumentNames(places)
	for i, place := range places {
		declared[i] += " " + strings.Replace(typeName(params[place].Type), "[]byte", "string", 1)
	}
	return strings.Join(declared, ", ")
}

// A finder is a private function from a key to its entry, or 0.
type finder struct {
	name    string
	strings *stringTables // if the key is one string that is found by hashing
}

func (f *file) finder(l *model.Lookup, index *model.Index, params []*model.Var) *finder {
	if f.finders[index] != nil {
		return f.finders[index]
	}
	stem := l.Name
	if at := slices.Index(l.Indexes, index); at > 0 {
		stem += strconv.Itoa(at + 1)
	}
	if first := params[index.Params[0]].Type; len(index.Params) == 1 && first.Kind == model.KindString {
		f.finders[index] = f.stringFinder(stem, keysOf(l, index, index.Params[0]), index.Fold, false)
		return f.finders[index]
	}

	var body string
	if t := params[0].Type; t.Kind == model.KindForeign {
		// The values of the host's constants are not known, so the compiler must plan this one.
		body = "switch a {\n"
		for _, entry := range index.Entries {
			body += fmt.Sprintf("case %s:\nreturn %d\n", f.literal(t, l.Entries[entry].Args[0]), entry)
		}
		body += "}\nreturn 0"
	} else {
		body = f.findKey(stem, l, index, params)
	}
	f.finders[index] = &finder{name: f.helper(stem + "Find")}
	f.printf("\n// %s returns the entry of a key, or 0.\nfunc %[1]s(%s) uint {\n%s\n}\n", f.finders[index].name, declareArguments(index.Params, params), body)
	return f.finders[index]
}
