package view

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/rulec/rulec/gen/internal/model"
)

// writeEncoding writes the bits of each row and the operands. It lists the rows again only if that tells more.
func (p *page) writeEncoding(d Definition) {
	p.block(fmt.Sprintf("A word has %d bits, drawn from the highest. `?` is ignored.", d.Encoding.Width))
	p.writePatterns(d.source.Encoding.Patterns)
	p.writeVariables("Operand", d.Encoding.Operands)

	table := d.table(d.source.Table)
	hasAliases := len(d.Words) > len(table.Rows)
	hasDocOrText := slices.ContainsFunc(table.Rows, func(r Row) bool { return r.Doc != "" || r.Text != r.Key })
	if len(table.Fields) > 0 || hasAliases || hasDocOrText {
		p.writeRows(table, d.Words)
	}
}

// writePatterns writes tables with a column for each group of bits.
// The rows that divide the word at the same places share a table.
func (p *page) writePatterns(patterns []*model.Pattern) {
	var headers [][]string
	lines := map[string][][]string{} // by the text of the header
	for _, pattern := range patterns {
		header := append([]string{"Row"}, each(pattern.Groups, bitRange)...)
		header = append(header, "Implied", "Where", "When", "Yields to")
		key := fmt.Sprint(header)
		if lines[key] == nil {
			headers = append(headers, header)
		}
		lines[key] = append(lines[key], patternLine(pattern))
	}
	for _, header := range headers {
		p.table(header, lines[fmt.Sprint(header)])
	}
}

// bitRange returns the bits of the word that a group takes, such as "31–25".
func bitRange(g model.BitGroup) string {
	if g.Width == 1 {
		return strconv.Itoa(g.Low)
	}
	return fmt.Sprint(g.Low+g.Width-1, "–", g.Low)
}

func patternLine(p *model.Pattern) []string {
	cells := []string{Code(p.Row.Key)}
	for _, g := range p.Groups {
		cells = append(cells, Code(g.Text))
	}
	where := conditionCell(p.Where.String())
	when := conditionCell(p.Row.When.String())
	return append(cells, codes(p.ImpliedTexts()), where, when, codes(narrowerKeys(p)))
}
