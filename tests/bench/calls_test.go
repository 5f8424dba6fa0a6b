package bench

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/rulec/rulec/generated/clang"
	"github.com/rulec/rulec/generated/flang"
	"github.com/rulec/rulec/generated/openmp"
	"github.com/rulec/rulec/tests/kit"
	"github.com/rulec/rulec/tests/plain"
	"github.com/rulec/rulec/tests/samples"
)

// sink takes results, so that the compiler cannot drop the calls that make them.
var sink int

// versus prints a row with the times of two functions. It makes the given number of calls of each,
// on inputs in a random order that is too long for a processor to learn.
func versus[T any](name, peerName string, calls int, inputs []T, ours, peer func(*T) int) {
	random := rand.New(rand.NewPCG(3, 4))
	order := make([]*T, calls)
	for i := range order {
		order[i] = &inputs[random.IntN(len(inputs))]
	}
	// The calls are timed in short stretches, because a short one often escapes the noise of other work.
	const stretches, rounds = 50, 15
	var contenders []func()
	for _, f := range []func(*T) int{ours, peer} {
		for stretch := range slices.Chunk(order, calls/stretches) {
			contenders = append(contenders, callOnEach(stretch, f))
		}
	}
	best := race(rounds, contenders...)
	half := len(best) / 2
	oursNs := sumOf(best[:half]) / float64(calls)
	peerNs := sumOf(best[half:]) / float64(calls)
	printRow(name, oursNs, peerName, peerNs, ratioOf(peerNs, oursNs))
}

func callOnEach[T any](inputs []*T, f func(*T) int) func() {
	return func() {
		sum := 0
		for _, input := range inputs {
			sum += f(input)
		}
		sink = sum
	}
}

func sumOf(times []time.Duration) (nanoseconds float64) {
	for _, took := range times {
		nanoseconds += float64(took)
	}
	return nanoseconds
}

// BenchmarkCalls times functions of the packs against hand-written code, mostly on recorded calls.
func BenchmarkCalls(b *testing.B) {
	printHeader("Call", "ns", "Peer", "ns", "Speed-up")
	timeLookupAttr(b)
	timeNewDialect(b)
	timeBestCUDAMatch(b)
	timeUseAssociation(b)
	timeBestOMP(b)
}

// An attrName is an attribute as a program spells it.
type attrName struct {
	syntax      clang.AttrSyntax
	scope, name string
}

// recordedAttrNames returns the names that were looked up in C23, without those of pragmas and other rare syntaxes.
func recordedAttrNames(b *testing.B) (names []attrName) {
	for _, probe := range kit.Table(b, "clang/attribute_probes.tsv") {
		n := attrName{scope: strings.Clone(probe["scope"]), name: strings.Clone(probe["name"])}
		kit.Must(b, n.syntax.UnmarshalText([]byte(probe["syntax"])))
		if n.syntax <= clang.AttrSyntaxKeyword && probe["mode"] == "c23" {
			names = append(names, n)
		}
	}
	return names
}

// timeLookupAttr has a peer that resolves the aliases of scopes, strips underscores, and then looks in a map.
func timeLookupAttr(b *testing.B) {
	options, _ := clang.Profile("gnuxx17")
	d, _ := clang.NewDialect(options)
	byName := map[attrName]clang.AttrSpelling{}
	for s := range clang.AttrSpellingValues() {
		if found, ok := d.LookupAttr(s.Syntax(), s.Scope(), s.Name()); ok {
			byName[attrName{syntax: s.Syntax(), scope: s.Scope(), name: s.Name()}] = found
		}
	}
	ours := func(n *attrName) int {
		s, _ := d.LookupAttr(n.syntax, n.scope, n.name)
		return int(s)
	}
	peer := func(given *attrName) int {
		n := *given
		switch n.scope {
		case "__gnu__":
			n.scope = "gnu"
		case "_Clang":
			n.scope = "clang"
		}
		strips := n.syntax <= clang.AttrSyntaxC23 && (n.scope == "" || n.scope == "gnu" || n.scope == "clang")
		if strips && len(n.name) >= 4 && strings.HasPrefix(n.name, "__") && strings.HasSuffix(n.name, "__") {
			n.name = n.name[2 : len(n.name)-2]
		}
		return int(byName[n])
	}
	versus("`LookupAttr`", "a map, with the same normalising", 200_000, recordedAttrNames(b), ours, peer)
}

// timeNewDialect has a peer that fills a table of keywords, as a compiler does when it starts.
func timeNewDialect(b *testing.B) {
	words := clangKeywords(b).keys
	ours := func(o *clang.Options) int {
		d, _ := clang.NewDialect(*o)
		token, _ := d.LookupKeyword("int")
		return int(token)
	}
	peer := func(*clang.Options) int {
		tokens := make(map[string]clang.Keyword, len(words))
		for i, word := range words {
			tokens[word] = clang.Keyword(i)
		}
		return int(tokens["int"])
	}
	options, _ := clang.Profile("cxx20")
	versus("`NewDialect`", "filling a map with the keywords", 1000, []clang.Options{options}, ours, peer)
}

// timeBestCUDAMatch makes the dialect of each memory mode beforehand.
func timeBestCUDAMatch(b *testing.B) {
	var byMode [1 + flang.NumGPUMode]*flang.Dialect // zero is no mode, and the rows count from 1
	for mode := range byMode {
		byMode[mode], _ = flang.NewDialect(flang.Options{GPU: flang.GPUMode(mode)})
	}
	type call struct {
		mode       flang.GPUMode
		actuals    []flang.DataAttr
		candidates [][]flang.DataAttr
	}
	var calls []call
	for _, g := range plain.Generics(b) {
		calls = append(calls, call{mode: g.GPU(), actuals: g.Actuals, candidates: g.Candidates})
	}
	ours := func(c *call) int {
		best, _ := byMode[c.mode].BestCUDAMatch(c.actuals, c.candidates)
		return best
	}
	peer := func(c *call) int {
		best, _ := plain.BestCUDAMatch(c.mode, c.actuals, c.candidates)
		return best
	}
	versus("`BestCUDAMatch`", "nested `if`", 200_000, calls, ours, peer)
}

func timeUseAssociation(b *testing.B) {
	const cublasRule = true
	d, _ := flang.NewDialect(flang.Options{CublasRule: cublasRule})
	var inputs []flang.UseAssociationInput
	for _, a := range plain.Associations(b) {
		inputs = append(inputs, a.Input())
	}
	ours := func(in *flang.UseAssociationInput) int { return int(d.UseAssociation(*in).Action) }
	peer := func(in *flang.UseAssociationInput) int { return int(plain.UseAssociation(cublasRule, *in).Action) }
	versus("`UseAssociation`", "a hand-written function", 200_000, inputs, ours, peer)
}

// A parsedSite is a call of an OpenMP variant, parsed for the generated code and for its peer.
type parsedSite struct {
	plainContext   plain.Context
	plainSelectors []plain.Selector
	context        openmp.OMPContext
	selectors      []openmp.OMPSelector
}

func timeBestOMP(b *testing.B) {
	const directive = openmp.OMPDirectiveDeclareVariant
	d, _ := openmp.NewDialect(openmp.Options{})
	ours := func(s *parsedSite) int { return d.BestOMP(directive, s.context, s.selectors) }
	peer := func(s *parsedSite) int {
		best, _ := plain.Best(directive, s.plainContext, s.plainSelectors)
		return best
	}
	versus("`BestOMP`", "strings and big integers", 50_000, ordinarySites(b, d), ours, peer)
}

// ordinarySites returns the recorded calls whose contexts are not very deep, and use nothing that the peer lacks.
// It checks that the peer gets each right.
func ordinarySites(b *testing.B, d *openmp.Dialect) (sites []parsedSite) {
	for _, recorded := range plain.Sites(b, "variants") {
		c := recorded.Context
		if len(c.Construct) >= 32 || c.Simd != nil || len(c.Implementation) != 1 {
			continue
		}
		s := parsedSite{plainContext: c}
		s.context, s.selectors = plain.Parse(b, d, c.String(), recorded.Selectors)
		for _, selector := range s.selectors {
			s.plainSelectors = append(s.plainSelectors, plain.ReadSelector(selector.String()))
		}
		best, _ := plain.Best(openmp.OMPDirectiveDeclareVariant, c, s.plainSelectors)
		if best != recorded.Pick() {
			b.Fatal("the plain resolver is wrong on", recorded.ID)
		}
		sites = append(sites, s)
	}
	return sites
}

// BenchmarkCompiledCalls times calls that no pack has. It generates a program around testdata/calls.go.txt.
func BenchmarkCompiledCalls(b *testing.B) {
	const rows, cases = 300, 500
	m := kit.NewModule(b)
	m.Write("rulec.toml", "[package]\nname = 'main'\ntests = false\n"+samples.Rows(rows)+samples.ModuleCases(cases))
	m.Generate()
	m.Write("main.go", kit.Read(b, "testdata/calls.go.txt"))
	m.Write("peers.go", "package main\n"+stringerTables(rows)+casesInOrder(cases))
	printHeader("Call", "ns", "Peer", "ns", "Speed-up")
	fmt.Print(m.Run("go", "run", "."))
}

// stringerTables declares the names of samples.Rows as stringer would: one string, and the offsets into it.
func stringerTables(rows int) string {
	names, offsets := "", "0"
	for _, name := range samples.Names(rows) {
		names += name
		offsets += fmt.Sprint(", ", len(names))
	}
	return fmt.Sprintf("const names = %q\nvar offsets = [...]uint16{%s}\n", names, offsets)
}

// casesInOrder declares a function that tests samples.ModuleCases one after another, and the list of the modules.
func casesInOrder(cases int) string {
	modules := samples.Names(cases)
	var tests strings.Builder
	for i, module := range modules {
		fmt.Fprintf(&tests, "if in.Module == %q && in.Used == %t { return %d }\n", module, i%2 == 0, i)
	}
	return fmt.Sprintf("func inOrder(in PickInput) int {\n%sreturn -1\n}\nvar modules = %#v", &tests, modules)
}
