package emit

import (
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/rulec/rulec/gen/internal/gofile"
	"github.com/rulec/rulec/gen/internal/model"
	"github.com/rulec/rulec/gen/internal/plan"
)

// enumData is what has been declared for an enum.
type enumData struct {
	section   *gofile.Section // where its constants go
	constants []expr          // by row; nil until they are declared, and not set for a row that has none

	// The rest is declared on first use.
	tables          *rowTables
	spellings       *table                 // those that can be suggested
	placeFunc       expr                   // finds a row among numbers that have gaps
	listFuncs       map[*model.Column]expr // each returns a list field as a slice
	unknownTextFunc expr                   // makes the error that several parsers share
}

// declareEnum declares the type of an enum, its public constants, and the count of its rows.
func (d *definition) declareEnum(e *model.Enum) {
	d.api.Add(e.Doc, jen.Type().Id(e.Type.Name).Add(d.typeOf(e.Underlying)))
	d.enums[e] = &enumData{section: d.api.Reserve(), listFuncs: map[*model.Column]expr{}}

	var countLine jen.Code
	if e.Count != "" {
		doc := e.Count + " is the number of rows of " + e.Type.Name + "."
		if d.isOneIotaBlock(e) {
			// Unlike a number, iota is still right after git has merged two branches that each add a row.
			line := jen.Id(e.Count).Op("=").Add(d.predeclared("iota"))
			countLine = gofile.Apart(gofile.Commented(1, doc, line))
		} else {
			d.api.Add(doc, gofile.Const(e.Count, omitted, gofile.Int(len(e.Rows))))
		}
	}
	if slices.ContainsFunc(e.Rows, func(r *model.Row) bool { return r.Go != "" }) {
		d.declareRowConstants(e, countLine)
	}
	d.declareSentinelError(e.Type)
}

// isOneIotaBlock reports whether every row has a public constant, and one block that counts by iota declares them all.
func (p *Package) isOneIotaBlock(e *model.Enum) bool {
	someUnnamed := slices.ContainsFunc(e.Rows, func(r *model.Row) bool { return r.Go == "" })
	return len(e.Rows) > 1 && !someUnnamed && len(p.iotaRuns(e.Rows)) == 1
}

// row returns the constant of a row. If the API has none for it, that is a private one,
// or just the number of the row if its enum is very large.
func (p *Package) row(row *model.Row) expr {
	data := p.enums[row.Enum]
	if data.constants == nil {
		p.declareRowConstants(row.Enum, nil)
	}
	if name := data.constants[row.Index]; isSet(name) {
		return name
	}
	return number(row.Number)
}

// typedRow is like row, but converts a bare number to the type of the enum, as v := Op(7) needs.
func (f *file) typedRow(row *model.Row) expr {
	constant := f.row(row)
	if !isSet(f.enums[row.Enum].constants[row.Index]) {
		return f.typeOf(row.Enum.Type).Call(constant)
	}
	return constant
}

// declareRowConstants declares the constants of an enum. countLine, if it is not nil, ends their one block.
//
//	const (
//		OpAdd Op = iota + 1
//		OpSubtract
//	)
func (p *Package) declareRowConstants(e *model.Enum, countLine jen.Code) {
	data := p.enums[e]
	named := p.nameRows(e)
	doc := "The rows of " + e.Type.Name + "."
	var singles []*model.Row // the runs of one row since the last longer run
	for _, run := range p.iotaRuns(named) {
		if len(run) == 1 {
			singles = append(singles, run[0])
			continue
		}
		data.declareNumberedRows(doc, singles)
		singles = nil

		var lines []jen.Code
		for i, row := range run {
			line := jen.Code(data.constants[row.Index])
			if i == 0 {
				line = data.constantLine(row, p.countFrom(row.Number))
			}
			lines = append(lines, gofile.Commented(1, row.Doc, line))
		}
		lines = append(lines, countLine)
		data.section.AddData(doc, gofile.Consts(lines...))
	}
	data.declareNumberedRows(doc, singles)
}

// nameRows chooses the name of each row's constant, and returns the rows that get one.
func (p *Package) nameRows(e *model.Enum) (named []*model.Row) {
	constants := make([]expr, len(e.Rows))
	for i, row := range e.Rows {
		switch {
		case row.Go != "":
			constants[i] = gofile.Name(row.Go)
		case len(e.Rows) <= plan.MaxReadable:
			constants[i] = gofile.Name(p.nameForKey(e.Type.Name, row.Key))
		default:
			continue
		}
		named = append(named, row)
	}
	p.enums[e].constants = constants
	return named
}

// iotaRuns splits rows into runs that one iota can count. A new run starts after a gap in the numbers,
// and at each row whose number the author gave, so that the number shows in the code.
func (p *Package) iotaRuns(rows []*model.Row) (runs [][]*model.Row) {
	continuesRun := func(i int) bool {
		next, fits := rows[i-1].Number.Add(1)
		return fits && rows[i].Number == next && !rows[i].Pinned && p.hasIota()
	}
	start := 0
	for end := 1; end <= len(rows); end++ {
		if end == len(rows) || !continuesRun(end) {
			runs = append(runs, rows[start:end])
			start = end
		}
	}
	return runs
}

// constantLine returns Name Type = value.
func (data *enumData) constantLine(row *model.Row, value expr) *jen.Statement {
	return jen.Add(data.constants[row.Index]).Id(row.Enum.Type.Name).Op("=").Add(value)
}

// declareNumberedRows declares the constants of rows that each show their number. A few share a block.
// Many get a declaration each, because gofmt aligns a block, and so one long name would change all its lines.
func (data *enumData) declareNumberedRows(doc string, rows []*model.Row) {
	const maxInBlock = 13
	if len(rows) == 0 {
		return
	}
	if len(rows) > maxInBlock {
		data.declareRowsSeparately(rows)
		return
	}
	var lines []jen.Code
	for _, row := range rows {
		lines = append(lines, gofile.Commented(1, row.Doc, data.constantLine(row, number(row.Number))))
	}
	data.section.Add(doc, gofile.Consts(lines...))
}

// declareRowsSeparately gives each row a const declaration. Only those with a doc get blank lines around them.
func (data *enumData) declareRowsSeparately(rows []*model.Row) {
	var undocumented []jen.Code
	for i, row := range rows {
		line := jen.Const().Add(data.constantLine(row, number(row.Number)))
		if row.Doc != "" {
			data.section.Add(row.Doc, line)
			continue
		}
		undocumented = append(undocumented, line)
		if i+1 == len(rows) || rows[i+1].Doc != "" {
			data.section.AddData("", gofile.Stack(undocumented...))
			undocumented = nil
		}
	}
}
