package bench

import (
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rulec/rulec/tests/kit"
)

var matchPeers = []string{"map", "sorted", "radix tree", "switches", "re2go"}

// timeMatches times Match and its peers, and adds a row to the board for each text.
func timeMatches(b *testing.B, board *scoreboard, k prefixSet, texts ...text) {
	c := newContest(b, k.rules())
	add := func(name, function, source string) {
		c.addPeer(function, source)
		c.contenders[name] = "match(&src, peer." + function + ")"
	}
	c.addPeer("keys", k.sharedByPeers())
	c.addPeer("searches", kit.Read(b, "testdata/searches.go.txt"))
	c.contenders["map"] = "match(&src, peer.Map)"
	c.contenders["sorted"] = "match(&src, peer.Sorted)"
	c.contenders["radix tree"] = "match(&src, peer.Radix)"
	// For thousands of keys these two take the compiler gigabytes, and more than ten minutes.
	if k.isPlain() && len(k.keys) <= 200 {
		add("switches", "Switches", k.switchesPeer())
		if isInstalled(b, "re2go") {
			add("re2go", "Re2go", k.re2goMatchPeer(c.Module))
		}
	}
	c.contenders["`Match`"] = "match(&src, " + k.call("Match") + ")"
	c.contenders["`MatchBytes`"] = "match(&bytes, " + k.call("Match") + "Bytes)"
	c.build(k.declarations())
	for _, t := range texts {
		board.add(k.keySet, t, c.time(t))
	}
}

// operators returns the text with a span that starts at each operator in it, as a lexer would find them.
func operators(t text, keys []string) text {
	quoted := make([]string, len(keys))
	for i, key := range keys {
		quoted[i] = regexp.QuoteMeta(key)
	}
	pattern := regexp.MustCompile(strings.Join(quoted, "|"))
	pattern.Longest()
	return t.where(pattern).openEnded()
}

// inRandomOrder returns a text of random keys. Each is followed by what rest makes up for it.
func inRandomOrder(k prefixSet, rest func(random *rand.Rand, key string) string) text {
	random := rand.New(rand.NewPCG(5, 6))
	words := make([]string, streamWords)
	for i := range words {
		key := pick(random, k.keys)
		words[i] = key + rest(random, key)
	}
	return listed("random", words)
}

func matchGoOperators(b *testing.B, board *scoreboard) {
	keys := strings.Fields(`+ - * / % & | ^ << >> &^ += -= *= /= %= &= |= ^= <<= >>= &^=
		&& || <- ++ -- == < > = ! ~ != <= >= := ... ( ) [ ] { } , ; . :`)
	k := prefixSet{keySet: keySet{name: "Go's operators", keys: keys}}
	timeMatches(b, board, k, operators(goCode(b), keys))
}

// matchCxxOperators uses the whole Clang pack through a dialect. The peers hold only the punctuators of that dialect.
func matchCxxOperators(b *testing.B, board *scoreboard) {
	keys := strings.Fields(`[ ] ( ) { } . ... & && &= * *= + ++ += - -> -- -= ~ ! != / /= % %= < << <= <<= <=>
		> >> >= >>= ^ ^= | || |= ? : ; = == , # ## .* ->* :: <: :> <% %> %: %:%:`)
	k := prefixSet{keySet: keySet{name: "C++20's through a `Dialect`", keys: keys, inPack: "Punctuator"}}
	timeMatches(b, board, k, operators(cxxCode(), keys))
}

// matchEntities looks for the name of an entity after each "&" in the machine's HTML files, and among random names.
func matchEntities(b *testing.B, board *scoreboard) {
	k := prefixSet{keySet: keySet{name: "HTML entities"}, terminator: ';'}
	for _, name := range kit.Lines(b, "words/html_entities.txt") {
		k.keys = append(k.keys, name+";")
	}
	// These are some of the names that need no semicolon.
	k.keys = append(k.keys, strings.Fields("amp lt gt quot nbsp copy reg not para sect times divide eacute uuml")...)

	pages := text{name: "web pages", source: readFiles(".html", "/usr/share/doc", goRoot(b))}
	pages = pages.where(regexp.MustCompile(`&[A-Za-z]`)).openEnded()
	for i := range pages.spans {
		pages.spans[i].Start += len("&")
	}
	timeMatches(b, board, k, pages, inRandomOrder(k, func(*rand.Rand, string) string { return "" }).openEnded())
}

// matchOptions assumes that an option has its value joined to it if it has one letter or ends in "=", as in -O2.
func matchOptions(b *testing.B, board *scoreboard) {
	clang := findProgram(b, "clang-22", "clang")
	if clang == "" {
		return
	}
	k := prefixSet{keySet: keySet{name: "Clang's options"}}
	options := output(b, clang, "--autocomplete=-")
	for line := range strings.Lines(options) {
		option, _, _ := strings.Cut(strings.TrimSpace(line), "\t")
		k.keys = append(k.keys, option)
	}
	slices.Sort(k.keys)
	k.keys = slices.DeleteFunc(slices.Compact(k.keys), func(key string) bool { return key == "" })
	k.isOpen = func(key string) bool { return len(key) == len("-O") || strings.HasSuffix(key, "=") }
	timeMatches(b, board, k, inRandomOrder(k, func(random *rand.Rand, key string) string {
		if !k.isOpen(key) {
			return ""
		}
		return pick(random, []string{"2", "c++20", "address", "/usr/local/include", "NDEBUG"})
	}))
}

// matchIntrinsics treats half of the names as overloaded, and so as followed by their types.
func matchIntrinsics(b *testing.B, board *scoreboard) {
	keys := kit.Lines(b, "words/llvm_intrinsics.txt")
	k := prefixSet{keySet: keySet{name: "LLVM intrinsics", keys: keys}, boundary: '.'}
	k.isOpen = func(key string) bool { return len(key)%2 == 0 }
	timeMatches(b, board, k, inRandomOrder(k, func(random *rand.Rand, key string) string {
		if !k.isOpen(key) {
			return ""
		}
		return pick(random, []string{".i32", ".v4f32", ".nxv8i16.i64", ".v2i64.p0", ".p0.p0.i64"})
	}))
}

// BenchmarkMatch times the search for the longest key at some place in a text.
func BenchmarkMatch(b *testing.B) {
	board := newScoreboard(nil, matchPeers, []string{"`Match`", "`MatchBytes`"})
	defer board.printMeans()
	matchGoOperators(b, board)
	matchCxxOperators(b, board)
	matchEntities(b, board)
	matchOptions(b, board)
	matchIntrinsics(b, board)
}
