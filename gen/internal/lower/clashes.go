package lower

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/load"
	"github.com/rulec/rulec/gen/internal/spec"
)

// This file writes the fix for a clash of Go names: the very line that the author can put in the rules.

// A clash is an error about a name that two things want.
type clash struct {
	report  *diag.Diagnostic
	kind    clashKind
	request nameRequest
	rival   nameRequest // for generatedTwice, the request that is written earlier
}

// A clashKind says what else has the name.
type clashKind uint8

const (
	generatedTwice clashKind = iota // something else that is generated
	declaredByHand                  // a declaration of the host
	nameOfImport                    // a package that the host imports
)

// An origin is the thing in the rules that a Go name comes from, and so knows how the name can be changed.
type origin interface {
	// fix describes a change to the rules after which the request is no longer made.
	fix(w *fixWriter, request nameRequest, kind clashKind) string
}

// A fixWriter writes the fixes of all the clashes in a package.
type fixWriter struct {
	src         *spec.Source
	dialectName string // the Go name of the type Dialect
	isTaken     func(name string) bool
	suggested   map[string]bool // no name is suggested twice, so that the author can apply all the fixes together
}

// remedy returns the ways to resolve a clash, the best first.
func (w *fixWriter) remedy(c clash) string {
	var ways []string
	requests := []nameRequest{c.request}
	switch c.kind {
	case declaredByHand:
		ways = append(ways, "remove that declaration")
	case nameOfImport:
		ways = append(ways, "import it under another name")
	case generatedTwice:
		if c.comesFromPackageRename() {
			return w.usePattern(c.request.origin.(*part))
		}
		requests = c.requestsToChange()
	}
	for _, request := range requests {
		if request.origin != nil {
			ways = append(ways, request.origin.fix(w, request, c.kind))
		}
	}
	return strings.Join(ways, ", or ")
}

// requestsToChange returns which of two requests for one name to write a fix for. If one is for a part and the
// other for an entry of the author's, such as a row, it returns both. Otherwise it prefers the later one.
func (c clash) requestsToChange() []nameRequest {
	if c.request.origin == nil {
		return []nameRequest{c.rival}
	}
	_, laterIsPart := c.request.origin.(*part)
	_, rivalIsPart := c.rival.origin.(*part)
	if laterIsPart == rivalIsPart {
		return []nameRequest{c.request}
	}
	ofPart, ofEntry := c.request, c.rival
	if rivalIsPart {
		ofPart, ofEntry = ofEntry, ofPart
	}
	if ofPart.memberOf != "" { // a method such as String had better keep its name
		return []nameRequest{ofEntry, ofPart}
	}
	return []nameRequest{ofPart, ofEntry}
}

// comesFromPackageRename reports whether two definitions clash because [package] gives a part of each
// the same plain name, as Lookup = "Find" does.
func (c clash) comesFromPackageRename() bool {
	later, laterIsPart := c.request.origin.(*part)
	rival, rivalIsPart := c.rival.origin.(*part)
	if !laterIsPart || !rivalIsPart {
		return false
	}
	shareRename := later.renamed != nil && later.renamed == rival.renamed
	return shareRename && !hasPlaceholder(later.renamed) && later.owner.api != rival.owner.api
}

// usePattern suggests adding {Name} to the plain name that [package] gives to p.
func (w *fixWriter) usePattern(p *part) string {
	change := &spec.Setting{Key: p.renamed.Key, Keep: true, Name: p.renamed.Name + spec.NamePlaceholder}
	return w.setAPI(p.owner.api.outer, change)
}

// freeName returns the first of stem, stem2, stem3 and so on that is neither taken nor suggested already.
// For a method or a field, memberOf is the name of its type.
func (w *fixWriter) freeName(memberOf, stem string) string {
	candidate := nameRequest{memberOf: memberOf, name: stem}
	for n := 2; !w.isFree(candidate); n++ {
		candidate.name = stem + strconv.Itoa(n)
	}
	w.suggested[candidate.fullName()] = true
	return candidate.name
}

func (w *fixWriter) isFree(request nameRequest) bool {
	// A method of Dialect needs its bare name too, as examples call it by that.
	if request.memberOf == w.dialectName && w.isTaken(request.name) {
		return false
	}
	return !w.isTaken(request.fullName()) && !w.suggested[request.fullName()]
}

// setAPI suggests changing one setting of a section's `api`.
// It shows the whole line, since TOML cannot add to an inline table or an array from elsewhere.
func (w *fixWriter) setAPI(a *api, change *spec.Setting) string {
	files := w.ownFiles(a)
	var file *diag.File // the one whose line is to change
	if len(files) > 0 {
		file = files[len(files)-1]
	}
	where := "[" + a.section + "]"
	if old := a.Get(change.Key); old != nil {
		if w.src.Owns(old.Pos.File) {
			file = old.Pos.File
		} else {
			where += ", with override = true"
		}
	}
	if len(files) > 1 {
		where += " of " + file.Name
	}
	return fmt.Sprintf("set api = %v in %s", a.changedLine(file, change), where)
}

// ownFiles returns the files that give settings of a, apart from those of included packages.
func (w *fixWriter) ownFiles(a *api) []*diag.File {
	var files []*diag.File
	for _, setting := range a.Settings {
		file := setting.Pos.File
		if w.src.Owns(file) && !slices.Contains(files, file) {
			files = append(files, file)
		}
	}
	return files
}

// changedLine returns the settings that one file gives, after a change has replaced the one with its key or been added.
func (a *api) changedLine(file *diag.File, change *spec.Setting) spec.Settings {
	var line spec.Settings
	for _, setting := range a.Settings {
		if setting.Pos.File != file {
			continue
		}
		if setting.Key == change.Key {
			setting = change
		}
		line = append(line, setting)
	}
	if !slices.Contains(line, change) {
		line = append(line, change)
	}
	return line
}

// fix suggests leaving a part out if it cannot be renamed or the author has written it by hand.
// Otherwise it suggests a new name.
func (p *part) fix(w *fixWriter, request nameRequest, kind clashKind) string {
	canBeLeftOut := p.Presence != spec.Always && p.NeededBy == nil
	isReplacedByHand := kind == declaredByHand && canBeLeftOut
	if p.Fixed || isReplacedByHand {
		return w.setAPI(p.owner.api, &spec.Setting{Key: p.address(), Keep: false})
	}
	stem := p.name
	if p.Key == "Values" {
		stem = deriveName("All", p.owner.goName, "") // AllColor reads better than ColorValues2
	}
	name := w.freeName(request.memberOf, stem)
	return w.setAPI(p.owner.api, &spec.Setting{Key: p.address(), Keep: true, Name: name})
}

// fix suggests another Go name for the whole definition.
func (d *definition) fix(w *fixWriter, _ nameRequest, _ clashKind) string {
	// The present name must not be suggested. It can be free, if the clash is over a name that is derived from it.
	w.suggested[d.Go] = true
	way := fmt.Sprintf("set go = %q in [%s]", w.freeName("", d.Go), d.mainOwner.api.section)
	if d.givenGo.Node != nil && !w.src.Owns(d.givenGo.Pos().File) {
		way += ", with override = true"
	}
	return way
}

// An entryOrigin is a row, a flag, a field or any other entry whose name the key `go` can change.
type entryOrigin struct{ *load.Node }

func (e entryOrigin) fix(w *fixWriter, request nameRequest, _ clashKind) string {
	return e.setGo(w, w.freeName(request.memberOf, request.name))
}

// setGo suggests giving the entry the key `go`.
func (e entryOrigin) setGo(w *fixWriter, name string) string {
	way := fmt.Sprintf("set go = %q on %s", name, diag.Quote(e.Key))
	if !w.src.Owns(e.KeyPos().File) {
		way += ", in an entry of your own with append = true"
	}
	return way
}

// A patternOrigin is an entry whose name comes from the definition's `names`, which the author can change too.
type patternOrigin struct{ entryOrigin }

func (e patternOrigin) fix(w *fixWriter, request nameRequest, kind clashKind) string {
	way := e.entryOrigin.fix(w, request, kind)
	if kind != generatedTwice { // if the host has the name of one row, it may well have those of many
		way += ", or change the definition's `names`"
	}
	return way
}

// A suffixOrigin is an entry whose `go` gives only the end of a name, as that of a condition field does.
type suffixOrigin struct {
	entryOrigin
	suffix string // the present end
}

func (e suffixOrigin) fix(w *fixWriter, request nameRequest, _ clashKind) string {
	free := w.freeName(request.memberOf, request.name)
	number := strings.TrimPrefix(free, request.name)
	return e.setGo(w, e.suffix+number)
}

// An adviceOrigin is a fixed piece of advice. It stands for an origin that no single line can fix.
type adviceOrigin string

func (a adviceOrigin) fix(*fixWriter, nameRequest, clashKind) string { return string(a) }

// constantOrigin returns the origin of the constant for a row or a flag of o's type.
func (o *partOwner) constantOrigin(entry *load.Node, loop *spec.Loop) origin {
	switch {
	case loop.Looped():
		return adviceOrigin(`give the loop a name with its variables in it, as in go = "Name{n}"`)
	case o.secondary == nil && entry.Get("go") == nil:
		return patternOrigin{entryOrigin{entry}}
	}
	return entryOrigin{entry}
}
