// Package gen is the rulec compiler as a library. It compiles TOML tables, called rules, into Go lookup code and its
// tests. It returns values and prints nothing, and all of it is safe for concurrent use.
//
// # Compiling and inspecting
//
// A rule package is a directory that holds a rulec.toml. A [Source] says where one is: get it from [OnDisk], from
// [InFS] for any [io/fs.FS], or from [Find] for a pattern such as "./...". Then:
//
//   - [Source.Compile] returns the generated files, in memory.
//   - [Source.Check] returns only the errors and warnings, and is much faster.
//   - [Source.Load] returns a [Package], which answers queries and can be compared with another by [Diff].
//
// # Writing files
//
// [NewPlan] works out what `rulec gen` would change on disk, and [Plan.Apply] makes those changes. The only other
// calls that write are [Init] and, when it is asked for a test, [ImportGo].
//
// # Errors
//
// Every error that the package returns is a [Diagnostics], which gives the place of each fault and a way to fix it.
// The one exception is the error of a context that is done.
package gen

// For those who work on this package: it leads the data through the phases in gen/internal, in one direction.
//
//	load → spec → lower → model → prove → plan, emit, view → write
//
// Only the two ends touch the disk. Read the files in this order:
//
//   - source.go has the entry points.
//   - inputs.go reads all that a rule package depends on.
//   - gen.go turns that into files in memory, helped by pages.go, template_names.go and go_version.go.
//   - build.go compares those files with the disk, and writes them. find.go expands its patterns, owners.go keeps
//     two packages from writing one file, and leftovers.go deals with the files that are no longer generated.
//   - diagnostic.go and render.go give errors their public form.
//
// Each of the other files serves one or two commands: package.go, query.go, diff.go, diff_git.go, import.go, init.go.
