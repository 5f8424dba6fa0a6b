package emit

import (
	"github.com/dave/jennifer/jen"

	"github.com/rulec/rulec/gen/internal/gofile"
	"github.com/rulec/rulec/gen/internal/model"
	"github.com/rulec/rulec/gen/internal/plan"
)

// declareOrdinals numbers count things from 1, which leaves 0 for "none", and returns the numbers.
// Tables refer to each by a constant that is named after its key, so that inserting a thing changes no other line.
// If there are too many for anyone to read, the numbers get no names.
//
//	const (
//		keywordEntry_if = iota + 1
//		keywordEntry_while
//	)
func (d *definition) declareOrdinals(stem, doc string, count int, key func(i int) string) []model.Value {
	ordinals := make([]model.Value, count)
	if count == 0 || count > plan.MaxReadable {
		for i := range ordinals {
			ordinals[i] = model.IntOf(i + 1)
		}
		return ordinals
	}

	var lines []jen.Code
	for i := range ordinals {
		ordinal := model.IntOf(i + 1)
		name := gofile.Name(d.nameForKey(stem, key(i)))
		ordinals[i] = spelledInt{Int: ordinal, spelling: name}
		line := jen.Code(name)
		if i == 0 || !d.hasIota() {
			line = jen.Add(name).Op("=").Add(d.countFrom(ordinal))
		}
		lines = append(lines, gofile.Commented(1, "", line))
	}
	if d.hasIota() {
		d.support.AddData(doc, gofile.Consts(lines...))
	} else {
		d.support.Add(doc, gofile.Consts(lines...)) // every line has a value, and gofmt must align those
	}
	return ordinals
}

// hasIota reports whether generated code can use iota, which it cannot if the package declares that name itself.
func (p *Package) hasIota() bool { return !p.pkg.Taken("iota") }

// countFrom returns iota + first, for the first line of a block of constants. Without iota it returns just first.
func (p *Package) countFrom(first model.Int) expr {
	if !p.hasIota() {
		return number(first)
	}
	return plus(p.predeclared("iota"), first)
}
