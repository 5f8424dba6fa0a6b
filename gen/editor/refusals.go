package editor

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rulec/rulec/gen/internal/diag"
)

// This file has the reasons for which a rename is refused. Each error is shown to the user.

var errNoName = errors.New("there is no name here that the rules declare")

// checkRenamable fails if the declaration of a symbol, or one of its uses, cannot be edited.
func checkRenamable(s *symbol) error {
	name := diag.Quote(s.name)
	origin := s.origin
	isLoopPattern := strings.Contains(s.name, "{") // such as "r{n}"
	isFromLoop := isLoopPattern || !s.isWritten()
	switch {
	case isBundled(origin.file.path):
		return fmt.Errorf("%s comes from %s, which is bundled with rulec", name, filepath.Dir(origin.file.path))
	case origin.hasLoop() && isFromLoop:
		return fmt.Errorf("%s is made by the loop at %v; change that by hand", name, origin.pos())
	case !s.isWritten():
		return fmt.Errorf("%s is derived from %s at %v; rename that", name, diag.Quote(origin.Text), origin.pos())
	}
	return checkNoBundledUse(s)
}

func checkNoBundledUse(s *symbol) error {
	for _, m := range s.mentions {
		if isBundled(m.token.file.path) {
			return fmt.Errorf("%s is used at %v, which is bundled with rulec", diag.Quote(s.name), m.token.pos())
		}
	}
	return nil
}

// findComputedUse returns an error about a use of s whose name is not written out, or nil if there is none.
//
// Such a use does not always prevent a rename: a row in the middle of a range of rows is one too. But if the rename
// does fail, it is the likely cause.
func findComputedUse(s *symbol) error {
	for _, m := range s.mentions {
		if m.isComputed {
			return fmt.Errorf("the name %s is computed at %v; change that by hand", diag.Quote(s.name), m.token.pos())
		}
	}
	return nil
}

// checkNotComparedAsText fails if a template or an expression may compare the name with a string, as in key == "add".
// After a rename such a test would silently stop matching.
func (w *Workspace) checkNotComparedAsText(s packageSymbol) error {
	quoted := `"` + s.name + `"`
	backquoted := "`" + s.name + "`"
	for _, template := range s.index.templates {
		text := w.read(filepath.Join(s.index.dir, template)).source.Text
		if strings.Contains(text, quoted) || strings.Contains(text, backquoted) {
			return fmt.Errorf("the template %s has %s as text; change both by hand", template, diag.Quote(s.name))
		}
	}
	if !s.is(Row) { // an expression can read only the name of a row, as `key`
		return nil
	}
	for t := range s.index.allTokens {
		comparesKey := containsWord(t.Text, "key") && strings.Contains(t.Text, quoted)
		isKnownUse := slices.ContainsFunc(t.mentions, func(m *mention) bool { return m.symbol == s.symbol })
		if comparesKey && !isKnownUse && t.keyPath.key != docKey {
			return fmt.Errorf("%v compares a key with the text %s; change both by hand", t.pos(), diag.Quote(s.name))
		}
	}
	return nil
}

// checkSameMeanings fails if any name stands for something else after the edits, as when the new name was taken.
func checkSameMeanings(before, after *index) error {
	for t := range before.allTokens {
		edited := after.sameToken(t)
		if edited == nil || !slices.Equal(mentionedOrigins(t), mentionedOrigins(edited)) {
			return fmt.Errorf("%s at %v would then mean something else", diag.Quote(t.Text), t.pos())
		}
	}
	return nil
}

// mentionedOrigins returns the sorted ids of the tokens that declare the names in t.
func mentionedOrigins(t *token) (ids []string) {
	for _, m := range t.mentions {
		ids = append(ids, m.symbol.origin.id())
	}
	slices.Sort(ids)
	return ids
}
