// Package kernel holds the fixed algorithms that generated code needs at run time.
//
// The interpreter imports them and the emitter copies their source, so each is written once.
// The files fall into these groups:
//
//   - text.go, numbers.go and inline.go have small helpers for the inner loop of a lookup;
//   - hash.go, scan.go and match.go find a key, the end of a word, and the longest key at an offset;
//   - lazy.go, parse.go and encoding.go serve lazy inputs, the parsers of enums, and encoders;
//   - matrix*.go choose among overloads, starting from [MatrixShape];
//   - variant_*.go choose among variants, starting from [VariantSystem].
//
// A copy must build in any package. So a kernel keeps to the language and the library of Go 1.18, and
// avoids the predeclared names that packages often declare for themselves: any, min, max, new, make,
// copy and panic. The copy renames every top-level name, in comments too, so a comment must not use
// such a name as an ordinary word. Users read these comments in their own repositories.
package kernel

import "embed"

// The files that the emitter copies.
var (
	// Shared holds what all the definitions of a package share one copy of.
	//
	//go:embed text.go numbers.go inline.go hash.go scan.go match.go lazy.go parse.go matrix*.go encoding.go
	Shared embed.FS

	// Variant holds what each variant system has a copy of, so that its selectors have a type of their own.
	//
	//go:embed variant_*.go
	Variant embed.FS
)
