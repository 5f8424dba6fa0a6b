package gofile

import (
	"iter"
	"maps"
	"path"
	"regexp"
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/rulec/rulec/gen/internal/chars"
)

// A Scope chooses the private names of generated code: helpers, locals and imports. If the host
// package or the generated API has such a name already, the private one gets a trailing underscore.
type Scope struct {
	taken       func(name string) bool
	mentioned   func(name string) bool
	given       map[string]bool   // every name that the scope has returned
	locals      map[string]Expr   // by the name that was asked for
	imports     map[string]string // from path to name
	predeclared map[string]Expr   // those of Go's own names that the code uses
}

// NewScope returns the scope of a package. taken reports whether the package declares or imports a name.
// mentioned reports whether generated code may also refer to that name, so that no local may shadow it.
func NewScope(taken, mentioned func(name string) bool) *Scope {
	return &Scope{
		taken:       taken,
		mentioned:   mentioned,
		given:       map[string]bool{},
		locals:      map[string]Expr{},
		imports:     map[string]string{},
		predeclared: map[string]Expr{},
	}
}

// claim appends underscores to name until it is neither given out nor reserved, and gives it out.
func (s *Scope) claim(name string, reserved func(string) bool) string {
	for s.given[name] || reserved(name) {
		name += "_"
	}
	s.given[name] = true
	return name
}

// IsFree reports whether Declare would return name as it is.
func (s *Scope) IsFree(name string) bool { return !s.given[name] && !s.taken(name) }

// Declare returns a new name for a package-level declaration.
func (s *Scope) Declare(name string) string { return s.claim(name, s.taken) }

// Local returns a name for a local variable that shadows nothing which generated code refers to.
func (s *Scope) Local(name string) Expr {
	local, known := s.locals[name]
	if !known {
		local = Name(s.claim(name, s.mentioned))
		s.locals[name] = local
	}
	return local
}

var (
	majorVersion = regexp.MustCompile(`[/.]v\d+$`)
	notInName    = regexp.MustCompile(`^[^a-z]+|[^a-z0-9]`) // what a package name cannot start with or hold
)

// importName returns the name under which every file imports a package.
func (s *Scope) importName(importPath string) string {
	if s.imports[importPath] == "" {
		last := path.Base(majorVersion.ReplaceAllString(importPath, ""))
		usual := notInName.ReplaceAllString(chars.ToLower(last), "")
		if usual == "" || usual == "init" || usual == "main" || jen.IsReservedWord(usual) {
			usual += "pkg"
		}
		s.imports[importPath] = s.claim(usual, s.taken)
	}
	return s.imports[importPath]
}

// synonyms holds the predeclared types that have a second name.
var synonyms = map[string]string{"byte": "uint8", "uint8": "byte", "rune": "int32", "int32": "rune"}

// Predeclared returns one of Go's own names, such as len, and records that the code relies on it.
// If the host has redeclared a type that has a synonym, it returns the synonym.
func (s *Scope) Predeclared(name string) Expr {
	if synonym := synonyms[name]; synonym != "" && s.taken(name) {
		name = synonym
	}
	token, known := s.predeclared[name]
	if !known {
		token = Name(name)
		s.predeclared[name] = token
	}
	return token
}

// ReliedOn yields the predeclared names that have been asked for so far, sorted.
func (s *Scope) ReliedOn() iter.Seq[string] {
	return slices.Values(slices.Sorted(maps.Keys(s.predeclared)))
}

// Unexported returns a name with its first word in lower case: cudaMatch for CUDAMatch.
func Unexported(name string) string { return chars.LowerFirstWord(name) }
