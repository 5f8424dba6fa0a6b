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
	mainOwner *partOwner // of the parts that belong to no secondary type
	givenGo   spec.String
	entry     *load.Node // in the first file that has the definition
	names     *namespace // that of the package, but see declareType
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
	own := &partOwner{api: settings, parts: spec.PartsOf(kind), goName: def.Go, pos: def.Pos}
	return &definition{builder: b, Definition: def, mainOwner: own, givenGo: s.Go, entry: entry, names: b.names}
}

// packageOwner returns the owner of the parts that the package has once. Their place is that of what needs them.
func (b *builder) packageOwner(pos diag.Pos) *partOwner {
	return &partOwner{api: b.api, parts: spec.SharedParts, pos: pos}
}

// deriveName derives a Go name from that of the definition, and keeps it unexported if that is.
func (d *definition) deriveName(prefix, suffix string) string {
	return deriveName(prefix, d.Go, suffix)
}

// withAuthorDoc adds the author's words on the definition to the comment of its main function.
func (d *definition) withAuthorDoc(doc string) string { return strings.TrimSpace(doc + "\n\n" + d.Doc) }

// takeName takes a name that follows from that of the definition alone.
func (d *definition) takeName(name string) {
	d.names.take(nameRequest{name: name, pos: d.Pos, origin: d})
}

// takePartName takes the name of a part that is no function, unless it is left out.
func (d *definition) takePartName(p *part) {
	if p.kept() {
		d.names.take(nameRequest{name: p.name, pos: p.pos, origin: p})
	}
}

// declareMainType names the type that the definition itself is, and returns the owner of its parts.
func (d *definition) declareMainType() *partOwner {
	d.takeName(d.Go)
	d.declareType(d.Go)
	return d.mainOwner
}

// declareSecondaryType names a type that comes with the definition, such as Status, and returns the owner of its parts.
func (d *definition) declareSecondaryType(key string) *partOwner {
	p := d.mainOwner.resolvePart(key, d.Go+key)
	d.takePartName(p)
	d.declareType(p.name)
	return &partOwner{api: d.mainOwner.api, parts: d.mainOwner.parts, secondary: p, goName: p.name, pos: d.Pos}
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
func (d *definition) ruleName(o *partOwner) string {
	if o.secondary == nil {
		return d.Name
	}
	return d.Name + o.secondary.Key
}

// offer adds f as a part of o, unless `api` leaves that out. It may rename f.
func (d *definition) offer(o *partOwner, key string, f *model.Func) *part {
	p := o.resolvePart(key, f.Name)
	f.Name = p.name
	d.addFuncOfPart(p, f)
	return p
}

// addFuncOfPart adds f, which has its final name, as the part p or as one of its functions.
func (d *definition) addFuncOfPart(p *part, f *model.Func) {
	if f.Pos.File == nil {
		f.Pos = d.Pos
	}
	f.LeftOut = p.leftOut
	at := f.Pos
	if p.renamed != nil {
		at = p.pos
	}
	d.addFunc(f, nameRequest{pos: at, origin: p})

	if user := p.neededBy(); user != nil && !p.kept() {
		const message = "the part %s of %s cannot be left out, as %s takes its result"
		d.errs.Errorf(p.leftOut, message, p.Key, d.Name, user.Key).
			Fix("keep it, under another name if need be, or leave out each of %s", strings.Join(p.NeededBy, ", "))
	}
}

// addDeclaredFunc adds a function that is no part, since a key of the rules asks for it by name.
func (d *definition) addDeclaredFunc(f *model.Func, from origin) {
	d.addFunc(f, nameRequest{pos: f.Pos, origin: from})
}

// addFunc makes f one of the definition's functions, and completes the claim to its name.
func (d *definition) addFunc(f *model.Func, c nameRequest) {
	f.Dialect = f.Dialect && d.pkg.Options != nil
	c.name = f.Name
	switch {
	case f.Dialect:
		f.DialectName = d.pkg.DialectName
		c.memberOf = f.DialectName
	case f.Method:
		c.memberOf = f.Params[0].Type.Name
	case f.Setter:
		c.memberOf = f.Results[0].Name
	}
	if !f.Generated() {
		d.LeftOut = append(d.LeftOut, f)
		return
	}
	d.Funcs = append(d.Funcs, f)
	if d.names.take(c) && f.Dialect {
		d.names.takeCallName(c)
	}
}
