// Package suite chooses the calls that generated tests make, and takes what they
// should return from the interpreter. It writes them in the format of package harness.
package suite

import (
	"bytes"
	"slices"

	"github.com/rulec/rulec/gen/internal/eval"
	"github.com/rulec/rulec/gen/internal/model"
	"github.com/rulec/rulec/gen/internal/sat"
)

// A Check is some functions that take the same arguments, and their cases.
type Check struct {
	Funcs []*model.Func
	Cases []byte // as a raw string of Go
}

// A Builder makes checks. It is not safe for concurrent use.
type Builder struct {
	pkg       *model.Package
	budget    *sat.Budget
	usual     []*dialect // zero options, then each profile
	dialects  map[string]*dialect
	witnessed map[string]*witnesses // by the signature of a cell
}

// A dialect is an interpreter, and the way that a table of cases names it.
type dialect struct {
	*eval.Dialect
	name string
}

// New returns a Builder for a package that has been proved.
func New(pkg *model.Package, budget *sat.Budget) *Builder {
	b := &Builder{pkg: pkg, budget: budget, dialects: map[string]*dialect{}, witnessed: map[string]*witnesses{}}
	b.usual = append(b.usual, b.dialect(model.Record{}))
	for _, profile := range pkg.Profiles {
		b.usual = append(b.usual, &dialect{b.dialect(profile.Options).Dialect, quote(profile.Name)})
	}
	return b
}

func (b *Builder) dialect(options model.Record) *dialect {
	name := "{}"
	if options.Type != nil {
		name = Format(options.Type, options)
	}
	if b.dialects[name] == nil {
		d, _ := eval.New(b.pkg, options) // profiles and witnesses keep every requirement
		b.dialects[name] = &dialect{d, name}
	}
	return b.dialects[name]
}

// Checks returns the checks of a definition. Where one has a lookup of words, that comes first in it.
func (b *Builder) Checks(def *model.Definition) (checks []Check) {
	var groups [][]*model.Func
	at := map[subject]int{}
	for _, f := range def.Funcs {
		probe, _ := f.Body.(model.Probe)
		i, grouped := at[subjectOf(f)]
		switch {
		case probe.Form > model.OfString: // the harness holds these against the plain form's cases
		case !grouped:
			at[subjectOf(f)], groups = len(groups), append(groups, []*model.Func{f})
		case probe.Form == model.OfString:
			groups[i] = slices.Insert(groups[i], 0, f)
		default:
			groups[i] = append(groups[i], f)
		}
	}
	for _, funcs := range groups {
		t := b.newTable(funcs...)
		// A small table is filled again, now with every case in every dialect that some case needs.
		if t.fill(); len(t.witnesses) > 0 && len(t.witnesses)*t.cases <= maxEverywhere {
			everywhere := t.witnesses
			t = b.newTable(funcs...)
			t.everywhere = everywhere
			t.fill()
		}
		checks = append(checks, Check{funcs, t.literal()})
	}
	return checks
}

const maxEverywhere = 2000

// A subject is what the functions of one check have in common.
type subject struct {
	receiver *model.Type
	lookup   *model.Lookup
	dialect  bool
	alone    *model.Func
}

func subjectOf(f *model.Func) subject {
	if probe, ok := f.Body.(model.Probe); ok {
		return subject{lookup: probe.Lookup}
	}
	if call, ok := f.Body.(model.VariantCall); ok && (call.Op == model.VariantBest || call.Op == model.VariantResolve) {
		return subject{receiver: f.Params[1].Type}
	}
	if len(f.Params) == 1 && (f.Params[0].Type.Kind == model.KindRow || f.Params[0].Type.Kind == model.KindFlags) && f.Results[0].Kind != model.KindForeign {
		return subject{receiver: f.Params[0].Type, dialect: f.Dialect}
	}
	return subject{alone: f}
}

// Example returns the check of one example.
func (b *Builder) Example(e *model.Example) Check {
	t := b.newTable(e.Call.Func)
	t.add(e.Call.Args, b.dialect(e.Call.Options))
	return Check{t.funcs, t.literal()}
}

// A table gathers cases under the dialects that they hold in.
type table struct {
	*Builder
	funcs    []*model.Func
	headers  []string
	sections map[string]*bytes.Buffer
	seen     map[use]bool // those whose every atom has been tried here
	line     []byte

	cases      int
	witnesses  []*dialect // that its cases have needed
	everywhere []*dialect // to try every case in, besides the usual ones
	inDialects bool
}

func (b *Builder) newTable(funcs ...*model.Func) *table {
	return &table{Builder: b, funcs: funcs, sections: map[string]*bytes.Buffer{}, seen: map[use]bool{},
		inDialects: b.pkg.Options != nil && slices.ContainsFunc(funcs, needsDialect)}
}

// add writes one case, which must have the same results in all the given dialects.
// It leaves out a call whose arguments do not parse.
func (t *table) add(args []model.Value, dialects ...*dialect) {
	line, d := t.line[:0], dialects[0]
	for i, arg := range args {
		line = append(appendValue(line, t.funcs[0].Params[i].Type, arg), ' ')
	}
	for i, f := range t.funcs {
		var called []byte
		if _, mayBeLazy := f.Body.(*model.Decision); mayBeLazy {
			d.OnLazy = func(v *model.Var) { called = append(called, " ?"+v.Go...) }
		}
		results, err := d.Call(f, args)
		d.OnLazy, line = nil, append(line, "=|"[min(i, 1)])
		if _, indexes := f.Body.(model.Read); err != nil && indexes {
			line = append(line, " panic"...)
		} else if err != nil {
			return
		}
		for j, result := range results {
			line = appendValue(append(line, ' '), f.Results[j], result)
		}
		line = append(append(line, called...), ' ')
	}
	line[len(line)-1] = '\n'
	t.section(dialects).Write(line)
	t.line = line
}

func (t *table) section(dialects []*dialect) *bytes.Buffer {
	header := make([]byte, 0, 512)
	if t.inDialects {
		header = append(header, "in"...)
		for _, d := range dialects {
			header = append(append(header, ' '), d.name...)
		}
		header = append(header, '\n')
	}
	if t.sections[string(header)] == nil {
		t.headers, t.sections[string(header)] = append(t.headers, string(header)), new(bytes.Buffer)
	}
	return t.sections[string(header)]
}

func needsDialect(f *model.Func) bool {
	_, parsesArguments := f.Body.(model.VariantCall)
	return f.Dialect || parsesArguments
}

func (t *table) literal() []byte {
	pieces := [][]byte{[]byte("`\n")}
	for _, header := range t.headers {
		pieces = append(pieces, []byte(header), t.sections[header].Bytes())
	}
	return bytes.Join(append(pieces, []byte("`")), nil)
}
