package diff

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rulec/rulec/gen/internal/model"
)

// same reports whether two values, one of each version, mean the same.
func same(a, b model.Value) bool { return model.Equal(a, b) || canonical(a) == canonical(b) }

// canonical returns a text by which values can be compared across versions. model.Equal cannot do that, as each
// version has its own rows and may give its flags other bits. The text has their keys instead.
func canonical(value model.Value) string {
	switch value := value.(type) {
	case model.Flags:
		return strings.Join(slices.Sorted(slices.Values(value.Keys())), "|")
	case model.List:
		return fmt.Sprintf("%q", texts(value, canonical))
	case nil:
		return "|" // no flags have this text, as no key is empty
	}
	return value.String()
}

// quoted returns a text as a TOML string.
func quoted(text string) string { return model.String(text).String() }

// inlineTable writes settings as a TOML inline table, such as `{ n = 1, kind = "a" }`.
func inlineTable(settings []model.Setting) string {
	if len(settings) == 0 {
		return "{}"
	}
	entries := texts(settings, func(s model.Setting) string {
		return model.TOMLKey(s.Field.Name) + " = " + s.Value.String()
	})
	return "{ " + strings.Join(entries, ", ") + " }"
}
