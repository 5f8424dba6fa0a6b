package harness

import (
	"errors"
	"testing"
)

// Message returns the text of an error, or "" for none.
func Message(err error) string {
	if err == nil {
		return ""
	}
	return err.Error()
}

// WrappingMessage returns the text of err, with a complaint added unless err wraps the other error.
func WrappingMessage(err, wrapped error) string {
	if err != nil && !errors.Is(err, wrapped) {
		return err.Error() + ", which does not wrap " + wrapped.Error()
	}
	return Message(err)
}

// Collect returns all that an iterator yields. It first checks that the iterator can stop early.
func Collect[T interface{}](t *testing.T, iterator func(yield func(T) bool)) (items []T) {
	yields := 0
	iterator(func(T) bool { yields++; return false })
	if yields > 1 {
		t.Fatalf("an iterator of %T goes on after it is told to stop", items)
	}
	iterator(func(item T) bool { items = append(items, item); return true })
	return items
}

// Same reports whether two lists have the same items.
func Same[T comparable](a, b []T) bool {
	same := len(a) == len(b)
	for i := 0; same && i < len(a); i++ {
		same = a[i] == b[i]
	}
	return same
}

// Contains reports whether a list has an item.
func Contains[T comparable](list []T, item T) bool {
	for _, other := range list {
		if other == item {
			return true
		}
	}
	return false
}

// Panics reports whether a function panics when it is given an index.
func Panics[T interface{}](at func(int) T, index int) (panicked bool) {
	defer func() { panicked = recover() != nil }()
	at(index)
	return false
}

// Parsed parses a text, and fails the test on an error.
func Parsed[T interface{}](t *testing.T, parse func(string) (T, error), text string) T {
	value, err := parse(text)
	if err != nil {
		t.Fatalf("%q does not parse: %v", text, err)
	}
	return value
}

// AllParsed is Parsed for several texts.
func AllParsed[T interface{}](t *testing.T, parse func(string) (T, error), texts []string) (values []T) {
	for _, text := range texts {
		values = append(values, Parsed(t, parse, text))
	}
	return values
}

// Reasons calls why for the index of each candidate, and for the invalid index at either end.
func Reasons(why func(int) string, candidates int) (reasons []string) {
	for i := -1; i <= candidates; i++ {
		reasons = append(reasons, why(i))
	}
	return reasons
}

// Yes is a lazy input that is true. One that is false is left nil.
func Yes() bool { return true }

// Watched wraps a lazy input, so that each call appends its name to asked.
func Watched(asked *[]string, name string, input func() bool) func() bool {
	return func() bool {
		*asked = append(*asked, name)
		return input != nil && input()
	}
}
