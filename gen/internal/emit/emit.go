// Package emit writes a model as Go code and its tests.
package emit

import (
	"cmp"
	"fmt"
	"go/token"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/sync/errgroup"

	"github.com/rulec/rulec/gen/internal/load"
	"github.com/rulec/rulec/gen/internal/model"
)

// An emitter holds what the files of a package share.
type emitter struct {
	pkg        *model.Package
	suffix     string // of its files' names
	files      map[string]*file
	params     map[string]bool // the names of all parameters
	helpers    map[string]bool // the private names that are in use
	aliases    map[string]string
	texts      map[string]string // the constant that holds each large text
	arrays     map[*model.Column]array
	results    map[*model.Column]result
	lists      map[*model.Column]list
	flagTables map[*model.FlagSet]string
	data       map[*model.Column]string // the variable that tells a kernel about the column
	finders    map[*model.Index]*finder
	entries    map[*model.Lookup]string // the function that returns an entry
	enums      map[*model.Enum]*enumData
	bulk       [][]byte
	fields     []string // of Dialect
	fills      []string // the methods that fill those in
}

func newEmitter(pkg *model.Package, suffix string) *emitter {
	e := &emitter{
		pkg: pkg, suffix: suffix, files: map[string]*file{}, params: map[string]bool{}, helpers: map[string]bool{}, aliases: map[string]string{},
		texts: map[string]string{}, arrays: map[*model.Column]array{}, results: map[*model.Column]result{}, finders: map[*model.Index]*finder{},
		data:       map[*model.Column]string{},
		flagTables: map[*model.FlagSet]string{}, lists: map[*model.Column]list{}, entries: map[*model.Lookup]string{}, enums: map[*model.Enum]*enumData{},
	}
	for f := range pkg.Funcs() {
		for _, p := range f.Params {
			e.params[p.Name] = true
		}
	}
	e.file(load.Manifest)
	return e
}

// Code returns the Go files of pkg by name. The notes go below the header of the shared file.
func Code(pkg *model.Package, notes []string) (map[string][]byte, error) {
	e := newEmitter(pkg, "_gen.go")
	shared := e.file(load.Manifest)
	shared.notes = notes
	for _, def := range pkg.Definitions {
		if def.Kind != "options" {
			e.fileOf(def).definition(def)
		}
	}
	if pkg.Options != nil {
		shared.dialect(pkg.Definitions[0])
	}
	shared.copyKernels()
	return e.render()
}

func (e *emitter) fileOf(def *model.Definition) *file {
	if def.Kind == "options" {
		return e.file(load.Manifest)
	}
	return e.file(filepath.Base(def.Pos.File.Name))
}

// file returns the output file for a rule file. Rule files whose names
// the go command could confuse, by their case or their dots, share one.
func (e *emitter) file(source string) *file {
	stem := strings.Map(func(r rune) rune {
		if r == '-' || unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return '_'
	}, strings.TrimSuffix(source, ".toml"))
	name := cmp.Or(strings.TrimLeft(stem, "_-"), "rules") + e.suffix
	if e.files[name] == nil {
		e.files[name] = &file{emitter: e, name: name}
	}
	f := e.files[name]
	if !slices.Contains(f.sources, source) {
		f.sources = append(f.sources, source)
	}
	return f
}

func (e *emitter) render() (map[string][]byte, error) {
	names := slices.Sorted(maps.Keys(e.files))
	texts := make([][]byte, len(names))
	var group errgroup.Group
	for i, name := range names {
		group.Go(func() (err error) {
			texts[i], err = e.files[name].render()
			return err
		})
	}
	err := group.Wait()
	files := map[string][]byte{}
	for i, name := range names {
		files[name] = texts[i]
	}
	return files, err
}

func (f *file) definition(def *model.Definition) {
	for _, e := range def.Enums {
		f.enum(e)
	}
	for _, set := range def.FlagSets {
		f.flagSet(set)
	}
	for _, t := range def.Structs {
		f.structType(t, t.Name+" holds the "+strings.ToLower(strings.TrimPrefix(t.Name, def.Go))+" of "+def.Go+".")
	}
	// The functions come before the data that they read, which is made while they are.
	var funcs strings.Builder
	data := &file{emitter: f.emitter}
	for _, fn := range def.Funcs {
		if probe, ok := fn.Body.(model.Probe); ok && probe.Form == model.OfString {
			data.tunedFinder(probe.Lookup) // before a function that needs less settles for a switch
		}
	}
	for _, fn := range def.Funcs {
		funcs.WriteString(data.function(fn))
	}
	f.body.WriteString(funcs.String() + data.body.String())
}

// function returns the declaration of fn, and writes what that needs.
func (f *file) function(fn *model.Func) string {
	var body string
	switch b := fn.Body.(type) {
	case model.Builtin:
		body = f.builtin(fn, b)
	case model.Read:
		body = f.read(fn, b)
	case model.Probe:
		body = f.probe(fn, b)
	case *model.Decision:
		body = f.decision(fn, b)
	case model.MatrixCall:
		body = f.matrixCall(b)
	case model.VariantCall:
		body = f.variantCall(b)
	}
	return declare(fn, body)
}

// declare returns the declaration of fn with the given body.
func declare(fn *model.Func, body string) string {
	name := fn.Name[strings.LastIndex(fn.Name, ".")+1:]
	return fmt.Sprintf("\n%s%s {\n%s\n}\n", comment(name+" "+fn.Doc), fn.Signature(typeName), body)
}

// helper returns a private name for what serves the given public one. Being
// private, it can step aside for any name that is taken.
func (e *emitter) helper(stem string) string {
	runes := []rune(stem)
	for i := 0; i < len(runes) && unicode.IsUpper(runes[i]) && (i == 0 || i+1 == len(runes) || !unicode.IsLower(runes[i+1])); i++ {
		runes[i] = unicode.ToLower(runes[i])
	}
	name := string(runes)
	for e.pkg.Taken(name) || e.helpers[name] || e.params[name] || isLocal(name) || strings.HasPrefix(name, "rulec") && !strings.HasSuffix(name, "_") {
		name += "_"
	}
	e.helpers[name] = true
	return name
}

var templateWords = sync.OnceValue(func() map[string]bool {
	code := regexp.MustCompile(`(?s)\{\{.*?\}\}|//[^\n]*|"[^"\n]*"`).ReplaceAllString(templateSource(), " ")
	words := map[string]bool{"once": true}
	for word := range strings.FieldsFuncSeq(code, func(r rune) bool { return !isWordRune(r) }) {
		words[word] = true
	}
	return words
})

// isLocal reports whether a local variable of generated code could hide a package-level name.
func isLocal(name string) bool {
	return !token.IsExported(name) && (len(strings.TrimRight(name, "0123456789")) == 1 || templateWords()[name])
}
