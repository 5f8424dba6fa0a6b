package suite

import (
	"slices"
	"strconv"
	"strings"

	"github.com/rulec/rulec/gen/internal/eval"
	"github.com/rulec/rulec/gen/internal/model"
	"github.com/rulec/rulec/gen/internal/sat"
)

// A dialectPool makes the dialects that the tests of a package run in. It makes only one for each setting of the
// options, so dialects can be compared by their pointers.
type dialectPool struct {
	pkg    *model.Package
	budget *sat.Budget

	// These are the usual dialects, in which every call is tried.
	zero     *Dialect   // NewDialect with zero options
	unmade   []*Dialect // NilDialect and ZeroDialect
	profiles []*Dialect // those whose options differ from zero and from each other

	byOptions map[string]*Dialect
	byWitness map[string]*Dialect   // by the options that a witness sets
	byCell    map[string][]*Dialect // caches distinguishing, by the signature of the cell
	used      map[string]*Dialect   // those that some group of cases has, by name
}

// newDialectPool returns a pool that has the usual dialects of a package.
func newDialectPool(pkg *model.Package, budget *sat.Budget) *dialectPool {
	p := &dialectPool{
		pkg:       pkg,
		budget:    budget,
		byOptions: map[string]*Dialect{},
		byWitness: map[string]*Dialect{},
		byCell:    map[string][]*Dialect{},
		used:      map[string]*Dialect{},
	}
	p.zero = p.withOptions(model.Record{})
	p.unmade = []*Dialect{{Dialect: p.zero.Dialect, Name: NilDialect}, {Dialect: p.zero.Dialect, Name: ZeroDialect}}
	for _, profile := range pkg.Profiles {
		d := p.withOptions(profile.Options)
		if d == p.zero || slices.Contains(p.profiles, d) {
			continue
		}
		d.Name = profile.Name
		// The names of all other dialects start with a brace or contain a blank, so only such a name could clash.
		if strings.ContainsAny(d.Name, "{ ") {
			d.Name = "profile " + d.Name
		}
		p.profiles = append(p.profiles, d)
	}
	return p
}

// withOptions returns the dialect for some options, which must keep every requirement.
// Unless it is that of a profile, it is named after the options that are set, as in "{CUDA, Std: 11}".
func (p *dialectPool) withOptions(options model.Record) *Dialect {
	var settings []string
	for _, s := range options.Settings() {
		settings = append(settings, strings.TrimSuffix(s.Field.Go+": "+s.Value.String(), ": true"))
	}
	name := "{" + strings.Join(settings, ", ") + "}"
	if p.byOptions[name] == nil {
		d, _ := eval.New(p.pkg, options)
		p.byOptions[name] = &Dialect{Dialect: d, Name: name, only64: model.Needs64Bits(p.pkg.Options, options)}
	}
	return p.byOptions[name]
}

// ofWitness returns the dialect of a witness. A witness sets few of what may be thousands of options,
// so the cache goes by those few, and spares a record of them all.
func (p *dialectPool) ofWitness(w sat.Witness) *Dialect {
	var settings []string
	for v, value := range w {
		if v.Option && value != v.Type.Zero() {
			settings = append(settings, v.Name+" = "+value.String())
		}
	}
	slices.Sort(settings)
	key := strings.Join(settings, "\n")
	if p.byWitness[key] == nil {
		p.byWitness[key] = p.withOptions(w.Record(p.pkg.Options))
	}
	return p.byWitness[key]
}

// distinguishing returns dialects that would expose a wrong condition in a cell:
// one for each choice that no usual dialect takes, and one on either side of each atom.
func (p *dialectPool) distinguishing(cell model.Cell) (dialects []*Dialect) {
	signature := cell.Signature()
	if known, ok := p.byCell[signature]; ok {
		return known
	}
	usuallyTaken := map[int]bool{p.zero.Choice(cell): true}
	for _, d := range p.profiles {
		usuallyTaken[d.Choice(cell)] = true
	}
	add := func(w sat.Witness) {
		if w != nil && !p.budget.Spent() {
			dialects = append(dialects, p.ofWitness(w))
		}
	}
	choices := sat.NewList(p.budget, model.NewSieve(cell.Conds()))
	for i, when := range append(cell.Conds(), model.True) {
		focus := choices.Focus(i, when)
		if !usuallyTaken[i] {
			add(focus.Least(when))
		}
		for _, s := range sidesOf(when) {
			add(focus.Least(s.goal...))
		}
	}
	p.byCell[signature] = dialects
	return dialects
}

// A dialectClass is some dialects in which each cell that a call reads takes the same choice.
// The call gives the same results in all of them, so the interpreter needs to run only one.
type dialectClass []*Dialect

// classesOf returns the dialects to try a call in, given the cells that it reads.
// All calls whose cells have the same conditions share the answer, which keeps the work linear in the rules.
func (b *builder) classesOf(cells []model.Cell) []dialectClass {
	var signatures strings.Builder
	for _, cell := range cells {
		if len(cell.Choices) > 0 {
			signatures.WriteString(cell.Signature() + ";")
		}
	}
	if known := b.classes[signatures.String()]; known != nil {
		return known
	}
	dialects := slices.Concat([]*Dialect{b.zero}, b.unmade, b.profiles)
	for _, cell := range cells {
		dialects = append(dialects, b.distinguishing(cell)...)
	}
	classes := classify(dialects, cells)
	b.classes[signatures.String()] = classes
	return classes
}

// classify groups dialects by the choices that some cells take in them. It drops repeats, and keeps the order.
func classify(dialects []*Dialect, cells []model.Cell) (classes []dialectClass) {
	seen := map[*Dialect]bool{}
	indexByChoices := map[string]int{}
	for _, d := range dialects {
		if seen[d] {
			continue
		}
		seen[d] = true
		choices := ""
		for _, cell := range cells {
			choices += strconv.Itoa(d.Choice(cell)) + " "
		}
		i, known := indexByChoices[choices]
		if !known {
			i = len(classes)
			indexByChoices[choices] = i
			classes = append(classes, nil)
		}
		classes[i] = append(classes[i], d)
	}
	return classes
}
