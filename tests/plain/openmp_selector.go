package plain

import (
	"math/big"
	"regexp"
	"strings"
)

// A Selector says in which contexts a candidate applies, as in
//
//	construct={parallel,for}, device={kind(cpu)}, user={condition(score(5):x)}
type Selector struct {
	Constructs []string
	Traits     []Trait // of the other sets; those of one set are adjacent
}

// A Trait is one demand of a selector, such as kind(cpu) in the set device.
type Trait struct {
	Set, Name  string
	Score      *big.Int // nil if the selector gives none
	Properties []string
}

// String returns the selector as a program would have it.
func (s Selector) String() string {
	text := "construct={" + strings.Join(s.Constructs, ",")
	openSet := "construct"
	for _, t := range s.Traits {
		if t.Set == openSet {
			text += ","
		} else {
			text += "}, " + t.Set + "={"
			openSet = t.Set
		}
		text += t.String()
	}
	return strings.TrimPrefix(text+"}", "construct={}, ")
}

// String returns the trait as it stands within its set.
func (t Trait) String() string {
	score := ""
	if t.Score != nil {
		score = "score(" + t.Score.String() + "):"
	}
	return t.Name + "(" + score + strings.Join(t.Properties, ",") + ")"
}

// Texts returns the String of each selector.
func Texts(selectors []Selector) (texts []string) {
	for _, s := range selectors {
		texts = append(texts, s.String())
	}
	return texts
}

var (
	// setPattern matches set={traits}.
	setPattern = regexp.MustCompile(`(\w+)=\{(.*?)\}`)
	// traitPattern matches name, name(properties) or name(score(n):properties).
	traitPattern = regexp.MustCompile(`(\w+)(?:\((?:score\((\d+)\):)?(.*?)\))?(?:,|$)`)
)

// ReadSelector parses a selector in canonical form, whose properties must be plain names.
// It drops a trait whose property is "any", as that demands nothing.
func ReadSelector(text string) (s Selector) {
	for _, setMatch := range setPattern.FindAllStringSubmatch(text, -1) {
		set, traits := setMatch[1], setMatch[2]
		for _, traitMatch := range traitPattern.FindAllStringSubmatch(traits, -1) {
			name, score, properties := traitMatch[1], traitMatch[2], traitMatch[3]
			if set == "construct" {
				s.Constructs = append(s.Constructs, name)
			} else if properties != "any" {
				t := Trait{Set: set, Name: name, Score: parseScore(score), Properties: strings.Split(properties, ",")}
				s.Traits = append(s.Traits, t)
			}
		}
	}
	return s
}

// parseScore returns nil if the text is not a number.
func parseScore(text string) *big.Int {
	score, _ := new(big.Int).SetString(text, 10)
	return score
}
