package emit

import (
	"math"
	"strconv"

	"github.com/rulec/rulec/gen/internal/chars"
	"github.com/rulec/rulec/gen/internal/gofile"
	"github.com/rulec/rulec/gen/internal/kernel"
	"github.com/rulec/rulec/gen/internal/model"
)

// A spelledInt is a model.Value for an integer that the code does not write in decimal, but for example as the name
// of a constant. A packed table has no use for the spelling, and stores the integer.
type spelledInt struct {
	model.Int
	spelling expr
}

// numberOf is like model.Number, but also accepts a spelledInt.
func numberOf(v model.Value) model.Int {
	if spelled, ok := v.(spelledInt); ok {
		return spelled.Int
	}
	return model.Number(v)
}

// number returns n in decimal.
func number(n model.Int) expr { return gofile.Name(n.String()) }

// isZero reports whether a struct literal can leave out a field with this value.
// A row is never left out, even if it is numbered 0, as its name tells the reader something.
func isZero(v model.Value) bool {
	switch v := v.(type) {
	case model.List:
		return len(v) == 0
	case model.Flags:
		return v == v.Set.Of()
	case model.Record:
		return len(v.Settings()) == 0
	case model.Float:
		return math.Float64bits(float64(v)) == 0 // which -0 is not
	}
	return v == nil || v == model.Int{} || v == model.Bool(false) || v == model.String("") || v == model.SQL{}
}

// value returns a constant of type t. A nil v stands for the zero value, but must not be passed for a type of the
// host, whose zero value rulec cannot spell.
func (f *file) value(t *model.Type, v model.Value) expr {
	switch v := v.(type) {
	case nil:
		return f.value(t, t.Zero())
	case spelledInt:
		return v.spelling
	case model.Bool:
		return f.predeclared(v.String())
	case model.Int:
		return f.integer(t, v)
	case model.Float:
		return f.float(float64(v))
	case model.String:
		if t.Kind == model.KindForeign {
			return f.hostConstant(t, model.ParseForeign(string(v)))
		}
		return gofile.String(string(v))
	case *model.Row:
		return f.row(v)
	case model.SQL:
		return f.sqlValue(v)
	}
	return f.composite(f.typeOf(storedType(t)), t, v)
}

// element is like value, but for an item of an array or a slice, where a composite literal needs no type.
func (f *file) element(t *model.Type, v model.Value) expr {
	if t.Kind != model.KindList && t.Kind != model.KindStruct {
		return f.value(t, v)
	}
	if v == nil {
		v = t.Zero()
	}
	return f.composite(omitted, t, v)
}

// sqlValue returns a value from a database as a driver would pass it: nil, an int64, a []byte or a string.
func (f *file) sqlValue(v model.SQL) expr {
	switch value := v.Value.(type) {
	case nil:
		return f.predeclared("nil")
	case model.Int:
		return f.convert("int64", number(value))
	case model.String:
		if v.Bytes {
			return f.typeOf(model.BytesType).Call(gofile.String(string(value)))
		}
	}
	return f.value(model.StringType, v.Value)
}

// composite returns flags, a list or a struct of type t. The literal starts with literalType, which may be omitted.
func (f *file) composite(literalType expr, t *model.Type, v model.Value) expr {
	switch v := v.(type) {
	case model.Flags:
		return f.flags(v)
	case model.List:
		return f.list(literalType, t.Elem, v)
	}
	var fields []expr
	for _, setting := range v.(model.Record).Settings() {
		value := f.value(setting.Field.Type, setting.Value)
		if setting.Field.Lazy {
			value = f.harness.Use("Yes") // only tests set a lazy input, and one that is set is true
		}
		fields = append(fields, gofile.FieldOf(setting.Field.Go, value))
	}
	return gofile.Composite(literalType, fields...)
}

// list returns a slice literal. In a long one, the hash of an item decides whether it starts a new line.
// Inserting an item then changes one line, where filling the lines would reflow all that follow.
func (f *file) list(literalType expr, elem *model.Type, list model.List) expr {
	const (
		maxFilledItems      = 24
		averageItemsPerLine = 5
	)
	items := make([]expr, len(list))
	for i, item := range list {
		items[i] = f.element(elem, item)
	}
	if len(list) <= maxFilledItems {
		return gofile.Composite(literalType, items...)
	}
	var lines []expr
	start := 0
	for end := 1; end <= len(list); end++ {
		if end == len(list) || hashOf(model.Plain(list[end]))%averageItemsPerLine == 0 {
			lines = append(lines, gofile.Run(items[start:end]...))
			start = end
		}
	}
	return gofile.Lines(literalType, lines...)
}

// specialMatrixCells names the kernel's constants for the cells of a matrix that hold no distance.
var specialMatrixCells = map[model.Int]string{
	model.UintOf(kernel.MatrixUnranked):  "MatrixUnranked",
	model.UintOf(kernel.MatrixNotViable): "MatrixNotViable",
}

// integer returns an integer in the radix of its type.
func (f *file) integer(t *model.Type, n model.Int) expr {
	literal := gofile.Name(t.Radix.Show(n))
	switch {
	case t == model.MatrixCellType && specialMatrixCells[n] != "":
		return f.kernel.Use(specialMatrixCells[n])
	case model.Needs64Bits(t, n):
		// As a constant it would not compile for a 32-bit machine, so it goes through ToInt or ToUint.
		return f.kernel.Use("To" + chars.UpperFirst(t.Name)).Call(literal)
	}
	return literal
}

// hasConstant reports whether x can be written as a Go constant. NaN, the infinities and -0 cannot.
func hasConstant(x float64) bool {
	isNegativeZero := x == 0 && math.Signbit(x)
	return !math.IsNaN(x) && !math.IsInf(x, 0) && !isNegativeZero
}

// float returns x as a constant if there is one, and otherwise as a call into package math.
func (f *file) float(x float64) expr {
	switch {
	case hasConstant(x):
		return gofile.Name(strconv.FormatFloat(x, 'g', -1, 64))
	case math.IsNaN(x):
		return f.Standard("math", "NaN").Call()
	case math.IsInf(x, 1):
		return f.Standard("math", "Inf").Call(one)
	case math.IsInf(x, -1):
		return f.Standard("math", "Inf").Call(gofile.Int(-1))
	}
	return f.Standard("math", "Copysign").Call(zero, gofile.Int(-1))
}
