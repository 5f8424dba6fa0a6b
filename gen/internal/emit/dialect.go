package emit

import (
	"fmt"

	"github.com/rulec/rulec/gen/internal/model"
)

// dialect writes the options, the profiles and the Dialect, once every definition has given that its fields.
func (f *file) dialect(def *model.Definition) {
	f.structType(f.pkg.Options, "Options is what dialects differ in.")
	data := struct {
		Fields, Fills, Derived, Steps, Profiles []string
	}{Fields: f.fields, Fills: f.fills}
	for _, v := range f.pkg.Derived {
		data.Derived, data.Steps = append(data.Derived, v.Go), append(data.Steps, "d.derived."+v.Go+" = "+f.cond(v.Is, nil))
	}
	for _, v := range f.pkg.Options.Fields {
		if v.Valid() != model.True {
			broken := model.And(model.Not(model.Equals(v, v.Type.Zero())), model.Not(v.Requires))
			data.Steps = append(data.Steps, fmt.Sprintf("if %s {\nreturn nil, %s(%q)\n}", f.cond(broken, nil), qualified("errors", "New"), v.Broken()))
		}
	}
	for _, p := range f.pkg.Profiles {
		data.Profiles = append(data.Profiles, fmt.Sprintf("case %q:\n%sreturn %s, true", p.Name, comment(p.Doc), f.literal(f.pkg.Options, p.Options)))
	}
	f.printf("\n%s\n", expand("dialect", data))
	for _, fn := range def.Funcs {
		f.body.WriteString(declare(fn, expand(string(fn.Body.(model.Builtin)), data)))
	}
}
