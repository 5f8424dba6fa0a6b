package conformance

import (
	"slices"
	"strings"
	"testing"

	"github.com/rulec/rulec/tests/kit"
)

// MatchPunctuator must find the token that Clang's lexer finds at the start of each text, in every mode.
func TestPunctuators(t *testing.T) {
	recorded := kit.Table(t, "clang/punctuators.tsv")
	for mode, d := range clangDialects(t) {
		answers := answersInMode(recorded, mode)
		if len(answers) < 600 {
			t.Fatalf("only %d texts have an answer in %s", len(answers), mode)
		}
		for text, want := range answers {
			// From C++11 on, Clang looks at what follows the digraph. The pack leaves that to the lexer.
			_, hasDigraphs := d.LookupPunctuator("<:")
			needsLookahead := text == "<::" || text == "<::x"
			if hasDigraphs && needsLookahead {
				want = punctuator{token: "l_square", end: len("<:")}
			}
			for _, src := range []string{text, text + " and more"} {
				token, end, ok := d.MatchPunctuator(src, 0)
				got := punctuator{end: end}
				if ok {
					got.token = token.String()
				}
				if got != want {
					t.Errorf("in %s, %q starts with %+v; want %+v", mode, src, got, want)
				}
			}
		}
	}
}

// A punctuator is the token at the start of a text. It is the zero value if there is none.
type punctuator struct {
	token string
	end   int
}

// answersInMode returns the answer for each text. The recording has a line for each answer that Clang gives,
// with the modes in which it does. The last line for a text has "*", which stands for all other modes.
func answersInMode(recorded []map[string]string, mode string) map[string]punctuator {
	answers := map[string]punctuator{}
	for _, line := range recorded {
		_, isAnswered := answers[line["text"]]
		isForMode := line["modes"] == "*" || slices.Contains(strings.Fields(line["modes"]), mode)
		if isAnswered || !isForMode {
			continue
		}
		var answer punctuator
		if line["token"] != "unknown" {
			answer = punctuator{token: line["token"], end: len(line["spelling"])}
		}
		answers[line["text"]] = answer
	}
	return answers
}
