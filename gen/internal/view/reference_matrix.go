package view

import (
	"fmt"
	"slices"

	"github.com/rulec/rulec/gen/internal/model"
)

// writeMatrix writes a table of the distances, and a second table of those that differ in some dialects.
func (p *page) writeMatrix(m *Matrix) {
	const legend = "Lines are actual arguments (%s) and columns are dummies (%s). `inf` is not viable. " +
		"Distances combine by `%s`, and ties are `%s`."
	p.block(fmt.Sprintf(legend, Code(m.From), Code(m.To), m.Combine, m.Ties))

	columns := each(m.Header, Code)
	p.table(append([]string{""}, columns...), each(m.Lines, distanceLine))
	p.table(append([]string{"Instead, when", ""}, columns...), slices.Concat(each(m.Lines, overrideLines)...))
}

func distanceLine(l Line) []string {
	distances := each(l.Cells, func(c Cell) string { return model.Plain(c.Distance.Value) })
	return append([]string{Code(l.Key)}, distances...)
}

// overrideLines returns a line for each condition under which some cells of a line of the matrix differ.
// The cells that the condition does not affect are empty.
func overrideLines(l Line) (lines [][]string) {
	var conditions []string
	distances := map[string][]string{} // by condition
	for i, c := range l.Cells {
		for _, o := range c.Overrides {
			if distances[o.When] == nil {
				conditions = append(conditions, o.When)
				distances[o.When] = make([]string, len(l.Cells))
			}
			distances[o.When][i] = model.Plain(o.Distance.Value)
		}
	}
	for _, when := range conditions {
		lines = append(lines, append([]string{Code(when), Code(l.Key)}, distances[when]...))
	}
	return lines
}
