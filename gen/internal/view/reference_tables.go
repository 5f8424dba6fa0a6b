package view

import (
	"strings"

	"github.com/rulec/rulec/gen/internal/model"
)

// writeRows writes the rows of a table with their fields. The words, if there are any, supply the aliases.
func (p *page) writeRows(t Table, words []Word) {
	aliases := map[string][]string{}
	for _, w := range words {
		if w.Spelling != w.Row {
			aliases[w.Row] = append(aliases[w.Row], w.Spelling)
		}
	}
	header := []string{"Row", "Number", "Also found as", "Text", "When"}
	for _, f := range t.Fields {
		header = append(header, Text(f.Name))
	}
	header = append(header, "About")
	p.table(header, each(t.Rows, func(r Row) []string { return rowLine(t, r, aliases[r.Key]) }))
	p.writeReserved("numbers", t.Reserved)
	p.writeTransitiveFields(t)
}

func rowLine(t Table, r Row, aliases []string) []string {
	number := "" // a number is worth showing only if programs may rely on it
	if t.Stored {
		number = r.Number.String()
	}
	cells := []string{Code(r.Key), number, codes(aliases), codeUnless(r.Key, r.Text), conditionCell(r.When)}
	for _, f := range t.Fields {
		cells = append(cells, fieldCell(f, r))
	}
	return append(cells, Text(r.Doc))
}

// fieldCell returns a field of a row as the cell of a table, with integers in the format of the field.
func fieldCell(f Variable, r Row) string {
	value := r.Fields[f.Name]
	if f.Format == "" || value.Value == nil {
		return valueCell(value)
	}
	if list, isList := value.Value.(model.List); isList {
		return codes(each(list, f.Format.Show))
	}
	return Code(f.Format.Show(value.Value))
}

// writeReserved lists the reserved numbers or bits, if there are any.
func (p *page) writeReserved(unit string, spans []string) {
	if len(spans) > 0 {
		p.block("Reserved " + unit + ": " + strings.Join(spans, ", ") + ".")
	}
}

// writeTransitiveFields draws each transitive field of a table, with an arrow from each row to those that it lists.
func (p *page) writeTransitiveFields(t Table) {
	for _, f := range t.Fields {
		if !f.Transitive {
			continue
		}
		var edges []edge
		for _, r := range t.Rows {
			for _, listed := range r.Direct[f.Name].Value.(model.List) {
				edges = append(edges, edge{from: r.Key, to: model.Plain(listed)})
			}
		}
		p.graph("The field "+Code(f.Name)+" of a row has all that these arrows lead to.", edges)
	}
}
