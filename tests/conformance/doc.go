// Package conformance runs generated code against what real compilers were recorded to answer.
// The recordings are in tests/testdata, whose README says where each comes from.
//
// The files whose names start with clang, flang and openmp test the packs in the directory generated, and
// cost_test.go checks that those neither allocate nor run code at start-up. The files overloads_test.go,
// riscv_test.go and x86_test.go have rules of their own, which they generate and build.
package conformance
