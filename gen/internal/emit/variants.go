package emit

import (
	"reflect"
	"slices"

	"github.com/rulec/rulec/gen/internal/gofile"
	"github.com/rulec/rulec/gen/internal/kernel"
	"github.com/rulec/rulec/gen/internal/model"
)

// variantData is what has been declared for one system of variants.
type variantData struct {
	kernel *gofile.Copy // each system has a copy of its own, as the public types are named after it
	system expr         // the kernel.VariantSystem that describes it
	gates  *table       // the conditions on its sets and traits; nil until a parser needs them
}

// publicVariantTypes lists the types of the kernel that users see.
var publicVariantTypes = []string{"VariantSelector", "VariantContext", "VariantChoice", "VariantError"}

// callVariants returns the body of a function of a system of variants, which is one call of the kernel.
//
//	return ompRules.Selector(d.ompGates[:], text)
func (b *funcBuilder) callVariants(call model.VariantCall) block {
	data := b.variantDataOf(call.Variants)
	parses := call.Op == model.VariantSelector || call.Op == model.VariantContext
	chooses := call.Op == model.VariantBest || call.Op == model.VariantResolve
	var args []expr
	if parses {
		if data.gates == nil {
			data.gates = b.declareGates(call.Variants)
		}
		args = append(args, b.kernelColumn(data.gates))
	}
	for i, arg := range b.args {
		switch kind := b.params[i].Type.Kind; {
		case kind == model.KindRow: // a directive; they are numbered from 1, and the kernel takes an index
			arg = b.offsetFrom(model.IntOf(1), arg)
		case kind == model.KindParsed && chooses: // the context
			arg = addressOf(arg)
		}
		args = append(args, arg)
	}
	method := data.kernel.UseMethod(kernelEntry(call.Op))
	return block{gofile.Return(data.system.Dot(method).Call(args...))}
}

// variantDataOf returns the data of a system, and declares its description on first use.
func (d *definition) variantDataOf(v *model.Variants) *variantData {
	if d.variants[v] == nil {
		copied := d.copyOfVariantKernel(v)
		literal := d.kernelLiteral(copied, reflect.ValueOf(v.System))
		system := d.declareVar(v.Prefix+"Rules", "describes the sets and traits of "+v.Prefix+".", literal)
		d.variants[v] = &variantData{kernel: copied, system: system}
	}
	return d.variants[v]
}

// copyOfVariantKernel returns a copy of the kernel for one system. Every name in the kernel starts with "Variant" or
// "variant", and the copy has the system's prefix instead: VariantSelector becomes OMPSelector.
func (d *definition) copyOfVariantKernel(v *model.Variants) *gofile.Copy {
	isPublic := func(name string) bool { return slices.Contains(publicVariantTypes, name) }
	rename := func(name string) string {
		renamed := v.Prefix + name[len("variant"):]
		if isPublic(name) {
			return renamed
		}
		return d.privateName(renamed)
	}
	return variantKernel().NewCopy(d.scope, rename, isPublic)
}

func (d *definition) declareGates(v *model.Variants) *table {
	describe := func(i int) string { return v.Gate(kernel.VariantGate(i)).String() }
	spec := tableSpec{doc: "holds the conditions that the sets and traits refer to by index.", label: describe}
	return d.declareKernelColumn(v.Gates, spec, describe)
}

// declareVariantKernels adds the parts of the variant kernel that the definition's functions have used.
func (d *definition) declareVariantKernels() {
	for _, fn := range d.def.Funcs {
		if call, isVariantCall := fn.Body.(model.VariantCall); isVariantCall {
			d.variants[call.Variants].kernel.AddTo(d.File, d.support)
		}
	}
}
