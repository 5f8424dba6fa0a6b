// Package load reads what a rule package is made of: its TOML files as trees
// with positions, its templates, and the names that its output package already declares.
//
// It has three parts, which can be read in any order.
//
// Parsing TOML. [Parse] turns a file into a tree of [Node]s:
//
//	node.go      the tree
//	parse.go     runs the locator and then the TOML library
//	locate.go    the locator, which finds the keys and the position of everything
//	sketch.go    a forgiving parser, for files that are being typed in an editor
//	cursor.go    the scanning that those two share
//	strings.go   quotes and escapes, to find where a byte of a string stands in the file
//
// Finding files. [Open] returns a [Dir], which reads files in the same way wherever they are:
//
//	dir.go       directories and includes
//	tree.go      the sources of files: the disk, an fs.FS or the bundled packs
//	overlay.go   the disk with an editor's unsaved buffers on top
//	past.go      the disk as it was at a git commit
//	git.go       runs git for past.go
//	checkout.go  names a file from the root of its repository, without git
//	find.go      patterns such as ./...
//	paths.go     helpers for paths
//
// Reading Go. [ReadHost] returns what the hand-written files of the output package declare:
//
//	host.go        the names and imports of those files
//	constraint.go  build constraints, which decide whether a file counts
//	module.go      go.mod
//	gosource.go    whole Go packages, for `rulec import`
package load
