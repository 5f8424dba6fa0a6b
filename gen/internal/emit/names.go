package emit

import (
	"fmt"
	"go/token"
	"hash/fnv"
	"slices"
	"strings"

	"github.com/rulec/rulec/gen/internal/chars"
	"github.com/rulec/rulec/gen/internal/gofile"
	"github.com/rulec/rulec/gen/internal/model"
)

// newScope returns the scope that hands out the private names of a package.
func newScope(pkg *model.Package) *gofile.Scope {
	hostNames := hostNamesIn(pkg)
	isTaken := func(name string) bool {
		isHostName := hostNames[name] && !isPredeclared(name)
		// The private fields and methods of Dialect get their names from this scope too.
		return pkg.Taken(name) || isHostName || pkg.Taken(pkg.DialectName+"."+name)
	}
	isMentioned := func(name string) bool { return pkg.Generated(name) || hostNames[name] }
	return gofile.NewScope(isTaken, isMentioned)
}

// hostNamesIn returns the hand-written names that generated code mentions without a package qualifier.
// They are the types and constants that rows are bound to.
func hostNamesIn(pkg *model.Package) map[string]bool {
	names := map[string]bool{}
	for fn := range pkg.Funcs() {
		for _, t := range signatureTypes(fn) {
			if t.Kind == model.KindForeign && t.Import == "" {
				names[t.Name] = true
				addHostConstants(names, fn)
			}
		}
	}
	return names
}

// signatureTypes returns the types of a function's parameters and results.
func signatureTypes(fn *model.Func) (all []*model.Type) {
	for _, param := range fn.Params {
		all = append(all, param.Type)
	}
	return append(all, fn.Results...)
}

// addHostConstants adds to names the identifiers in the host's constants that fn returns or looks up.
func addHostConstants(names map[string]bool, fn *model.Func) {
	var constants []model.Value
	switch body := fn.Body.(type) {
	case model.Read:
		constants = append(slices.Clip(body.Column.Values()), body.Miss)
	case model.Probe:
		for _, entry := range body.Lookup.KeyEntries() {
			constants = append(constants, entry.Args[0])
		}
	case model.BoundLookup:
		addHostConstants(names, body.Token)
	case model.Builtin, *model.Decision, model.MatrixCall, model.VariantCall, model.Decode, model.Encode:
		// These mention no constant of the host.
	}
	for _, constant := range constants {
		text, _ := constant.(model.String)
		for _, name := range model.ForeignNames(string(text)) {
			names[name] = true
		}
	}
}

// privateName claims an unexported package-level name: opRows for OpRows, or opRows_ if that is taken.
func (p *Package) privateName(name string) string { return p.scope.Declare(gofile.Unexported(name)) }

// prefixedName claims a name for a kernel, a test helper or a table of test cases: rulecLoad64 for Load64.
func (p *Package) prefixedName(name string) string { return p.scope.Declare(withRulecPrefix(name)) }

func withRulecPrefix(name string) string { return "rulec" + chars.UpperFirst(name) }

// nameForKey claims an unexported name that shows a key, such as keywordEntry_while. A name that is too long or
// already taken gets a hash of the key, and not a counter, so that it stays the same when other keys come and go.
func (p *Package) nameForKey(stem, key string) string {
	const maxSuffix = 60
	maxLength := len(stem) + maxSuffix
	name := gofile.Unexported(stem) + "_" + slug(key)
	if len(name) > maxLength || !p.scope.IsFree(name) {
		name = fmt.Sprintf("%.*s_%s", maxLength, name, shortHash(key))
	}
	return p.scope.Declare(name)
}

// hashOf returns a hash of a text that is the same in every run and on every machine.
func hashOf(text string) uint32 {
	hash := fnv.New32a()
	hash.Write([]byte(text))
	sum := hash.Sum32()
	return sum ^ sum>>16
}

// shortHash returns a hash of a text as four hexadecimal digits.
func shortHash(text string) string { return fmt.Sprintf("%04x", uint16(hashOf(text))) }

// punctuationNames spells out the characters that operators are made of.
var punctuationNames = map[rune]string{
	'!': "Not", '"': "Quote", '#': "Hash", '$': "Dollar", '%': "Percent", '&': "And", '\'': "Tick", '(': "Lparen",
	')': "Rparen", '*': "Star", '+': "Plus", ',': "Comma", '-': "Minus", '.': "Dot", '/': "Slash", ':': "Colon",
	';': "Semi", '<': "Less", '=': "Equal", '>': "Greater", '?': "Question", '@': "At", '[': "Lbrack",
	'\\': "Backslash", ']': "Rbrack", '^': "Caret", '`': "Backtick", '{': "Lbrace", '|': "Or", '}': "Rbrace",
	'~': "Tilde", ' ': "Space",
}

// slug spells a key in ASCII letters, digits and underscores: "gnu::hot" as gnu_hot, "<=" as LessEqual,
// and "é" as u00E9.
func slug(key string) string {
	hasWords := strings.ContainsFunc(key, isWordChar)
	var spelled strings.Builder
	for _, r := range key {
		switch {
		case isWordChar(r):
			spelled.WriteRune(r)
		case punctuationNames[r] == "":
			fmt.Fprintf(&spelled, "u%04X", r)
		case !hasWords:
			spelled.WriteString(punctuationNames[r])
		case !strings.HasSuffix(spelled.String(), "_"):
			spelled.WriteByte('_')
		}
	}
	return spelled.String()
}

func isWordChar(r rune) bool { return r == '_' || isDigit(r) || isLower(r) || isUpper(r) }

func isDigit(r rune) bool { return '0' <= r && r <= '9' }
func isLower(r rune) bool { return 'a' <= r && r <= 'z' }
func isUpper(r rune) bool { return 'A' <= r && r <= 'Z' }

// asIdentifier puts "field" in front of a slug that is empty or blank, or that starts with a digit.
func asIdentifier(name string) string {
	if name == "" || name == "_" || isDigit(rune(name[0])) {
		return "field" + name
	}
	return name
}

// fieldNames is the set of the field names of one private struct.
type fieldNames map[string]bool

// add claims an unexported field name, with underscores after it if it is taken or is a keyword.
func (used fieldNames) add(name string) string {
	name = gofile.Unexported(name)
	for used[name] || token.IsKeyword(name) {
		name += "_"
	}
	used[name] = true
	return name
}
