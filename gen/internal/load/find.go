package load

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"regexp"
	"strings"
)

const wildcard = "..."

// A Pattern names directories as it does for the go command: "..." in it stands for any text, slashes too.
// The pattern "src/lex.../gen" has the Top "src" and the rest "lex.../gen".
type Pattern struct {
	Top string // the directory that holds all that it names

	rest  string         // from the element that has the first wildcard; "" if there is none
	match *regexp.Regexp // for the paths from Top that rest names
}

// ParsePattern reads a pattern from the command line.
func ParsePattern(text string) Pattern {
	text = path.Clean(filepath.ToSlash(text))
	literal, _, hasWildcard := strings.Cut(text, wildcard)
	if !hasWildcard {
		return Pattern{Top: filepath.FromSlash(text)}
	}
	top, _ := path.Split(literal)
	rest := text[len(top):]
	return Pattern{Top: filepath.Clean(top), rest: rest, match: compileWildcards(rest)}
}

// compileWildcards turns a pattern into a regular expression. As for the go command, "a/..." matches "a" too.
func compileWildcards(pattern string) *regexp.Regexp {
	stem, takesAllBelow := strings.CutSuffix(pattern, "/"+wildcard)
	stem = strings.ToValidUTF8(stem, "\ufffd") // regexp refuses anything else
	expression := strings.ReplaceAll(regexp.QuoteMeta(stem), regexp.QuoteMeta(wildcard), ".*")
	if takesAllBelow {
		expression += "(/.*)?"
	}
	return regexp.MustCompile("(?s)^" + expression + "$")
}

// Find returns the directories that the pattern names, given its Top on disk or in a commit. Like the go command,
// it leaves out hidden directories, testdata, vendored code, other modules and whatever go.mod ignores.
func (p Pattern) Find(top Dir) ([]Dir, error) {
	if p.rest == "" {
		return []Dir{top}, nil
	}
	s := search{Pattern: p, module: moduleOf(top)}
	err := s.visit(top, "")
	return s.found, err
}

// A search is one walk of the directories below the Top of a pattern.
type search struct {
	Pattern
	module *module // the one around Top, or nil
	found  []Dir
}

// visit searches dir and the directories below it. relative is the path of dir from Top.
func (s *search) visit(dir Dir, relative string) error {
	if s.module != nil && s.module.ignores(dir) {
		return nil
	}
	if s.match.MatchString(relative) {
		s.found = append(s.found, dir)
	}
	// A directory named vendor can be a package. What lies below it is vendored, and must be asked for by name.
	if path.Base(relative) == "vendor" && !strings.Contains(s.rest, "vendor/") {
		return nil
	}
	entries, err := dir.tree.list(dir.path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("cannot list %s: %w", dir.Name, withoutPath(err))
	}
	prefix, _, _ := strings.Cut(s.rest, wildcard) // every match starts with this
	for _, e := range entries {
		if !e.isDir || isHidden(e.name) || e.name == "testdata" {
			continue
		}
		child := dir.child(e.name)
		childRelative := path.Join(relative, e.name)
		if !strings.HasPrefix(childRelative, prefix) || child.IsModule() {
			continue
		}
		if err := s.visit(child, childRelative); err != nil {
			return err
		}
	}
	return nil
}
