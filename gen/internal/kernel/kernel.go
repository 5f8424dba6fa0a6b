// Package kernel holds the fixed algorithms that generated code needs at run time.
//
// The interpreter imports them and the emitter copies their source, so each is
// written once. A kernel uses the standard library alone, and no min or max, which
// a host package may have declared for itself. Its top-level names start with the
// kernel's name, which the emitter replaces, but for those that users see as they are.
package kernel

import "embed"

// Source holds the files that the emitter copies.
//
//go:embed load.go hash.go lazy.go matrix.go variant*.go
var Source embed.FS
