package kit

import (
	"flag"
	"strconv"
	"sync"
	"testing"

	"pgregory.net/rapid"
)

// rapidFlags guards rapid's flags. They are global, and the only way to give it a seed and a number of checks.
var rapidFlags sync.Mutex

// flagsOnCommandLine returns the names of the flags that the user has set.
// It looks only once, because afterwards the flags that Check has set would count too.
var flagsOnCommandLine = sync.OnceValue(func() map[string]bool {
	given := map[string]bool{}
	flag.Visit(func(f *flag.Flag) { given[f.Name] = true })
	return given
})

// Check tries a property the given number of times, from a fixed seed.
// The flags -rapid.checks and -rapid.seed override both, for a longer search.
func Check(t *testing.T, checks int, property func(*rapid.T)) {
	t.Helper()
	rapidFlags.Lock()
	defer rapidFlags.Unlock()
	defaults := map[string]string{"rapid.seed": "1", "rapid.checks": strconv.Itoa(checks), "rapid.nofailfile": "true"}
	for name, value := range defaults {
		if !flagsOnCommandLine()[name] {
			Must(t, flag.Set(name, value))
		}
	}
	rapid.Check(t, property)
}
