package view

import (
	"slices"
	"strings"

	"github.com/rulec/rulec/gen/internal/chars"
	"github.com/rulec/rulec/gen/internal/model"
)

// writeAttributes writes a graph of the subjects, and then a section for each attribute.
func (p *page) writeAttributes(d Definition) {
	attributes := d.table(d.source.Table)
	spellings := d.table(d.source.Spellings)
	args := d.table(d.source.Args)
	p.writeSubjects(d.table(d.source.Subjects.Enum))
	p.writeReserved("numbers", attributes.Reserved)
	p.writeTransitiveFields(attributes)
	for _, attr := range attributes.Rows {
		p.block("### " + Text(attr.Key))
		p.prose(attr.Doc)
		if attributes.Stored {
			p.block("Its number is " + attr.Number.String() + ".")
		}
		p.writeSpellings(spellings.rowsIn(attr.Fields["spellings"]))
		p.writeAttributeFields(attr, attributes.Fields, args.rowsIn(attr.Fields["args"]))
	}
}

// rowsIn returns the view of each row in a list of rows of t.
func (t Table) rowsIn(list Value) []Row {
	return each(list.Value.(model.List), func(item model.Value) Row { return t.Rows[item.(*model.Row).Index] })
}

// writeSubjects draws an arrow from each subject to those that lie within it.
func (p *page) writeSubjects(subjects Table) {
	var edges []edge
	for _, subject := range subjects.Rows {
		for _, wider := range subject.Within {
			edges = append(edges, edge{from: wider, to: subject.Key})
		}
	}
	caption := "What can stand on a subject can also stand on all that these arrows lead to, but for any marked `!`."
	p.graph(caption, edges)
}

// writeSpellings writes a table of the spellings of one attribute. Those that differ only in their text share a line.
func (p *page) writeSpellings(spellings []Row) {
	var lines mergedLines
	for _, s := range spellings {
		syntax := Text(model.Plain(s.Fields["syntax"].Value))
		version := valueCell(s.Fields["version"])
		if version == Code("1") { // the default
			version = ""
		}
		cells := []string{syntax, version, conditionCell(s.When), valueCell(s.Fields["subjects"])}
		lines.add(Code(s.Text), cells, "")
	}
	header := []string{"Syntax", "Spelling", "Version", "When", "Stands on"}
	p.table(header, each(lines.all, func(line *mergedLine) []string {
		return slices.Insert(line.cells, slices.Index(header, "Spelling"), strings.Join(line.items, "<br>"))
	}))
}

// writeAttributeFields lists the arguments of an attribute, and those of its other fields that are not empty or true.
func (p *page) writeAttributeFields(attr Row, fields []Variable, args []Row) {
	var items []string
	if len(args) > 0 {
		items = append(items, "- Arguments: "+strings.Join(each(args, describeArg), ", "))
	}
	for _, f := range fields {
		value := fieldCell(f, attr)
		isShownAbove := f.Name == "spellings" || f.Name == "args"
		if isShownAbove || value == "" || value == Code("true") {
			continue
		}
		label := chars.UpperFirst(strings.ReplaceAll(f.Name, "_", " "))
		items = append(items, "- "+Text(label)+": "+value)
	}
	p.block(strings.Join(items, "\n"))
}

// describeArg returns a text such as "`size` (expr, optional)".
func describeArg(arg Row) string {
	var notes []string
	if kind := Text(model.Plain(arg.Fields["kind"].Value)); kind != "" {
		notes = append(notes, kind)
	}
	for _, field := range []string{"optional", "variadic"} {
		if arg.Fields[field].Value == model.Bool(true) {
			notes = append(notes, field)
		}
	}
	if notes == nil {
		return Code(arg.Text)
	}
	return Code(arg.Text) + " (" + strings.Join(notes, ", ") + ")"
}
