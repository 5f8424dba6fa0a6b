// Package conformance runs the generated packs against what real compilers were recorded to answer.
package conformance
