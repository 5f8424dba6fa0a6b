package plain

import (
	"strings"
	"testing"

	"github.com/rulec/rulec/generated/flang"
	"github.com/rulec/rulec/tests/kit"
)

// An Association is a recorded pair of USE statements that bring in the same name.
// The inputs of UseAssociation in rules/flang/use.toml explain its fields, and those of a Symbol.
type Association struct {
	ID                string
	First, Second     Symbol
	Procedures, Types flang.Likeness
	SameUltimate      bool `json:"same_ultimate"`
	SpecificsClash    bool `json:"specifics_clash"`

	// The key of the flang.UseAction to expect, with "_warn" after it if there is a warning too.
	Result         string
	WithCublasRule string `json:"with_cublas_rule"`
}

// A Symbol is what one of the two statements brings in.
type Symbol struct {
	Kind                flang.SymbolKind
	Name, Module        string
	IntrinsicModule     bool                `json:"intrinsic_module"`
	ProcedureForm       flang.ProcedureForm `json:"procedure_form"`
	SpecificImported    bool                `json:"specific_imported"`
	SpecificListed      bool                `json:"specific_listed"`
	SpecificIsOther     bool                `json:"specific_is_other"`
	SpecificSameAsOther bool                `json:"specific_same_as_other"`
	ListsOther          bool                `json:"lists_other"`
	HasCUDAOverload     bool                `json:"has_cuda_overload"`
}

// Associations returns the recorded pairs.
func Associations(t testing.TB) []Association {
	return kit.Records[Association](t, "flang/use_association.jsonl")
}

// Input returns the pair as the generated function takes it.
func (a Association) Input() flang.UseAssociationInput {
	lazy := func(answer bool) func() bool { return func() bool { return answer } }
	return flang.UseAssociationInput{
		SameUltimate:   a.SameUltimate,
		Procedures:     a.Procedures,
		Types:          a.Types,
		SpecificsClash: lazy(a.SpecificsClash),

		FirstKind:                a.First.Kind,
		FirstName:                a.First.Name,
		FirstModule:              a.First.Module,
		FirstIntrinsicModule:     a.First.IntrinsicModule,
		FirstProcedureForm:       a.First.ProcedureForm,
		FirstSpecificImported:    a.First.SpecificImported,
		FirstSpecificListed:      a.First.SpecificListed,
		FirstSpecificIsOther:     a.First.SpecificIsOther,
		FirstSpecificSameAsOther: lazy(a.First.SpecificSameAsOther),
		FirstListsOther:          lazy(a.First.ListsOther),
		FirstHasCUDAOverload:     lazy(a.First.HasCUDAOverload),

		SecondKind:                a.Second.Kind,
		SecondName:                a.Second.Name,
		SecondModule:              a.Second.Module,
		SecondIntrinsicModule:     a.Second.IntrinsicModule,
		SecondProcedureForm:       a.Second.ProcedureForm,
		SecondSpecificImported:    a.Second.SpecificImported,
		SecondSpecificListed:      a.Second.SpecificListed,
		SecondSpecificIsOther:     a.Second.SpecificIsOther,
		SecondSpecificSameAsOther: lazy(a.Second.SpecificSameAsOther),
		SecondListsOther:          lazy(a.Second.ListsOther),
		SecondHasCUDAOverload:     lazy(a.Second.HasCUDAOverload),
	}
}

// UseAssociation decides what becomes of a name that two USE statements bring in.
// The argument cublasRule is the pack's option CublasRule.
//
// It is one function, with the two orders of a generic and a procedure written out, so that it is a fast peer.
func UseAssociation(cublasRule bool, in flang.UseAssociationInput) (r flang.UseAssociationResult) {
	const (
		typ        = flang.SymbolKindType
		procedure  = flang.SymbolKindProcedure
		generic    = flang.SymbolKindGeneric
		intrinsic  = flang.ProcedureFormIntrinsic
		equivalent = flang.LikenessEquivalent
	)
	r.Action = flang.UseActionAmbiguous
	first, second := in.FirstKind, in.SecondKind
	switch {
	case in.SameUltimate:
		r.Action = flang.UseActionSame

	case first == generic && second == generic:
		r.Action = flang.UseActionMerge
		if in.SpecificsClash() {
			r.Action = flang.UseActionError
		} else if in.Procedures == equivalent && in.FirstSpecificListed && in.SecondSpecificListed {
			if in.FirstSpecificImported || in.SecondSpecificImported {
				r.Action = flang.UseActionError
			}
		}

	case first == generic && second == procedure:
		if in.FirstSpecificIsOther || in.SecondProcedureForm == intrinsic || in.FirstListsOther() {
			r.Action = flang.UseActionKeepGeneric
		} else if cublasRule && in.FirstIntrinsicModule && isBLASInCublas(in.FirstModule, in.FirstName) {
			if in.FirstSpecificListed && in.FirstSpecificSameAsOther() && in.FirstHasCUDAOverload() {
				r.Action = flang.UseActionKeepGeneric
				r.Warn = true
			}
		}

	case first == procedure && second == generic:
		if in.SecondSpecificIsOther || in.FirstProcedureForm == intrinsic {
			r.Action = flang.UseActionKeepGeneric
		} else if in.SecondListsOther() {
			r.Action = flang.UseActionKeepProcedure
		} else if cublasRule && in.SecondIntrinsicModule && isBLASInCublas(in.SecondModule, in.SecondName) {
			if in.SecondSpecificListed && in.SecondSpecificSameAsOther() && in.SecondHasCUDAOverload() {
				r.Action = flang.UseActionKeepGeneric
				r.Warn = true
			}
		}

	case first == generic && second == typ,
		first == typ && second == generic && in.Types != flang.LikenessDifferent:
		r.Action = flang.UseActionMerge

	case first == typ && second == typ && in.Types == equivalent,
		first == procedure && second == procedure && in.Procedures == equivalent:
		r.Action = flang.UseActionSame
	}
	return r
}

// isBLASInCublas reports whether a symbol belongs to the module cublas, but has the name of a plain BLAS routine.
func isBLASInCublas(module, name string) bool {
	return module == "cublas" && !strings.HasPrefix(name, "cublas")
}
