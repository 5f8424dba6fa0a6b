package bench

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/rulec/rulec/tests/kit"
)

// These pick apart the C code that gperf writes.
var (
	// cHash matches the hash function from its table on. Its groups are the table's values, and the statements.
	cHash = regexp.MustCompile(`(?s)asso_values\[\] =\s*\{(.*?)\};(.*?)\n\}`)
	// cWeight matches a read of that table. Its groups are the index into the key, and any offset that is added.
	cWeight = regexp.MustCompile(`asso_values\[\(unsigned char\)str\[([^\]]*)\]([^\]]*)\]`)
	// cSlots matches the table of keys.
	cSlots  = regexp.MustCompile(`(?s)wordlist\[\] =\s*\{(.*?)\n    \};`)
	cString = regexp.MustCompile(`"[^"]*"`)

	cToGo = strings.NewReplacer(
		"register unsigned int hval =", "hval :=",
		"/*FALLTHROUGH*/", "fallthrough",
		"switch (hval)\n    {", "switch hval {",
		"len", "len(s)",
		":\n      case ", ", ",
	)
)

// gperfSource is a format. It takes the weights, the slots, the least and the greatest length of a key,
// the statements that set h, and the test for a hit.
const gperfSource = `
	var weights = [...]uint16{%s}
	var slots = [...]struct{ word string; value uint32 }{%s}
	func equalFold(word, s string) bool {
		if len(word) != len(s) { return false }
		for i := range len(s) {
			c := s[i]
			if c-'A' < 26 { c |= 0x20 }
			if c != word[i] { return false }
		}
		return true
	}
	func Gperf(s string) (uint32, bool) {
		if len(s) < %d || len(s) > %d { return 0, false }
		var h int
		{ %s }
		if h < len(slots) && %s { return slots[h].value, true }
		return 0, false
	}
	`

// gperfPeer runs gperf, and translates the hash that it finds to Go.
func (k keySet) gperfPeer(m *kit.Module) string {
	m.Write("peer.gperf", strings.Join(k.keys, "\n")+"\n")
	args := []string{"-L", "ANSI-C", "--output-file=peer.c.txt", "peer.gperf"}
	isHit := "slots[h].word == s"
	if k.ignoreCase {
		args = append(args, "--ignore-case")
		isHit = "equalFold(slots[h].word, s)"
	}
	m.Run("gperf", args...)
	c := m.Read("peer.c.txt")
	weights, statements := translateHash(c)
	return fmt.Sprintf(gperfSource, weights, k.translateSlots(c), k.shortest(), k.longest(), statements, isHit)
}

// translateHash returns the elements of gperf's table of weights, and Go statements that set h to the hash of s.
func translateHash(c string) (weights, statements string) {
	groups := cHash.FindStringSubmatch(c)
	if groups == nil { // the lengths alone tell the keys apart
		return "0", "h = len(s)"
	}
	statements = cToGo.Replace(groups[2])
	statements = cWeight.ReplaceAllString(statements, "int(weights[int(s[$1])$2])")
	statements = strings.Replace(statements, "return", "h =", 1)
	return strings.TrimSpace(groups[1]), statements
}

// translateSlots returns the elements of gperf's table of keys, each with the number of its key.
func (k keySet) translateSlots(c string) string {
	numbers := k.numbers()
	var slots strings.Builder
	table := cSlots.FindStringSubmatch(c)[1]
	for _, quoted := range cString.FindAllString(table, -1) {
		fmt.Fprintf(&slots, "{%s, %d},\n", quoted, numbers[strings.Trim(quoted, `"`)])
	}
	return slots.String()
}
