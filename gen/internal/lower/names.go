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

var initialisms = strings.Fields(`ACL API ASCII CPU CSS CUDA DNS EOF GPU GUID HTML HTTP HTTPS ID IP JSON LHS QPS RAM RHS
	RPC SLA SMTP SQL SSH TCP TLS TTL UDP UI UID URI URL UTF8 UUID VM XML XMPP XSRF XSS`)

// isDeclarable reports whether Go lets something have the name, and lets others refer to it.
func isDeclarable(name string) bool { return chars.IsIdentifier(name) && name != "_" }

func isSeparator(r rune) bool { return !chars.IsLetterOrDigit(r) }

// spellMarks writes each combining mark of a word as its code point, such as U0301.
// Go allows no mark in a name, yet in many scripts marks are all that tells two words apart.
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

// Camel returns key in CamelCase. Underscores at its ends survive.
func Camel(key string) string {
	key = spellMarks(key)
	inner := strings.TrimLeft(key, "_")
	var b strings.Builder
	b.Grow(len(key))
	b.WriteString(key[:len(key)-len(inner)])
	for word := range strings.FieldsFuncSeq(inner, isSeparator) {
		b.WriteString(capitalize(word))
	}
	b.WriteString(inner[len(strings.TrimRight(inner, "_")):])
	return b.String()
}

// LowerCamel returns key in camelCase: userID for user_id, USER_ID or UserID. Underscores at its ends survive.
func LowerCamel(key string) string {
	key = spellMarks(key)
	inner := strings.TrimLeft(key, "_")
	var b strings.Builder
	b.WriteString(key[:len(key)-len(inner)])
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
	b.WriteString(inner[len(strings.TrimRight(inner, "_")):])
	return b.String()
}

func capitalize(word string) string {
	// Equal lengths keep out the letters beyond ASCII that fold to an ASCII one.
	isWord := func(initialism string) bool {
		return len(initialism) == len(word) && strings.EqualFold(initialism, word)
	}
	if i := slices.IndexFunc(initialisms, isWord); i >= 0 {
		return initialisms[i]
	}
	return chars.UpperFirst(word)
}

// definitionName is Camel, but keeps a key that starts in lower case unexported.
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

// A namePattern makes Go names of keys. The empty pattern makes none.
type namePattern string

var keyPlaceholder = regexp.MustCompile(`\{(key|KEY|Key|camelKey)\}`)

func (r reader) readNamePattern(given spec.Pattern, fallback string) namePattern {
	switch {
	case given.Node == nil || given.Bool:
		return namePattern(fallback)
	case given.Kind != load.String:
		return ""
	case !keyPlaceholder.MatchString(given.Text) || !chars.IsIdentifier(keyPlaceholder.ReplaceAllString(given.Text, "X")):
		r.errs.Errorf(given.Pos(), "%s is not a pattern of Go names", diag.Quote(given.Text)).
			Fix("write an identifier with {key}, {KEY}, {Key} or {camelKey} in it")
		return ""
	}
	return namePattern(given.Text)
}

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
		filled = LowerCamel(key)
	case "KEY":
		filled = chars.ToUpper(snake(key))
	default:
		filled = snake(key)
	}
	return before + filled + namePattern(after).apply(key)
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

// nameConstant returns the name of the constant for the key of n, and claims it. It returns "" if there is none.
func (d *definition) nameConstant(p namePattern, n *load.Node, given spec.String, from origin) string {
	c := nameRequest{pos: n.KeyPos(), origin: from}
	isPartOfName := func(r rune) bool { return r == '_' || !isSeparator(r) }
	switch {
	case given.Node != nil:
		c.name = given.Text
		c.pos = given.Pos()
	case p == "":
		return ""
	case !strings.ContainsFunc(n.Key, isPartOfName):
		d.errs.Errorf(c.pos, "the key %s has no letter or digit to make a Go name of", diag.Quote(n.Key)).Fix(fixByRenaming)
		return ""
	default:
		c.name = p.apply(n.Key)
	}
	d.names.take(c)
	return c.name
}
