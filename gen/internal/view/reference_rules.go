package view

import "cmp"

// matchLegends explains each value of Rules.Match.
var matchLegends = map[string]string{
	"first":  "The first case that matches decides.",
	"unique": "No two cases overlap.",
	"all":    "Each case that matches gives a result, in this order.",
}

// writeRules writes a table of the cases with their outputs, and one of the inputs.
func (p *page) writeRules(r *Rules) {
	p.block(matchLegends[r.Match])

	header := []string{"Case", "When"}
	for _, output := range r.Outputs {
		header = append(header, Text(output.Name))
	}
	header = append(header, "About")
	lines := each(r.Cases, func(c Case) []string { return caseLine(c, r.Outputs) })
	if r.Default != nil {
		lines = append(lines, caseLine(*r.Default, r.Outputs))
	}
	p.table(header, lines)
	p.writeVariables("Input", r.Inputs)
}

func caseLine(c Case, outputs []Variable) []string {
	name := cmp.Or(Code(c.Key), "otherwise") // the default has no key
	cells := []string{name, conditionCell(c.When)}
	for _, output := range outputs {
		cells = append(cells, valueCell(c.Outputs[output.Name]))
	}
	return append(cells, Text(c.Doc))
}
