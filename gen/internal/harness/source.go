// Package harness holds the helpers of generated tests. The emitter copies the ones that
// a package's tests use into those tests, so this code keeps to the rules of package kernel.
package harness

import "embed"

// Source holds the files that the emitter copies.
//
//go:embed results.go misses.go show.go forms.go words.go steps.go
var Source embed.FS
