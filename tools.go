// Package rulec is the root of the repository. The compiler is package gen, and the command is cmd/rulec.
package rulec

//go:generate go run ./cmd/rulec gen --strict ./rules/...
