// Package write brings the files on disk up to date with what a run has generated. It never overwrites or removes
// a hand-written file, and it applies all the changes of a run or none.
//
// A caller adds the [Output] of each rule package to a [Plan], and then either lists the plan's changes, as
// `rulec check` does, or calls [Plan.Apply].
//
// Read the files in this order:
//
//   - output.go and change.go: what a package generates, and the change to one file.
//   - plan.go: compares outputs with the disk.
//   - apply.go: makes the changes, and rolls them back if one fails.
//   - notice.go and language.go: the "Code generated" line that tells generated files from hand-written ones.
//   - record.go: how a run finds the files that earlier runs wrote.
//   - region.go: fills the marked parts of a hand-written file.
package write
