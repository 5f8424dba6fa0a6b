package golang

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"

	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/model"
)

// An Enum is an integer type with its constants.
type Enum struct {
	Name      string
	Pos       diag.Pos
	Doc       string
	Basic     string     // the predeclared type behind it
	Members   []Member   // in the order of the source
	Generator *Generator // what writes its String method; nil if it has none, or one written by hand

	// GeneratedNames holds the names that the generator's output declares, with methods as Type.Method.
	// They become free once that file is deleted.
	GeneratedNames map[string]bool
}

// A Member is a constant of an Enum.
type Member struct {
	Name   string
	Pos    diag.Pos
	Number model.Int
	Doc    string // its doc comment, and the comment beside it unless that gives its Text
	// Comments has only the lines above it that head a group of constants.
	Comments

	Text              string // what the generated String method returns for it
	IsSeenByGenerator bool   // its declaration names the type, which stringer and enumer look for
	IsShifted         bool   // its value is written with <<
	IsUnion           bool   // its value is written with |
}

// readEnum reads an integer type and all its constants, except those in tests.
func (p *Package) readEnum(typ *types.TypeName) Definition {
	e := &Enum{Name: typ.Name(), Pos: p.at(typ.Pos()), Doc: p.typeDoc(typ)}
	if typ.IsAlias() {
		p.errs.Errorf(e.Pos, "%s is an alias", e.Name).Fix("name the type itself, in the package that declares it")
		return nil
	}
	t := p.typeOf(typ.Type())
	if t == nil || !t.IsInteger() || t.Basic == "" {
		p.errs.Errorf(e.Pos, "%s is no integer type", e.Name).
			Fix("name an integer type, or a map, an array or a slice of this one")
		return nil
	}
	e.Basic = t.Basic
	p.findGenerator(e, typ)

	errorsBefore := p.errs.ErrorCount()
	for _, f := range p.files {
		for _, decl := range f.syntax.Decls {
			block, isGeneral := decl.(*ast.GenDecl)
			if isGeneral && !f.IsTest && p.declaresConstantOf(block, typ) {
				p.readConstants(e, block, typ)
			}
		}
		if pos, found := f.firstSyntaxError(); found {
			p.note(pos, "this fault of syntax may hide constants of %s", e.Name)
		}
	}
	if p.errs.ErrorCount() > errorsBefore {
		return nil
	}
	if len(e.Members) == 0 {
		p.errs.Errorf(e.Pos, "this package has no constant of the type %s", e.Name).
			Fix("give the constants that type, or name a table")
		return nil
	}
	p.noteUnlessPortable("type", typ.Pos())
	return e
}

// typeDoc returns the comment above the declaration of a type, or else the one beside it.
func (p *Package) typeDoc(typ *types.TypeName) string {
	for _, decl := range p.fileAt(typ.Pos()).syntax.Decls {
		block, isGeneral := decl.(*ast.GenDecl)
		if !isGeneral {
			continue
		}
		for _, spec := range block.Specs {
			if spec, isType := spec.(*ast.TypeSpec); isType && spec.Name.Pos() == typ.Pos() {
				return textOfComment(cmp.Or(spec.Doc, soleSpecDoc(block), spec.Comment))
			}
		}
	}
	return ""
}

// soleSpecDoc returns the comment above a declaration that has only one spec, and so documents that. Otherwise it
// returns nil.
func soleSpecDoc(block *ast.GenDecl) *ast.CommentGroup {
	if len(block.Specs) != 1 {
		return nil
	}
	return block.Doc
}

func (p *Package) declaresConstantOf(block *ast.GenDecl, typ *types.TypeName) bool {
	if block.Tok != token.CONST {
		return false
	}
	for _, spec := range block.Specs {
		for _, name := range spec.(*ast.ValueSpec).Names {
			if p.hasType(name, typ) {
				return true
			}
		}
	}
	return false
}

func (p *Package) hasType(name *ast.Ident, typ *types.TypeName) bool {
	object := p.info.Defs[name]
	return object != nil && object.Type() != nil && types.Identical(object.Type(), typ.Type())
}

// readConstants adds the constants of one const declaration to e.
func (p *Package) readConstants(e *Enum, block *ast.GenDecl, typ *types.TypeName) {
	if err := p.syntaxErrorIn(block); err != nil {
		p.reportSyntax(err)
		return
	}
	if f := p.fileAt(block.Pos()); !f.InEveryBuild && f != p.fileAt(typ.Pos()) {
		p.note(p.at(block.Pos()), "only some builds have these constants of %s, so keep them in Go", e.Name)
		return
	}

	var explicit *ast.ValueSpec // the last spec with values, which those without any repeat
	var heading []string        // the comments that document no constant, and will go above the next member
	if soleSpecDoc(block) == nil {
		heading = linesOf(block.Doc)
	}
	previousEnd := cmp.Or(block.Lparen, block.TokPos)
	for _, spec := range block.Specs {
		spec := spec.(*ast.ValueSpec)
		if explicit == nil || len(spec.Values) > 0 {
			explicit = spec
		}
		var start ast.Node = spec
		if spec.Doc != nil {
			start = spec.Doc
		}
		heading = append(heading, p.commentsOf(start, previousEnd).Above...)
		previousEnd = spec.End()

		for i, name := range spec.Names {
			m, isMember := p.readMember(name, typ)
			if !isMember {
				continue
			}
			m.Above = heading
			heading = nil
			m.setTexts(e.Generator, cmp.Or(spec.Doc, soleSpecDoc(block)), spec.Comment)
			m.setForm(e.Name, explicit, i)
			e.Members = append(e.Members, m)
		}
	}
}

// readMember reads a constant that is declared in one block with those of typ. If it cannot be a member, that is
// noted or reported.
func (p *Package) readMember(name *ast.Ident, typ *types.TypeName) (Member, bool) {
	object, isConstant := p.info.Defs[name].(*types.Const)
	if !isConstant || name.Name == "_" {
		return Member{}, false
	}
	pos := p.at(name.Pos())
	if !p.hasType(name, typ) {
		p.note(pos, "%s is declared among the constants of %s but is none, so keep it in Go; its value is %v",
			name.Name, typ.Name(), object.Val())
		return Member{}, false
	}
	number, isKnown := integerOf(object.Val()).(model.Int)
	if !isKnown {
		p.errs.Errorf(pos, "the value of %s is not known", name.Name).
			Fix("declare what it depends on, or fetch that with `go mod download`")
		return Member{}, false
	}
	return Member{Name: name.Name, Pos: pos, Number: number}, true
}

// setTexts gives a member its Text and its Doc, from the comments above it and beside it. The generator may be nil.
func (m *Member) setTexts(generator *Generator, above, beside *ast.CommentGroup) {
	m.Doc = textOfComment(above)
	if generator != nil {
		m.Text = generator.textOf(m.Name, beside)
		if generator.takesTextFrom(beside) {
			return
		}
	}
	remark := textOfComment(beside)
	if m.Doc != "" && remark != "" {
		m.Doc += "\n\n"
	}
	m.Doc += remark
}

// setForm records how a member is written. Its value is number i of spec, which is its own or one that it repeats.
func (m *Member) setForm(typeName string, spec *ast.ValueSpec, i int) {
	m.IsSeenByGenerator = spec.Type != nil && types.ExprString(spec.Type) == typeName
	if i >= len(spec.Values) {
		return
	}
	// Stringer also takes `A = T(1)`, and for that it looks at the first value alone.
	if call, isCall := spec.Values[0].(*ast.CallExpr); isCall && spec.Type == nil {
		m.IsSeenByGenerator = types.ExprString(call.Fun) == typeName
	}
	for node := range ast.Preorder(spec.Values[i]) {
		if operation, isOperation := node.(*ast.BinaryExpr); isOperation {
			m.IsShifted = m.IsShifted || operation.Op == token.SHL
			m.IsUnion = m.IsUnion || operation.Op == token.OR
		}
	}
}
