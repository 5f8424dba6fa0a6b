// Package storage tests generated enums and flags with the libraries that store and send them.
// The tests themselves, and their rules, are in testdata/module.
package storage

import (
	"testing"

	"github.com/rulec/rulec/tests/kit"
)

// The tests are a module of their own, so that pflag and SQLite stay out of the module graph of rulec's users.
func TestLibraries(t *testing.T) {
	kit.Slow(t)
	m := &kit.Module{T: t, Dir: t.TempDir()}
	m.CopyFrom("testdata/module")
	m.Generate()
	m.Run("go", "test", "./...")
}
