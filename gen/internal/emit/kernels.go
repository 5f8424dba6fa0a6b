package emit

import (
	"reflect"
	"sync"

	"github.com/rulec/rulec/gen/internal/gofile"
	"github.com/rulec/rulec/gen/internal/kernel"
	"github.com/rulec/rulec/gen/internal/model"
)

// The kernels are parsed at most once, and only by a run that needs them.
var (
	sharedKernels = sync.OnceValue(func() *gofile.Source { return gofile.ParseSource(kernel.Shared, "*.go") })
	variantKernel = sync.OnceValue(func() *gofile.Source { return gofile.ParseSource(kernel.Variant, "*.go") })
)

// copyOfSharedKernels returns the package's copy of the kernels, which starts empty and gains each declaration that
// is used. The few that are part of the API of a matrix get the names that lowering chose.
func (p *Package) copyOfSharedKernels() *gofile.Copy {
	isPublic := func(name string) bool { return p.pkg.MatrixNames[name] != "" }
	rename := func(name string) string {
		if isPublic(name) {
			return p.pkg.MatrixNames[name]
		}
		return p.prefixedName(name)
	}
	return sharedKernels().NewCopy(p.scope, rename, isPublic)
}

// kernelConstants holds, for each enum type of the kernels, the name of each of its values.
var kernelConstants = map[reflect.Type][]string{
	reflect.TypeFor[kernel.MatrixTies](): {
		kernel.MatrixAmbiguous: "MatrixAmbiguous", kernel.MatrixFirst: "MatrixFirst", kernel.MatrixEager: "MatrixEager",
	},
	reflect.TypeFor[kernel.MatrixCombine](): {
		kernel.MatrixSum: "MatrixSum", kernel.MatrixLexicographic: "MatrixLexicographic",
		kernel.MatrixDominance: "MatrixDominance",
	},
	reflect.TypeFor[kernel.VariantMode](): {
		kernel.VariantAll: "VariantAll", kernel.VariantAny: "VariantAny",
		kernel.VariantNone: "VariantNone", kernel.VariantInert: "VariantInert",
	},
	reflect.TypeFor[kernel.VariantTakes](): {
		kernel.VariantNothing: "VariantNothing", kernel.VariantNames: "VariantNames",
		kernel.VariantClauses: "VariantClauses", kernel.VariantCondition: "VariantCondition",
		kernel.VariantExpression: "VariantExpression", kernel.VariantDivisor: "VariantDivisor",
	},
}

// kernelLiteral returns a value of one of a kernel's types as a literal, with the names that a copy of that kernel
// has. It uses reflection, so that a field which is added to the kernel cannot be forgotten here.
func (f *file) kernelLiteral(copied *gofile.Copy, v reflect.Value) expr {
	switch {
	case v.Kind() == reflect.Struct:
		return gofile.Composite(copied.Use(v.Type().Name()), f.kernelFields(copied, v)...)
	case v.Kind() == reflect.Slice && v.Type().Elem().Kind() == reflect.Struct:
		return f.kernelStructs(copied, v)
	case v.Kind() == reflect.Slice: // of strings
		var texts model.List
		for _, item := range v.Seq2() {
			texts = append(texts, model.String(item.String()))
		}
		return f.value(model.SliceOf(model.StringType), texts)
	case v.Kind() == reflect.String:
		return gofile.String(v.String())
	case v.Kind() == reflect.Bool:
		return f.value(model.BoolType, model.Bool(v.Bool()))
	case kernelConstants[v.Type()] != nil:
		return copied.Use(kernelConstants[v.Type()][v.Uint()])
	case v.CanInt():
		return number(model.IntOf(v.Int()))
	}
	return number(model.UintOf(v.Uint()))
}

// kernelStructs returns a slice of a kernel's structs. If there are several, each gets a line.
func (f *file) kernelStructs(copied *gofile.Copy, slice reflect.Value) expr {
	var items []expr
	for _, item := range slice.Seq2() {
		items = append(items, gofile.Composite(omitted, f.kernelFields(copied, item)...))
	}
	typ := sliceType(copied.Use(slice.Type().Elem().Name()))
	if len(items) == 1 {
		return gofile.Composite(typ, items...)
	}
	return gofile.Lines(typ, items...)
}

// kernelFields returns Name: value for each field of a kernel's struct that is not zero.
func (f *file) kernelFields(copied *gofile.Copy, v reflect.Value) (fields []expr) {
	for i := range v.NumField() {
		if field := v.Field(i); !field.IsZero() {
			name := v.Type().Field(i).Name
			fields = append(fields, gofile.FieldOf(name, f.kernelLiteral(copied, field)))
		}
	}
	return fields
}

// declareKernelColumn declares a table of the cells of c, for a kernel that takes them as a slice.
// The spec need give only the doc and the look of the lines. describe says what cell i is, for comments in NewDialect.
func (d *definition) declareKernelColumn(c *model.Column, spec tableSpec, describe func(i int) string) *table {
	spec.stem = c.Name
	spec.records = c.Len()
	spec.columns, _ = storeColumn(c, "value", fieldNames{})
	spec.addressing = byAnnotatedIndex(c.Len(), describe)
	return d.declareTable(spec)
}

// kernelColumn returns such a table as the slice to pass to the kernel.
func (b *funcBuilder) kernelColumn(t *table) expr { return asSlice(t.inDialectOf(b).array) }

// kernelEntry returns the name of the kernel's function or method for an operation.
func kernelEntry(op model.KernelOp) string {
	switch op {
	case model.MatrixDistance:
		return "MatrixDistance"
	case model.MatrixBest:
		return "MatrixBest"
	case model.MatrixRank:
		return "MatrixRanks"
	case model.VariantSelector:
		return "Selector"
	case model.VariantContext:
		return "Context"
	case model.VariantPush:
		return "Push"
	case model.VariantCheck:
		return "Check"
	case model.VariantBest:
		return "Best"
	case model.VariantResolve:
		return "Resolve"
	}
	panic("rulec: unknown entry point " + op)
}
