package bench

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/rulec/rulec/tests/kit"
)

// A prefixSet is a table in which to find the longest key at some place.
type prefixSet struct {
	keySet
	boundary   byte                  // if set, a key must be followed by this byte, or by nothing
	isOpen     func(key string) bool // if set, only the keys that it accepts may be followed by anything
	terminator byte                  // if set, nearly all keys end in this byte, and a peer may make use of that
}

// isPlain reports whether any text may follow any key.
func (k prefixSet) isPlain() bool { return k.boundary == 0 && k.isOpen == nil }

func (k prefixSet) rules() string {
	if k.isPlain() {
		k.settings = "prefix = true"
		return k.keySet.rules()
	}
	var rules strings.Builder
	rules.WriteString("[package]\ntests = false\n[table.Word]\nnames = false\n")
	rules.WriteString("fields.open = { type = 'bool', default = false }\nprefix.only = 'open'\n")
	if k.boundary != 0 {
		fmt.Fprintf(&rules, "prefix.boundary = '%c'\n", k.boundary)
	}
	for _, key := range k.keys {
		fmt.Fprintf(&rules, "rows.%s = { open = %t }\n", kit.Quote(key), k.isOpen(key))
	}
	return rules.String()
}

// sharedByPeers returns the declarations that testdata/searches.go.txt needs.
func (k prefixSet) sharedByPeers() string {
	var keys strings.Builder
	for i, key := range k.keys {
		fmt.Fprintf(&keys, "{%q, %d, %t},\n", key, i+1, k.isOpen == nil || k.isOpen(key))
	}
	const source = "const boundary, terminator = %d, %d\nvar keys = []key{\n%s}\n"
	return fmt.Sprintf(source, k.boundary, k.terminator, &keys)
}

// switchesPeer returns a switch on the first byte, in whose cases are switches on the next.
func (k prefixSet) switchesPeer() string {
	numbers := k.numbers()
	var source strings.Builder
	// write handles keys that share their first depth bytes. It tries the longer ones first.
	var write func(keys []string, depth int)
	write = func(keys []string, depth int) {
		byNext := map[byte][]string{}
		for _, key := range keys {
			if len(key) > depth {
				byNext[key[depth]] = append(byNext[key[depth]], key)
			}
		}
		if len(byNext) > 0 {
			fmt.Fprintf(&source, "if len(s) > %d { switch s[%[1]d] {\n", depth)
			for _, next := range slices.Sorted(maps.Keys(byNext)) {
				fmt.Fprintf(&source, "case %q:\n", next)
				write(byNext[next], depth+1)
			}
			source.WriteString("}}\n")
		}
		shared := keys[0][:depth]
		if number, isKey := numbers[shared]; isKey {
			fmt.Fprintf(&source, "return %d, start + %d, true\n", number, depth)
		}
	}
	write(k.keys, 0)
	const function = "func Switches(src string, start int) (uint32, int, bool) {\n" +
		"s := src[start:]\n%sreturn 0, start, false\n}\n"
	return fmt.Sprintf(function, &source)
}

func (k prefixSet) re2goMatchPeer(m *kit.Module) string {
	return peek + re2go(m, "Re2go(s string, start int) (uint32, int, bool)", "start",
		k.re2goRules("{ return %d, cursor, true }")+"* { return 0, start, false }\n")
}
