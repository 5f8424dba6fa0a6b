package spec

import (
	"slices"
	"strings"

	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/load"
)

// Format is the newest version of the rule format.
const Format = 1

// A Source is the merged files of a package, and where they came from.
type Source struct {
	*File
	Dir      load.Dir
	Manifest *diag.File // the package's own rulec.toml

	// What merging would otherwise forget. See layers.go.
	layers     map[*diag.File]*layer // the package that owns each file
	headers    map[headerID][]String
	firstFiles firstFiles
}

// Read reads the package in dir with all that it includes. It returns nil if a file is missing or is not TOML,
// or if loops make too many rows, since any further error could then be a mere consequence.
// After any other error it returns what it could decode.
func Read(dir load.Dir, errs *diag.List) *Source { return ReadWith(dir, load.Parse, errs) }

// A Parser returns the tree of a file, or nil after reporting why it has none.
type Parser func(file *diag.File, errs *diag.List) *load.Node

// ReadWith is Read with another parser, such as one for files that are still being typed.
func ReadWith(dir load.Dir, parse Parser, errs *diag.List) *Source {
	src := &Source{
		File:       new(File),
		Dir:        dir,
		layers:     map[*diag.File]*layer{},
		headers:    map[headerID][]String{},
		firstFiles: firstFiles{},
	}
	r := reader{
		decoder:  decoder{errs: errs, allColumns: map[definitionID][]*load.Node{}},
		src:      src,
		parse:    parse,
		packages: map[string]*layer{},
	}
	settings, top := r.readPackage(dir)
	src.Manifest = top.own[0]
	for _, file := range r.files {
		r.decodeAndMerge(file)
	}
	if r.isBroken || r.loopRows > MaxRows {
		return nil
	}
	if r.sawRemove {
		sweepRemoved(src.File, errs)
	}
	checkRequired(src.File, errs)
	warnOfMissingLoops(src.File, errs)
	src.Package = settings
	return src
}

// A reader builds a Source in two passes. The first follows the includes and parses
// every file, and the second decodes and merges them. columns.go says why one pass would not do.
type reader struct {
	decoder
	src      *Source
	parse    Parser
	files    []parsedFile      // in the order of merging
	packages map[string]*layer // by load.Dir.ID; nil for a package that is still being read
	isBroken bool              // a file or a package is missing, or could not be parsed
}

// A parsedFile is a file that is not yet decoded.
type parsedFile struct {
	source *diag.File
	root   *load.Node // nil after an error
}

// readPackage parses the files of a package, after those of the packages that it includes.
func (r *reader) readPackage(dir load.Dir) (Package, *layer) {
	r.packages[dir.ID()] = nil
	l := &layer{rank: map[*diag.File]int{}}
	manifest := r.parseFile(dir, load.Manifest)
	var settings Package
	if section := manifest.root.Get("package"); section != nil {
		settings = *decodeAs[Package](&r.decoder, section)
	}

	for _, name := range settings.Include {
		included := r.include(dir, name)
		if included == nil {
			r.isBroken = true
			continue
		}
		l.add(included.files()...)
	}
	r.addFile(l, manifest)
	for _, name := range r.siblings(dir, settings) {
		r.addFile(l, r.parseFile(dir, name))
	}
	r.packages[dir.ID()] = l
	return settings, l
}

// include reads an included package, unless it has been read already. It returns nil after reporting an error.
func (r *reader) include(from load.Dir, name String) *layer {
	dir := from.Include(name.Text)
	l, isStarted := r.packages[dir.ID()]
	switch {
	case l != nil:
		return l
	case isStarted:
		r.errs.Errorf(name.Pos(), "including %s makes a cycle", diag.Quote(name.Text)).
			Fix("move what both packages need into a third")
	case dir.IsPackage():
		_, l = r.readPackage(dir)
		return l
	case strings.HasPrefix(name.Text, load.PackPrefix):
		r.errs.Unknown(name.Pos(), "pack", name.Text, slices.Values(load.Packs()))
	default:
		r.errs.Errorf(name.Pos(), "%s has no %s", diag.Quote(name.Text), load.Manifest).
			Fix("name a directory of rules, relative to this file")
	}
	return nil
}

// siblings returns the names of the rule files beside rulec.toml, in the order of merging.
func (r *reader) siblings(dir load.Dir, settings Package) (names []string) {
	if settings.Files == nil {
		var err error
		names, err = dir.Match("*.toml")
		if err != nil {
			r.errs.Errorf(diag.Pos{}, "%v", err).Fix("check the directory's permissions")
			r.isBroken = true
		}
	}
	for _, pattern := range settings.Files {
		matches, err := dir.Match(pattern.Text)
		if err != nil || len(matches) == 0 {
			r.errs.Errorf(pattern.Pos(), "no file matches %s", diag.Quote(pattern.Text)).
				Fix("write a pattern such as lex*.toml, for files in this directory")
			r.isBroken = true
		}
		for _, name := range matches {
			if !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
	}
	return slices.DeleteFunc(names, func(name string) bool { return name == load.Manifest })
}

// parseFile reads and parses one file of a package.
func (r *reader) parseFile(dir load.Dir, name string) parsedFile {
	source, err := dir.Read(name)
	source.Order = len(r.files) + 1 // addFile moves a manifest behind the files that it includes
	var root *load.Node
	if err != nil {
		r.errs.Errorf(source.At(0), "cannot read this file: %v", err).
			Fix("split or repair it, or leave it out with `files` in [package]")
	} else {
		root = r.parse(source, r.errs)
	}

	settings := root.Get("package")
	if format := settings.Get("format"); format != nil && !isKnownFormat(format) {
		r.errs.Errorf(format.Pos(), "this rulec reads format %d, not format %v", Format, Untyped(format)).
			Fix("upgrade rulec, or correct the number")
		root = nil // any other error about a file in a newer format would mislead
	}
	if root == nil {
		r.isBroken = true
		return parsedFile{source: source}
	}
	if settings != nil && name != load.Manifest {
		r.errs.Errorf(settings.KeyPos(), "[package] belongs in %s", load.Manifest).
			Fix("move it there; if this file holds no rules, leave it out with `files` in [package]")
	}
	return parsedFile{source: source, root: root}
}

func isKnownFormat(n *load.Node) bool { return n.Kind == load.Integer && 1 <= n.Int && n.Int <= Format }

// addFile makes a file of the package l the next in the order of merging.
func (r *reader) addFile(l *layer, file parsedFile) {
	r.files = append(r.files, file)
	file.source.Order = len(r.files)
	l.own = append(l.own, file.source)
	l.add(file.source)
	r.src.layers[file.source] = l
	r.gatherColumns(file.root)
}

// decodeAndMerge decodes a file, and merges it into the files before it.
func (r *reader) decodeAndMerge(parsed parsedFile) {
	if parsed.root == nil {
		return
	}
	r.layer = r.src.layers[parsed.source]
	file := decodeAs[File](&r.decoder, parsed.root)

	// A package does not take over the settings, examples or templates of those that it includes.
	// Its own settings are put in place once all files are merged.
	file.Package = Package{}
	if r.src.IsIncluded(parsed.source) {
		file.Examples = nil
		file.Templates = nil
	}

	for _, matrix := range file.Matrices {
		r.src.headers[headerID{matrix: matrix.Key, file: parsed.source}] = matrix.Spec.Header
	}
	mergeInto(merger{errs: r.errs, firstFiles: r.src.firstFiles}, r.src.File, file, refuse)
}
