package bench

import (
	"fmt"
	"slices"
	"testing"
)

// lexerLoop returns the Go source of a contender that skips to each word of a text, and there runs the statements
// in step. Those can use src and the offset i, and must declare the variables token, end and ok.
// The argument source names the driver's variable that holds the text: "src" or "bytes".
func lexerLoop(source, step string) string {
	return fmt.Sprintf(`func(spans []span) (hits int) {
		src, sum := %s[spans[0].Start:spans[len(spans)-1].End], uint32(0)
		for i := 0; i < len(src); {
			if !isWord[src[i]] {
				i++
				continue
			}
			%s
			sum += uint32(token)
			if ok {
				hits++
			}
			i = end
		}
		sink = sum
		return hits
	}`, source, step)
}

// BenchmarkLexerLoop times the whole step of a lexer, with each call made directly.
func BenchmarkLexerLoop(b *testing.B) {
	peers := slices.Concat(lookupPeers, []string{"re2go, whole"})
	board := newScoreboard([]string{"no lookup"}, peers, []string{"`At`", "`Scan`", "`ScanBytes`"})
	defer board.printMeans()
	timeLexers(b, board, goKeywords(b), goCode(b))
	timeLexers(b, board, clangKeywords(b), cxxCode())
	timeLexers(b, board, cxx20Keywords(b), cxxCode())
	timeLexers(b, board, postgres(b), sqlCode())
}

// timeLexers times a loop around each lookup and each form of Scan, and adds a row to the board.
func timeLexers(b *testing.B, board *scoreboard, k keySet, t text) {
	k.settings = `scan = "A-Za-z0-9_"`
	c := newContest(b, k.rules())
	const findEnd = "end := wordEnd(src, i)\n"
	for name, function := range c.addLookupPeers(k) {
		c.contenders[name] = lexerLoop("src", findEnd+"token, ok := "+function+"(src[i:end])")
	}
	// With hundreds of keys, a whole lexer by re2go takes the compiler many minutes.
	if c.contenders["re2go"] != "" && len(k.keys) <= 100 {
		c.addPeer("Re2goScan", k.re2goScanPeer(c.Module))
		c.contenders["re2go, whole"] = lexerLoop("src", "token, end, ok := peer.Re2goScan(src, i)")
	}
	c.contenders["no lookup"] = lexerLoop("src", findEnd+"token, ok := end, false")
	c.contenders["`At`"] = lexerLoop("src", findEnd+"token, ok := "+k.call("Lookup")+"At(src, i, end)")
	c.contenders["`Scan`"] = lexerLoop("src", "token, end, ok := "+k.call("Scan")+"(src, i)")
	c.contenders["`ScanBytes`"] = lexerLoop("bytes", "token, end, ok := "+k.call("Scan")+"Bytes(src, i)")
	c.build(k.declarations())
	took := c.time(t)
	board.add(k, t, took, took["no lookup"])
}
