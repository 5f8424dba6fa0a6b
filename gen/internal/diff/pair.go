package diff

// A pair is one thing as the old and the new version have it.
// In a pair of pointers, a half is nil if that version lacks the thing.
type pair[T any] struct{ old, new T }

func pairOf[T any](before, after T) pair[T] { return pair[T]{old: before, new: after} }

// both applies f to the old half of a pair, and then to the new half.
func both[T, U any](p pair[T], f func(T) U) pair[U] { return pairOf(f(p.old), f(p.new)) }

// inBoth reports whether both versions have the thing.
func inBoth[T any](p pair[*T]) bool { return p.old != nil && p.new != nil }

// newest returns the new half of a pair, or the old half if the thing was removed.
func newest[T any](p pair[*T]) *T {
	if p.new != nil {
		return p.new
	}
	return p.old
}

// present returns the halves of a pair that are not nil, the old one first.
func present[T any](p pair[*T]) (halves []*T) {
	for _, half := range []*T{p.old, p.new} {
		if half != nil {
			halves = append(halves, half)
		}
	}
	return halves
}

// match pairs the items that have the same name.
// The pairs are in the order of the new items, followed by the items that were removed.
func match[T any](items pair[[]*T], name func(*T) string) []pair[*T] {
	unmatched := make(map[string]*T, len(items.old))
	for _, item := range items.old {
		unmatched[name(item)] = item
	}
	pairs := make([]pair[*T], 0, len(items.new))
	for _, item := range items.new {
		pairs = append(pairs, pairOf(unmatched[name(item)], item))
		delete(unmatched, name(item))
	}
	for _, item := range items.old {
		if unmatched[name(item)] != nil {
			pairs = append(pairs, pair[*T]{old: item})
		}
	}
	return pairs
}

// shared is like match, but leaves out the items that only one version has.
func shared[T any](items pair[[]*T], name func(*T) string) []pair[*T] {
	var pairs []pair[*T]
	for _, p := range match(items, name) {
		if inBoth(p) {
			pairs = append(pairs, p)
		}
	}
	return pairs
}
