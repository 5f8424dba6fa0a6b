package c

import (
	"math"
	"math/big"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"
)

var escape = regexp.MustCompile(`^\\([0-7]{1,3}|x[[:xdigit:]]+|u[[:xdigit:]]{4}|U[[:xdigit:]]{8}|[abefnrtv\\'"?])`)

// simpleEscapes gives the meaning of each escape that has one character after its backslash.
var simpleEscapes = map[byte]byte{
	'a': '\a', 'b': '\b', 'e': '\x1b', 'f': '\f', 'n': '\n', 'r': '\r', 't': '\t', 'v': '\v',
	'\\': '\\', '\'': '\'', '"': '"', '?': '?',
}

// Unquote reads a string or character literal, whose opening quote must be the first byte of text. It returns the
// bytes that the literal stands for and the text after it, or false if it is not closed or has a bad escape.
func Unquote(text string) (value, rest string, ok bool) {
	quote := text[0]
	rest = text[1:]
	var out []byte
	for rest != "" {
		switch rest[0] {
		case quote:
			return string(out), rest[1:], true
		case '\\':
			sequence := escape.FindString(rest)
			meaning, valid := unescape(sequence)
			if !valid {
				return "", "", false
			}
			out = append(out, meaning...)
			rest = rest[len(sequence):]
		default:
			out = append(out, rest[0])
			rest = rest[1:]
		}
	}
	return "", "", false
}

// unescape returns the bytes for a match of escape. It reports false for no match, and for a number out of range.
func unescape(sequence string) (meaning []byte, ok bool) {
	if sequence == "" {
		return nil, false
	}
	letter := sequence[1]
	if b, isSimple := simpleEscapes[letter]; isSimple {
		return []byte{b}, true
	}
	switch letter {
	case 'u', 'U':
		code, err := strconv.ParseInt(sequence[2:], 16, 32)
		return utf8.AppendRune(nil, rune(code)), err == nil && utf8.ValidRune(rune(code))
	case 'x':
		code, err := strconv.ParseUint(sequence[2:], 16, 8)
		return []byte{byte(code)}, err == nil
	}
	code, err := strconv.ParseUint(sequence[1:], 8, 8)
	return []byte{byte(code)}, err == nil
}

// stringLiteral returns the bytes of a string of chars. It reports false for a wide string, and for any other token.
func stringLiteral(t token) (value string, ok bool) {
	if t.kind != quoted {
		return "", false
	}
	text := strings.TrimPrefix(t.text, "u8")
	if raw, isRaw := strings.CutPrefix(text, `R"(`); isRaw {
		return strings.TrimSuffix(raw, `)"`), true
	}
	if text[0] != '"' {
		return "", false
	}
	value, _, ok = Unquote(text)
	return value, ok
}

// characterLiteral returns the number of a literal such as 'a' or L'é', or nil.
func characterLiteral(text string) *constant {
	prefix, _, hasQuote := strings.Cut(text, "'")
	isString := strings.Contains(prefix, `"`)
	if !hasQuote || isString {
		return nil
	}
	value, _, ok := Unquote(text[len(prefix):])
	if !ok {
		return nil
	}
	if prefix == "" {
		if len(value) == 1 {
			signedChar := int8(value[0])
			return intConstant(intType, big.NewInt(int64(signedChar)))
		}
		return intConstant(intType, new(big.Int).SetBytes([]byte(value))) // 'ab' is 0x6162, as in GCC
	}

	// Unquote takes \x for a byte of UTF-8, which it is not in a wide literal.
	wide, size := utf8.DecodeRuneInString(value)
	if size != len(value) || wide == utf8.RuneError || strings.Contains(text, `\x`) {
		return nil
	}
	if prefix == "U" {
		return intConstant(uintType, big.NewInt(int64(wide)))
	}
	return intConstant(intType, big.NewInt(int64(wide)))
}

// Each of these captures the digits of a numeral in lower case, and then its suffix.
var (
	integerForm = regexp.MustCompile(`^(0x[0-9a-f]+|0b[01]+|\d+)(u?l{0,2}|l{1,2}u)$`)
	floatForm   = regexp.MustCompile(`^(0x[0-9a-f.]+p[-+]?\d+|[\d.]+(?:e[-+]?\d+)?)([fl]?)$`)
)

// numberLiteral returns the value of a numeral in the type that C gives it, or nil.
// An integer has at least minBits bits.
func numberLiteral(text string, minBits int) *constant {
	text = strings.ToLower(strings.ReplaceAll(text, "'", ""))
	if match := integerForm.FindStringSubmatch(text); match != nil {
		return integerLiteral(match[1], match[2], minBits)
	}
	if match := floatForm.FindStringSubmatch(text); match != nil {
		return floatLiteral(match[1], match[2])
	}
	return nil
}

func floatLiteral(digits, suffix string) *constant {
	t := doubleType
	if suffix == "f" {
		t = floatType
	}
	x, err := strconv.ParseFloat(digits, t.bits)
	if err != nil {
		return nil
	}
	return floatConstant(t, x)
}

// integerLiteral gives an integer the first of int, unsigned, long and unsigned long that holds it and that its
// spelling allows.
func integerLiteral(digits, suffix string, minBits int) *constant {
	n, err := strconv.ParseUint(digits, 0, 64)
	if err != nil {
		return nil
	}
	isDecimal := digits[0] != '0'
	mayBeSigned := !strings.Contains(suffix, "u")
	mayBeUnsigned := !mayBeSigned || !isDecimal
	mayBeNarrow := minBits <= intType.bits && !strings.Contains(suffix, "l")
	t := ulongType
	switch {
	case mayBeNarrow && mayBeSigned && n <= math.MaxInt32:
		t = intType
	case mayBeNarrow && mayBeUnsigned && n <= math.MaxUint32:
		t = uintType
	case mayBeSigned && n <= math.MaxInt64:
		t = longType
	}
	return intConstant(t, new(big.Int).SetUint64(n))
}
