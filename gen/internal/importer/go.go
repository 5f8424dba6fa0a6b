package importer

import (
	"fmt"
	"path/filepath"
	"slices"

	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/importer/golang"
	"github.com/rulec/rulec/gen/internal/load"
)

// A GoRequest says what to import from a Go package.
type GoRequest struct {
	Source   load.GoPackage
	Imports  golang.Importer // finds the packages that Source imports
	Names    []string        // of the variables, functions and integer types to import
	WantTest bool
}

// A goImport makes rules of Go source. In its files, "old" always means the Go code that the rules will replace.
type goImport struct {
	document
	noted map[string]bool // the notes so far
	test  *testWriter     // nil if no test is wanted
}

// Go returns the rules for tables and integer types of a Go package. If the request asks for it, it also returns
// the source of a Go test that compares the code that the rules generate with the old code.
func Go(request GoRequest, errs *diag.List) (rules, test string) {
	g := &goImport{document: newDocument(errs), noted: map[string]bool{}}
	g.reserveHostNames(request.Source)
	if request.WantTest {
		g.test = &testWriter{packageName: request.Source.Name, goNames: g.goNames, errs: errs}
	}

	pkg := golang.Load(request.Source, request.Imports, g.noteAt, errs)
	for i, name := range request.Names {
		if slices.Contains(request.Names[:i], name) {
			continue
		}
		definition := pkg.Read(name)
		switch definition := definition.(type) {
		case *golang.Table:
			g.addTable(definition)
		case *golang.Enum:
			g.addEnum(definition)
		}
	}
	if errs.ErrorCount() > 0 {
		return "", ""
	}
	if len(g.notes) > 0 {
		g.notes = append(g.notes, "") // to set them apart from the comment of the first table
	}
	if request.WantTest {
		test = g.test.finish()
	}
	return g.print(), test
}

// reserveHostNames keeps the rules from generating a name that the package declares or imports.
func (g *goImport) reserveHostNames(pkg load.GoPackage) {
	for _, source := range pkg.Files {
		host := load.Declared(pkg.Name, source.File)
		for name := range host.Names {
			g.goNames.add(name)
		}
		for name := range host.Imports {
			g.goNames.add(name)
		}
	}
}

// noteAt is like note, but the comment in the rules has the file and line too, as it outlives the warning.
func (g *goImport) noteAt(pos diag.Pos, format string, args ...any) {
	g.errs.Warnf(pos, format, args...)
	note := fmt.Sprintf(format, args...)
	if pos.File != nil {
		note = fmt.Sprintf("%s:%d: %s", filepath.Base(pos.File.Name), pos.Line(), note)
	}
	if !g.noted[note] {
		g.noted[note] = true
		g.notes = append(g.notes, note)
	}
}
