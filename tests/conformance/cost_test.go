package conformance

import (
	"os"
	"strings"
	"testing"

	"github.com/rulec/rulec/generated/clang"
	"github.com/rulec/rulec/generated/flang"
	"github.com/rulec/rulec/generated/openmp"
	"github.com/rulec/rulec/tests/kit"
	"github.com/rulec/rulec/tests/plain"
)

// The calls that a compiler makes all the time must not allocate, even for long keys.
func TestNothingAllocates(t *testing.T) {
	cxx := clangDialects(t)["cxx20"]
	long := "__builtin_is_cpp_trivially_relocatable"
	bytes := []byte(long)

	fortran := flangDialect(t, flang.Options{CublasRule: true})
	generics := plain.Generics(t)
	var inputs []flang.UseAssociationInput
	for _, a := range plain.Associations(t) {
		inputs = append(inputs, a.Input())
	}

	omp := ompDialect(t, "5.2", "c")
	context, selectors := plain.Parse(t, omp, "construct={parallel,simd(simdlen(8))}, device={kind(cpu)}", []string{
		"construct={parallel}",
		"construct={parallel,simd(simdlen(4))}",
		"device={kind(gpu)}",
		"user={condition(score(9):1)}",
	})

	for name, call := range map[string]func(){
		"LookupKeyword":         func() { cxx.LookupKeyword(long) },
		"LookupKeywordBytes":    func() { cxx.LookupKeywordBytes(bytes) },
		"LookupKeywordAt":       func() { cxx.LookupKeywordAt(long, 2, 9) },
		"LookupKeywordBytesAt":  func() { cxx.LookupKeywordBytesAt(bytes, 0, len(bytes)) },
		"IntrinsicMemberByName": func() { flang.IntrinsicMemberByName("ISO_C_BINDING", "C_INT") },
		"BestOMP":               func() { omp.BestOMP(openmp.OMPDirectiveDeclareVariant, context, selectors) },
		"LookupAttr": func() {
			cxx.LookupAttr(clang.AttrSyntaxCxx11, "__gnu__", "__no_instrument_function__")
		},
		"BestCUDAMatch": func() {
			for _, g := range generics {
				fortran.BestCUDAMatch(g.Actuals, g.Candidates)
			}
		},
		"UseAssociation": func() {
			for _, in := range inputs {
				fortran.UseAssociation(in)
			}
		},
	} {
		n := testing.AllocsPerRun(5, call)
		if n != 0 {
			t.Errorf("%s allocates %v times", name, n)
		}
	}
}

// This starts the test binary again, and has the runtime list each package that does any work to initialise itself.
func TestNothingRunsAtStartUp(t *testing.T) {
	m := &kit.Module{T: t, Dir: ".", Env: []string{"GODEBUG=inittrace=1"}}
	self, err := os.Executable()
	kit.Must(t, err)
	trace := m.Run(self, "-test.run=^$")
	isTracing := strings.Contains(trace, "init os ")
	if !isTracing || strings.Contains(trace, "rulec/generated/") {
		t.Errorf("the packs should be missing from this trace:\n%s", trace)
	}
}
