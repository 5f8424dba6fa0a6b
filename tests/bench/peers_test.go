package bench

import (
	"fmt"
	"strings"

	"github.com/rulec/rulec/tests/kit"
)

// A keySet is a table to look words up in. Key i has the number i+1, for rulec and for every peer.
// Its methods that end in Peer return the Go source of a function that does the lookup in another way.
type keySet struct {
	name       string
	keys       []string
	ignoreCase bool
	settings   string // more TOML for the table
	inPack     string // if set, rulec's side is this definition of the Clang pack, which has these keys in C++20
}

func (k keySet) rules() string {
	const header = "[package]\ntests = false\n"
	if k.inPack != "" {
		return header + "include = 'rulec:clang'"
	}
	return header + k.table()
}

// table returns the definition of the keys as the table Word.
func (k keySet) table() string {
	var rules strings.Builder
	fmt.Fprintf(&rules, "[table.Word]\nnames = false\nignore_case = %t\n%s\nrows = [\n", k.ignoreCase, k.settings)
	for _, key := range k.keys {
		rules.WriteString(kit.Quote(key) + ",\n")
	}
	return rules.String() + "]\n"
}

// call returns a Go expression for a generated function, given its verb: "Lookup", "Scan" or "Match".
func (k keySet) call(verb string) string {
	if k.inPack != "" {
		return "d." + verb + k.inPack
	}
	return "ours." + verb + "Word"
}

// declarations declares the dialect d, if the result of call needs it.
func (k keySet) declarations() string {
	if k.inPack == "" {
		return ""
	}
	return `var options, _ = ours.Profile("cxx20"); var d, _ = ours.NewDialect(options)`
}

func (k keySet) longest() (n int) {
	for _, key := range k.keys {
		n = max(n, len(key))
	}
	return n
}

func (k keySet) shortest() int {
	n := k.longest()
	for _, key := range k.keys {
		n = min(n, len(key))
	}
	return n
}

func (k keySet) numbers() map[string]int {
	numbers := map[string]int{}
	for i, key := range k.keys {
		numbers[key] = i + 1
	}
	return numbers
}

// normalizing returns a Go expression for the key to look up for the word s, and the statements that must come first.
// If the table ignores case, those copy s to a buffer in lower case, without allocating.
func (k keySet) normalizing() (statements, key string) {
	if !k.ignoreCase {
		return "", "s"
	}
	return fmt.Sprintf(`
		var buffer [%d]byte
		if len(s) > len(buffer) { return 0, false }
		for i := range len(s) {
			c := s[i]
			if c-'A' < 26 { c |= 0x20 }
			buffer[i] = c
		}`, k.longest()), "string(buffer[:len(s)])"
}

func (k keySet) mapPeer() string {
	var entries strings.Builder
	for i, key := range k.keys {
		fmt.Fprintf(&entries, "%q: %d,\n", key, i+1)
	}
	statements, key := k.normalizing()
	const source = "var words = map[string]uint32{\n%s}\n" +
		"func Map(s string) (uint32, bool) {%s\nv, ok := words[%s]\nreturn v, ok\n}\n"
	return fmt.Sprintf(source, &entries, statements, key)
}

func (k keySet) switchPeer() string {
	var cases strings.Builder
	for i, key := range k.keys {
		fmt.Fprintf(&cases, "case %q: return %d, true\n", key, i+1)
	}
	statements, key := k.normalizing()
	const source = "func Switch(s string) (uint32, bool) {%s\nswitch %s {\n%s}\nreturn 0, false\n}\n"
	return fmt.Sprintf(source, statements, key, &cases)
}

// peek is how re2go's functions read a string. It makes the string seem to end in a NUL.
const peek = "func peek(s string, i int) byte { if i < len(s) { return s[i] }; return 0 }\n"

// re2go has that program write a function which runs some of its rules on the string s, from the offset start on.
func re2go(m *kit.Module, signature, start, rules string) string {
	m.Write("peer.re", "func "+signature+` {
		cursor, marker := `+start+`, 0
		_ = marker
		/*!re2c
		re2c:yyfill:enable = 0;
		re2c:define:YYCTYPE = byte;
		re2c:define:YYPEEK = "peek(s, cursor)";
		re2c:define:YYSKIP = "cursor++";
		re2c:define:YYBACKUP = "marker = cursor";
		re2c:define:YYRESTORE = "cursor = marker";
		`+rules+"*/\n}\n")
	return m.Run("re2go", "-i", "peer.re")
}

// re2goRules returns a rule for each key. The rest of each rule is after, a format that takes the key's number.
func (k keySet) re2goRules(after string) string {
	quote := `"`
	if k.ignoreCase {
		quote = "'" // which makes re2go ignore case
	}
	var rules strings.Builder
	for i, key := range k.keys {
		fmt.Fprintf(&rules, "%s "+after+"\n", quote+key+quote, i+1)
	}
	return rules.String()
}

func (k keySet) re2goPeer(m *kit.Module) string {
	return peek + re2go(m, "Re2go(s string) (uint32, bool)", "0",
		k.re2goRules(`[\x00] { return %d, true }`)+"* { return 0, false }\n")
}

// re2goScanPeer finds the end of the word too, as a lexer made by re2go does.
func (k keySet) re2goScanPeer(m *kit.Module) string {
	return re2go(m, "Re2goScan(s string, start int) (uint32, int, bool)", "start",
		k.re2goRules("{ return %d, cursor, true }")+`[A-Za-z0-9_\x80-\xff]+ { return 0, cursor, false }
		* { return 0, start, false }
		`)
}
