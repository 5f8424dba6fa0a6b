package diag

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/rulec/rulec/gen/internal/chars"
)

// A Format is a way to print results.
type Format string

// The formats.
const (
	Text     Format = "text"
	JSON     Format = "json"   // for diagnostics, one object a line
	GitHub   Format = "github" // workflow commands, which become annotations
	Markdown Format = "markdown"
)

// Visible replaces each character that a terminal, a compiler or a reader would not take
// as plain text by its Go escape, such as \n or \u202e. Tabs stay as they are.
func Visible(line string) string {
	if !strings.ContainsFunc(line, needsEscape) {
		return line
	}
	var b strings.Builder
	for _, r := range line {
		if needsEscape(r) {
			b.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		} else {
			b.WriteRune(r)
		}
	}
	return b.String()
}

func needsEscape(r rune) bool {
	isPlain := r == '\t' || chars.IsGraphic(r)
	return !isPlain || r == utf8.RuneError // RuneError stands for a byte that is not UTF-8
}

// maxShown is how many characters of an author's text a message has room for.
const maxShown = 80

// Quote quotes an author's text for a message, cut short if it is long.
func Quote(text string) string {
	if utf8.RuneCountInString(text) > maxShown {
		return fmt.Sprintf("%.*q...", maxShown, text)
	}
	return fmt.Sprintf("%q", text)
}

// Shorten cuts a long value short for a message.
func Shorten(text string) string {
	if short := fmt.Sprintf("%.*s", maxShown, text); short != text {
		return short + "..."
	}
	return text
}

// plainWord matches a word that means nothing special to a shell.
var plainWord = regexp.MustCompile(`^[\w./:=,@+-]+$`)

// ShellWord quotes a word for a POSIX shell, if it needs that.
func ShellWord(word string) string {
	if plainWord.MatchString(word) {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}
