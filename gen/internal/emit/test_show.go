package emit

import (
	"github.com/rulec/rulec/gen/internal/gofile"
	"github.com/rulec/rulec/gen/internal/model"
)

// A message is a format for t.Fatalf and its arguments, or a part of those.
type message struct {
	format string
	args   []expr
}

func msg(format string, args ...expr) message { return message{format: format, args: args} }

func concatMessages(parts ...message) message { return joinMessages("", parts...) }

func joinMessages(separator string, parts ...message) (joined message) {
	for i, part := range parts {
		if i > 0 {
			joined.format += separator
		}
		joined.format += part.format
		joined.args = append(joined.args, part.args...)
	}
	return joined
}

// showCall returns the part of a message that shows a call, such as LookupOp(%q) or %v.Has(%v).
func (p *Package) showCall(fn *model.Func, args []argument) message {
	var shown []message
	for _, arg := range args {
		shown = append(shown, p.show(arg.typ, arg.value))
	}
	callee := msg(fn.CallName())
	if fn.Method {
		callee = concatMessages(shown[0], msg("."+fn.Name))
		shown = shown[1:]
	}
	return concatMessages(callee, msg("("), joinMessages(", ", shown...), msg(")"))
}

// show returns the part of a message that prints x, which is of type t. Rows and flags print as their keys.
func (p *Package) show(t *model.Type, x expr) message {
	item := t
	for item.Kind == model.KindList {
		item = item.Elem
	}
	p.noteShown(item)
	switch {
	case p.needsHarnessToShow(item):
		return msg("%s", p.harness.Use("Show").Call(x))
	case item.Kind == model.KindString:
		return msg("%q", x)
	case item.Radix != "":
		return msg(item.Radix.Verb(), x)
	}
	return msg("%v", x)
}

// needsHarnessToShow reports whether package fmt would print a value of type t badly:
// a row or flags as a number, or a struct with all of its fields.
func (p *Package) needsHarnessToShow(t *model.Type) bool {
	if t.Kind == model.KindRow || t.Kind == model.KindFlags {
		return !p.stringers[t]
	}
	return t.Kind == model.KindStruct
}

// noteShown records that a test may print a value of type t, so that bindShow teaches the harness what that takes.
func (p *Package) noteShown(t *model.Type) {
	for _, field := range t.Fields {
		p.noteShown(field.Type)
	}
	if p.needsHarnessToShow(t) {
		p.shownTypes[t] = true
	}
}

// stringersIn returns the enums and flag sets that have their method String, under that name.
func stringersIn(pkg *model.Package) map[*model.Type]bool {
	stringers := map[*model.Type]bool{}
	for fn := range pkg.Funcs() {
		isString := fn.Body == model.EnumString || fn.Body == model.FlagsString
		if isString && fn.Name == "String" {
			stringers[fn.Params[0].Type] = true
		}
	}
	return stringers
}

// bindShow gives harness.Show the keys of the rows and flags that it must print. Call it after the last test.
// If no type needs Show, the harness gets fmt.Sprint in its place.
func (d *definition) bindShow() {
	if len(d.shownTypes) == 0 {
		d.harness.Bind("Show", func(f *gofile.File) expr { return f.Standard("fmt", "Sprint") })
		return
	}
	var lines []expr
	for _, def := range d.pkg.Definitions {
		for _, e := range def.Enums {
			if d.shownTypes[e.Type] {
				lines = append(lines, d.namedRows(e)...)
			}
		}
		for _, set := range def.FlagSets {
			if d.shownTypes[set.Type] {
				lines = append(lines, d.namedMembers(set)...)
			}
		}
	}
	if lines == nil {
		return
	}
	list := gofile.Lines(sliceType(d.harness.Use("NamedValue")), lines...)
	const doc = "holds the keys of the rows and flags that have no method String."
	keys := d.declareVar(withRulecPrefix("Keys"), doc, list)
	d.harness.Bind("NamedValues", func(*gofile.File) expr { return keys })
}

// namedRows returns a harness.NamedValue for each row of an enum.
func (f *file) namedRows(e *model.Enum) (named []expr) {
	for _, row := range e.Rows {
		named = append(named, gofile.Composite(omitted, f.typedRow(row), gofile.String(row.Key)))
	}
	return named
}

// namedMembers returns a harness.NamedValue for each member of a flag set.
func (f *file) namedMembers(set *model.FlagSet) (named []expr) {
	for _, member := range set.Members {
		value := gofile.Name(member.Go)
		if member.Go == "" {
			value = f.typedValue(set.Type, member.Value)
		}
		named = append(named, gofile.Composite(omitted, value, gofile.String(member.Key)))
	}
	return named
}
