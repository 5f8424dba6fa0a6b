package view

import (
	"cmp"
	"slices"

	"github.com/rulec/rulec/gen/internal/eval"
	"github.com/rulec/rulec/gen/internal/model"
)

// A Table is an enum with its fields.
type Table struct {
	Name   string     `json:"name"`
	Go     string     `json:"go"`
	Type   string     `json:"type"`
	Fields []Variable `json:"fields"`
	Rows   []Row      `json:"rows"`
}

// A Row has a value for each field of its table.
type Row struct {
	Key    string           `json:"key"`
	Go     string           `json:"go"`
	Number Value            `json:"number"`
	Text   string           `json:"text"`
	Doc    string           `json:"doc"`
	When   string           `json:"when"`
	Fields map[string]Value `json:"fields"`
}

// A FlagSet is a bit mask.
type FlagSet struct {
	Name    string `json:"name"`
	Go      string `json:"go"`
	Members []Flag `json:"members"`
	Groups  []Flag `json:"groups"`
}

// A Flag is a member of a flag set, or a group.
type Flag struct {
	Key     string `json:"key"`
	Go      string `json:"go"`
	Doc     string `json:"doc"`
	Effect  string `json:"effect"`
	Members Value  `json:"members"`
}

// A Word is a spelling that a lookup knows.
type Word struct {
	Spelling string            `json:"spelling"`
	Row      string            `json:"row"`
	When     string            `json:"when"`
	Flags    Value             `json:"flags"`
	Profiles map[string]string `json:"profiles"`
}

func table(def *model.Definition, e *model.Enum) Table {
	accessors := slices.DeleteFunc(slices.Clone(def.Funcs), func(f *model.Func) bool {
		read, ok := f.Body.(model.Read)
		return !ok || f.Params[0].Type != e.Type || read.Part == model.Length || read.Part == model.Item
	})
	t := Table{e.Name, e.Type.Name, e.Underlying.Name, []Variable{}, each(e.Rows, func(r *model.Row) Row {
		return Row{r.Key, r.Go, Value{r.Number}, r.Text, r.Doc, cmp.Or(r.When, model.True).String(), make(map[string]Value, len(accessors))}
	})}
	for _, f := range accessors {
		read := f.Body.(model.Read)
		field := Variable{Name: read.Field, Go: f.Name, Type: read.Column.Type.String(), Doc: f.Doc}
		if !f.Method {
			field.Type = model.CondType.Name
		} else if elem := read.Column.Type.Elem; elem != nil {
			field.Type = model.SliceOf(elem).String()
		}
		t.Fields = append(t.Fields, field)
		for i := range t.Rows {
			cell := read.Column.Cell(i)
			if t.Rows[i].Fields[field.Name] = (Value{cell.Else}); !f.Method {
				t.Rows[i].Fields[field.Name] = Value{cell.When(func(v model.Value) bool { return v == model.Bool(true) })}
			}
		}
	}
	return t
}

func flagSet(set *model.FlagSet) FlagSet {
	flag := func(f *model.Flag) Flag { return Flag{f.Key, f.Go, f.Doc, f.Effect, Value{f.Value}} }
	return FlagSet{set.Name, set.Type.Name, each(set.Members, flag), each(set.Groups, flag)}
}

// words lists the spellings of a table or a keyword set. The types of the columns tell what each is.
func words(pkg *model.Package, def *model.Definition) []Word {
	list := []Word{}
	var found model.Probe
	for _, f := range def.Funcs {
		if probe, ok := f.Body.(model.Probe); ok && probe.Form == model.OfString {
			found = probe
		}
	}
	if found.Lookup == nil {
		return list
	}
	rows := found.Columns[0]
	var statuses, flags *model.Column
	for _, f := range def.Funcs {
		switch probe, _ := f.Body.(model.Probe); {
		case probe.Lookup != found.Lookup || probe.Form != model.General:
		case len(probe.Columns) == 2:
			statuses = probe.Columns[1]
		case probe.Columns[0].Type.Kind == model.KindFlags:
			flags = probe.Columns[0]
		default:
			rows = probe.Columns[0]
		}
	}
	dialects := map[string]*eval.Dialect{}
	for _, profile := range pkg.Profiles {
		if d, err := eval.New(pkg, profile.Options); err == nil && statuses != nil {
			dialects[profile.Name] = d
		}
	}
	for i, entry := range found.Lookup.Entries[1:] {
		w := Word{Spelling: model.Plain(entry.Args[0]), Row: model.Plain(rows.Cell(i + 1).Else), Flags: Value{model.List{}}, Profiles: map[string]string{}}
		w.When = found.Columns[0].Cell(i + 1).When(func(v model.Value) bool { return v != nil }).String()
		if flags != nil {
			w.Flags = Value{flags.Cell(i + 1).Else}
		}
		for name, d := range dialects {
			w.Profiles[name] = model.Plain(d.Cell(statuses.Cell(i + 1)))
		}
		list = append(list, w)
	}
	return list
}
