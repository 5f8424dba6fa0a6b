package emit

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/rulec/rulec/gen/internal/model"
)

// enumData is what has been written for an enum, once something has needed it.
type enumData struct {
	finder      string // for numbers that are not consecutive
	texts, keys *model.Column
}

func (f *file) enum(e *model.Enum) {
	f.printf("\n%stype %s %s\n", comment(e.Doc), e.Type.Name, e.Underlying.Name)
	named := slices.DeleteFunc(slices.Clone(e.Rows), func(r *model.Row) bool { return r.Go == "" })
	if len(named) > 0 {
		f.printf("\n// The rows of %s.\nconst (\n%s)\n", e.Type.Name, f.rowConstants(e, named))
	}
	f.printf("\n// %s is the number of rows of %s.\nconst %[1]s = %[3]d\n", e.Count, e.Type.Name, len(e.Rows))
}

func (f *file) rowConstants(e *model.Enum, named []*model.Row) string {
	var out strings.Builder
	counted := e.Consecutive() && len(named) == len(e.Rows)
	for i := 0; i < len(named); i++ {
		row := named[i]
		out.WriteString(comment(row.Doc))
		switch {
		case !counted:
			fmt.Fprintf(&out, "%s %s = %v\n", row.Go, e.Type.Name, row.Number)
		case i == 0:
			fmt.Fprintf(&out, "%s %s = iota%s\n", row.Go, e.Type.Name, strings.TrimSuffix(strings.Replace("+"+row.Number.String(), "+-", "-", 1), "+0"))
		default:
			// Bare names need no aligning, so the formatter need not see them.
			run := []string{row.Go}
			for ; i+1 < len(named) && named[i+1].Doc == ""; i++ {
				run = append(run, named[i+1].Go)
			}
			out.WriteString(f.spare([]byte(strings.Join(run, "\n\t"))) + "\n")
		}
	}
	return out.String()
}

func (f *file) enumData(e *model.Enum) *enumData {
	if f.enums[e] == nil {
		data := &enumData{texts: &model.Column{Name: e.Type.Name + "Texts", Type: model.StringType}}
		data.keys = data.texts
		if slices.ContainsFunc(e.Rows, func(r *model.Row) bool { return r.Key != r.Text }) {
			data.keys = &model.Column{Name: e.Type.Name + "Keys", Type: model.StringType}
		}
		for _, row := range e.Rows {
			if data.texts.Append(model.Fixed(model.String(row.Text))); data.keys != data.texts {
				data.keys.Append(model.Fixed(model.String(row.Key)))
			}
		}
		f.enums[e] = data
	}
	return f.enums[e]
}

// position returns the expression for the index of the row v. For what is no row, that is past the last.
func (f *file) position(e *model.Enum, v string) string {
	if e.Consecutive() {
		first, _ := e.Bounds()
		return offset(v, first)
	}
	data := f.enumData(e)
	if data.finder == "" {
		keys := make([]tuple, len(e.Rows))
		for i, row := range e.Rows {
			keys[i] = tuple{[]model.Int{row.Number}, i + 1}
		}
		data.finder = f.helper(e.Type.Name + "Ordinal")
		body := f.findTuple(e.Type.Name+"Ordinal", []string{"v"}, keys)
		f.printf("\n// %s returns the place of a row, counted from 1, or 0.\nfunc %[1]s(v %s) uint {\n%s\n}\n", data.finder, e.Type.Name, body)
	}
	return data.finder + "(" + v + ")-1"
}

func (f *file) flagSet(set *model.FlagSet) {
	name := set.Type.Name
	if set.Wide {
		f.printf("\n%stype %s struct{ words [%d]uint64 }\n\n// The members and groups of %[2]s.\nvar (\n", comment(set.Doc), name, len(set.Of().Words()))
	} else {
		f.printf("\n%stype %s %s\n\n// The members and groups of %[2]s.\nconst (\n", comment(set.Doc), name, set.Underlying().Name)
	}
	for i, flag := range slices.Collect(set.All()) {
		switch {
		case flag.Go == "":
		case set.Wide:
			f.printf("%s%s = %s%s\n", comment(flag.Doc), flag.Go, name, wideFlags(flag.Value))
		case i < len(set.Members):
			f.printf("%s%s %s = 1 << %d\n", comment(flag.Doc), flag.Go, name, i)
		default:
			f.printf("\n%s%s %s = %s\n", comment(flag.Doc), flag.Go, name, union(flag.Value, func(name string) string { return name }))
		}
	}
	f.printf(")\n")
}

func (f *file) structType(t *model.Type, doc string) {
	f.printf("\n%stype %s struct {\n", comment(doc), t.Name)
	for _, field := range t.Fields {
		kind := typeName(field.Type)
		if field.Lazy {
			kind = "func() bool // called at most once, and only if it is reached; nil is false"
		}
		f.printf("%s%s %s\n", comment(field.Doc), field.Go, kind)
	}
	f.printf("}\n")
}

// builtin returns the body of a function that its types alone decide.
func (f *file) builtin(fn *model.Func, op model.Builtin) string {
	t := fn.Results[0]
	if fn.Method {
		t = fn.Params[0].Type
	} else if t.Seq {
		t = t.Elem
	}
	data := with{"Type": f.typ(t), "Name": t.Name}
	if set := t.Flags; set != nil {
		data["Count"], data["Wide"], data["Zero"] = strconv.Itoa(len(set.Members)), model.Bang(set.Wide), f.literal(t, nil)
		data["Flags"], data["Parse"] = f.flagTable(set), f.parser(t)
		return expand(string(op), data)
	}

	e := t.Enum
	data["Position"], data["Count"] = f.position(e, "v"), strconv.Itoa(len(e.Rows))
	if data["Number"] = qualified("strconv", "FormatUint") + "(uint64(v), 10)"; t.Min != (model.Int{}) {
		data["Number"] = qualified("strconv", "FormatInt") + "(int64(v), 10)"
	}
	switch data["Item"] = ""; {
	case len(e.Rows) == 0:
	case op == model.EnumString:
		data["Item"] = f.column(f.enumData(e).texts)("p")
	case op == model.EnumMarshal:
		data["Item"] = f.column(f.enumData(e).keys)("p")
	case op == model.EnumValues && e.Consecutive():
		data["Item"] = data["Type"] + "(j) + " + f.literal(t, e.Rows[0])
	case op == model.EnumValues:
		rows := make([]model.Value, len(e.Rows))
		for i, row := range e.Rows {
			rows[i] = row
		}
		data["Item"] = f.array(t.Name+"Order", t, rows)("j")
	}
	return expand(string(op), data)
}

// parser returns the name of the function that parses flags of type t.
func (f *file) parser(t *model.Type) string {
	for fn := range f.pkg.Funcs() {
		if fn.Body == model.Body(model.FlagsParse) && fn.Results[0] == t {
			return fn.Name
		}
	}
	return ""
}

// flagTable returns the name of an array of the keys and values of the members, and then of the groups.
func (f *file) flagTable(set *model.FlagSet) string {
	if f.flagTables[set] == "" {
		var items strings.Builder
		for flag := range set.All() {
			fmt.Fprintf(&items, "{%q, %s},\n", flag.Key, f.flags(flag.Value))
		}
		f.flagTables[set] = f.helper(set.Type.Name + "Keys")
		f.printf("\nvar %s = [...]struct {\nkey string\nvalue %s\n}{\n%s}\n", f.flagTables[set], set.Type.Name, items.String())
	}
	return f.flagTables[set]
}
