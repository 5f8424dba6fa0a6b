package diff

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rulec/rulec/gen/internal/model"
)

// texts returns the text of each item.
func texts[T any](items []T, text func(T) string) []string {
	return slices.Collect(model.Names(items, text))
}

// pick returns the items at the given indexes.
func pick[T any](items []T, indexes []int) []T {
	picked := make([]T, len(indexes))
	for i, index := range indexes {
		picked[i] = items[index]
	}
	return picked
}

// without returns the words that are not among the unwanted ones.
func without(words, unwanted []string) []string {
	drop := make(map[string]bool, len(unwanted))
	for _, word := range unwanted {
		drop[word] = true
	}
	return slices.DeleteFunc(slices.Clone(words), func(word string) bool { return drop[word] })
}

// abridged joins the first few of some words and counts the rest, as in "a, b and 3 more".
func abridged(words []string, shown int) string {
	if len(words) <= shown {
		return strings.Join(words, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(words[:shown], ", "), len(words)-shown)
}
