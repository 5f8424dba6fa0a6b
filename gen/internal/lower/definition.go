package lower

import (
	"strings"

	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/load"
	"github.com/rulec/rulec/gen/internal/model"
	"github.com/rulec/rulec/gen/internal/spec"
)

// A definition is a model.Definition that is being built.
type definition struct {
	*builder
	*model.Definition
	own     *owner // of the parts that belong to no secondary type
	givenGo spec.String
	entry   *load.Node // in the first file that has the definition
	names   *namespace // that of the package, but see declareType
}

func (b *builder) newDefinition(kind string, entry *load.Node, s *spec.Definition) *definition {
	def := &model.Definition{
		Kind: kind,
		Name: entry.Key,
		Go:   s.Go.Or(definitionName(entry.Key)),
		Doc:  s.Doc.Or(""),
		Pos:  entry.KeyPos(),
	}
	settings := &api{
		Settings: s.API.Settings(kind, b.errs),
		section:  kind + "." + model.TOMLKey(entry.Key),
		outer:    b.api,
	}
	own := &owner{api: settings, parts: spec.PartsOf(kind), goName: def.Go, pos: def.Pos}
	return &definition{builder: b, Definition: def, own: own, givenGo: s.Go, entry: entry, names: b.names}
}

// shared returns the owner of the parts that the package has once. Their place is that of what needs them.
func (b *builder) shared(pos diag.Pos) *owner {
	return &owner{api: b.api, parts: spec.SharedParts, pos: pos}
}

// name derives a Go name from that of the definition, and keeps it unexported if that is.
func (d *definition) name(prefix, suffix string) string { return derive(prefix, d.Go, suffix) }

// described adds the author's words on the definition to the comment of its main function.
func (d *definition) described(doc string) string { return strings.TrimSpace(doc + "\n\n" + d.Doc) }

// claimName takes a name that follows from that of the definition alone.
func (d *definition) claimName(name string) {
	d.names.claim(claim{name: name, pos: d.Pos, origin: d})
}

// claimPart takes the name of a part that is no function, unless it is left out.
func (d *definition) claimPart(p *part) {
	if p.kept() {
		d.names.claim(claim{name: p.name, pos: p.pos, origin: p})
	}
}

// mainType names the type that the definition itself is, and returns the owner of its parts.
func (d *definition) mainType() *owner {
	d.claimName(d.Go)
	d.declareType(d.Go)
	return d.own
}

// secondaryType names a type that comes with the definition, such as Status, and returns the owner of its parts.
func (d *definition) secondaryType(key string) *owner {
	p := d.own.part(key, d.Go+key)
	d.claimPart(p)
	d.declareType(p.name)
	return &owner{api: d.own.api, parts: d.own.parts, secondary: p, goName: p.name, pos: d.Pos}
}

// declareType notes the Go name of a type. If another type has it, so that every name which follows
// from it would be one more error, the definition goes on in a namespace of its own.
func (d *definition) declareType(name string) {
	if d.goTypes[name] {
		d.names = newNamespace(load.Host{}, new(diag.List))
	}
	d.goTypes[name] = true
}

// ruleName returns the name that rules know the type of o by, which no Go name changes.
func (d *definition) ruleName(o *owner) string {
	if o.secondary == nil {
		return d.Name
	}
	return d.Name + o.secondary.Key
}

// offer adds f as a part of o, unless `api` leaves that out. It may rename f.
func (d *definition) offer(o *owner, key string, f *model.Func) *part {
	p := o.part(key, f.Name)
	f.Name = p.name
	d.addPart(p, f)
	return p
}

// addPart adds f, which has its final name, as the part p or as one of its functions.
func (d *definition) addPart(p *part, f *model.Func) {
	if f.Pos.File == nil {
		f.Pos = d.Pos
	}
	f.LeftOut = p.leftOut
	at := f.Pos
	if p.renamed != nil {
		at = p.pos
	}
	d.addFunc(f, claim{pos: at, origin: p})

	if user := p.neededBy(); user != nil && !p.kept() {
		const message = "the part %s of %s cannot be left out, as %s takes its result"
		d.errs.Errorf(p.leftOut, message, p.Key, d.Name, user.Key).
			Fix("keep it, under another name if need be, or leave out each of %s", strings.Join(p.NeededBy, ", "))
	}
}

// add adds a function that is no part, since a key of the rules asks for it by name.
func (d *definition) add(f *model.Func, from origin) { d.addFunc(f, claim{pos: f.Pos, origin: from}) }

// addFunc makes f one of the definition's functions, and completes the claim to its name.
func (d *definition) addFunc(f *model.Func, c claim) {
	f.Dialect = f.Dialect && d.pkg.Options != nil
	c.name = f.Name
	switch {
	case f.Dialect:
		f.DialectName = d.pkg.DialectName
		c.of = f.DialectName
	case f.Method:
		c.of = f.Params[0].Type.Name
	case f.Setter:
		c.of = f.Results[0].Name
	}
	if !f.Generated() {
		d.LeftOut = append(d.LeftOut, f)
		return
	}
	d.Funcs = append(d.Funcs, f)
	if d.names.claim(c) && f.Dialect {
		d.names.claimCall(c)
	}
}
