package emit

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/rulec/rulec/gen/internal/model"
	"github.com/rulec/rulec/gen/internal/plan"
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
	var body strings.Builder
	for _, index := range l.Indexes {
		call := fmt.Sprintf("if i := %s(%s); i != 0 {\nreturn i\n}\n", f.finder(l, index, params).name, strings.Join(argumentNames(index.Params), ", "))
		var guards []string
		for _, row := range index.Only {
			guards = append(guards, "a == "+f.literal(params[0].Type, row))
		}
		if guards != nil {
			call = "if " + strings.Join(guards, " || ") + " {\n" + call + "}\n"
		}
		body.WriteString(call)
	}
	all := make([]int, len(params))
	for i := range all {
		all[i] = i
	}
	f.entries[l] = f.helper(l.Name + "Entry")
	f.printf("\n// %s tries each index in turn, and returns the entry or 0.\nfunc %[1]s(%s) uint {\n%sreturn 0\n}\n", f.entries[l], declareArguments(all, params), body.String())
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
		f.finders[index] = f.stringFinder(stem, keysOf(l, index), index.Fold, false)
		return f.finders[index]
	}

	names := argumentNames(index.Params)
	var body string
	if t := params[0].Type; t.Kind == model.KindForeign {
		// The values of the host's constants are not known, so the compiler must plan this one.
		body = "switch a {\n"
		for _, entry := range index.Entries {
			body += fmt.Sprintf("case %s:\nreturn %d\n", f.literal(t, l.Entries[entry].Args[0]), entry)
		}
		body += "}\nreturn 0"
	} else {
		keys := make([]tuple, len(index.Entries))
		for i, entry := range index.Entries {
			keys[i] = tuple{make([]model.Int, len(names)), entry}
		}
		for part, place := range index.Params {
			names[part] = f.keyPart(stem, params[place], names[part], index, func(i int) model.Value { return l.Entries[index.Entries[i]].Args[place] },
				func(i int, n model.Int) { keys[i].parts[part] = n })
		}
		body = f.findTuple(stem, names, keys)
	}
	f.finders[index] = &finder{name: f.helper(stem + "Find")}
	f.printf("\n// %s returns the entry of a key, or 0.\nfunc %[1]s(%s) uint {\n%s\n}\n", f.finders[index].name, declareArguments(index.Params, params), body)
	return f.finders[index]
}

// keyPart makes an integer of one part of each key, and returns the expression that does so
// at run time. A string becomes its number among those that occur, by a lookup of its own.
func (f *file) keyPart(stem string, param *model.Var, name string, index *model.Index, part func(key int) model.Value, set func(key int, n model.Int)) string {
	var distinct []plan.Key
	numbers := map[string]int{}
	for i := range index.Entries {
		if param.Type.Kind != model.KindString {
			set(i, model.Number(part(i)))
			continue
		}
		text := index.Text(part(i))
		if numbers[text] == 0 {
			distinct = append(distinct, plan.Key{Text: text, Entry: len(distinct) + 1})
			numbers[text] = len(distinct)
		}
		set(i, model.IntOf(numbers[text]))
	}
	switch param.Type.Kind {
	case model.KindString:
		return f.stringFinder(stem+strings.ToTitle(param.Name[:1])+param.Name[1:], distinct, index.Fold, false).name + "(" + name + ")"
	case model.KindBool:
		f.kernels["load.go"] = true
		return "rulecLoadIf(" + name + ", 1)"
	}
	return name
}

func keysOf(l *model.Lookup, index *model.Index) []plan.Key {
	keys := make([]plan.Key, len(index.Entries))
	for i, entry := range index.Entries {
		keys[i] = plan.Key{Text: index.Text(l.Entries[entry].Args[index.Params[0]]), Entry: entry}
	}
	return keys
}

// A tuple is a key of integers, and its entry.
type tuple struct {
	parts []model.Int
	entry int
}

// findTuple returns the statements that return the entry of the key whose parts the expressions give, or 0.
func (f *file) findTuple(stem string, parts []string, keys []tuple) string {
	if len(keys) == 0 {
		return "return 0"
	}
	ends := func(part int) (least, most model.Int) {
		order := func(a, b tuple) int { return a.parts[part].Compare(b.parts[part]) }
		return slices.MinFunc(keys, order).parts[part], slices.MaxFunc(keys, order).parts[part]
	}
	if least, most := ends(0); len(parts) == 1 && most.Bits()-least.Bits() < uint64(max(256, 4*len(keys))) {
		entries := make([]int, most.Bits()-least.Bits()+1)
		for _, key := range keys {
			entries[key.parts[0].Bits()-least.Bits()] = key.entry
		}
		return expand("find.direct", with{"Offset": offset(parts[0], least), "Span": strconv.Itoa(len(entries)), "Entry": f.numbers(stem+"Entries", entries)("p")})
	}

	words := make([][]uint64, len(keys))
	for i, key := range keys {
		for _, part := range key.parts {
			words[i] = append(words[i], part.Bits())
		}
	}
	hash := plan.Tuples(words, len(parts))
	var assign, terms, tests []string
	for part, expression := range parts {
		// An empty slot has entry 0, so what key it seems to hold does not matter.
		stored := make([]model.Value, len(hash.Keys))
		for slot, key := range hash.Keys {
			stored[slot] = keys[max(key, 0)].parts[part]
		}
		k := "k" + strconv.Itoa(part)
		assign = append(assign, k+" := uint64("+expression+")")
		terms = append(terms, fmt.Sprintf("%s*%#x", k, hash.Factors[part]))
		tests = append(tests, fmt.Sprintf("(%s ^ uint64(%s))", k, f.array(stem+"Keys"+strconv.Itoa(part), model.SmallestInt(ends(part)), stored)("slot")))
	}
	entries := make([]int, len(hash.Keys))
	for slot, key := range hash.Keys {
		if key >= 0 {
			entries[slot] = keys[key].entry
		}
	}
	f.kernels["load.go"] = true
	return expand("find.hashed", with{
		"Assign": strings.Join(assign, "\n"), "Hash": strings.Join(terms, " + "), "Slot": f.slot(stem, hash),
		"Diff": strings.Join(tests, " |\n"), "Entry": f.numbers(stem+"Entries", entries)("slot"),
	})
}

// slot returns the expression for the slot of the hash h.
func (f *file) slot(stem string, hash plan.Hash) string {
	if hash.BucketBits == 0 {
		return fmt.Sprintf("h >> %d", 64-hash.SlotBits)
	}
	shift := f.numbers(stem+"Shifts", hash.Shifts)(fmt.Sprintf("h>>%d", 64-hash.BucketBits))
	return fmt.Sprintf("(uint(h>>%d) ^ %s) & %d", 64-hash.BucketBits-hash.SlotBits, shift, len(hash.Keys)-1)
}
