package eval

import (
	"fmt"

	"github.com/rulec/rulec/gen/internal/model"
)

// Run makes the dialect for a call's options, and returns the results of the call in it.
func Run(pkg *model.Package, call model.Call) ([]model.Value, error) {
	d, err := New(pkg, call.Options)
	if err != nil {
		return nil, err
	}
	return d.Call(call.Func, call.Args)
}

// Call returns what the generated function would: one value for each of f.Results.
//
// An error that the function returns is among those values. Call's own error means that the call cannot be made:
// the generated code would panic, or an argument such as a selector is a text that does not parse.
func (d *Dialect) Call(f *model.Func, args []model.Value) ([]model.Value, error) {
	switch body := f.Body.(type) {
	case model.Builtin:
		return d.callBuiltin(f, body, args), nil
	case model.Read:
		return d.callRead(body, args)
	case model.Probe:
		return d.callProbe(f, body, args)
	case model.BoundLookup:
		return d.callBoundLookup(body, args)
	case *model.Decision:
		return values(d.callDecision(f, body, args[0].(model.Record))), nil
	case model.MatrixCall:
		return d.callMatrix(f, body, args), nil
	case model.VariantCall:
		return d.callVariants(f, body, args)
	case model.Decode:
		return d.callDecode(body.Encoding, bitsOf(args[0])), nil
	case model.Encode:
		return d.callEncode(body.Encoding, args), nil
	}
	panic(unhandled(f.Body))
}

// unhandled returns the message for a panic after a switch. TestSwitchesNameEveryCase keeps that from being reached.
func unhandled(what any) string {
	return fmt.Sprintf("rulec: the interpreter has no case for %v", what)
}

// values is a short way to write a list of results or arguments.
func values(list ...model.Value) []model.Value { return list }

// errorValue returns an error as a result of a function: its message, or nil for no error.
func errorValue(err error) model.Value {
	if err == nil {
		return nil
	}
	return model.String(err.Error())
}

// bitsOf returns an integer, a row or a boolean as a uint64. A negative number comes out as a huge one.
func bitsOf(v model.Value) uint64 { return model.Number(v).Bits() }

// appendCell appends the results that a function returns for the value of one of a column's cells:
// the value, or zero if it is nil, and for an optional column also whether there is a value.
func appendCell(results []model.Value, column *model.Column, value model.Value) []model.Value {
	found := value != nil
	if !found {
		value = column.Type.Zero()
	}
	results = append(results, value)
	if column.Optional {
		results = append(results, model.Bool(found))
	}
	return results
}
