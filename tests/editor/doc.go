// Package editor tests `rulec lsp` as editors use it: over the standard input and output of the real command.
//
// The client is kit.Editor. Most tests work on a copy of testdata/project, in which the package app includes the
// package base. Start with main_test.go, which has the helpers; each other file tests the feature that it is named for.
// In the text of a test, "‸" marks the place of the cursor.
package editor
