package diff

import (
	"fmt"
	"slices"

	"github.com/rulec/rulec/gen/internal/model"
)

// searchMethod returns a text that is equal for two lookups if they find their entries in the same way.
func searchMethod(lookup *model.Lookup) string {
	describe := func(index *model.Index) string { return fmt.Sprint(index.Fold, index.Params, index.Only) }
	return fmt.Sprint(texts(lookup.Indexes, describe))
}

// argumentsOf returns every value that is a part of the key of some entry.
func argumentsOf(entries []model.Entry) map[model.Value]bool {
	known := map[model.Value]bool{}
	for _, entry := range entries {
		for _, arg := range entry.Args {
			known[arg] = true
		}
	}
	return known
}

// unlistedKeys returns keys that differ from the given one in a single string, which is not a known one.
// The string is either in another case, or another string altogether.
// A lookup finds such a key only if it ignores case, or ignores that argument.
func unlistedKeys(key []model.Value, known map[model.Value]bool) (keys [][]model.Value) {
	for i, arg := range key {
		text, isText := arg.(model.String)
		if !isText {
			continue
		}
		otherText := text + "?"
		for known[otherText] {
			otherText += "?"
		}
		for _, replacement := range []model.String{unknownCase(text, known), otherText} {
			changed := slices.Clone(key)
			changed[i] = replacement
			keys = append(keys, changed)
		}
	}
	return keys
}

// unknownCase returns a text in a mix of ASCII cases that is not known. For "ab" it tries AB, aB, Ab and ab in turn.
// If every mix is known, it returns the text in upper case.
func unknownCase(text model.String, known map[model.Value]bool) model.String {
	const lowerCaseBit = 'a' - 'A'
	mix := []byte(model.Fold(string(text)))
	var letters []int // the offsets of the letters
	for i, c := range mix {
		if 'a' <= c && c <= 'z' {
			letters = append(letters, i)
			mix[i] &^= lowerCaseBit
		}
	}
	// Count in binary, with a lower-case letter for a one, and the lowest digit first.
	for known[model.String(mix)] {
		digit := 0
		for digit < len(letters) && mix[letters[digit]]&lowerCaseBit != 0 {
			mix[letters[digit]] &^= lowerCaseBit
			digit++
		}
		if digit == len(letters) {
			break
		}
		mix[letters[digit]] |= lowerCaseBit
	}
	return model.String(mix)
}
