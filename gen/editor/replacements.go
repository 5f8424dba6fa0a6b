package editor

import (
	"maps"
	"slices"
	"strings"
)

// replacements collects the edits of a rename, by the id of the token that they change.
type replacements map[string]*tokenReplacements

// tokenReplacements holds the new names for some parts of one token. No two of the parts overlap.
type tokenReplacements struct {
	token *token
	names map[span]string
}

// add notes a new name for a part of a token. It does nothing if that overlaps a part that has one already.
func (rs replacements) add(t *token, part span, name string) {
	id := t.id()
	if rs[id] == nil {
		rs[id] = &tokenReplacements{token: t, names: map[span]string{}}
	}
	names := rs[id].names
	for earlier := range names {
		if earlier.overlaps(part) {
			return
		}
	}
	names[part] = name
}

// count returns the number of parts that have a new name.
func (rs replacements) count() (n int) {
	for _, r := range rs {
		n += len(r.names)
	}
	return n
}

// applyTo returns a workspace with the replacements made in its buffers.
func (rs replacements) applyTo(w *Workspace) *Workspace {
	buffers := maps.Clone(w.buffers)
	for f, splices := range rs.splicesByFile() {
		buffers[f.path] = applySplices(f.source.Text, splices)
	}
	return newWorkspace(w.roots, buffers)
}

// applySplices returns a text with the splices made. They must be sorted, and must not overlap.
func applySplices(text string, splices []splice) string {
	var result strings.Builder
	copied := 0
	for _, s := range splices {
		result.WriteString(text[copied:s.start])
		result.WriteString(s.text)
		copied = s.end
	}
	result.WriteString(text[copied:])
	return result.String()
}

// edits returns the replacements in their public form, sorted by file and position.
func (rs replacements) edits() (edits []Edit) {
	for f, splices := range rs.splicesByFile() {
		for _, s := range splices {
			edits = append(edits, f.editOf(s))
		}
	}
	slices.SortFunc(edits, func(a, b Edit) int { return compareRanges(a.Range, b.Range) })
	return edits
}

// splicesByFile returns the sorted splices of each file.
func (rs replacements) splicesByFile() map[*file][]splice {
	byPath := map[string]*file{} // each index has its own copy of a file, so choose one for each path
	byFile := map[*file][]splice{}
	for _, r := range rs {
		path := r.token.file.path
		if byPath[path] == nil {
			byPath[path] = r.token.file
		}
		f := byPath[path]
		byFile[f] = append(byFile[f], r.splices()...)
	}
	for _, splices := range byFile {
		slices.SortFunc(splices, func(a, b splice) int { return a.start - b.start })
	}
	return byFile
}

// splices returns a splice for each new name. But if any of them has to rewrite the whole token, as when it needs
// other quotes, it returns a single splice that holds all the new names.
func (r *tokenReplacements) splices() (splices []splice) {
	t := r.token.Token
	newText := t.Text
	rewritesToken := false
	lastFirst := func(a, b span) int { return b.start - a.start } // so that the offsets into newText stay valid
	for _, part := range slices.SortedFunc(maps.Keys(r.names), lastFirst) {
		name := r.names[part]
		newText = newText[:part.start] + name + newText[part.end:]
		s := spliceName(t, part, name)
		splices = append(splices, s)
		if s.start == t.Start {
			rewritesToken = true
		}
	}
	if rewritesToken {
		return []splice{spliceToken(t, newText)}
	}
	return splices
}
