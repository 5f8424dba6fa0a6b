package output

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/rulec/rulec/tests/kit"
)

// nestedGroups returns rules like a compiler's groups of warnings: each diagnostic is in one group, and the groups
// nest at random. It also returns the total length of the transitive closures of their lists of members.
func nestedGroups(groups, diagnostics int) (rules string, items int) {
	random := rand.New(rand.NewPCG(1, 2))
	members := make([][]string, groups)
	enclosing := make([]map[int]bool, groups) // for each group: itself, and all the groups that contain it
	enclosing[0] = map[int]bool{0: true}
	for g := 1; g < groups; g++ {
		enclosing[g] = map[int]bool{g: true}
		parents := 1
		if random.IntN(5) == 4 {
			parents = 2
		}
		for range parents {
			parent := random.IntN(g)
			members[parent] = append(members[parent], fmt.Sprintf("'g%d'", g))
			maps.Copy(enclosing[g], enclosing[parent])
		}
		items += len(enclosing[g]) - 1
	}
	for d := range diagnostics {
		g := random.IntN(groups)
		members[g] = append(members[g], fmt.Sprintf("'d%d'", d))
		items += len(enclosing[g])
	}

	var text strings.Builder
	text.WriteString("[table.Group]\nfields.members = { type = '[]Group', transitive = true }\n[table.Group.rows]\n")
	fmt.Fprintf(&text, "'d{n}' = { for.n = '0..%d' }\n", diagnostics-1)
	for g, list := range members {
		fmt.Fprintf(&text, "g%d.members = [%s]\n", g, strings.Join(list, ", "))
	}
	// Every diagnostic and every other group is a member of g0, and counts once however many paths lead to it.
	const example = "[examples]\nall = { call = 'Group.MembersLen', args = 'g0', want = %d }\n"
	fmt.Fprintf(&text, example, groups-1+diagnostics)
	return text.String(), items
}

// Making a field transitive may add only a few bytes for each item of the closure.
func TestOutputIsLinearInAClosure(t *testing.T) {
	kit.Slow(t)
	t.Parallel()
	const bytesPerItem = 32 // a constant and its comma, once in the code and once in the tests
	rules, items := nestedGroups(1100, 7000)
	withoutExample, _, _ := strings.Cut(rules, "[examples]")
	direct := compile(t, strings.Replace(withoutExample, "transitive = true", "transitive = false", 1))
	transitive := compile(t, rules)
	if added := transitive.bytes() - direct.bytes(); added > bytesPerItem*items {
		t.Errorf("a closure of %d items adds %d bytes; want at most %d for each", items, added, bytesPerItem)
	}
}
