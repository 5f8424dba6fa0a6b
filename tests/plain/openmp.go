package plain

import (
	"fmt"
	"maps"
	"math/big"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/rulec/rulec/generated/openmp"
	"github.com/rulec/rulec/tests/kit"
)

// A Context is what holds at a call, as the recordings give it.
type Context struct {
	Construct              []string
	Device, Implementation map[string][]string
	Simd                   *struct {
		Simdlen int
		Branch  string
	}
}

func (c Context) String() string {
	constructs := strings.Join(c.Construct, ",")
	if c.Simd != nil {
		constructs = strings.ReplaceAll(constructs, "simd", fmt.Sprintf("simd(simdlen(%d),%s)", c.Simd.Simdlen, c.Simd.Branch))
	}
	set := func(traits map[string][]string) string {
		var terms []string
		for _, name := range slices.Sorted(maps.Keys(traits)) {
			terms = append(terms, strings.TrimSuffix(name+"("+strings.Join(traits[name], ",")+")", "()"))
		}
		return strings.Join(terms, ",")
	}
	return fmt.Sprintf("construct={%s}, device={%s}, implementation={%s}", constructs, set(c.Device), set(c.Implementation))
}

// A Site is a recorded call with its candidates.
type Site struct {
	ID                   string
	Directive            openmp.OMPDirective
	Context              Context
	Selectors, Variables []string
	Spec                 struct {
		Scores  []string
		Tied    []int
		Allowed [][]int
	}
}

// Sites returns the calls of some recordings.
func Sites(t testing.TB, names ...string) (sites []Site) {
	for _, name := range names {
		sites = append(sites, kit.Records[Site](t, "openmp/"+name+".jsonl")...)
	}
	return sites
}

// Parse parses a context and some selectors, which must be valid.
func Parse(t testing.TB, d *openmp.Dialect, contextText string, texts []string) (openmp.OMPContext, []openmp.OMPSelector) {
	context, err := d.ParseOMPContext(contextText)
	kit.Must(t, err)
	selectors := make([]openmp.OMPSelector, len(texts))
	for i, text := range texts {
		selectors[i], err = d.ParseOMPSelector(text)
		kit.Must(t, err)
	}
	return context, selectors
}

// A Selector is a parsed selector, in strings.
type Selector struct {
	Constructs []string
	Traits     []Trait // by set
}

// A Trait is a trait that is no construct.
type Trait struct {
	Set, Name  string
	Score      *big.Int
	Properties []string
}

// Texts returns selectors as they would be written.
func Texts(selectors []Selector) (texts []string) {
	for _, s := range selectors {
		text, set := "construct={"+strings.Join(s.Constructs, ","), "construct"
		for _, t := range s.Traits {
			opening, score := ",", ""
			if t.Set != set {
				opening, set = "}, "+t.Set+"={", t.Set
			}
			if t.Score != nil {
				score = "score(" + t.Score.String() + "):"
			}
			text += opening + t.Name + "(" + score + strings.Join(t.Properties, ",") + ")"
		}
		texts = append(texts, strings.TrimPrefix(text+"}", "construct={}, "))
	}
	return texts
}

var (
	setText   = regexp.MustCompile(`(\w+)=\{(.*?)\}`)
	traitText = regexp.MustCompile(`(\w+)(?:\((?:score\((\d+)\):)?(.*?)\))?(?:,|$)`)
)

// Read reads a canonical selector whose properties are plain names.
func Read(text string) (s Selector) {
	for _, set := range setText.FindAllStringSubmatch(text, -1) {
		for _, trait := range traitText.FindAllStringSubmatch(set[2], -1) {
			if score, _ := new(big.Int).SetString(trait[2], 10); set[1] == "construct" {
				s.Constructs = append(s.Constructs, trait[1])
			} else if trait[3] != "any" {
				s.Traits = append(s.Traits, Trait{set[1], trait[1], score, strings.Split(trait[3], ",")})
			}
		}
	}
	return s
}

// positions returns the innermost places at which want occurs in order within all, or false.
func positions(want, all []string) (places []int, ok bool) {
	at := len(all)
	for _, name := range slices.Backward(want) {
		for at--; at >= 0 && all[at] != name; at-- {
		}
		if at < 0 {
			return nil, false
		}
		places = append(places, at)
	}
	return places, true
}

func containsAll(all, some []string) bool {
	return !slices.ContainsFunc(some, func(s string) bool { return !slices.Contains(all, s) })
}

func (s Selector) score(c Context, constructs []string) *big.Int {
	places, ok := positions(s.Constructs, constructs)
	if !ok {
		return nil
	}
	score := big.NewInt(1)
	for _, t := range s.Traits {
		switch {
		case t.Set == "device" && containsAll(c.Device[t.Name], t.Properties):
			places = append(places, len(constructs)+slices.Index([]string{"kind", "arch", "isa"}, t.Name))
		case t.Set == "implementation" && containsAll(c.Implementation[t.Name], t.Properties):
		case t.Set == "user" && t.Properties[0] != "0":
		default:
			return nil
		}
		if t.Score != nil {
			score.Add(score, t.Score)
		}
	}
	for _, place := range places {
		score.Add(score, new(big.Int).Lsh(big.NewInt(1), uint(place)))
	}
	return score
}

func (s Selector) within(other Selector) bool {
	_, ok := positions(s.Constructs, other.Constructs)
	return ok && !slices.ContainsFunc(s.Traits, func(t Trait) bool {
		return !slices.ContainsFunc(other.Traits, func(u Trait) bool {
			sameScore := t.Score == u.Score || t.Score != nil && u.Score != nil && t.Score.Cmp(u.Score) == 0
			return t.Name == u.Name && sameScore && containsAll(u.Properties, t.Properties)
		})
	})
}

// Best resolves selectors with strings and big integers. It returns the pick if no run-time condition holds, and every score.
func Best(lastWins bool, c Context, selectors []Selector) (int, []*big.Int) {
	constructs := c.Construct
	if places, ok := positions([]string{"target"}, constructs); ok {
		constructs = constructs[places[0]:]
	}
	scores := make([]*big.Int, len(selectors))
	for i, s := range selectors {
		scores[i] = s.score(c, constructs)
	}
	best := -1
	for i, s := range selectors {
		if scores[i] == nil {
			continue
		}
		for j, other := range selectors {
			if j != i && scores[j] != nil && s.within(other) && !other.within(s) {
				scores[i].SetInt64(0)
			}
		}
		dynamic := slices.ContainsFunc(s.Traits, func(t Trait) bool { return t.Set == "user" && t.Properties[0] != "1" })
		if !dynamic && (best < 0 || scores[i].Cmp(scores[best]) > 0 || lastWins && scores[i].Cmp(scores[best]) == 0) {
			best = i
		}
	}
	return best, scores
}

func some(t *rapid.T, least, most int, words string) []string {
	return rapid.SliceOfNDistinct(rapid.SampledFrom(strings.Fields(words)), least, most, rapid.ID).Draw(t, "some")
}

// RandomContext draws contexts, some of them so deep that scores pass 64 bits.
var RandomContext = rapid.Custom(func(t *rapid.T) Context {
	constructs := rapid.SliceOfN(rapid.SampledFrom(strings.Fields("parallel for teams target task simd")), 0, 5).Draw(t, "constructs")
	if rapid.IntRange(0, 9).Draw(t, "deep") == 9 {
		constructs = append(slices.Repeat([]string{"parallel"}, rapid.IntRange(58, 70).Draw(t, "depth")), constructs...)
	}
	return Context{
		Construct:      constructs,
		Device:         map[string][]string{"kind": {"host", "cpu"}, "arch": {"x86_64"}, "isa": some(t, 1, 3, "sse2 avx avx2")},
		Implementation: map[string][]string{"vendor": {"llvm"}},
	}
})

// RandomSelector draws selectors that often match a RandomContext.
var RandomSelector = rapid.Custom(func(t *rapid.T) Selector {
	s := Selector{Constructs: some(t, 0, 2, "parallel for teams target")}
	for _, trait := range []struct {
		set, name, words string
		most             int
	}{
		{"device", "kind", "host cpu gpu", 2}, {"device", "arch", "x86_64 nvptx64", 1}, {"device", "isa", "sse2 avx avx2", 2},
		{"implementation", "vendor", "llvm gnu", 1}, {"user", "condition", "1 x 0", 1},
	} {
		if rapid.IntRange(0, 3).Draw(t, "has") < 3 && (trait.set != "user" || len(s.Constructs)+len(s.Traits) > 0) {
			continue
		}
		var score *big.Int
		if trait.set != "device" {
			score, _ = new(big.Int).SetString(some(t, 1, 1, "none 1 5 100 18446744073709551615 36893488147419103232")[0], 10)
		}
		s.Traits = append(s.Traits, Trait{trait.set, trait.name, score, some(t, 1, trait.most, trait.words)})
	}
	return s
})
