package gen

import (
	"github.com/rulec/rulec/gen/internal/model"
	"github.com/rulec/rulec/gen/internal/spec"
	"github.com/rulec/rulec/gen/internal/view"
)

// RuleFormat is the newest version of the rule format that this rulec reads.
const RuleFormat = spec.Format

// A Package is a rule package that [Source.Load] has read. It is immutable, and does not read its files again.
type Package struct{ model *model.Package }

// Reference returns Markdown documentation of the package, as `rulec doc` prints it.
func (p *Package) Reference() string { return view.Of(p.model).Reference() }

// Dump returns the package as JSON, as `rulec dump` prints it. Templates are given the same data.
func (p *Package) Dump() ([]byte, error) { return view.Of(p.model).JSON() }

// Schema returns the JSON Schema of a rule file.
func Schema() ([]byte, error) { return spec.JSONSchema() }
