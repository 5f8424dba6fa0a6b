package harness

import (
	"fmt"
	"unicode/utf8"
)

// FalseHit returns a corrupted form of the key s that a lookup wrongly accepts, or "" if there is none.
// It tries only invalid UTF-8, which cannot be another key. find calls the lookup with a text
// in place of s, and tried remembers the keys of earlier calls.
func FalseHit[T comparable](tried map[string]bool, s string, find func(string) T) string {
	hit, miss := find(s), find("\xff")
	key := fmt.Sprint(s, hit)
	if hit == miss || tried[key] {
		return ""
	}
	tried[key] = true
	// Later keys get fewer corruptions each, which keeps the test of a large table quick.
	for c := 0x80; c <= 0xff; c += 1 + len(tried)/128 {
		invalid := string([]byte{byte(c)})
		for at := 0; at < len(s); at++ {
			for _, near := range []string{s[:at] + invalid + s[at+1:], s[:at] + invalid} {
				if find(near) != miss && !utf8.ValidString(near) {
					return near
				}
			}
		}
	}
	return ""
}
