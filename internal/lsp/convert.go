package lsp

import (
	"maps"
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/rulec/rulec/gen/editor"
)

// fileOf returns the absolute path that a file: URI names, or "" for any other URI.
func fileOf(uri protocol.DocumentUri) string {
	parsed, err := url.Parse(uri)
	if err != nil || parsed.Scheme != "file" {
		return ""
	}
	path := parsed.Path
	if parsed.Host != "" && parsed.Host != "localhost" {
		path = "//" + parsed.Host + path // a network share
	}
	// On Windows, file:///C:/dir names C:/dir.
	if withoutSlash := strings.TrimPrefix(path, "/"); filepath.VolumeName(withoutSlash) != "" {
		path = withoutSlash
	}
	if !filepath.IsAbs(path) {
		return ""
	}
	return filepath.Clean(path)
}

// pathOf is like fileOf, but returns the path by which the workspace knows the file, without symbolic links.
func pathOf(uri protocol.DocumentUri) string {
	file := fileOf(uri)
	if file == "" {
		return ""
	}
	return editor.Path(file)
}

// uriOf is the inverse of pathOf.
func (s *state) uriOf(path string) protocol.DocumentUri {
	if open, isOpen := s.documents[path]; isOpen {
		return open.uri
	}
	slashed := filepath.ToSlash(s.withEditorLinks(path))
	uri := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(slashed, "/")}
	return uri.String()
}

// withEditorLinks returns a path to a file through the same symbolic links by which the editor has opened other files.
// Given another path, the editor would show the file as one from outside the project.
func (s *state) withEditorLinks(path string) string {
	for _, openPath := range slices.Sorted(maps.Keys(s.documents)) {
		relative, _ := filepath.Rel(openPath, path)
		asOpened := fileOf(s.documents[openPath].uri)
		linked := filepath.Join(asOpened, relative)
		if linked == path || editor.Path(linked) == path {
			return linked
		}
	}
	return path
}

func (s *state) locationOf(r editor.Range) protocol.Location {
	return protocol.Location{URI: s.uriOf(r.File), Range: rangeOf(r)}
}

func (s *state) workspaceEdit(edits ...editor.Edit) *protocol.WorkspaceEdit {
	byFile := map[string][]protocol.TextEdit{}
	for _, edit := range edits {
		byFile[edit.Range.File] = append(byFile[edit.Range.File], textEditOf(edit))
	}
	changes := map[protocol.DocumentUri][]protocol.TextEdit{}
	for path, textEdits := range byFile {
		changes[s.uriOf(path)] = textEdits
	}
	return &protocol.WorkspaceEdit{Changes: changes}
}

func textEditOf(edit editor.Edit) protocol.TextEdit {
	return protocol.TextEdit{Range: rangeOf(edit.Range), NewText: edit.Text}
}

func rangeOf(r editor.Range) protocol.Range {
	return protocol.Range{
		Start: protocol.Position{Line: protocol.UInteger(r.Start.Line), Character: protocol.UInteger(r.Start.Column)},
		End:   protocol.Position{Line: protocol.UInteger(r.End.Line), Character: protocol.UInteger(r.End.Column)},
	}
}

func positionOf(p protocol.Position) editor.Position {
	return editor.Position{Line: int(p.Line), Column: int(p.Character)}
}

// pointerTo is for the optional fields of the protocol, which are pointers.
func pointerTo[T any](value T) *T { return &value }
