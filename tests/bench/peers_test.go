package bench

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/rulec/rulec/tests/kit"
)

// A keySet is a table to look words up in.
type keySet struct {
	name string
	keys []string
	fold bool
}

func (k keySet) rules() string { return "[package]\ntests = false\n" + k.table() }

func (k keySet) table() string {
	var rules strings.Builder
	fmt.Fprintf(&rules, "[table.Word]\nnames = false\nignore_case = %t\nrows = [\n", k.fold)
	for _, key := range k.keys {
		rules.WriteString(kit.Quote(key) + ",\n")
	}
	return rules.String() + "]\n"
}

func (k keySet) longest() (n int) {
	for _, key := range k.keys {
		n = max(n, len(key))
	}
	return n
}

// folded returns the statements that make key of s, with no allocation, and the expression for it.
func (k keySet) folded() (statements, key string) {
	if !k.fold {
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
	statements, key := k.folded()
	return fmt.Sprintf("var words = map[string]uint32{\n%s}\nfunc Map(s string) (uint32, bool) {%s\nv, ok := words[%s]\nreturn v, ok\n}\n", &entries, statements, key)
}

func (k keySet) switchPeer() string {
	var cases strings.Builder
	for i, key := range k.keys {
		fmt.Fprintf(&cases, "case %q: return %d, true\n", key, i+1)
	}
	statements, key := k.folded()
	return fmt.Sprintf("func Switch(s string) (uint32, bool) {%s\nswitch %s {\n%s}\nreturn 0, false\n}\n", statements, key, &cases)
}

func (k keySet) re2goPeer(m *kit.Module) string {
	var rules strings.Builder
	for i, key := range k.keys {
		quoted := `"` + key + `"`
		if k.fold {
			quoted = "'" + key + "'"
		}
		fmt.Fprintf(&rules, "%s [\\x00] { return %d, true }\n", quoted, i+1)
	}
	m.Write("peer.re", `
		func peek(s string, i int) byte { if i < len(s) { return s[i] }; return 0 }
		func Re2go(s string) (uint32, bool) {
		var cursor, marker int
		_ = marker
		/*!re2c
		re2c:yyfill:enable = 0;
		re2c:define:YYCTYPE = byte;
		re2c:define:YYPEEK = "peek(s, cursor)";
		re2c:define:YYSKIP = "cursor++";
		re2c:define:YYBACKUP = "marker = cursor";
		re2c:define:YYRESTORE = "cursor = marker";
		* { return 0, false }
		`+rules.String()+"*/\n}\n")
	return m.Run("re2go", "-i", "peer.re")
}

var (
	cValues    = regexp.MustCompile(`(?s)asso_values\[\] =\s*\{(.*?)\};(.*?)\n\}`)
	cWords     = regexp.MustCompile(`(?s)wordlist\[\] =\s*\{(.*?)\n    \};`)
	cString    = regexp.MustCompile(`"[^"]*"`)
	cWeight    = regexp.MustCompile(`asso_values\[\(unsigned char\)str\[([^\]]*)\]([^\]]*)\]`)
	cStatement = strings.NewReplacer("register unsigned int hval =", "hval :=", "/*FALLTHROUGH*/", "fallthrough", "switch (hval)\n    {", "switch hval {", "len", "len(s)",
		":\n      case ", ", ")
)

// gperfPeer runs gperf, and translates the hash that it finds to Go.
func (k keySet) gperfPeer(m *kit.Module) string {
	m.Write("peer.gperf", strings.Join(k.keys, "\n")+"\n")
	args := []string{"-L", "ANSI-C", "--output-file=peer.c.txt", "peer.gperf"}
	if k.fold {
		args = append(args, "--ignore-case")
	}
	m.Run("gperf", args...)
	c := m.Read("peer.c.txt")
	weights, hash := "0", "return len(s)"
	if parts := cValues.FindStringSubmatch(c); parts != nil {
		weights, hash = strings.TrimSpace(parts[1]), cWeight.ReplaceAllString(cStatement.Replace(parts[2]), "int(weights[int(s[$1])$2])")
	}
	numbers, shortest := map[string]int{}, k.longest()
	for i, key := range k.keys {
		numbers[`"`+key+`"`], shortest = i+1, min(shortest, len(key))
	}
	var slots strings.Builder
	for _, word := range cString.FindAllString(cWords.FindStringSubmatch(c)[1], -1) {
		fmt.Fprintf(&slots, "{%s, %d},\n", word, numbers[word])
	}
	same := "slots[h].word == s"
	if k.fold {
		same = "equalFold(slots[h].word, s)"
	}
	return fmt.Sprintf(`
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
		`, weights, &slots, shortest, k.longest(), strings.Replace(hash, "return", "h =", 1), same)
}
