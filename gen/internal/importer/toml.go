package importer

import (
	"strings"

	"github.com/rulec/rulec/gen/internal/model"
)

// An inlineTable is a list of TOML pairs that are ready to print, such as `a = 1`.
type inlineTable []string

func (t *inlineTable) add(key string, v model.Value) {
	*t = append(*t, model.TOMLKey(key)+" = "+toml(v))
}

func (t *inlineTable) addString(key, text string) { t.add(key, model.String(text)) }

func (t *inlineTable) turnOn(key string) { t.add(key, model.Bool(true)) }

func (t *inlineTable) turnOff(key string) { t.add(key, model.Bool(false)) }

// addTable adds an inner table, unless that is empty.
func (t *inlineTable) addTable(key string, inner inlineTable) {
	if len(inner) > 0 {
		*t = append(*t, model.TOMLKey(key)+" = "+inner.String())
	}
}

func (t inlineTable) String() string {
	if len(t) == 0 {
		return "{}"
	}
	return "{ " + strings.Join(t, ", ") + " }"
}

// shortEscapes writes \n and \t in place of their long forms. The first pair changes nothing, but it consumes
// an escaped backslash, so that the text after one is not mistaken for an escape.
var shortEscapes = strings.NewReplacer(`\\`, `\\`, `\u000A`, `\n`, `\u0009`, `\t`)

// toml returns the TOML for a value.
func toml(v model.Value) string {
	switch v := v.(type) {
	case model.Int:
		if !model.Int64Type.Holds(v) { // TOML has no larger integers, so the rules take those as strings
			return `"` + v.String() + `"`
		}
	case model.String:
		return shortEscapes.Replace(v.String())
	case model.Float:
		if !strings.ContainsAny(v.String(), ".e") {
			return v.String() + ".0"
		}
	case model.List:
		items := make([]string, len(v))
		for i, item := range v {
			items[i] = toml(item)
		}
		return "[" + strings.Join(items, ", ") + "]"
	}
	return v.String()
}
