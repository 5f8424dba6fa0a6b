package conformance

import (
	"strings"
	"testing"

	"github.com/rulec/rulec/generated/flang"
	"github.com/rulec/rulec/tests/kit"
	"github.com/rulec/rulec/tests/plain"
)

func flangDialect(t testing.TB, options flang.Options) *flang.Dialect {
	d, err := flang.NewDialect(options)
	kit.Must(t, err)
	return d
}

// The pack and the benchmark's peer must both resolve each generic call as Flang does.
func TestCUDAGenerics(t *testing.T) {
	for _, c := range plain.Generics(t) {
		d := flangDialect(t, flang.Options{GPU: c.GPU()})
		best, err := d.BestCUDAMatch(c.Actuals, c.Candidates)
		if got := asRecorded(best, err, flang.ErrAmbiguous, flang.ErrNoMatch); got != c.Result {
			t.Errorf("%s: got %v, want %v", c.ID, got, c.Result)
		}
		byHand, errByHand := plain.BestCUDAMatch(c.GPU(), c.Actuals, c.Candidates)
		if byHand != best || errByHand != err {
			t.Errorf("%s: the benchmark's peer gives %d, %v", c.ID, byHand, errByHand)
		}
	}
}

// The pack and the benchmark's peer must both get each pair of USE statements right, with and without CublasRule.
func TestUseAssociation(t *testing.T) {
	for _, c := range plain.Associations(t) {
		for cublas, want := range map[bool]string{false: c.Result, true: c.WithCublasRule} {
			got := flangDialect(t, flang.Options{CublasRule: cublas}).UseAssociation(c.Input())
			action, warn := strings.CutSuffix(want, "_warn")
			if got.Action.String() != action || got.Warn != warn {
				t.Errorf("%s with CublasRule %t: got %+v, want %s", c.ID, cublas, got, want)
			}
			byHand := plain.UseAssociation(cublas, c.Input())
			if byHand.Action != got.Action || byHand.Warn != got.Warn {
				t.Errorf("%s: the benchmark's peer gives %+v", c.ID, byHand)
			}
		}
	}
}

// Each record tells which module a USE statement gets, of an intrinsic one and a user's one of the same name.
func TestUseNature(t *testing.T) {
	type use struct {
		ID        string
		Nature    flang.Nature
		Intrinsic bool `json:"intrinsic_exists"`
		User      bool `json:"user_exists"`
		Result    flang.ModuleChoice
	}
	for _, c := range kit.Records[use](t, "flang/use_nature.jsonl") {
		in := flang.UseNatureInput{Nature: c.Nature, IntrinsicExists: c.Intrinsic, UserExists: c.User}
		if got := flangDialect(t, flang.Options{}).UseNature(in).Module; got != c.Result {
			t.Errorf("%s: got %v, want %v", c.ID, got, c.Result)
		}
	}
}

// The pack must have exactly the recorded members, and find each whatever the case of its name.
func TestIntrinsicModules(t *testing.T) {
	members := kit.Table(t, "flang/intrinsic_modules.tsv")
	if flang.NumIntrinsicModule != 17 || flang.NumIntrinsicMember != len(members) {
		t.Errorf("%d modules and %d members, want 17 and %d",
			flang.NumIntrinsicModule, flang.NumIntrinsicMember, len(members))
	}
	for _, want := range members {
		module, _ := flang.LookupIntrinsicModule(strings.ToUpper(want["module"]))
		capitalized := strings.ToUpper(want["name"][:1]) + want["name"][1:]
		got, _ := flang.IntrinsicMemberByName(strings.ToUpper(want["module"]), capitalized)
		isInModule := got.Module() == module && module.String() == want["module"]
		if !isInModule || got.Name() != want["name"] || got.Kind().String() != want["kind"] {
			t.Errorf("%v: got %v, a %v", want, got, got.Kind())
		}
	}
}
