// Package eval is the interpreter: it answers any generated call on the model, and can say why.
package eval

import (
	"github.com/rulec/rulec/gen/internal/model"
)

// A Dialect is a package under one setting of its options.
type Dialect struct {
	Options model.Record
	// OnLazy, if set, is told of each lazy input that generated code would call.
	OnLazy func(*model.Var)

	pkg     *model.Package
	derived []model.Value
	columns map[*model.Column][]uint32
}

// New returns the dialect for some options, or what they break. The zero Record stands for zero options.
func New(pkg *model.Package, options model.Record) (*Dialect, error) {
	if options.Type == nil && pkg.Options != nil {
		options = pkg.Options.Zero().(model.Record)
	}
	d := &Dialect{Options: options, pkg: pkg}
	for _, v := range pkg.Derived {
		d.derived = append(d.derived, model.Bool(d.Holds(v.Is)))
	}
	for i, value := range options.Values {
		if v := options.Type.Fields[i]; v.Requires != nil && value != v.Type.Zero() && !d.Holds(v.Requires) {
			return nil, &Broken{v}
		}
	}
	return d, nil
}

// Broken is the error of options that break a `requires`.
type Broken struct{ Option *model.Var }

func (b *Broken) Error() string { return b.Option.Broken() }

func (d *Dialect) option(v *model.Var) model.Value {
	if v.Is != nil {
		return d.derived[v.Index]
	}
	return d.Options.Values[v.Index]
}

// Holds evaluates a condition on the options.
func (d *Dialect) Holds(c *model.Cond) bool { return c.Holds(d.option) }

// Choice returns the index of the choice that a cell takes, or len(cell.Choices) for its Else.
func (d *Dialect) Choice(cell model.Cell) int {
	for i, choice := range cell.Choices {
		if d.Holds(choice.When) {
			return i
		}
	}
	return len(cell.Choices)
}

// Cell returns the value of a cell.
func (d *Dialect) Cell(cell model.Cell) model.Value { return cell.Value(d.Choice(cell)) }

// Run answers a call in its own dialect.
func Run(pkg *model.Package, call model.Call) ([]model.Value, error) {
	d, err := New(pkg, call.Options)
	if err != nil {
		return nil, err
	}
	return d.Call(call.Func, call.Args)
}
