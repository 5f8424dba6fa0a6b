package kernel

import (
	"strconv"
	"strings"
	"unicode/utf8"
)

// Wrap returns an error with the given message, which errors.Is matches with wrapped.
func Wrap(wrapped error, message string) error { return &wrappingError{message, wrapped} }

type wrappingError struct {
	message string
	wrapped error
}

func (e *wrappingError) Error() string { return e.message }

func (e *wrappingError) Unwrap() error { return e.wrapped }

// Choices returns the end of an error message, which lists the keys from 0 up to count.
func Choices(count int, key func(i int) string) string {
	list := key(0)
	for i := 1; i < count; i++ {
		list += ", " + key(i)
	}
	return " (choose from " + list + ")"
}

// DidYouMean returns the end of an error message, which suggests the spelling nearest to s, if one is near.
func DidYouMean(s string, count int, spelling func(i int) string) string {
	if i := Nearest(s, count, spelling); i >= 0 {
		return "; did you mean \"" + spelling(i) + "\"?"
	}
	return ""
}

// Nearest returns the index of the spelling that is the fewest edits from s, or -1 if none is near.
// It allows one edit for every three letters, and three at most. Among equally near spellings,
// s itself wins, and then the first in sorted order.
func Nearest(s string, count int, spelling func(i int) string) int {
	const mostEdits = 3
	nearest := -1
	allowed := (utf8.RuneCountInString(s) + 1) / 3
	for edits := 0; nearest < 0 && edits <= allowed && edits <= mostEdits; edits++ {
		for i := 0; i < count; i++ {
			if spelling(i) == s {
				return i
			}
			sortsFirst := nearest < 0 || spelling(i) < spelling(nearest)
			if sortsFirst && withinEdits(s, spelling(i), edits) {
				nearest = i
			}
		}
	}
	return nearest
}

// withinEdits reports whether a turns into b within the given number of edits. An edit adds,
// drops or changes a letter, or swaps two. ASCII case does not count.
func withinEdits(a, b string, edits int) bool {
	// Skip what the two have in common.
	firstA, restA := cutLetter(a)
	firstB, restB := cutLetter(b)
	for firstA == firstB && a != "" {
		a, b = restA, restB
		firstA, restA = cutLetter(a)
		firstB, restB = cutLetter(b)
	}
	if firstA == firstB || edits == 0 {
		return firstA == firstB
	}
	// Spend one edit on the first difference: a swap, a change, or a letter less in a or in b.
	edits--
	secondA, pastA := cutLetter(restA)
	secondB, pastB := cutLetter(restB)
	if firstA == secondB && secondA == firstB && withinEdits(pastA, pastB, edits) {
		return true
	}
	return withinEdits(restA, restB, edits) || withinEdits(restA, b, edits) || withinEdits(a, restB, edits)
}

// cutLetter returns the first letter of s, in ASCII lower case, and the rest. That letter is -1 if s is empty.
func cutLetter(s string) (first rune, rest string) {
	if s == "" {
		return -1, ""
	}
	first, size := utf8.DecodeRuneInString(s)
	if 'A' <= first && first <= 'Z' {
		first += 'a' - 'A'
	}
	return first, s[size:]
}

// HexBits parses a hexadecimal number with the prefix 0x.
func HexBits(text string) (uint64, bool) {
	if !strings.HasPrefix(text, "0x") {
		return 0, false
	}
	word, err := strconv.ParseUint(text[2:], 16, 64)
	return word, err == nil
}
