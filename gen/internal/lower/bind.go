package lower

import (
	"go/ast"
	"go/printer"
	"go/token"
	"go/types"
	"path"
	"strings"

	"github.com/rulec/rulec/gen/internal/chars"
	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/model"
	"github.com/rulec/rulec/gen/internal/spec"
)

// offerBindFuncs offers the functions between rows and the host program's constants.
func (r *records) offerBindFuncs() {
	d, s := r.def, r.spec.Bind
	if s.Type.Node == nil {
		const fix = "give the definition `bind = { type = ... }`"
		for _, given := range r.rowSpecs {
			d.rejectKeys("a row of a definition that binds nothing", fix, given.Bind.Node)
		}
		if asked := d.mainOwner.api.Get("LookupToken"); asked != nil && asked.Keep {
			d.errs.Errorf(asked.Pos, "LookupToken returns a bound constant, and %s binds nothing", d.Name).Fix(fix)
		}
		return
	}
	t := d.foreignType(s.Type)
	if t == nil {
		return
	}
	constants, back := r.boundConstants(t)

	read := model.Read{Column: constants, Field: "bind"}
	if s.Miss.Node != nil {
		read.Miss = d.foreignConstant(t, s.Miss.Text, s.Miss.Pos())
	}
	method := r.method("Token", "returns the constant that v is bound to.", read, t)
	method.Pos = s.Type.Pos()
	r.Fields = append(r.Fields, &model.Field{Name: read.Field, Column: constants, Accessor: method})
	r.offer("Token", method)
	r.offer("ForToken", &model.Func{
		Name:    d.deriveName("", "ForToken"),
		Doc:     "returns the first " + r.Type.Name + " that is bound to t.",
		Params:  params(param("t", t)),
		Results: resultsOf(back.Columns...),
		Body:    back,
		Pos:     s.Type.Pos(),
	})
	if r.lookups != nil {
		r.offerTokenLookups(method)
	}
}

// offerTokenLookups offers the lookups that go straight from a word to its constant, given the method Token.
func (r *records) offerTokenLookups(method *model.Func) {
	miss := r.spec.Bind.Miss.Or("zero")
	lookup := func(form model.Form, word string) *model.Func {
		plain := r.lookups[form]
		return &model.Func{
			Doc:     "returns the constant of the " + r.Type.Name + " that " + word + " spells, or " + miss + ".",
			Dialect: plain.Dialect,
			Params:  plain.Params,
			Results: method.Results,
			Body:    model.BoundLookup{Lookup: plain, Token: method},
		}
	}
	whole := r.owner.resolvePart("LookupToken", r.def.deriveName("Lookup", "Token"))
	r.def.addPart(whole, lookup(model.OfString, "s"))
	span := r.owner.partWith(whole.kept(), "LookupTokenAt", r.def.deriveName("Lookup", "TokenAt"))
	r.def.addPart(span, lookup(model.InString, "src[start:end]"))
}

// boundConstants returns the constant of each row, and the probe that leads back from them.
func (r *records) boundConstants(t *model.Type) (constants *model.Column, back model.Probe) {
	d, s := r.def, r.spec.Bind
	names := d.readNamePattern(spec.Pattern(s.Names), "{KEY}")
	constants = &model.Column{Name: d.deriveName("", "Tokens"), Type: t}
	lookup := model.NewLookup(d.deriveName("", "ForToken"), len(r.Rows))
	index := lookup.AddIndex(false, 0)
	rows := &model.Column{Name: lookup.Name + "Rows", Type: r.Type, Optional: true}
	rows.Append(model.Fixed(nil))
	var placeholder model.Value
	if s.Placeholder.Or("") != "" {
		placeholder = d.foreignConstant(t, s.Placeholder.Text, s.Placeholder.Pos())
	}
	for _, row := range r.Rows {
		value, pos := r.boundConstant(t, names, row)
		constants.Append(model.Fixed(value))
		if value == placeholder {
			continue
		}
		_, added := lookup.Add(index, model.Entry{Args: []model.Value{value}, Pos: pos})
		if added {
			rows.Append(model.Fixed(row))
		}
	}
	return constants, model.Probe{Lookup: lookup, Columns: []*model.Column{rows}}
}

// boundConstant returns the constant of a row, and the place that gives it.
func (r *records) boundConstant(t *model.Type, names namePattern, row *model.Row) (model.Value, diag.Pos) {
	if given := r.rowSpecs[row.Index].Bind; given.Node != nil {
		return r.def.foreignConstant(t, given.Text, given.Pos()), given.Pos()
	}
	name := names.apply(row.Key)
	if !isForeignName(name, t) { // a key such as "1" is not meant as a literal
		r.def.errs.Errorf(row.Pos, "%s cannot be a constant of %s", diag.Quote(name), t).
			Fix(`name the constant with bind = "NAME"`)
	}
	return model.String(name), row.Pos
}

// foreignType reads Name or import/path.Name.
func (r reader) foreignType(given spec.String) *model.Type {
	t := &model.Type{Kind: model.KindForeign, Name: given.Text, Literals: map[string]string{}}
	valid := chars.IsIdentifier(t.Name)
	if dot := strings.LastIndex(t.Name, "."); dot >= 0 {
		t.Import, t.Name = t.Name[:dot], t.Name[dot+1:]
		valid = isImportPath(t.Import) && chars.IsIdentifier(t.Name) && chars.IsExported(t.Name)
	}
	if !valid {
		r.errs.Errorf(given.Pos(), "%s is not a Go type", diag.Quote(given.Text)).Fix("write Name, or import/path.Name")
		return nil
	}
	return t
}

func isImportPath(text string) bool {
	isStray := func(r rune) bool { return isSeparator(r) && !strings.ContainsRune("/.-_~+", r) }
	return path.Clean(text) == text && !strings.ContainsFunc(text, isStray)
}

// foreignConstant reads a constant expression of type t. All that have one value and no names
// come out as the first of them, since Go refuses a switch that has both '+' and 43.
func (r reader) foreignConstant(t *model.Type, text string, pos diag.Pos) model.Value {
	refuse := func(fix string) model.Value {
		r.errs.Errorf(pos, "%s cannot be a constant of %s", diag.Quote(text), t).Fix("%s", fix)
		return model.String(text)
	}
	syntax := model.ParseForeign(text)
	if !isForeignConstant(syntax, t) {
		return refuse(`write its name, without its package, or a literal such as "'+'"`)
	}
	written := oneSpelling(syntax)
	if model.ForeignNames(written) != nil {
		return model.String(written)
	}

	literal, err := types.Eval(token.NewFileSet(), nil, token.NoPos, written)
	if err == nil && t.Import == "" && predeclared[t.Name] != nil && t.Name != model.CondType.Name {
		_, err = types.Eval(token.NewFileSet(), nil, token.NoPos, "[]"+t.Name+"{"+written+"}")
	}
	if err != nil {
		return refuse("write a value that the type holds")
	}
	value := literal.Value.ExactString()
	if t.Literals[value] == "" {
		t.Literals[value] = written
	}
	return model.String(t.Literals[value])
}

// oneSpelling returns an expression without its comments, and with the usual blanks.
func oneSpelling(syntax ast.Expr) string {
	var text strings.Builder
	printer.Fprint(&text, token.NewFileSet(), syntax) // a Builder does not fail
	return text.String()
}

// isForeignConstant reports whether an expression is made of literals, operators and names that t's package exports.
func isForeignConstant(syntax ast.Expr, t *model.Type) bool {
	switch e := syntax.(type) {
	case *ast.BasicLit:
		return true
	case *ast.Ident:
		return isForeignName(e.Name, t)
	case *ast.ParenExpr:
		return isForeignConstant(e.X, t)
	case *ast.UnaryExpr:
		isArithmetic := e.Op == token.SUB || e.Op == token.ADD || e.Op == token.XOR || e.Op == token.NOT
		return isArithmetic && isForeignConstant(e.X, t)
	case *ast.BinaryExpr:
		return isForeignConstant(e.X, t) && isForeignConstant(e.Y, t)
	case *ast.CallExpr:
		_, isConversion := e.Fun.(*ast.Ident)
		return isConversion && len(e.Args) == 1 && isForeignConstant(e.Fun, t) && isForeignConstant(e.Args[0], t)
	}
	return false
}

func isForeignName(name string, t *model.Type) bool {
	return isDeclarable(name) && (t.Import == "" || chars.IsExported(name))
}
