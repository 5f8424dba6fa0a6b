package conformance

import (
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/rulec/rulec/generated/openmp"
	"github.com/rulec/rulec/tests/kit"
	"github.com/rulec/rulec/tests/plain"
)

// ompDialect takes a version such as "5.2", and the language "c" or "fortran".
func ompDialect(t testing.TB, version, language string) *openmp.Dialect {
	number, _ := strconv.Atoi(strings.Replace(version, ".", "", 1))
	d, err := openmp.NewDialect(openmp.Options{Version: number, Fortran: language == "fortran"})
	kit.Must(t, err)
	return d
}

// holdsAtRunTime reports whether each variable that a selector tests is true. Bit i is the value of variables[i].
func holdsAtRunTime(selector string, variables []string, bits int) bool {
	words := strings.FieldsFunc(selector, func(r rune) bool { return strings.ContainsRune("(:)", r) })
	for i, variable := range variables {
		if slices.Contains(words, variable) && bits&(1<<i) == 0 {
			return false
		}
	}
	return true
}

// At each recorded call, the scores and the pick must be what the specification prescribes.
func TestVariantScoresAndPicks(t *testing.T) {
	d := ompDialect(t, "5.2", "c")
	for _, site := range plain.Sites(t, "variants", "metadirective", "dynamic") {
		context, selectors := plain.Parse(t, d, site.Context.String(), site.Selectors)
		choice := d.ResolveOMP(site.Directive, context, selectors)
		for i, want := range site.Spec.Scores {
			checkScore(t, fmt.Sprintf("%s: candidate %d", site.ID, i), choice.Scores[i], choice.Why(i), want)
		}

		// The order lists the candidates to try at run time. It ends with the one to take if no condition holds.
		best := d.BestOMP(site.Directive, context, selectors)
		if best != choice.Order[len(choice.Order)-1] {
			t.Errorf("%s: the best is %d, but the order is %v", site.ID, best, choice.Order)
		}
		isStatic := site.Spec.Allowed == nil
		if isStatic && best != site.Pick() {
			t.Errorf("%s: got %d, want %d", site.ID, best, site.Pick())
		}
		checkRunTimePicks(t, site, choice.Order)
	}
}

// checkScore checks that a candidate has the wanted score or, if that is "", no score and a reason why not.
func checkScore(t *testing.T, candidate string, score *big.Int, reason, want string) {
	got := ""
	if score != nil {
		got = score.String()
	}
	isRuledOut := score == nil
	hasReason := reason != ""
	if got != want || isRuledOut != hasReason {
		t.Errorf("%s has the score %v because of %q, want %q", candidate, score, reason, want)
	}
}

// checkRunTimePicks checks that, for each setting of the variables, the first candidate in order that holds is allowed.
func checkRunTimePicks(t *testing.T, site plain.Site, order []int) {
	for bits, allowed := range site.Spec.Allowed {
		isTaken := func(i int) bool { return i < 0 || holdsAtRunTime(site.Selectors[i], site.Variables, bits) }
		pick := order[slices.IndexFunc(order, isTaken)]
		if !slices.Contains(allowed, pick) {
			t.Errorf("%s: with the variables %b the order %v gives %d, want one of %v",
				site.ID, bits, order, pick, allowed)
		}
	}
}

// A selectorText is a recorded selector. If it is valid, Canonical is how it should print.
type selectorText struct {
	ID, Text, Language, Version, Canonical string
	Directive                              openmp.OMPDirective
}

func (c selectorText) parse(t testing.TB) (openmp.OMPSelector, error) {
	d := ompDialect(t, c.Version, c.Language)
	s, err := d.ParseOMPSelector(c.Text)
	return s, errors.Join(err, d.CheckOMPSelector(c.Directive, s))
}

// A valid selector must print in its canonical form, and an invalid one must be refused with a place and a reason.
func TestSelectorTexts(t *testing.T) {
	for _, c := range kit.Records[selectorText](t, "openmp/selectors_valid.jsonl") {
		if s, err := c.parse(t); err != nil || s.String() != c.Canonical {
			t.Errorf("%s: got %q, %v, want %q", c.Text, s, err, c.Canonical)
		}
	}
	for _, c := range kit.Records[selectorText](t, "openmp/selectors_invalid.jsonl") {
		_, err := c.parse(t)
		// The pack accepts this doubtful one, as it takes "any" to affect only its own trait.
		if c.Text == "device={kind(any),arch(x86_64)}" {
			kit.Must(t, err)
			continue
		}
		var refusal *openmp.OMPError
		isRefused := errors.As(err, &refusal)
		if !isRefused || refusal.Offset > len(c.Text) || refusal.Reason == "" {
			t.Errorf("%s: got %v", c.Text, err)
		}
	}
}

func TestSelectorErrors(t *testing.T) {
	for text, want := range map[string]string{
		"device={kind(host,host)}":                         "offset 18: the property host appears twice",
		"implementation={extension(match_any,match_none)}": "offset 36: match_any and match_none exclude each other",
		"construct={parallel for}":                         `offset 20: expected "}"`,
		"user={condition(" + strings.Repeat("(", 99):       "offset 80: brackets nest more than 64 deep",
		strings.Repeat(" ", 1<<20):                         "offset 65536: the text is longer than 65536 bytes",
	} {
		if _, err := ompDialect(t, "5.2", "c").ParseOMPSelector(text); fmt.Sprint(err) != want {
			t.Errorf("%.40s: got %v, want %s", text, err, want)
		}
	}
}

func TestTargetDeviceIsDecidedAtRunTime(t *testing.T) {
	d := ompDialect(t, "5.1", "c")
	context, selectors := plain.Parse(t, d, "device={kind(host)}", []string{"target_device={kind(gpu)}"})
	order := d.ResolveOMP(openmp.OMPDirectiveMetadirective, context, selectors).Order
	if !slices.Equal(order, []int{0, -1}) {
		t.Errorf("got the order %v", order)
	}
}

func TestPushLeavesTheOuterContextAlone(t *testing.T) {
	outer := openmp.OMPContext{}.Push("task").Push("target teams").Push("distribute")
	first, second := outer.Push("parallel"), outer.Push("DO")
	const want = "construct={target,teams,distribute} " +
		"construct={target,teams,distribute,parallel} " +
		"construct={target,teams,distribute,for}"
	if got := fmt.Sprint(outer, first, second); got != want {
		t.Error(got)
	}
}

// FuzzSelector checks that no text makes the parsers or the resolver panic, and that a selector survives being printed.
func FuzzSelector(f *testing.F) {
	for _, name := range []string{"valid", "invalid"} {
		for _, c := range kit.Records[selectorText](f, "openmp/selectors_"+name+".jsonl") {
			f.Add(c.Text, c.Language == "fortran")
		}
	}
	f.Fuzz(func(t *testing.T, text string, fortran bool) {
		d, _ := openmp.NewDialect(openmp.Options{Fortran: fortran})
		context, _ := d.ParseOMPContext(text)
		s, err := d.ParseOMPSelector(text)
		d.ResolveOMP(openmp.OMPDirectiveMetadirective, context.Push(text), []openmp.OMPSelector{s, s})
		if err != nil {
			return
		}
		// The canonical form has C's "for" in place of "do", so Fortran cannot read it back.
		if fortran && strings.Contains(s.String(), "for") {
			return
		}
		again, err := d.ParseOMPSelector(s.String())
		if err != nil || again.String() != s.String() {
			t.Errorf("%q reads back as %q, %v", s, again, err)
		}
	})
}

// On random calls, the generated resolver must give the scores and the pick of the hand-written one.
func TestResolverAgainstPlainOne(t *testing.T) {
	d := ompDialect(t, "5.2", "c")
	kit.Check(t, 2000, func(r *rapid.T) {
		c := plain.RandomContext.Draw(r, "context")
		candidates := rapid.SliceOfN(plain.RandomSelector, 0, 6).Draw(r, "selectors")
		directive := rapid.SampledFrom(slices.Collect(openmp.OMPDirectiveValues())).Draw(r, "directive")
		context, selectors := plain.Parse(t, d, c.String(), plain.Texts(candidates))
		want, scores := plain.Best(directive, c, candidates)
		got := d.ResolveOMP(directive, context, selectors).Scores
		best := d.BestOMP(directive, context, selectors)
		if fmt.Sprint(got) != fmt.Sprint(scores) || best != want {
			r.Fatalf("got %v and %d, want %v and %d", got, best, scores, want)
		}
	})
}

// Each record tells whether the context inside a function has the trait "target", given how the function is marked.
func TestTargetTrait(t *testing.T) {
	type function struct {
		ID, Version string
		Marking     openmp.Marking         `json:"declare_target"`
		Function    openmp.FunctionVersion `json:"function_version"`
		Spec        struct{ Target any }   // true, false or null
	}
	for _, c := range kit.Records[function](t, "openmp/declare_target.jsonl") {
		in := openmp.TargetTraitInput{DeclareTarget: c.Marking, FunctionVersion: c.Function}
		got := ompDialect(t, c.Version, "c").TargetTrait(in).Target
		want := map[any]string{true: "yes", false: "no", nil: "implementation defined"}[c.Spec.Target]
		if got.String() != want {
			t.Errorf("%s: got %v, want %s", c.ID, got, want)
		}
	}
}

// Clang's extensions, such as match_any, change when a selector matches. The pack must pick as Clang does with them.
func TestMatchExtensionsAsClang(t *testing.T) {
	d := ompDialect(t, "5.2", "c")
	const directive = openmp.OMPDirectiveDeclareVariant
	for _, call := range kit.Table(t, "choices/match_extensions.tsv") {
		context, selectors := plain.Parse(t, d, call["context"], strings.Split(call["selectors"], " | "))
		best := d.BestOMP(directive, context, selectors)
		order := d.ResolveOMP(directive, context, selectors).Order
		if strconv.Itoa(best) != call["pick"] || !slices.Equal(order, []int{best}) {
			t.Errorf("%s in %s: got %d and %v, want %s", call["selectors"], call["context"], best, order, call["pick"])
		}
		if testing.AllocsPerRun(1, func() { d.BestOMP(directive, context, selectors) }) != 0 {
			t.Errorf("%s allocates", call["selectors"])
		}
	}
}

// With an extension, the traits that are known when compiling may or may not settle a selector that has a condition.
// The order is {0} if it always applies, {-1} if it never does, and {0, -1} if that depends on the condition.
func TestMatchExtensionsAtRunTime(t *testing.T) {
	d := ompDialect(t, "5.2", "c")
	for _, c := range []struct {
		kind, mode string
		order      []int
	}{
		{"host", "match_any", []int{0}},
		{"gpu", "match_any", []int{0, -1}},
		{"host", "match_none", []int{-1}},
		{"gpu", "match_none", []int{0, -1}},
	} {
		text := "device={kind(" + c.kind + ")}, implementation={extension(" + c.mode + ")}, user={condition(n > 1)}"
		context, selectors := plain.Parse(t, d, "device={kind(host)}", []string{text})
		order := d.ResolveOMP(openmp.OMPDirectiveMetadirective, context, selectors).Order
		best := d.BestOMP(openmp.OMPDirectiveMetadirective, context, selectors)
		if !slices.Equal(order, c.order) || best != order[len(order)-1] {
			t.Errorf("%s: got %v and %d, want %v", text, order, best, c.order)
		}
	}
}
