package importer

import (
	"go/token"
	"slices"
	"strconv"
	"strings"

	"github.com/rulec/rulec/gen/internal/lower"
)

// A nameSet holds the names that are taken, and hands out new ones. For each name it keeps the last number that was
// put after it, or 1, so that the search for the next free number need not start again.
type nameSet map[string]int

func newNameSet(names ...string) nameSet {
	set := nameSet{}
	set.add(names...)
	return set
}

func (set nameSet) has(name string) bool { return set[name] > 0 }

func (set nameSet) add(names ...string) {
	for _, name := range names {
		set[name] = 1
	}
}

// addUnique adds and returns name if that is free, and otherwise a name such as name_2, given the separator "_".
//
// Each of companions is the pattern of another name that must be free too, and is added with it. The name takes the
// place of its star, so "Num*" stands for NumOp.
func (set nameSet) addUnique(name, separator string, companions ...string) string {
	patterns := append([]string{"*"}, companions...)
	candidate := name
	number := max(set[name], 1)
	fill := func(pattern string) string { return strings.Replace(pattern, "*", candidate, 1) }
	isTaken := func(pattern string) bool { return set.has(fill(pattern)) }
	for slices.ContainsFunc(patterns, isTaken) {
		number++
		candidate = name + separator + strconv.Itoa(number)
	}
	for _, pattern := range patterns {
		set.add(fill(pattern))
	}
	if set.has(name) {
		set[name] = number
	}
	return candidate
}

// tableCompanions are the patterns of the Go names that are generated for every table.
var tableCompanions = []string{"*Values", "Num*", "Lookup*", "Lookup*Bytes", "Lookup*At", "Lookup*BytesAt"}

// newTableName makes an exported Go name of any text, and reserves it for a table.
func (d *document) newTableName(text string) string {
	name := lower.Camel(strings.Trim(truncate(text), "_"))
	if !token.IsExported(name) {
		name = "Table" + name
	}
	return d.goNames.addUnique(name, "", tableCompanions...)
}

// maxName is the most bytes of a name that are kept. It leaves room in a key for a suffix that makes the name unique.
const maxName = 200

// truncate cuts a name to maxName bytes, and drops any that are not valid UTF-8.
func truncate(name string) string {
	return strings.ToValidUTF8(name[:min(len(name), maxName)], "")
}
