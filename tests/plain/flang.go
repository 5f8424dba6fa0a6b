// Package plain holds the logic of the packs as one would write it by hand, and the
// recorded calls to run it on. It is the peer in benchmarks and a second opinion in tests.
package plain

import (
	"math"
	"strings"
	"testing"

	"github.com/rulec/rulec/generated/flang"
	"github.com/rulec/rulec/tests/kit"
)

// A Generic is a recorded call of a CUDA Fortran generic.
type Generic struct {
	ID, Mode   string
	Actuals    []flang.DataAttr
	Candidates [][]flang.DataAttr
	Result     any
}

// Generics returns the recorded calls.
func Generics(t testing.TB) []Generic { return kit.Records[Generic](t, "flang/cuda_generic.jsonl") }

// GPU returns the memory mode of the call.
func (g Generic) GPU() flang.GPUMode {
	mode, _ := flang.LookupGPUMode(g.Mode)
	return mode
}

const (
	notViable = -1
	unranked  = math.MaxInt32
)

func distance(mode flang.GPUMode, actual, dummy flang.DataAttr) int {
	managed := actual == flang.DataAttrManaged || actual == flang.DataAttrHost && mode == flang.GPUModeManaged
	unified := actual == flang.DataAttrUnified || actual == flang.DataAttrHost && mode == flang.GPUModeUnified
	if dummy == flang.DataAttrHost {
		if managed || unified {
			return 3
		} else if actual == flang.DataAttrHost {
			return 0
		} else if actual == flang.DataAttrPinned {
			return unranked
		}
	} else if dummy == flang.DataAttrDevice {
		if managed || unified {
			return 2
		} else if actual == flang.DataAttrDevice {
			return 0
		} else if actual == flang.DataAttrConstant || actual == flang.DataAttrShared {
			return unranked
		}
	} else if dummy == flang.DataAttrManaged {
		if managed {
			return 0
		} else if unified {
			return 1
		}
	} else if dummy == flang.DataAttrUnified {
		if unified {
			return 0
		} else if managed {
			return 1
		}
	}
	return notViable
}

// BestCUDAMatch picks a specific with nested ifs.
func BestCUDAMatch(mode flang.GPUMode, actuals []flang.DataAttr, candidates [][]flang.DataAttr) (int, error) {
	best, least := -1, 0
next:
	for i, dummies := range candidates {
		if len(dummies) != len(actuals) {
			continue
		}
		total := 0
		for j, actual := range actuals {
			d := distance(mode, actual, dummies[j])
			if d == notViable {
				continue next
			} else if d == unranked || total == unranked {
				total = unranked
			} else {
				total += d
			}
		}
		if best < 0 || total < least {
			best, least = i, total
		} else if total == least {
			return -1, flang.ErrAmbiguous
		}
	}
	if best < 0 {
		return -1, flang.ErrNoMatch
	}
	return best, nil
}

// A Symbol is one side of an Association.
type Symbol struct {
	Kind         flang.SymbolKind
	Name, Module string
	Intrinsic    bool                `json:"intrinsic_module"`
	Form         flang.ProcedureForm `json:"procedure_form"`
	Imported     bool                `json:"specific_imported"`
	Listed       bool                `json:"specific_listed"`
	CUDA         bool                `json:"has_cuda_overload"`
	IsOther      bool                `json:"specific_is_other"`
	SameAsOther  bool                `json:"specific_same_as_other"`
	ListsOther   bool                `json:"lists_other"`
}

// An Association is a recorded pair of USE statements.
type Association struct {
	ID, Result        string
	First, Second     Symbol
	Procedures, Types flang.Likeness
	SameUltimate      bool   `json:"same_ultimate"`
	Clash             bool   `json:"specifics_clash"`
	WithCublasRule    string `json:"with_cublas_rule"`
}

// Associations returns the recorded pairs.
func Associations(t testing.TB) []Association {
	return kit.Records[Association](t, "flang/use_association.jsonl")
}

// Input returns the pair as the rules take it.
func (a Association) Input() flang.UseAssociationInput {
	lazy := func(answer bool) func() bool { return func() bool { return answer } }
	f, s := a.First, a.Second
	return flang.UseAssociationInput{
		SameUltimate: a.SameUltimate, Procedures: a.Procedures, Types: a.Types, SpecificsClash: lazy(a.Clash),

		FirstKind: f.Kind, FirstName: f.Name, FirstModule: f.Module, FirstIntrinsicModule: f.Intrinsic, FirstProcedureForm: f.Form,
		FirstSpecificImported: f.Imported, FirstSpecificListed: f.Listed, FirstSpecificIsOther: f.IsOther,
		FirstSpecificSameAsOther: lazy(f.SameAsOther), FirstListsOther: lazy(f.ListsOther), FirstHasCUDAOverload: lazy(f.CUDA),

		SecondKind: s.Kind, SecondName: s.Name, SecondModule: s.Module, SecondIntrinsicModule: s.Intrinsic, SecondProcedureForm: s.Form,
		SecondSpecificImported: s.Imported, SecondSpecificListed: s.Listed, SecondSpecificIsOther: s.IsOther,
		SecondSpecificSameAsOther: lazy(s.SameAsOther), SecondListsOther: lazy(s.ListsOther), SecondHasCUDAOverload: lazy(s.CUDA),
	}
}

// UseAssociation settles a name with nested switches.
func UseAssociation(cublas bool, in flang.UseAssociationInput) (r flang.UseAssociationResult) {
	const typ, procedure, generic = flang.SymbolKindType, flang.SymbolKindProcedure, flang.SymbolKindGeneric
	r.Action = flang.UseActionAmbiguous
	switch first, second := in.FirstKind, in.SecondKind; {
	case in.SameUltimate:
		r.Action = flang.UseActionSame
	case first == generic && second == generic:
		r.Action = flang.UseActionMerge
		if in.SpecificsClash() || in.Procedures == flang.LikenessEquivalent && in.FirstSpecificListed && in.SecondSpecificListed && (in.FirstSpecificImported || in.SecondSpecificImported) {
			r.Action = flang.UseActionError
		}
	case first == generic && second == procedure:
		if in.FirstSpecificIsOther || in.SecondProcedureForm == flang.ProcedureFormIntrinsic || in.FirstListsOther() {
			r.Action = flang.UseActionKeepGeneric
		} else if cublas && in.FirstIntrinsicModule && in.FirstModule == "cublas" && !strings.HasPrefix(in.FirstName, "cublas") &&
			in.FirstSpecificListed && in.FirstSpecificSameAsOther() && in.FirstHasCUDAOverload() {
			r.Action, r.Warn = flang.UseActionKeepGeneric, true
		}
	case first == procedure && second == generic:
		if in.SecondSpecificIsOther || in.FirstProcedureForm == flang.ProcedureFormIntrinsic {
			r.Action = flang.UseActionKeepGeneric
		} else if in.SecondListsOther() {
			r.Action = flang.UseActionKeepProcedure
		} else if cublas && in.SecondIntrinsicModule && in.SecondModule == "cublas" && !strings.HasPrefix(in.SecondName, "cublas") &&
			in.SecondSpecificListed && in.SecondSpecificSameAsOther() && in.SecondHasCUDAOverload() {
			r.Action, r.Warn = flang.UseActionKeepGeneric, true
		}
	case first == generic && second == typ, first == typ && second == generic && in.Types != flang.LikenessDifferent:
		r.Action = flang.UseActionMerge
	case first == second && (first == typ && in.Types == flang.LikenessEquivalent || first == procedure && in.Procedures == flang.LikenessEquivalent):
		r.Action = flang.UseActionSame
	}
	return r
}
