package bench

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rulec/rulec/generated/clang"
	"github.com/rulec/rulec/tests/kit"
)

var lookupPeers = []string{"map", "switch", "gperf", "re2go"}

// With more keys than these, a peer takes minutes to generate or to compile.
const (
	maxSwitchKeys    = 20_000
	maxGeneratorKeys = 3000 // for gperf and re2go
)

// addLookupPeers adds the peers that are worth building, and returns the Go name of each one's function.
func (c *contest) addLookupPeers(k keySet) map[string]string {
	functions := map[string]string{}
	add := func(name, function, source string) {
		c.addPeer(function, source)
		functions[name] = "peer." + function
	}
	add("map", "Map", k.mapPeer())
	if len(k.keys) <= maxSwitchKeys {
		add("switch", "Switch", k.switchPeer())
	}
	if len(k.keys) <= maxGeneratorKeys && isInstalled(c.b, "gperf") {
		add("gperf", "Gperf", k.gperfPeer(c.Module))
	}
	if len(k.keys) <= maxGeneratorKeys && isInstalled(c.b, "re2go") {
		add("re2go", "Re2go", k.re2goPeer(c.Module))
	}
	return functions
}

// timeLookups times the four forms of a lookup and its peers, and adds a row to the board for each text.
func timeLookups(b *testing.B, board *scoreboard, k keySet, texts ...text) {
	c := newContest(b, k.rules())
	for name, function := range c.addLookupPeers(k) {
		c.contenders[name] = "plain(&src, " + function + ")"
	}
	lookup := k.call("Lookup")
	c.contenders["plain"] = "plain(&src, " + lookup + ")"
	c.contenders["`Bytes`"] = "plain(&bytes, " + lookup + "Bytes)"
	c.contenders["`At`"] = "at(&src, " + lookup + "At)"
	c.contenders["`BytesAt`"] = "at(&bytes, " + lookup + "BytesAt)"
	c.build(k.declarations())
	for _, t := range texts {
		board.add(k, t, c.time(t), k.percentHits(t))
	}
}

func newLookupBoard() *scoreboard {
	return newScoreboard([]string{"Hits %"}, lookupPeers, []string{"plain", "`Bytes`", "`At`", "`BytesAt`"})
}

// percentHits tells how many of the words of a text are keys.
func (k keySet) percentHits(t text) string {
	keys := slices.Sorted(slices.Values(k.keys))
	hits := 0
	for _, s := range t.spans {
		word := t.at(s)
		if k.ignoreCase {
			word = strings.ToLower(word)
		}
		if _, isKey := slices.BinarySearch(keys, word); isKey {
			hits++
		}
	}
	return fmt.Sprintf("%.0f", 100*float64(hits)/float64(len(t.spans)))
}

func goKeywords(b *testing.B) keySet { return keySet{name: "Go", keys: kit.Lines(b, "words/go.txt")} }

func postgres(b *testing.B) keySet {
	return keySet{name: "PostgreSQL, any case", keys: kit.Lines(b, "words/postgresql.txt"), ignoreCase: true}
}

func clangKeywords(b *testing.B) keySet {
	k := keySet{name: "Clang"}
	for _, row := range kit.Table(b, "clang/keywords.tsv") {
		k.keys = append(k.keys, row["spelling"])
	}
	return k
}

func cxx20(b *testing.B) *clang.Dialect {
	options, _ := clang.Profile("cxx20")
	d, err := clang.NewDialect(options)
	kit.Must(b, err)
	return d
}

// cxx20Keywords has rulec's side use the whole Clang pack through a dialect.
// The peers hold only the words of that dialect.
func cxx20Keywords(b *testing.B) keySet {
	d := cxx20(b)
	keys := slices.DeleteFunc(clangKeywords(b).keys, func(key string) bool {
		_, isLexed := d.LookupKeyword(key)
		return !isLexed
	})
	return keySet{name: "C++20 through a `Dialect`", keys: keys, inPack: "Keyword"}
}

// cFunctions returns the names of the functions that the C library's headers declare, and those headers.
func cFunctions() (keySet, text) {
	files, _ := filepath.Glob("/usr/include/*.h")
	headers := sourceCode("C headers", ".h", append(files, "/usr/include/linux")...)
	k := keySet{name: "C library"}
	declaration := regexp.MustCompile(`extern [\w *]*?\b(\w+) \(`)
	for _, found := range declaration.FindAllStringSubmatch(headers.source, -1) {
		k.keys = append(k.keys, found[1])
	}
	slices.Sort(k.keys)
	k.keys = slices.Compact(k.keys)
	return k, headers
}

// BenchmarkKeywordsInRealText looks up the words of real source files, in their order.
func BenchmarkKeywordsInRealText(b *testing.B) {
	board := newLookupBoard()
	defer board.printMeans()
	timeLookups(b, board, goKeywords(b), goCode(b))
	timeLookups(b, board, clangKeywords(b), cxxCode())
	timeLookups(b, board, cxx20Keywords(b), cxxCode())
	timeLookups(b, board, postgres(b), sqlCode())
	if functions, headers := cFunctions(); functions.keys != nil {
		timeLookups(b, board, functions, headers)
	}
}

// BenchmarkTablesOfEverySize looks up keys and look-alikes in a random order.
func BenchmarkTablesOfEverySize(b *testing.B) {
	board := newLookupBoard()
	defer board.printMeans()
	for _, k := range []keySet{
		{name: "errno", keys: kit.Lines(b, "words/errno.txt")},
		postgres(b),
		{name: "HTML entities", keys: kit.Lines(b, "words/html_entities.txt")},
		{name: "long, made up", keys: madeUpKeys(300, 6, 20)},
		{name: "LLVM intrinsics", keys: kit.Lines(b, "words/llvm_intrinsics.txt")},
		{name: "short, made up, any case", keys: madeUpKeys(10_000, 2, 6), ignoreCase: true},
		{name: "short, made up", keys: madeUpKeys(100_000, 2, 7)},
	} {
		timeLookups(b, board, k, mixedWords("mostly misses", k, 10), mixedWords("mostly hits", k, 90))
	}
}

// BenchmarkSmallTable times a table of so few keys that rulec writes a switch. It should be no slower than one.
func BenchmarkSmallTable(b *testing.B) {
	k := keySet{name: "HTTP methods", keys: strings.Fields("GET HEAD POST PUT DELETE")}
	timeLookups(b, newLookupBoard(), k, mixedWords("mostly misses", k, 10), mixedWords("mostly hits", k, 90))
}
