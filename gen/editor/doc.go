// Package editor answers the questions that an editor asks about rule files while they are being typed. It is the
// core of `rulec lsp`, but knows no protocol.
//
// Make a [Workspace] with [New], give it the text of each open file with [Workspace.Edit], and then ask it:
//
//   - [Workspace.Problems] for the errors and warnings.
//   - [Workspace.Complete] for the names that may stand at the cursor.
//   - [Workspace.Hover], [Workspace.Definition] and [Workspace.References] about the name at the cursor.
//   - [Workspace.Outline] for the structure of a file.
//   - [Workspace.Rename] for the edits that rename something.
//
// Except for renaming, the files need not be valid TOML.
package editor

// For those who work on this package: it resolves no names itself. The compiler records each name that it resolves,
// which gives definitions and references. For a name that it cannot resolve it lists the names that it knows, which
// gives completions. A new key of the rule format therefore needs no code here.
//
// Read the files in this order:
//
//   - Basics. workspace.go has the buffers and caches, and packages.go finds the packages that read a file.
//     file.go and position.go deal with text.
//   - Names. index.go records which name stands where, with the help of token.go, keypath.go, declarations.go and
//     partial.go. navigate.go and hover.go read the index.
//   - Completion. complete.go, which uses cursor.go and trial.go.
//   - Renaming. rename.go, which uses replacements.go and refusals.go.
//   - problems.go and outline.go stand alone.
