// Package eval is the interpreter. It runs any function of a model without generating Go, and can explain the result.
// Queries, examples and the expected values of generated tests all come from it, so it defines what the generated
// code must do, down to the text of its errors.
//
// Make a [Dialect] with [New], and then use [Dialect.Call] and [Dialect.Explain].
//
// Read dialect.go, call.go and explain.go first. Call and Explain each have one case for each type of model.Body.
// Those cases lead to a file that is named after the body, such as read.go or probe.go, where the method
// that runs the body (callRead) is next to the one that explains it (explainRead).
package eval

import "github.com/rulec/rulec/gen/internal/model"

// A Dialect is a package with a value for each of its options. It is not safe for concurrent use.
type Dialect struct {
	Options model.Record
	// OnLazy, if set, is called for each lazy input that the generated code would call, in the same order.
	OnLazy func(*model.Var)

	pkg           *model.Package
	derived       []model.Value              // the value of each of pkg.Derived
	kernelColumns map[*model.Column][]uint32 // the results of kernelColumn
}

// New returns the dialect for some options. The zero Record leaves every option zero.
// If the options break a `requires`, the error is a [*RequirementError].
func New(pkg *model.Package, options model.Record) (*Dialect, error) {
	if options.Type == nil && pkg.Options != nil {
		options = pkg.Options.Zero().(model.Record)
	}
	d := &Dialect{Options: options, pkg: pkg}
	for _, v := range pkg.Derived {
		d.derived = append(d.derived, model.Bool(d.Holds(v.DerivedFrom)))
	}
	for i, value := range options.Values {
		option := options.Type.Fields[i]
		hasRequirement := option.Requires != nil && value != option.Type.Zero()
		if hasRequirement && !d.Holds(option.Requires) {
			return nil, &RequirementError{Option: option}
		}
	}
	return d, nil
}

// A RequirementError says that an option is set, but its `requires` does not hold.
type RequirementError struct{ Option *model.Var }

func (e *RequirementError) Error() string { return e.Option.RequiresMessage() }

// option returns the value of an option, which may be a derived one.
func (d *Dialect) option(v *model.Var) model.Value {
	if v.DerivedFrom != nil {
		return d.derived[v.Index]
	}
	return d.Options.Values[v.Index]
}

// Variables returns a function for [model.Cond.Holds] that takes options
// from the dialect, and all other variables from the fields of a struct.
func (d *Dialect) Variables(fields model.Record) func(*model.Var) model.Value {
	return func(v *model.Var) model.Value {
		if v.Option {
			return d.option(v)
		}
		return fields.Values[v.Index]
	}
}

// Holds evaluates a condition that tests only options.
func (d *Dialect) Holds(c *model.Cond) bool { return c.Holds(d.option) }

// Choice returns the index of the first choice of a cell that holds, or len(cell.Choices) if none does.
func (d *Dialect) Choice(cell model.Cell) int {
	for i, choice := range cell.Choices {
		if d.Holds(choice.When) {
			return i
		}
	}
	return len(cell.Choices)
}

// Cell returns the value that a cell has in this dialect.
func (d *Dialect) Cell(cell model.Cell) model.Value { return cell.Value(d.Choice(cell)) }

// kernelCell returns the value of a cell as the number that a kernel takes.
func (d *Dialect) kernelCell(cell model.Cell) uint32 { return uint32(bitsOf(d.Cell(cell))) }

// kernelColumn returns the kernelCell of each cell of a column. It is computed once for each dialect.
func (d *Dialect) kernelColumn(column *model.Column) []uint32 {
	if cells, known := d.kernelColumns[column]; known {
		return cells
	}
	cells := make([]uint32, column.Len())
	for i := range cells {
		cells[i] = d.kernelCell(column.Cell(i))
	}
	if d.kernelColumns == nil {
		d.kernelColumns = map[*model.Column][]uint32{}
	}
	d.kernelColumns[column] = cells
	return cells
}
