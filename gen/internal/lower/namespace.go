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

// A namespace holds the Go names of the output package, and reports those that clash.
// It knows a method or a field as Type.Name.
type namespace struct {
	errs      *diag.List
	host      load.Host // the names that hand-written code declares or imports
	generated map[string]*nameRequest
	// calls holds the bare names of the methods of Dialect. Examples and queries call those without the type,
	// so they must differ from the generated names at package level.
	calls   map[string]*nameRequest
	clashes []clash // those whose errors do not have a fix yet
}

// A nameRequest asks for a Go name on behalf of something generated.
type nameRequest struct {
	memberOf string // the name of the type, for a method or a field
	name     string
	pos      diag.Pos
	origin   origin // nil if the author cannot change the name
}

func (r nameRequest) fullName() string {
	if r.memberOf == "" {
		return r.name
	}
	return r.memberOf + "." + r.name
}

// newNamespace returns a namespace that has only the host's names. It reports those that rulec needs for itself.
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

// take reserves a name. If the name is unusable or in use, it reports that and returns false.
func (n *namespace) take(request nameRequest) bool {
	if !n.checkUsable(request) {
		return false
	}
	name := request.fullName()
	if written, taken := n.host.Names[name]; taken {
		report := n.errs.Errorf(request.pos, "the Go name %s is already declared by hand", name).
			Note(written, "declared here")
		n.clashes = append(n.clashes, clash{report: report, kind: declaredByHand, request: request})
		return false
	}
	if imported, taken := n.host.Imports[name]; taken {
		report := n.errs.Errorf(request.pos, "the Go name %s is also that of an import", name).
			Note(imported, "imported here")
		n.clashes = append(n.clashes, clash{report: report, kind: nameOfImport, request: request})
		return false
	}
	return n.enter(n.generated, name, request)
}

// takeCallName reserves the bare name of a method of Dialect. It is not declared in Go, so the host may have it too.
func (n *namespace) takeCallName(request nameRequest) { n.enter(n.calls, request.name, request) }

// enter adds a name to n.generated or n.calls. If either has it already, it reports that and returns false.
func (n *namespace) enter(names map[string]*nameRequest, name string, request nameRequest) bool {
	if rival := cmp.Or(n.generated[name], n.calls[name]); rival != nil {
		n.reportTwice(name, *rival, request)
		return false
	}
	names[name] = &request
	return true
}

// reportTwice reports two requests for one name, at the one that is written later.
func (n *namespace) reportTwice(name string, first, later nameRequest) {
	if later.pos.Compare(first.pos) < 0 {
		first, later = later, first
	}
	report := n.errs.Errorf(later.pos, "the Go name %s is generated twice", name)
	if first.pos != later.pos {
		report.Note(first.pos, "also generated for this")
	}
	n.clashes = append(n.clashes, clash{report: report, kind: generatedTwice, request: later, rival: first})
}

// finish adds a fix to the error of each clash. That has to wait until now, as a fix suggests a name that is free.
func (n *namespace) finish(src *spec.Source, dialectName string) {
	w := fixWriter{src: src, dialectName: dialectName, isTaken: n.isTaken, suggested: map[string]bool{}}
	for _, c := range n.clashes {
		c.report.Fix("%s", w.remedy(c))
	}
	n.clashes = nil

	// The model keeps the namespace, and the origins would keep every TOML tree from being collected.
	for _, request := range n.generated {
		request.origin = nil
	}
	for _, request := range n.calls {
		request.origin = nil
	}
}

// checkUsable returns whether generated code could have the name if it were free, and reports an error if not.
func (n *namespace) checkUsable(request nameRequest) bool {
	problem := request.problem()
	if problem == "" {
		return true
	}
	report := n.errs.Errorf(request.pos, "the Go name %s %s", diag.Quote(request.name), problem).Fix(fixByRenaming)
	if p, isPart := request.origin.(*part); isPart && p.renamed != nil {
		report.Fix("choose another")
	}
	return false
}

const fixByRenaming = "give it another name with go = \"Name\", or change the definition's `names`"

// problem says why generated code cannot have the name, or returns "" if it can.
func (r nameRequest) problem() string {
	switch {
	case token.IsKeyword(r.name):
		return "is a Go keyword"
	case !isDeclarable(r.name):
		return "is not a Go identifier"
	case r.memberOf != "":
		return "" // the other limits apply only at package level
	case !chars.IsExported(r.name) && isNeededByGo(r.name):
		return "has a meaning of its own in Go"
	case isHelperName(r.name):
		return "is kept for rulec's own helpers"
	}
	return ""
}

var helperName = regexp.MustCompile(`^(rulec\p{Lu}|(Test|Fuzz|Benchmark)Rulec)`)

// isHelperName reports whether rulec keeps the name for its kernels and tests, as it does rulecHash and TestRulecOp.
func isHelperName(name string) bool {
	// This runs for every row, and Contains rules out most names much faster than the regular expression.
	return strings.Contains(name, "ulec") && helperName.MatchString(name)
}

// shadowable lists the predeclared names that generated code never uses, so that rules may take them.
// Many are keywords of other languages.
var shadowable = strings.Fields(`
	any cap clear close complex copy delete imag make max min new print println real recover`)

// isNeededByGo reports whether the name is init, main, or a predeclared one that generated code may use.
func isNeededByGo(name string) bool {
	isNeeded := types.Universe.Lookup(name) != nil && !slices.Contains(shadowable, name)
	return isNeeded || name == "init" || name == "main"
}
