package lower

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/rulec/rulec/gen/internal/chars"
	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/load"
	"github.com/rulec/rulec/gen/internal/spec"
)

// initialisms are the words that Go style writes in capitals, as in UserID.
var initialisms = strings.Fields(`ACL API ASCII CPU CSS CUDA DNS EOF GPU GUID HTML HTTP HTTPS ID IP JSON LHS QPS RAM RHS
	RPC SLA SMTP SQL SSH TCP TLS TTL UDP UI UID URI URL UTF8 UUID VM XML XMPP XSRF XSS`)

// isDeclarable reports whether Go code can declare the name and then refer to it.
func isDeclarable(name string) bool { return chars.IsIdentifier(name) && name != "_" }

// isSeparator reports whether r separates the words of a key.
func isSeparator(r rune) bool { return !chars.IsLetterOrDigit(r) }

// spellMarks replaces each combining mark in a word with its code point, such as U0301. Go allows no marks in a name,
// but they cannot be dropped: in many scripts they are all that tells two words apart.
func spellMarks(key string) string {
	if !strings.ContainsFunc(key, chars.IsMark) {
		return key
	}
	var spelled strings.Builder
	inWord := false
	for _, r := range key {
		if inWord && chars.IsMark(r) {
			fmt.Fprintf(&spelled, "U%04X", r)
			continue
		}
		spelled.WriteRune(r)
		inWord = !isSeparator(r)
	}
	return spelled.String()
}

// Camel returns key in CamelCase: UserID for user_id. Leading and trailing underscores are kept.
func Camel(key string) string {
	key = spellMarks(key)
	leading, inner, trailing := cutUnderscores(key)
	var b strings.Builder
	b.Grow(len(key))
	b.WriteString(leading)
	for word := range strings.FieldsFuncSeq(inner, isSeparator) {
		b.WriteString(capitalize(word))
	}
	b.WriteString(trailing)
	return b.String()
}

// lowerCamel returns key in camelCase: userID for user_id, USER_ID or UserID.
// Leading and trailing underscores are kept.
func lowerCamel(key string) string {
	leading, inner, trailing := cutUnderscores(spellMarks(key))
	var b strings.Builder
	b.WriteString(leading)
	for i, word := range strings.FieldsFunc(inner, isSeparator) {
		if word == chars.ToUpper(word) {
			word = chars.ToLower(word)
		}
		if i == 0 {
			b.WriteString(chars.LowerFirstWord(word))
		} else {
			b.WriteString(capitalize(word))
		}
	}
	b.WriteString(trailing)
	return b.String()
}

// cutUnderscores splits "__a_b_" into "__", "a_b" and "_".
func cutUnderscores(key string) (leading, inner, trailing string) {
	rest := strings.TrimLeft(key, "_")
	inner = strings.TrimRight(rest, "_")
	return key[:len(key)-len(rest)], inner, rest[len(inner):]
}

// capitalize returns word with its first letter in upper case, or all its letters if it is an initialism.
func capitalize(word string) string {
	// EqualFold alone would take "ſql" for SQL. Comparing the lengths in bytes rules out letters beyond ASCII.
	isWord := func(initialism string) bool {
		return len(initialism) == len(word) && strings.EqualFold(initialism, word)
	}
	if i := slices.IndexFunc(initialisms, isWord); i >= 0 {
		return initialisms[i]
	}
	return chars.UpperFirst(word)
}

// snake returns key with an underscore for each character that a Go name cannot have.
func snake(key string) string {
	return strings.Map(func(r rune) rune {
		if isSeparator(r) {
			return '_'
		}
		return r
	}, spellMarks(key))
}

// definitionName is like Camel, but leaves the first word as it is, so that token_kind stays unexported as tokenKind.
func definitionName(key string) string {
	key = spellMarks(key)
	if i := strings.IndexFunc(key, isSeparator); i > 0 {
		return key[:i] + Camel(key[i+1:])
	}
	return key
}

// deriveName puts base between prefix and suffix. The result is exported only if base is.
func deriveName(prefix, base, suffix string) string {
	if prefix == "" || chars.IsExported(base) {
		return prefix + base + suffix
	}
	return chars.LowerFirst(prefix) + chars.UpperFirst(base) + suffix
}

// A namePattern makes Go names from keys: "Op{Key}" makes OpAddSat from add.sat. The empty pattern makes no names.
type namePattern string

var keyPlaceholder = regexp.MustCompile(`\{(key|KEY|Key|camelKey)\}`)

// readNamePattern reads the key `names`, which is a pattern, true for the usual pattern, or false for none.
func (r reader) readNamePattern(given spec.StringOrBool, usual namePattern) namePattern {
	if given.Node == nil || given.Bool {
		return usual
	}
	if given.Kind != load.String {
		return ""
	}
	sample := keyPlaceholder.ReplaceAllString(given.Text, "X")
	if !keyPlaceholder.MatchString(given.Text) || !chars.IsIdentifier(sample) {
		r.errs.Errorf(given.Pos(), "%s is not a pattern of Go names", diag.Quote(given.Text)).
			Fix("write an identifier with {key}, {KEY}, {Key} or {camelKey} in it")
		return ""
	}
	return namePattern(given.Text)
}

// apply fills in each placeholder of p with its form of the key.
func (p namePattern) apply(key string) string {
	before, rest, found := strings.Cut(string(p), "{")
	if !found {
		return before
	}
	form, after, _ := strings.Cut(rest, "}")
	var filled string
	switch form {
	case "Key":
		filled = Camel(key)
	case "camelKey":
		filled = lowerCamel(key)
	case "KEY":
		filled = chars.ToUpper(snake(key))
	default:
		filled = snake(key)
	}
	return before + filled + namePattern(after).apply(key)
}

// nameConstant takes and returns the Go name of the constant for a row or a flag. That is the entry's `go` if it
// has one, or else what the pattern makes of its key. The result is "" if the entry gets no constant.
func (d *definition) nameConstant(pattern namePattern, entry *load.Node, givenGo spec.String, from origin) string {
	request := nameRequest{pos: entry.KeyPos(), origin: from}
	isPartOfName := func(r rune) bool { return r == '_' || !isSeparator(r) }
	switch {
	case givenGo.Node != nil:
		request.name = givenGo.Text
		request.pos = givenGo.Pos()
	case pattern == "":
		return ""
	case !strings.ContainsFunc(entry.Key, isPartOfName):
		d.errs.Errorf(request.pos, "the key %s has no letter or digit to make a Go name of", diag.Quote(entry.Key)).
			Fix(fixByRenaming)
		return ""
	default:
		request.name = pattern.apply(entry.Key)
	}
	d.names.take(request)
	return request.name
}
