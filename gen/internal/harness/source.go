// Package harness runs the tables of cases in generated tests. The emitter copies it
// there, under the same rules as a kernel.
package harness

import "embed"

// Source holds the files that the emitter copies.
//
//go:embed run.go values.go words.go
var Source embed.FS
