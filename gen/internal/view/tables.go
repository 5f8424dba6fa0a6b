package view

import (
	"cmp"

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

	Reserved []string `json:"reserved,omitempty"`
	Stored   bool     `json:"stored,omitempty"` // a number is pinned or reserved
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

	Direct map[string]Value `json:"direct,omitempty"` // for each transitive field, the rows that the author listed
	Within []string         `json:"within,omitempty"` // for a subject of attributes, those that it lies directly in
}

// A FlagSet is a type whose values are sets of named bits.
type FlagSet struct {
	Name    string `json:"name"`
	Go      string `json:"go"`
	Members []Flag `json:"members"`
	Groups  []Flag `json:"groups"`

	Reserved []string `json:"reserved,omitempty"`
	Stored   bool     `json:"stored,omitempty"` // a bit is pinned or reserved
}

// A Flag is a member of a flag set, or a group.
type Flag struct {
	Key     string `json:"key"`
	Go      string `json:"go"`
	Doc     string `json:"doc"`
	Effect  string `json:"effect"` // what the flag does to a keyword
	Members Value  `json:"members"`

	Bit     *int     `json:"bit,omitempty"`     // of a member
	Implies []string `json:"implies,omitempty"` // as the author lists them
}

// A Word is a spelling that a lookup knows.
type Word struct {
	Spelling string            `json:"spelling"`
	Row      string            `json:"row"`
	When     string            `json:"when"`     // the condition under which the lookups find it
	Flags    Value             `json:"flags"`    // of a keyword
	Profiles map[string]string `json:"profiles"` // the status of a keyword in each profile
}

func rowKey(row *model.Row) string { return row.Key }

func tableOf(e *model.Enum) Table {
	return Table{
		Name:     e.Name,
		Go:       e.Type.Name,
		Type:     e.Underlying.Name,
		Fields:   each(e.Fields, fieldOf),
		Rows:     each(e.Rows, rowOf),
		Reserved: each(e.Reserved, model.Span.String),
		Stored:   e.Stored(),
	}
}

// fieldOf returns the view of a field. Its type is the one that the rules give, and not that of its accessor.
func fieldOf(f *model.Field) Variable {
	t := f.Column.Type
	switch {
	case f.Condition:
		t = model.CondType // and not bool
	case t.Kind == model.KindList:
		t = model.SliceOf(t.Elem) // and not iter.Seq
	}
	return Variable{
		Name:       f.Name,
		Go:         f.Accessor.Name,
		Type:       t.String(),
		Doc:        f.Accessor.Doc,
		Format:     t.Radix,
		Transitive: isTransitive(f),
	}
}

func isTransitive(f *model.Field) bool { return f.Column.Written != nil }

func rowOf(row *model.Row) Row {
	fields := make(map[string]Value, len(row.Enum.Fields))
	for _, f := range row.Enum.Fields {
		fields[f.Name] = fieldValue(f, row)
	}
	return Row{
		Key:    row.Key,
		Go:     row.Go,
		Number: Value{row.Number},
		Text:   row.Text,
		Doc:    row.Doc,
		When:   cmp.Or(row.When, model.True).String(),
		Fields: fields,
		Direct: directValues(row),
	}
}

// fieldValue returns what a row has for a field. For a condition field, that is the condition.
func fieldValue(f *model.Field, row *model.Row) Value {
	cell := f.Column.Cell(row.Index)
	if f.Condition {
		return Value{cell.When(func(v model.Value) bool { return v == model.Bool(true) })}
	}
	return Value{cell.Else}
}

// directValues returns the list that the author wrote for each transitive field of a row, or nil if there is none.
func directValues(row *model.Row) (direct map[string]Value) {
	for _, f := range row.Enum.Fields {
		if !isTransitive(f) {
			continue
		}
		if direct == nil {
			direct = map[string]Value{}
		}
		direct[f.Name] = Value{f.Column.Written[row.Index]}
	}
	return direct
}

func flagSetOf(set *model.FlagSet) FlagSet {
	return FlagSet{
		Name:     set.Name,
		Go:       set.Type.Name,
		Members:  each(set.Members, memberOf),
		Groups:   each(set.Groups, flagOf),
		Reserved: each(set.Reserved, model.Span.String),
		Stored:   set.Stored(),
	}
}

// flagOf returns the fields that both members and groups have.
func flagOf(f *model.Flag) Flag {
	return Flag{Key: f.Key, Go: f.Go, Doc: f.Doc, Effect: f.Effect, Members: Value{f.Value}}
}

func memberOf(f *model.Flag) Flag {
	member := flagOf(f)
	member.Bit = &f.Bit
	member.Implies = each(f.Implies, func(implied *model.Flag) string { return implied.Key })
	return member
}

// wordsOf lists the spellings of a table or a keyword set. For other kinds words is nil, and the list is empty.
func wordsOf(pkg *model.Package, words *model.Words) []Word {
	list := []Word{}
	if words == nil {
		return list
	}
	var profiles map[string]*eval.Dialect
	if words.Statuses != nil {
		profiles = dialectsOfProfiles(pkg)
	}
	for entry := 1; entry < len(words.Lookup.Entries); entry++ { // entry 0 is the miss
		sharers := words.Shared[entry]
		if sharers == nil {
			spelling := model.Plain(words.Lookup.Entries[entry].Args[0])
			cellIn := func(c *model.Column) model.Cell { return c.Cell(entry) }
			list = append(list, wordOf(spelling, words, cellIn, profiles))
		}
		// A spelling that stands for different rows in different dialects is listed once for each row.
		for _, sharer := range sharers {
			cellIn := func(c *model.Column) model.Cell { return sharer.Cells[c] }
			list = append(list, wordOf(sharer.Spelling, words, cellIn, profiles))
		}
	}
	return list
}

// wordOf returns the view of one spelling, given a function that returns its cell in each of the columns of words.
func wordOf(
	spelling string, words *model.Words, cellIn func(*model.Column) model.Cell, profiles map[string]*eval.Dialect,
) Word {
	isFound := func(row model.Value) bool { return row != nil }
	word := Word{
		Spelling: spelling,
		Row:      model.Plain(cellIn(words.Rows).Else),
		When:     cellIn(words.Found).When(isFound).String(),
		Flags:    Value{model.List{}},
		Profiles: map[string]string{},
	}
	if words.Flags != nil {
		word.Flags = Value{cellIn(words.Flags).Else}
	}
	for name, dialect := range profiles {
		word.Profiles[name] = model.Plain(dialect.Cell(cellIn(words.Statuses)))
	}
	return word
}

// dialectsOfProfiles returns the dialect of each profile, by its name.
// It skips a profile that breaks a requirement, which is for package prove to report.
func dialectsOfProfiles(pkg *model.Package) map[string]*eval.Dialect {
	dialects := map[string]*eval.Dialect{}
	for _, profile := range pkg.Profiles {
		dialect, err := eval.New(pkg, profile.Options)
		if err == nil {
			dialects[profile.Name] = dialect
		}
	}
	return dialects
}
