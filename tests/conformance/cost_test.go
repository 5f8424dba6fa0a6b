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

func TestNothingAllocates(t *testing.T) {
	c, f, o := clangDialects(t)["cxx20"], flangDialect(t, flang.Options{CublasRule: true}), ompDialect(t, "5.2", "c")
	long := "__builtin_is_cpp_trivially_relocatable"
	bytes, generics := []byte(long), plain.Generics(t)
	var inputs []flang.UseAssociationInput
	for _, c := range plain.Associations(t) {
		inputs = append(inputs, c.Input())
	}
	context, selectors := plain.Parse(t, o, "construct={parallel,simd(simdlen(8))}, device={kind(cpu)}",
		[]string{"construct={parallel}", "construct={parallel,simd(simdlen(4))}", "device={kind(gpu)}", "user={condition(score(9):1)}"})
	for name, call := range map[string]func(){
		"LookupKeyword":         func() { c.LookupKeyword(long) },
		"LookupKeywordBytes":    func() { c.LookupKeywordBytes(bytes) },
		"LookupKeywordAt":       func() { c.LookupKeywordAt(long, 2, 9) },
		"LookupKeywordBytesAt":  func() { c.LookupKeywordBytesAt(bytes, 0, len(bytes)) },
		"LookupAttr":            func() { c.LookupAttr(clang.AttrSyntaxCxx11, "__gnu__", "__no_instrument_function__") },
		"IntrinsicMemberByName": func() { flang.IntrinsicMemberByName("ISO_C_BINDING", "C_INT") },
		"BestOMP":               func() { o.BestOMP(openmp.OMPDirectiveDeclareVariant, context, selectors) },
		"BestCUDAMatch": func() {
			for _, g := range generics {
				f.BestCUDAMatch(g.Actuals, g.Candidates)
			}
		},
		"UseAssociation": func() {
			for _, in := range inputs {
				f.UseAssociation(in)
			}
		},
	} {
		if n := testing.AllocsPerRun(5, call); n != 0 {
			t.Errorf("%s allocates %v times", name, n)
		}
	}
}

func TestNothingRunsAtStartUp(t *testing.T) {
	m := &kit.Module{T: t, Dir: ".", Env: []string{"GODEBUG=inittrace=1"}}
	self, err := os.Executable()
	kit.Must(t, err)
	if trace := m.Run(self, "-test.run=^$"); !strings.Contains(trace, "init os ") || strings.Contains(trace, "rulec/generated/") {
		t.Errorf("the packs should be missing from this trace:\n%s", trace)
	}
}
