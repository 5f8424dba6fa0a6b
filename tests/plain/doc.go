// Package plain holds the logic of the packs as one would write it by hand, and reads the recorded calls to run it on.
// The benchmarks time the generated code against it, and the conformance tests take it as a second opinion.
// A change that makes this code slower would therefore flatter rulec.
//
// cuda.go and use.go each mirror one definition of the Flang pack. For OpenMP, read openmp_sites.go for the
// recordings, openmp_selector.go for selectors, openmp_resolve.go for the logic, and openmp_random.go for random input.
package plain
