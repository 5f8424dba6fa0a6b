package importer

import (
	"math/big"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/rulec/rulec/gen/internal/model"
)

// cToken matches a string, a character, a comment or one other byte of C.
var cToken = regexp.MustCompile(`(?s)"(\\.|[^"\\])*"|'(\\.|[^'\\])*'|/\*.*?\*/|//[^\n]*|.`)

// split cuts C text at each separator that is in no brackets, and drops comments and an empty end.
func split(text, separator string) (parts []string) {
	var part strings.Builder
	depth := 0
	for _, token := range cToken.FindAllString(text, -1) {
		switch {
		case token == separator && depth == 0:
			parts = append(parts, strings.TrimSpace(part.String()))
			part.Reset()
			continue
		case strings.HasPrefix(token, "/*") || strings.HasPrefix(token, "//"):
			token = " "
		case token == "(" || token == "[" || token == "{":
			depth++
		case token == ")" || token == "]" || token == "}":
			depth--
		}
		part.WriteString(token)
	}
	if last := strings.TrimSpace(part.String()); last != "" {
		parts = append(parts, last)
	}
	return parts
}

var cEscape = regexp.MustCompile(`^\\([0-7]{1,3}|x[0-9a-fA-F]+|[abfnrtv\\'"?])`)

// cString reads the string or character literal that text starts with.
func cString(text string) (value, rest string, ok bool) {
	var out []byte
	for i := 1; i < len(text); i++ {
		if text[i] == text[0] {
			return string(out), text[i+1:], true
		}
		if text[i] != '\\' {
			out = append(out, text[i])
			continue
		}
		escape := cEscape.FindString(text[i:])
		if escape == "" {
			break
		}
		i += len(escape) - 1
		if named := strings.IndexByte(`abfnrtv\'"?`, escape[1]); named >= 0 {
			out = append(out, "\a\b\f\n\r\t\v\\'\"?"[named])
		} else if code, err := strconv.ParseUint("0"+escape[1:], 0, 8); err == nil {
			out = append(out, byte(code))
		} else {
			break
		}
	}
	return "", "", false
}

var cFloat = regexp.MustCompile(`^[-+]?(\d+\.\d*|\.\d+|\d+[eE])`)

// cLiteral returns the value of C text that is one literal, or nil.
func cLiteral(text string) model.Value {
	switch {
	case text == "true" || text == "false":
		return model.Bool(text == "true")
	case strings.HasPrefix(text, `"`):
		if s, rest, ok := cString(text); ok && rest == "" && utf8.ValidString(s) {
			return model.String(s)
		}
	case strings.HasPrefix(text, "'"):
		if s, rest, ok := cString(text); ok && rest == "" && len(s) == 1 {
			return model.IntOf(int(s[0]))
		}
	case cFloat.MatchString(text):
		if x, err := strconv.ParseFloat(strings.TrimRight(text, "fFlL"), 64); err == nil {
			return model.Float(x)
		}
	default:
		if n, ok := new(big.Int).SetString(strings.TrimRight(text, "uUlL"), 0); ok {
			if i, fits := model.IntOfBig(n); fits {
				return i
			}
		}
	}
	return nil
}
