package harness

import (
	"strings"
	"testing"
)

// A WordForm wraps one of the functions that look up a word, so that all can be called alike.
type WordForm[T comparable] struct {
	name string
	find func(src string, start, end int) (T, bool)
}

// PlainForm wraps a function that takes the word itself.
func PlainForm[S string | []byte, T comparable](name string, find func(S) (T, bool)) WordForm[T] {
	return WordForm[T]{name, func(src string, start, end int) (T, bool) { return find(S(src[start:end])) }}
}

// AtForm wraps a function that takes a source and the word's offsets in it.
func AtForm[S string | []byte, T comparable](name string, find func(S, int, int) (T, bool)) WordForm[T] {
	return WordForm[T]{name, func(src string, start, end int) (T, bool) { return find(S(src), start, end) }}
}

// AllForms wraps the four functions of a lookup that have their usual names.
func AllForms[T comparable](name string, plain func(string) (T, bool), bytes func([]byte) (T, bool),
	at func(string, int, int) (T, bool), bytesAt func([]byte, int, int) (T, bool)) []WordForm[T] {
	return []WordForm[T]{
		PlainForm(name, plain), PlainForm(name+"Bytes", bytes), AtForm(name+"At", at), AtForm(name+"BytesAt", bytesAt),
	}
}

// CheckWord looks up s in each form. It varies the text after s, as a lookup may read past the word.
func CheckWord[T comparable](t testing.TB, forms []WordForm[T], s string, want T, found bool) {
	src, end := "<"+s+strings.Repeat("\xff", 16), 1+len(s)
	for _, form := range forms {
		for _, size := range []int{end, 8, 9, 16, 17, len(src)} {
			if size < end {
				continue
			}
			if got, ok := form.find(src[:size], 1, end); got != want || ok != found {
				t.Fatalf("%s(%q) = %s, %t; want %s, %t", form.name, s, Show(got), ok, Show(want), found)
			}
		}
	}
}

// InDialect adds the name of a dialect to the failure messages of some forms.
func InDialect[T comparable](dialect string, forms []WordForm[T]) []WordForm[T] {
	for i := range forms {
		forms[i].name = "in " + dialect + ", " + forms[i].name
	}
	return forms
}
