package emit

import (
	"github.com/rulec/rulec/gen/internal/gofile"
	"github.com/rulec/rulec/gen/internal/model"
)

// A Package is the Go files of a model, as they are being built. It is not safe for concurrent use.
type Package struct {
	pkg     *model.Package
	scope   *gofile.Scope
	kernel  *gofile.Copy     // the parts of the shared kernels that the code uses
	harness *gofile.Copy     // the helpers that the tests use; nil until AddTests
	files   map[string]*file // by file name

	// What has been declared so far for each part of the model.
	enums    map[*model.Enum]*enumData
	flagSets map[*model.FlagSet]*flagSetData
	lookups  map[*model.Index]*lookupData // by the last index of the lookup
	matrices map[*model.Matrix]*matrixData
	variants map[*model.Variants]*variantData
	dialect  *dialectData // nil if there are no options

	stringers  map[*model.Type]bool // the types that print with their own method String; nil until AddTests
	shownTypes map[*model.Type]bool // the types that failing tests print with harness.Show
}

// Code builds the code of pkg, without its tests.
// The notes are lines of comment to put below the "Code generated" notice of the shared file.
func Code(pkg *model.Package, notes []string) *Package {
	p := newPackage(pkg)
	shared := p.sharedFile(codeSuffix)
	shared.notes = notes
	if pkg.Options != nil {
		p.dialect = p.newDialectData()
	}

	// Any function may name the rows of any table, so all the types come first.
	var definitions []*definition
	for _, def := range pkg.Definitions {
		d := p.fileOf(def, codeSuffix).newDefinition(def)
		d.declareTypes()
		definitions = append(definitions, d)
	}

	// The options are the first definition, but are finished last: the others add their tables to the Dialect.
	var options *definition
	if pkg.Options != nil {
		options = definitions[0]
		definitions = definitions[1:]
	}
	for _, d := range definitions {
		d.declareFuncs()
	}
	if options != nil {
		options.declareDialect()
		options.declareFuncs()
	}
	p.kernel.AddTo(shared.File, &shared.Section)
	return p
}

func newPackage(pkg *model.Package) *Package {
	p := &Package{
		pkg:        pkg,
		scope:      newScope(pkg),
		files:      map[string]*file{},
		enums:      map[*model.Enum]*enumData{},
		flagSets:   map[*model.FlagSet]*flagSetData{},
		lookups:    map[*model.Index]*lookupData{},
		matrices:   map[*model.Matrix]*matrixData{},
		variants:   map[*model.Variants]*variantData{},
		shownTypes: map[*model.Type]bool{},
	}
	p.kernel = p.copyOfSharedKernels()
	return p
}

// inTests reports whether the code is finished, and the tests are being built.
func (p *Package) inTests() bool { return p.harness != nil }

// A definition is the part of a file that one model.Definition fills.
type definition struct {
	*file
	def     *model.Definition
	api     *gofile.Section // the public types and functions or, in a test file, the tests
	support *gofile.Section // the private functions and tables, which follow the api

	pool     *textPool                   // nil until a table with strings is packed
	encoding *encodingData               // nil until a decoder or an encoder needs it
	standIns map[*model.Func]*model.Func // private copies of the needed functions that `api` leaves out
}

// newDefinition reserves room for a definition at the end of the file.
func (f *file) newDefinition(def *model.Definition) *definition {
	d := &definition{file: f, def: def}
	d.api = f.Reserve()
	d.support = f.Reserve()
	return d
}

func (d *definition) declareTypes() {
	for _, e := range d.def.Enums {
		d.declareEnum(e)
	}
	for _, set := range d.def.FlagSets {
		d.declareFlagSet(set)
	}
	for _, t := range d.def.Structs {
		d.declareStruct(t)
	}
}

// declareFuncs declares the definition's functions, with all the private code and data that they need.
func (d *definition) declareFuncs() {
	d.addStandIns()
	for _, fn := range d.def.Funcs {
		d.declareFunc(d.api, fn)
	}
	d.declareVariantKernels()
	d.declareTextPool()
}
