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

// A clash is an error about a name that two things want.
type clash struct {
	report  *diag.Diagnostic
	kind    clashKind
	request nameRequest
	rival   nameRequest // the earlier one, if the name is generated twice
}

type clashKind uint8

const (
	generatedTwice clashKind = iota
	declaredByHand
	nameOfImport
)

// An origin is what in the rules gives something its name.
type origin interface {
	// mend returns the change to the rules by which c gives way in a clash of the given kind.
	fix(m *fixWriter, c nameRequest, kind clashKind) string
}

// A fixWriter words the fixes of clashes.
type fixWriter struct {
	src         *spec.Source
	dialectName string // the name of that type
	isTaken     func(name string) bool
	suggested   map[string]bool // so that all the fixes can be made together
}

func (m *fixWriter) remedy(c clash) string {
	var ways []string
	claims := []nameRequest{c.request}
	switch c.kind {
	case declaredByHand:
		ways = append(ways, "remove that declaration")
	case nameOfImport:
		ways = append(ways, "import it under another name")
	case generatedTwice:
		if way := m.patternForAll(c); way != "" {
			return way
		}
		claims = c.requestsToChange()
	}
	for _, claim := range claims {
		if claim.origin != nil {
			ways = append(ways, claim.origin.fix(m, claim, c.kind))
		}
	}
	return strings.Join(ways, ", or ")
}

// requestsToChange returns the claims that are worth changing when a name is generated twice: a part and an entry
// of the author's, or else the later of the two.
func (c clash) requestsToChange() []nameRequest {
	_, laterIsPart := c.request.origin.(*part)
	_, rivalIsPart := c.rival.origin.(*part)
	if c.request.origin == nil {
		return []nameRequest{c.rival}
	}
	if laterIsPart == rivalIsPart {
		return []nameRequest{c.request}
	}
	ofPart, ofEntry := c.request, c.rival
	if rivalIsPart {
		ofPart, ofEntry = c.rival, c.request
	}
	if ofPart.memberOf != "" { // a method such as String is worth its name
		return []nameRequest{ofEntry, ofPart}
	}
	return []nameRequest{ofPart, ofEntry}
}

// patternForAll mends one name that [package] gives to a part of every definition. It returns "" for other clashes.
func (m *fixWriter) patternForAll(c clash) string {
	p, _ := c.request.origin.(*part)
	rival, _ := c.rival.origin.(*part)
	if p == nil || rival == nil || p.renamed == nil || p.renamed != rival.renamed || hasPlaceholder(p.renamed) {
		return ""
	}
	if p.owner.api == rival.owner.api {
		return ""
	}
	change := &spec.Setting{Key: p.renamed.Key, Keep: true, Name: p.renamed.Name + spec.NamePlaceholder}
	return m.setAPI(p.owner.api.outer, change)
}

// freeName returns the first of stem, stem2, stem3 and so on that nothing has, as a member of the type if one is given.
func (m *fixWriter) freeName(of, stem string) string {
	candidate := nameRequest{memberOf: of, name: stem}
	isFree := func() bool {
		isCall := of == m.dialectName && m.isTaken(candidate.name) // examples know a dialect's method by its bare name
		return !isCall && !m.isTaken(candidate.fullName()) && !m.suggested[candidate.fullName()]
	}
	for n := 2; !isFree(); n++ {
		candidate.name = stem + strconv.Itoa(n)
	}
	m.suggested[candidate.fullName()] = true
	return candidate.name
}

// setAPI returns the whole line of `api` to write for a change, since TOML cannot add to an inline table or an array.
func (m *fixWriter) setAPI(a *api, change *spec.Setting) string {
	var files []*diag.File // those of the package itself that have a line
	for _, setting := range a.Settings {
		if file := setting.Pos.File; m.src.Owns(file) && !slices.Contains(files, file) {
			files = append(files, file)
		}
	}
	var file *diag.File
	if len(files) > 0 {
		file = files[len(files)-1]
	}
	where := "[" + a.section + "]"
	switch old := a.Get(change.Key); {
	case old == nil:
	case m.src.Owns(old.Pos.File):
		file = old.Pos.File
	default:
		where += ", with override = true"
	}
	if len(files) > 1 {
		where += " of " + file.Name
	}
	return fmt.Sprintf("set api = %v in %s", a.changedLine(file, change), where)
}

// fix leaves a part out where the author has written it by hand, and otherwise renames it.
func (p *part) fix(m *fixWriter, c nameRequest, kind clashKind) string {
	change := &spec.Setting{Key: p.address()}
	canGo := p.Presence != spec.Always && p.NeededBy == nil
	if p.Fixed || kind == declaredByHand && canGo {
		return m.setAPI(p.owner.api, change)
	}
	stem := p.name
	if p.Key == "Values" {
		stem = deriveName("All", p.owner.goName, "")
	}
	change.Keep = true
	change.Name = m.freeName(c.memberOf, stem)
	return m.setAPI(p.owner.api, change)
}

func (d *definition) fix(m *fixWriter, _ nameRequest, _ clashKind) string {
	m.suggested[d.Go] = true // it may be free itself, while a name that follows from it is not
	way := fmt.Sprintf("set go = %q in [%s]", m.freeName("", d.Go), d.mainOwner.api.section)
	if d.givenGo.Node != nil && !m.src.Owns(d.givenGo.Pos().File) {
		way += ", with override = true"
	}
	return way
}

// A entryOrigin is the origin of a row, a flag, a field or any other entry that takes the key `go`.
type entryOrigin struct{ *load.Node }

func (e entryOrigin) fix(m *fixWriter, c nameRequest, _ clashKind) string {
	return e.setGo(m, m.freeName(c.memberOf, c.name))
}

func (e entryOrigin) setGo(m *fixWriter, name string) string {
	way := fmt.Sprintf("set go = %q on %s", name, diag.Quote(e.Key))
	if !m.src.Owns(e.KeyPos().File) {
		way += ", in an entry of your own with append = true"
	}
	return way
}

// A patternOrigin is a goKey whose name follows a pattern that the author can change.
type patternOrigin struct{ entryOrigin }

func (e patternOrigin) fix(m *fixWriter, c nameRequest, kind clashKind) string {
	way := e.entryOrigin.fix(m, c, kind)
	if kind != generatedTwice { // the host may well have the names of many rows
		way += ", or change the definition's `names`"
	}
	return way
}

// constantOrigin returns the origin of a constant of o's type.
func (o *partOwner) constantOrigin(n *load.Node, loop *spec.Loop) origin {
	switch {
	case loop.Looped():
		return adviceOrigin(`give the loop a name with its variables in it, as in go = "Name{n}"`)
	case o.secondary == nil && n.Get("go") == nil:
		return patternOrigin{entryOrigin{n}}
	}
	return entryOrigin{n}
}

// A suffixOrigin is a goKey that gives only the end of a name, as that of a condition field does.
type suffixOrigin struct {
	entryOrigin
	suffix string
}

func (e suffixOrigin) fix(m *fixWriter, c nameRequest, _ clashKind) string {
	number := strings.TrimPrefix(m.freeName(c.memberOf, c.name), c.name)
	return e.setGo(m, e.suffix+number)
}

// An adviceOrigin is the way to change a name that no one line can be offered for.
type adviceOrigin string

func (a adviceOrigin) fix(*fixWriter, nameRequest, clashKind) string { return string(a) }
