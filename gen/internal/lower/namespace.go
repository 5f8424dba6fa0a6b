package lower

import (
	"cmp"
	"go/token"
	"go/types"
	"regexp"
	"slices"
	"strings"

	"github.com/rulec/rulec/gen/internal/chars"
	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/load"
	"github.com/rulec/rulec/gen/internal/spec"
)

// A namespace holds the Go names of the output package. A method or a field is Type.Name.
type namespace struct {
	errs      *diag.List
	host      load.Host
	generated map[string]*nameRequest
	calls     map[string]*nameRequest // the methods of Dialect, which examples call without the type
	clashes   []clash
}

// A nameRequest is something generated that wants a name.
type nameRequest struct {
	memberOf string // the type, if it is a method or a field
	name     string
	pos      diag.Pos
	origin   origin // nil if nothing can change the name
}

func (c nameRequest) fullName() string {
	if c.memberOf == "" {
		return c.name
	}
	return c.memberOf + "." + c.name
}

func newNamespace(host load.Host, errs *diag.List) *namespace {
	for name, pos := range host.Names {
		if helperName.MatchString(name) {
			errs.Errorf(pos, "the Go name %s is kept for rulec's own helpers", name).Fix("rename it")
		}
	}
	return &namespace{errs: errs, host: host, generated: map[string]*nameRequest{}, calls: map[string]*nameRequest{}}
}

func (n *namespace) isGenerated(name string) bool {
	_, generated := n.generated[name]
	return generated
}

func (n *namespace) handWritten(name string) (diag.Pos, bool) {
	pos, written := n.host.Names[name]
	return pos, written
}

func (n *namespace) isTaken(name string) bool {
	_, called := n.calls[name]
	_, written := n.host.Names[name]
	_, imported := n.host.Imports[name]
	return n.isGenerated(name) || called || written || imported
}

// take takes a name, and reports whether it could.
func (n *namespace) take(c nameRequest) bool {
	if !n.checkUsable(c) {
		return false
	}
	name := c.fullName()
	if written, taken := n.host.Names[name]; taken {
		d := n.errs.Errorf(c.pos, "the Go name %s is already declared by hand", name).Note(written, "declared here")
		n.clashes = append(n.clashes, clash{report: d, kind: declaredByHand, request: c})
		return false
	}
	if imported, taken := n.host.Imports[name]; taken {
		d := n.errs.Errorf(c.pos, "the Go name %s is also that of an import", name).Note(imported, "imported here")
		n.clashes = append(n.clashes, clash{report: d, kind: nameOfImport, request: c})
		return false
	}
	return n.enter(n.generated, name, c)
}

// takeCallName takes the bare name of a method of Dialect. Go does not declare that, so the host is free to.
func (n *namespace) takeCallName(c nameRequest) { n.enter(n.calls, c.name, c) }

// enter adds a name to one of the two indexes, unless either has it.
func (n *namespace) enter(index map[string]*nameRequest, name string, c nameRequest) bool {
	if rival := cmp.Or(n.generated[name], n.calls[name]); rival != nil {
		n.reportTwice(name, *rival, c)
		return false
	}
	index[name] = &c
	return true
}

func (n *namespace) reportTwice(name string, first, later nameRequest) {
	if later.pos.Compare(first.pos) < 0 {
		first, later = later, first
	}
	d := n.errs.Errorf(later.pos, "the Go name %s is generated twice", name)
	if first.pos != later.pos {
		d.Note(first.pos, "also generated for this")
	}
	n.clashes = append(n.clashes, clash{report: d, kind: generatedTwice, request: later, rival: first})
}

// finish says how to mend each clash, now that it is known which names are free.
// It drops the origins, through which the model would hold on to every tree of TOML.
func (n *namespace) finish(src *spec.Source, dialect string) {
	m := fixWriter{src: src, dialectName: dialect, isTaken: n.isTaken, suggested: map[string]bool{}}
	for _, c := range n.clashes {
		c.report.Fix("%s", m.remedy(c))
	}
	for _, index := range []map[string]*nameRequest{n.generated, n.calls} {
		for _, c := range index {
			c.origin = nil
		}
	}
	n.clashes = nil
}

// helperName matches what rulec keeps for its kernels and tests.
var helperName = regexp.MustCompile(`^(rulec\p{Lu}|(Test|Fuzz|Benchmark)Rulec)`)

// shadowable are the predeclared names that generated code does without. Many are keywords of other languages.
var shadowable = strings.Fields(`
	any cap clear close complex copy delete imag make max min new print println real recover`)

// checkUsable reports a name that nothing generated can have.
func (n *namespace) checkUsable(c nameRequest) bool {
	problem := ""
	switch {
	case token.IsKeyword(c.name):
		problem = "is a Go keyword"
	case !isDeclarable(c.name):
		problem = "is not a Go identifier"
	case c.memberOf != "":
	case !chars.IsExported(c.name) && isNeededByGo(c.name):
		problem = "has a meaning of its own in Go"
	case strings.Contains(c.name, "ulec") && helperName.MatchString(c.name): // the first test is much the quicker
		problem = "is kept for rulec's own helpers"
	}
	if problem == "" {
		return true
	}
	d := n.errs.Errorf(c.pos, "the Go name %s %s", diag.Quote(c.name), problem).Fix(fixByRenaming)
	if p, isPart := c.origin.(*part); isPart && p.renamed != nil {
		d.Fix("choose another")
	}
	return false
}

const fixByRenaming = "give it another name with go = \"Name\", or change the definition's `names`"

func isNeededByGo(name string) bool {
	isNeeded := types.Universe.Lookup(name) != nil && !slices.Contains(shadowable, name)
	return isNeeded || name == "init" || name == "main"
}
