package lower

import (
	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/model"
	"github.com/rulec/rulec/gen/internal/spec"
)

// offerBindFuncs lowers the key `bind`: it offers the functions between rows and constants that exist already.
func (r *records) offerBindFuncs() {
	d := r.def
	s := r.spec.Bind
	if s.Type.Node == nil {
		r.rejectBindings()
		return
	}
	t := d.foreignType(s.Type)
	if t == nil {
		return
	}
	constants, rowOfConstant := r.boundConstants(t)

	read := model.Read{Column: constants, Field: "bind"}
	if s.Miss.Node != nil {
		read.Miss = d.foreignConstant(t, s.Miss.Text, s.Miss.Pos())
	}
	tokenMethod := r.method("Token", "returns the constant that v is bound to.", read, t)
	tokenMethod.Pos = s.Type.Pos()
	r.Fields = append(r.Fields, &model.Field{Name: read.Field, Column: constants, Accessor: tokenMethod})
	r.offer("Token", tokenMethod)
	r.offer("ForToken", &model.Func{
		Name:    d.deriveName("", "ForToken"),
		Doc:     "returns the first " + r.Type.Name + " that is bound to t.",
		Params:  params(param("t", t)),
		Results: resultsOf(rowOfConstant.Columns...),
		Body:    rowOfConstant,
		Pos:     s.Type.Pos(),
	})
	if r.lookups != nil {
		r.offerTokenLookups(tokenMethod)
	}
}

// rejectBindings reports whatever needs the key `bind`, in a definition that does not have it.
func (r *records) rejectBindings() {
	d := r.def
	const fix = "give the definition `bind = { type = ... }`"
	for _, row := range r.rowSpecs {
		d.rejectKeys("a row of a definition that binds nothing", fix, row.Bind.Node)
	}
	bindsNothing := " a bound constant, and " + d.Name + " binds nothing"
	d.withhold(r.owner, []string{"Token", "LookupToken", "LookupTokenAt"}, "returns"+bindsNothing, fix)
	d.withhold(r.owner, []string{"ForToken"}, "takes"+bindsNothing, fix)
}

// offerTokenLookups offers the lookups that go straight from a word to its constant.
func (r *records) offerTokenLookups(tokenMethod *model.Func) {
	miss := r.spec.Bind.Miss.Or("zero")
	lookup := func(form model.Form, word string) *model.Func {
		plain := r.lookups[form]
		return &model.Func{
			Doc:     "returns the constant of the " + r.Type.Name + " that " + word + " spells, or " + miss + ".",
			Dialect: plain.Dialect,
			Params:  plain.Params,
			Results: tokenMethod.Results,
			Body:    model.BoundLookup{Lookup: plain, Token: tokenMethod},
		}
	}
	ofString := r.owner.resolvePart("LookupToken", r.def.deriveName("Lookup", "Token"))
	r.def.addPart(ofString, lookup(model.OfString, "s"))

	inString := r.owner.resolvePart("LookupTokenAt", r.def.deriveName("Lookup", "TokenAt"))
	if ofString.kept() {
		inString.keepUnlessRefused()
	}
	r.def.addPart(inString, lookup(model.InString, "src[start:end]"))
}

// boundConstants returns the constant of each row, and the probe that finds the first row of each constant.
func (r *records) boundConstants(t *model.Type) (constants *model.Column, rowOfConstant model.Probe) {
	d := r.def
	s := r.spec.Bind
	names := d.readNamePattern(spec.StringOrBool(s.Names), "{KEY}")
	var placeholder model.Value // it leads back to no row
	if s.Placeholder.Or("") != "" {
		placeholder = d.foreignConstant(t, s.Placeholder.Text, s.Placeholder.Pos())
	}

	constants = &model.Column{Name: d.deriveName("", "Tokens"), Type: t}
	lookup := model.NewLookup(d.deriveName("", "ForToken"), len(r.Rows))
	index := addExactIndex(lookup, soleParam)
	rows := newResultColumn(lookup.Name+"Rows", r.Type)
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

// boundConstant returns the constant that a row gives, or else the one that the pattern makes of its key.
// It also returns where that is written.
func (r *records) boundConstant(t *model.Type, names namePattern, row *model.Row) (model.Value, diag.Pos) {
	if given := r.rowSpecs[row.Index].Bind; given.Node != nil {
		return r.def.foreignConstant(t, given.Text, given.Pos()), given.Pos()
	}
	// A pattern must make a name: the author of a row "1" hardly means the literal 1.
	name := names.apply(row.Key)
	if !isForeignName(name, t) {
		r.def.errs.Errorf(row.Pos, "%s cannot be a constant of %s", diag.Quote(name), t).
			Fix(`name the constant with bind = "NAME"`)
	}
	return model.String(name), row.Pos
}
