package kernel

// Inline calls a function literal. The compiler inlines much larger literals than named functions,
// so the string and []byte forms of a lookup can share one body without paying for a call.
func Inline[T interface{}](literal func() T) T { return literal() }

// InlineLookup calls a function literal. The compiler inlines much larger literals than named functions,
// so the string and []byte forms of a lookup can share one body without paying for a call.
func InlineLookup[T interface{}](literal func() (T, bool)) (T, bool) { return literal() }

// InlineStep calls a function literal. The compiler inlines much larger literals than named functions,
// so the string and []byte forms of a search can share one body without paying for a call.
func InlineStep[T interface{}](literal func() (T, int, bool)) (T, int, bool) { return literal() }
