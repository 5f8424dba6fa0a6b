package golang

import (
	"strings"
	"unicode"
)

// separators has the styles of enumer that split a name into words, and what each puts between them.
var separators = map[string]string{"snake": "_", "kebab": "-", "dot": ".", "whitespace": " "}

// transform does what enumer's flag -transform does. How is a style with an optional case, as in "snake-upper".
func transform(name, how string) string {
	if name == "" {
		return ""
	}
	how = strings.ReplaceAll(how, "-", "_")
	style, letterCase, _ := strings.Cut(how, "_")
	switch style {
	case "upper", "lower":
		return withCase(name, style)
	case "first":
		first := []rune(name)[0]
		return withCase(string(first), letterCase)
	case "title":
		//lint:ignore SA1019 enumer uses this very function
		title := []rune(strings.Title(name))
		return withCase(string(title[0]), letterCase) + string(title[1:])
	}
	if separator, isKnown := separators[style]; isKnown {
		joined := strings.Join(wordsOf(name), separator)
		return withCase(strings.ToLower(joined), letterCase)
	}
	return name
}

func withCase(text, letterCase string) string {
	switch letterCase {
	case "upper":
		return strings.ToUpper(text)
	case "lower":
		return strings.ToLower(text)
	}
	return text
}

// wordsOf splits a name as enumer does, at punctuation and where a capital starts a word: HTTPServer is HTTP, Server.
func wordsOf(name string) []string {
	var words []string
	isPunctuation := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsNumber(r) }
	for field := range strings.FieldsFuncSeq(name, isPunctuation) {
		letters := []rune(field)
		start := 0
		for i := 1; i < len(letters); i++ {
			isSecondLetter := i == 1 && len(words) == 0 // enumer does not split kOK after the k
			followsLower := unicode.IsLower(letters[i-1]) && !isSecondLetter
			precedesLower := i+1 < len(letters) && unicode.IsLetter(letters[i+1]) && !unicode.IsUpper(letters[i+1])
			if unicode.IsUpper(letters[i]) && (followsLower || precedesLower) {
				words = append(words, string(letters[start:i]))
				start = i
			}
		}
		words = append(words, string(letters[start:]))
	}
	return words
}
