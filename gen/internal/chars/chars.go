// Package chars classifies characters by one fixed version of Unicode.
//
// The tables of package unicode grow with each release of Go. Code that shapes rulec's output uses this
// package instead, so that the output does not depend on the Go that built rulec. A character is "known"
// if Unicode 15 has it; see [Known]. Any other is treated as unassigned, even if the toolchain has it.
//
// chars.go replaces functions of unicode, strings and go/token, and format.go those that quote and escape.
// White space is the same in all versions, so strings.Fields and strings.TrimSpace are safe to use.
package chars

import (
	"go/token"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/rangetable"
)

// assigned holds the characters of the Unicode version in Go 1.24, the oldest Go that builds rulec.
var assigned = rangetable.Assigned("15.0.0")

// Known reports whether every Go that builds rulec has r in its tables.
func Known(r rune) bool { return r < utf8.RuneSelf || unicode.Is(assigned, r) }

func isUnknown(r rune) bool { return !Known(r) }

// IsPrint is unicode.IsPrint for the known characters, and false for all others.
func IsPrint(r rune) bool { return Known(r) && unicode.IsPrint(r) }

// IsGraphic is unicode.IsGraphic for the known characters, and false for all others.
func IsGraphic(r rune) bool { return Known(r) && unicode.IsGraphic(r) }

// IsMark is unicode.IsMark for the known characters, and false for all others.
func IsMark(r rune) bool { return r >= utf8.RuneSelf && Known(r) && unicode.IsMark(r) }

// IsLetterOrDigit reports whether r is a known letter or decimal digit.
func IsLetterOrDigit(r rune) bool { return Known(r) && (unicode.IsLetter(r) || unicode.IsDigit(r)) }

// IsIdentifier is token.IsIdentifier for names of known characters, and false for all others.
func IsIdentifier(name string) bool {
	return token.IsIdentifier(name) && !strings.ContainsFunc(name, isUnknown)
}

// IsExported reports whether name starts with a known upper-case letter.
func IsExported(name string) bool {
	first, _ := utf8.DecodeRuneInString(name)
	return Known(first) && unicode.IsUpper(first)
}

// ToUpper is strings.ToUpper among the known characters.
func ToUpper(text string) string { return mapKnown(unicode.ToUpper, text) }

// ToLower is strings.ToLower among the known characters.
func ToLower(text string) string { return mapKnown(unicode.ToLower, text) }

// UpperFirst is ToUpper for the first character alone.
func UpperFirst(text string) string { return mapFirst(ToUpper, text) }

// LowerFirst is ToLower for the first character alone.
func LowerFirst(text string) string { return mapFirst(ToLower, text) }

func mapFirst(mapping func(string) string, text string) string {
	_, size := utf8.DecodeRuneInString(text)
	return mapping(text[:size]) + text[size:]
}

// mapKnown maps a character only if both it and the result are known.
// The result matters too, since an old letter such as ƛ can gain a capital in a newer version.
func mapKnown(mapping func(rune) rune, text string) string {
	return strings.Map(func(r rune) rune {
		if mapped := mapping(r); Known(r) && Known(mapped) {
			return mapped
		}
		return r
	}, text)
}

// LowerFirstWord returns a name with its first word in lower case: cudaMatch for CUDAMatch.
func LowerFirstWord(name string) string {
	isUpper := func(r rune) bool { return IsExported(string(r)) }
	isLower := func(r rune) bool { return ToUpper(string(r)) != string(r) }
	runes := []rune(name)
	end := 0
	for end < len(runes) && isUpper(runes[end]) {
		startsNextWord := end > 0 && end+1 < len(runes) && isLower(runes[end+1])
		if startsNextWord {
			break
		}
		end++
	}
	return ToLower(string(runes[:end])) + string(runes[end:])
}
