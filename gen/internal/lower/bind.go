package lower

import (
	"go/token"
	"path"
	"strings"

	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/model"
	"github.com/rulec/rulec/gen/internal/spec"
)

// bind adds the functions between rows and the host program's constants.
func (r *records) bind() {
	d, s := r.d, r.spec.Bind
	if s.Type.Node == nil {
		for _, given := range r.given {
			d.refuse("a row of a definition that binds nothing", "give the definition `bind = { type = ... }`", given.Bind.Node)
		}
		return
	}
	t := &model.Type{Kind: model.KindForeign, Name: s.Type.Text}
	if dot := strings.LastIndex(t.Name, "."); dot >= 0 {
		t.Import, t.Name = t.Name[:dot], t.Name[dot+1:]
	}
	badPath := strings.ContainsFunc(t.Import, func(r rune) bool { return isSeparator(r) && !strings.ContainsRune("/.-_~+", r) })
	if !token.IsIdentifier(t.Name) || badPath || t.Name != s.Type.Text && (path.Clean(t.Import) != t.Import || !token.IsExported(t.Name)) {
		d.errs.Errorf(s.Type.Pos(), "%s is not a Go type", diag.Quote(s.Type.Text)).Fix("write Name, or import/path.Name")
		return
	}
	constant := func(name string, pos diag.Pos) model.Value {
		if !token.IsIdentifier(name) || name == "_" || t.Import != "" && !token.IsExported(name) {
			d.errs.Errorf(pos, "%s cannot be a constant of %s", diag.Quote(name), t).Fix(`name the constant with bind = "NAME"`)
		}
		return model.String(name)
	}

	names := d.pattern(spec.Pattern(s.Names), "{KEY}")
	constants := &model.Column{Name: d.name("", "Tokens"), Type: t}
	lookup := model.NewLookup(d.name("", "ForToken"), len(r.Rows))
	index := lookup.AddIndex(false, 0)
	rows := &model.Column{Name: lookup.Name + "Rows", Type: r.Type, Optional: true}
	rows.Append(model.Fixed(nil))
	for i, row := range r.Rows {
		name, pos := names.apply(row.Key), row.Pos
		if given := r.given[i].Bind; given.Node != nil {
			name, pos = given.Text, given.Pos()
		}
		value := constant(name, pos)
		constants.Append(model.Fixed(value))
		if name == s.Placeholder.Or("") {
			continue
		}
		if _, added := lookup.Add(index, model.Entry{Args: []model.Value{value}, Pos: pos}); added {
			rows.Append(model.Fixed(row))
		}
	}
	read := model.Read{Column: constants, Field: "bind"}
	if s.Miss.Node != nil {
		read.Miss = constant(s.Miss.Text, s.Miss.Pos())
	}
	d.add(&model.Func{Name: "Token", Doc: "returns the constant that v is bound to.", Method: true,
		Params: params(param("v", r.Type)), Results: results(t), Body: read, Pos: s.Type.Pos()})
	d.add(&model.Func{Name: lookup.Name, Doc: "returns the first " + r.Type.Name + " that is bound to t.",
		Params: params(param("t", t)), Results: resultsOf(rows), Body: model.Probe{Lookup: lookup, Columns: []*model.Column{rows}}, Pos: s.Type.Pos()})
}
