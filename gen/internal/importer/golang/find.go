package golang

import (
	"cmp"
	"go/ast"
	"go/types"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rulec/rulec/gen/internal/diag"
)

// A Definition is a *Table or an *Enum.
type Definition interface{ isDefinition() }

func (*Table) isDefinition() {}
func (*Enum) isDefinition()  {}

// A candidate is something outside the package's scope that a name can mean: a method, an init function,
// a local variable or a field.
type candidate struct {
	name  *ast.Ident
	owner string // the type, function or variable that it belongs to; for an init function, its file
	read  func() Definition
}

// Read returns what a name stands for, or nil after reporting an error. The name is declared at the top level, or is
// that of a method, a local variable or a field. If several of those share it, Owner.name says which is meant.
func (p *Package) Read(name string) Definition {
	if object := p.types.Scope().Lookup(name); object != nil {
		return p.readGlobal(object)
	}
	candidates := p.innerCandidates()
	var matches []candidate
	for _, c := range candidates {
		if name == c.name.Name || name == c.owner+"."+c.name.Name {
			matches = append(matches, c)
		}
	}
	switch len(matches) {
	case 0:
		p.reportUnknown(name, candidates)
	case 1:
		return matches[0].read()
	default:
		p.reportAmbiguous(name, matches)
	}
	return nil
}

func (p *Package) reportUnknown(name string, candidates []candidate) {
	known := p.types.Scope().Names()
	for _, c := range candidates {
		known = append(known, c.name.Name)
	}
	fault := p.errs.Unknown(diag.Pos{}, "table, function or type", name, slices.Values(known))
	for _, f := range p.files {
		if pos, found := f.firstSyntaxError(); found {
			fault.Note(pos, "this fault of syntax may hide it")
		}
	}
}

func (p *Package) reportAmbiguous(name string, matches []candidate) {
	first := matches[0]
	fault := p.errs.Errorf(p.at(first.name.Pos()), "%d tables are called %s", len(matches), diag.Quote(name))
	for _, other := range matches[1:] {
		fault.Note(p.at(other.name.Pos()), "another, in %s", other.owner)
	}
	if first.owner == matches[1].owner {
		fault.Fix("rename the one that you mean")
	} else {
		fault.Fix("say which, as in %s.%s", first.owner, first.name.Name)
	}
}

func (p *Package) readGlobal(object types.Object) Definition {
	switch object := object.(type) {
	case *types.TypeName:
		return p.readEnum(object)
	case *types.Func:
		return p.readFunction(p.uses.functions[object])
	case *types.Var:
		return p.readVariable(object)
	}
	p.errs.Errorf(p.at(object.Pos()), "%s is a constant", object.Name()).Fix("name its type, or a table")
	return nil
}

// innerCandidates returns all methods, and those init functions, local variables and fields that have a table.
func (p *Package) innerCandidates() []candidate {
	var all []candidate
	for _, function := range p.uses.functions {
		read := func() Definition { return p.readFunction(function) }
		if function.Recv.NumFields() > 0 {
			all = append(all, candidate{name: function.Name, owner: receiverName(function), read: read})
		} else if isInit(function) && len(p.tablesIn(function)) > 0 {
			fileName := filepath.Base(p.fileAt(function.Pos()).Name)
			all = append(all, candidate{name: function.Name, owner: strings.TrimSuffix(fileName, ".go"), read: read})
		}
	}
	for _, a := range p.uses.assignments {
		literal, _ := p.literalOf(a.value)
		if p.isTable(literal) && !isGlobal(p.info.ObjectOf(a.name)) {
			read := func() Definition { return p.readAssigned(a) }
			all = append(all, candidate{name: a.name, owner: ownerName(a.owner), read: read})
		}
	}
	slices.SortFunc(all, func(a, b candidate) int { return cmp.Compare(a.name.Pos(), b.name.Pos()) })
	return all
}

func ownerName(owner ast.Node) string {
	switch owner := owner.(type) {
	case *ast.FuncDecl:
		return owner.Name.Name
	case *ast.ValueSpec:
		return owner.Names[0].Name
	}
	return ""
}

// readFunction reads the table that a function without parameters returns, or else the switch of the function,
// or else the one literal table in it.
func (p *Package) readFunction(function *ast.FuncDecl) Definition {
	if err := p.syntaxErrorIn(function); err != nil {
		p.reportSyntax(err)
		return nil
	}
	name := function.Name
	returned, variables := p.literalOf(soleResult(function.Body))
	if p.isCollection(returned) && !hasParameters(function) {
		return p.readLiteral(tableLiteral{name: name, node: returned, variables: variables, testExpr: name.Name + "()"})
	}
	if switches := p.switchesOf(function); len(switches) > 0 {
		return p.readSwitches(function, switches)
	}
	literals := p.tablesIn(function)
	if len(literals) != 1 {
		const message = "%s has no switch on constants, and %d literal tables"
		p.errs.Errorf(p.at(name.Pos()), message, name.Name, len(literals)).Fix("name the variable that holds the table")
		return nil
	}
	return p.readInnerLiteral(name, literals[0])
}

// hasParameters reports whether a function has a receiver, parameters or type parameters.
func hasParameters(function *ast.FuncDecl) bool {
	return function.Recv != nil || function.Type.Params.NumFields() > 0 || function.Type.TypeParams.NumFields() > 0
}

func (p *Package) readVariable(variable *types.Var) Definition {
	a := p.mainAssignment(variable)
	if a == nil {
		p.reportNoLiteral(variable)
		return nil
	}
	return p.readAssigned(a)
}

// readAssigned reads the table that an assignment gives to a variable or a field.
func (p *Package) readAssigned(a *assignment) Definition {
	variable := p.info.ObjectOf(a.name)
	literal, variables := p.literalOf(a.value)
	if !p.isCollection(literal) {
		return p.readWrapped(a)
	}
	source := tableLiteral{name: a.name, node: literal, variables: append(variables, variable)}
	_, isFunction := variable.Type().Underlying().(*types.Signature) // as it is with sync.OnceValue
	if isGlobal(variable) && !isFunction && runsAtStartUp(a.owner) {
		source.testExpr = variable.Name()
	}
	return p.readLiteral(source)
}

// runsAtStartUp reports whether the owner of an assignment is a top-level declaration or an init function.
func runsAtStartUp(owner ast.Node) bool {
	function, isFunction := owner.(*ast.FuncDecl)
	return !isFunction || isInit(function)
}

// readWrapped reads the one table inside a value such as newIndex(map[string]int{...}).
func (p *Package) readWrapped(a *assignment) Definition {
	literals := p.tablesIn(a.value)
	if len(literals) != 1 {
		p.reportNoLiteral(p.info.ObjectOf(a.name))
		return nil
	}
	p.note(p.at(a.value.Pos()), "only the literal in %s is carried over, not what is made of it", a.name.Name)
	return p.readInnerLiteral(a.name, literals[0])
}

// readInnerLiteral reads a table that stands somewhere inside the function or the variable of the given name.
func (p *Package) readInnerLiteral(name *ast.Ident, literal *ast.CompositeLit) Definition {
	source := tableLiteral{name: name, node: literal}
	for _, a := range p.uses.assignments {
		if a.value == literal {
			source.variables = []types.Object{p.info.ObjectOf(a.name)}
			break
		}
	}
	return p.readLiteral(source)
}

// tablesIn returns the outermost literals of maps, arrays and slices in a node.
func (p *Package) tablesIn(root ast.Node) []*ast.CompositeLit {
	var literals []*ast.CompositeLit
	ast.Inspect(root, func(node ast.Node) bool {
		literal, _ := node.(*ast.CompositeLit)
		if !p.isTable(literal) {
			return true
		}
		literals = append(literals, literal)
		return false
	})
	return literals
}

func (p *Package) reportNoLiteral(variable types.Object) {
	fault := p.errs.Errorf(p.at(variable.Pos()), "no literal of a map, an array or a slice fills %s", variable.Name())
	p.explainComputed(fault, variable)
}

// explainComputed completes the error about a table that code fills at run time, and shows where that happens.
func (p *Package) explainComputed(fault *diag.Diagnostic, variables ...types.Object) {
	fault.Fix("import the table that it is made from")
	for _, variable := range variables {
		if changes := p.uses.changes[variable]; len(changes) > 0 {
			fault.Note(p.at(changes[0].Pos()), "it is filled here")
		}
	}
}
