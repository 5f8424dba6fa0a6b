package importer

import (
	"go/token"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/rulec/rulec/gen/internal/chars"
	"github.com/rulec/rulec/gen/internal/lower"
)

// newRowTypeName chooses the name of a table, which is also the Go type of one row, from that of the old table.
// If that name or one of those generated with it is in use, it tries KeywordRow, KeywordRow2 and so on.
// It reserves them all.
func (g *goImport) newRowTypeName(oldName string) string {
	stem := rowTypeStem(oldName)
	name := stem
	for attempt := 1; !g.isFreeTypeName(name); attempt++ {
		name = stem + "Row"
		if attempt > 1 {
			name += strconv.Itoa(attempt)
		}
		if !lower.CanDeclare(name) {
			stem = fallbackStem
		}
	}
	g.goNames.add(generatedNames(name)...)
	return name
}

func (g *goImport) isFreeTypeName(name string) bool {
	return lower.CanDeclare(name) && !slices.ContainsFunc(generatedNames(name), g.goNames.has)
}

// fallbackStem names a table if nothing can be made of its old name.
const fallbackStem = "table"

// Each of these matches something to drop from the name of a table, and captures what stays.
var (
	leadingVerb     = regexp.MustCompile(`^(?i:lookup|parse|get|is|to)(\p{Lu})`)
	containerSuffix = regexp.MustCompile(`(.)(Map|Table|List|Set|Lookup|Of|For|FromString|ByName)$`)
	pluralS         = regexp.MustCompile(`(..[^siue]|..[^hsix]e)s$`) // not that of class, status or boxes
)

// rowTypeStem guesses what one entry of a table would be called: Keyword for Keywords, and token for tokenMap or
// lookupToken. The result is exported if the old name is.
func rowTypeStem(oldName string) string {
	stem := leadingVerb.ReplaceAllString(truncate(oldName), "$1")
	stem = containerSuffix.ReplaceAllString(stem, "$1")
	stem = pluralS.ReplaceAllString(stem, "$1")
	stem = joinWords(stem)
	startsWithAcronym := len(stem) > 1 && token.IsExported(stem[1:]) // HTML would become hTML
	if token.IsExported(oldName) {
		stem = chars.UpperFirst(stem)
	} else if !startsWithAcronym {
		stem = chars.LowerFirst(stem)
	}
	if !token.IsIdentifier(stem + "Row") {
		return fallbackStem
	}
	return stem
}

// joinWords drops the underscores and dots of a name: op_code becomes opCode.
func joinWords(name string) string {
	words := strings.FieldsFunc(name, func(r rune) bool { return r == '_' || r == '.' })
	for i := 1; i < len(words); i++ {
		words[i] = chars.UpperFirst(words[i])
	}
	return strings.Join(words, "")
}

// The parts that are generated for a type, as the key `api` names them.
var (
	tableParts   = []string{"Num", "Values", "IsValid", "Lookup", "LookupBytes", "LookupAt", "LookupBytesAt"}
	bindingParts = []string{"ForToken", "LookupToken", "LookupTokenAt"}
	flagsParts   = []string{"Has", "HasAny", "Members", "Parse"}
)

// partName returns the Go name of a part: for the type op, LookupAt is lookupOpAt. A method is written op.IsValid.
func partName(typeName, part string) string {
	switch part {
	case "Num", "Parse":
		return lower.DeriveName(part, typeName, "")
	case "Values", "ForToken":
		return typeName + part
	}
	if suffix, isLookup := strings.CutPrefix(part, "Lookup"); isLookup {
		return lower.DeriveName("Lookup", typeName, suffix)
	}
	return typeName + "." + part
}

// generatedNames returns all the Go names that an imported table can have, including that of its type.
func generatedNames(typeName string) []string {
	names := []string{typeName}
	for _, part := range slices.Concat(tableParts, bindingParts) {
		names = append(names, partName(typeName, part))
	}
	return names
}

// A namedKey is the key of a row, with the name of its Go constant.
type namedKey struct{ key, name string }

var letterOrDigit = regexp.MustCompile(`[A-Za-z0-9]`)

// follows reports whether a pattern such as "Op{Key}" makes the name of the key.
func (n namedKey) follows(pattern string) bool {
	return pattern != "" && token.IsIdentifier(n.name) && letterOrDigit.MatchString(n.key) &&
		lower.ApplyPattern(pattern, n.key) == n.name
}

// bestPattern returns the pattern that the most names follow, so that the fewest rows have to spell theirs out.
// It returns "" if there is none, or if it would serve only one of three or more keys.
func bestPattern(keys []namedKey) string {
	best := ""
	votes := map[string]int{}
	for _, placeholder := range []string{"{Key}", "{KEY}", "{key}", "{camelKey}"} {
		for _, n := range keys {
			prefix, suffix, isFound := strings.Cut(n.name, lower.ApplyPattern(placeholder, n.key))
			pattern := prefix + placeholder + suffix
			if !isFound || !n.follows(pattern) {
				continue
			}
			votes[pattern]++
			if votes[pattern] > votes[best] {
				best = pattern
			}
		}
	}
	if votes[best] == 1 && len(keys) > 2 {
		return ""
	}
	return best
}
