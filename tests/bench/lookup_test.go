package bench

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rulec/rulec/generated/clang"
	"github.com/rulec/rulec/tests/kit"
)

const streamWords = 400_000

var (
	identifier = regexp.MustCompile(`[A-Za-z_]\w*`)
	noCode     = regexp.MustCompile(`(?s)/\*.*?\*/|//[^\n]*|\n\s*--[^\n]*|"[^"\n]*"`)
)

// sourceWords returns the identifiers of the files below some directories, in the order that they stand there.
func sourceWords(b *testing.B, extensions string, dirs ...string) (words []string) {
	for _, dir := range dirs {
		filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
			if err == nil && entry.Type().IsRegular() && len(words) < streamWords && slices.Contains(strings.Fields(extensions), filepath.Ext(path)) {
				text, _ := os.ReadFile(path)
				words = append(words, identifier.FindAllString(noCode.ReplaceAllString(string(text), " "), -1)...)
			}
			return nil
		})
	}
	if words == nil {
		b.Logf("skipping a table, as there is no text in %v", dirs)
	}
	return words
}

// mixedWords returns keys in random order, and among them misses that look much like keys.
func mixedWords(k keySet, percentHits int) []string {
	random, words := rand.New(rand.NewPCG(1, uint64(percentHits))), make([]string, streamWords)
	for i := range words {
		word := []byte(k.keys[random.IntN(len(k.keys))])
		if random.IntN(100) >= percentHits {
			other := k.keys[random.IntN(len(k.keys))]
			word = append(word[:random.IntN(len(word))], other[random.IntN(len(other)):]...)
			word[random.IntN(len(word))] = byte('a' + random.IntN(26))
		}
		if words[i] = string(word); k.fold && random.IntN(2) == 0 {
			words[i] = strings.ToUpper(words[i])
		}
	}
	return words
}

// madeUpKeys returns identifiers of some syllables each.
func madeUpKeys(count, least, most int) []string {
	random, seen := rand.New(rand.NewPCG(2, uint64(count))), map[string]bool{}
	var keys []string
	for len(keys) < count {
		var key []byte
		for range least + random.IntN(most-least+1) {
			key = append(key, "bcdfghklmnprstvz_"[random.IntN(17)], "aeiou"[random.IntN(5)])
		}
		if !seen[string(key)] {
			keys, seen[string(key)] = append(keys, string(key)), true
		}
	}
	return keys
}

// A contest is a program that times the lookups of one key set.
type contest struct {
	keySet
	*kit.Module
}

func newContest(b *testing.B, k keySet, rules, receiver string) contest {
	m := kit.NewModule(b)
	peers := map[string]string{"Map": k.mapPeer()}
	// Past these sizes the peers take minutes to generate or to compile.
	if len(k.keys) <= 20_000 {
		peers["Switch"] = k.switchPeer()
	}
	if len(k.keys) <= 2500 && installed(b, "gperf") != "" {
		peers["Gperf"] = k.gperfPeer(m)
	}
	if len(k.keys) <= 2500 && installed(b, "re2go") != "" {
		peers["Re2go"] = k.re2goPeer(m)
	}
	contenders := ""
	for name, source := range peers {
		m.Write("peer/"+name+".go", "package peer\n"+source)
		contenders += fmt.Sprintf("%q: plain(&src, peer.%[1]s),\n", name)
	}
	m.Write("ours/rulec.toml", rules)
	m.Generate()
	m.Write("driver.go", kit.Read(b, "testdata/driver.go.txt"))
	m.Write("contenders.go", fmt.Sprintf(`package main
		import ("example/ours"; "example/peer")
		%s
		var contenders = map[string]func() int{
			%s"plain": plain(&src, %[3]s), "Bytes": plain(&bytes, %[3]sBytes), "At": at(&src, %[3]sAt), "BytesAt": at(&bytes, %[3]sBytesAt),
		}`, receiver, contenders, map[bool]string{true: "ours.LookupWord", false: "d.LookupKeyword"}[receiver == ""]))
	m.Run("go", "build", "-o", "driver", ".")
	return contest{k, m}
}

var (
	peerNames = []string{"Map", "Switch", "Gperf", "Re2go"}
	formNames = []string{"plain", "Bytes", "At", "BytesAt"}
)

// A scoreboard prints contests, and keeps each form's lead over the fastest peer.
type scoreboard map[string][]ratio

func newScoreboard() scoreboard {
	header("Keys, text", "Hits %", "map", "switch", "gperf", "re2go", "plain", "`Bytes`", "`At`", "`BytesAt`")
	return scoreboard{}
}

func (s scoreboard) run(c contest, text string, words []string) {
	if words == nil {
		return
	}
	c.Write("words.txt", strings.Join(words, " "))
	var ns map[string]float64
	kit.Must(c.T, json.Unmarshal([]byte(c.Run("./driver", "words.txt")), &ns))
	cells, fastest := []any{fmt.Sprintf("%s (%d), %s", c.name, len(c.keys), text), fmt.Sprintf("%.0f", ns["hits"])}, ns["Map"]
	for _, peer := range peerNames {
		if cells = append(cells, ns[peer]); ns[peer] != 0 {
			fastest = min(fastest, ns[peer])
		}
	}
	for _, form := range formNames {
		lead := ratio(fastest / ns[form])
		cells, s[form] = append(cells, fmt.Sprintf("%.1f (%v)", ns[form], lead)), append(s[form], lead)
	}
	line(cells...)
}

func (s scoreboard) close(b *testing.B) {
	cells := []any{"**geometric mean**", "", "", "", "", ""}
	for _, form := range formNames {
		cells = append(cells, fmt.Sprintf("**%v**", geometricMean(s[form])))
		b.ReportMetric(float64(geometricMean(s[form])), form+"-x")
	}
	line(cells...)
}

func postgres(b *testing.B) keySet {
	return keySet{"PostgreSQL, any case", kit.Lines(b, "words/postgresql.txt"), true}
}

func BenchmarkKeywordsInRealText(b *testing.B) {
	board := newScoreboard()
	defer board.close(b)
	golang := keySet{name: "Go", keys: kit.Lines(b, "words/go.txt")}
	c := newContest(b, golang, golang.rules(), "")
	src := filepath.Join(strings.TrimSpace(c.Run("go", "env", "GOROOT")), "src")
	board.run(c, "Go source", sourceWords(b, ".go", src+"/go", src+"/net"))

	all, lexed := keySet{name: "Clang"}, keySet{name: "C++20 through a `Dialect`"}
	options, _ := clang.Profile("cxx20")
	d, _ := clang.NewDialect(options)
	for _, row := range kit.Table(b, "clang/keywords.tsv") {
		all.keys = append(all.keys, row["spelling"])
		if _, ok := d.LookupKeyword(row["spelling"]); ok {
			lexed.keys = append(lexed.keys, row["spelling"])
		}
	}
	cxx := sourceWords(b, ".h .tcc", "/usr/include/c++")
	board.run(newContest(b, all, all.rules(), ""), "C++ headers", cxx)
	board.run(newContest(b, lexed, "[package]\ntests = false\ninclude = 'rulec:clang'",
		`var options, _ = ours.Profile("cxx20"); var d, _ = ours.NewDialect(options)`), "C++ headers", cxx)

	sql := postgres(b)
	board.run(newContest(b, sql, sql.rules(), ""), "SQL", sourceWords(b, ".sql", "/usr/share/postgresql"))
}

func BenchmarkTablesOfEverySize(b *testing.B) {
	board := newScoreboard()
	defer board.close(b)
	for _, k := range []keySet{
		{name: "HTTP methods", keys: strings.Fields("GET HEAD POST PUT DELETE")},
		{name: "errno", keys: kit.Lines(b, "words/errno.txt")},
		postgres(b),
		{name: "HTML entities", keys: kit.Lines(b, "words/html_entities.txt")},
		{name: "long, made up", keys: madeUpKeys(300, 6, 20)},
		{name: "LLVM intrinsics", keys: kit.Lines(b, "words/llvm_intrinsics.txt")},
		{name: "short, made up, any case", keys: madeUpKeys(10_000, 2, 6), fold: true},
		{name: "short, made up", keys: madeUpKeys(100_000, 2, 7)},
	} {
		c := newContest(b, k, k.rules(), "")
		board.run(c, "mostly misses", mixedWords(k, 10))
		board.run(c, "mostly hits", mixedWords(k, 90))
	}
}
