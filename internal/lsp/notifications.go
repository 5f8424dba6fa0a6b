package lsp

import (
	"context"
	"encoding/json"
	"errors"
	"maps"

	"github.com/sourcegraph/jsonrpc2"
	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/rulec/rulec/gen/editor"
)

// onNotification acts on a message that needs no reply.
// As the protocol asks, it ignores those that it does not know, and those before "initialize" or after "shutdown".
func (s *server) onNotification(ctx context.Context, conn *jsonrpc2.Conn, method string, raw json.RawMessage) error {
	if method == protocol.MethodExit {
		s.finish()
		return nil
	}
	if s.phase != running {
		return nil
	}
	switch method {
	case protocol.MethodInitialized:
		return s.registerWatcher(ctx, conn)
	case protocol.MethodCancelRequest:
		return s.cancelRequest(raw)
	case protocol.MethodTextDocumentDidOpen:
		return s.didOpen(ctx, raw)
	case protocol.MethodTextDocumentDidChange:
		return s.didChange(ctx, raw)
	case protocol.MethodTextDocumentDidClose:
		return s.didClose(ctx, raw)
	case protocol.MethodTextDocumentDidSave, protocol.MethodWorkspaceDidChangeWatchedFiles:
		s.replaceState(ctx, s.state.Reload(), s.state.documents)
	}
	return nil
}

func (s *server) cancelRequest(raw json.RawMessage) error {
	params, err := decodeParams[struct{ ID jsonrpc2.ID }](raw)
	if err != nil {
		return err
	}
	if stored, isPending := s.cancels.Load(params.ID); isPending {
		cancel := stored.(context.CancelCauseFunc)
		cancel(errCancelled)
	}
	return nil
}

func (s *server) didOpen(ctx context.Context, raw json.RawMessage) error {
	params, err := decodeParams[protocol.DidOpenTextDocumentParams](raw)
	if err != nil {
		return err
	}
	opened := params.TextDocument
	s.setBuffer(ctx, document{uri: opened.URI, version: opened.Version}, opened.Text)
	return nil
}

func (s *server) didChange(ctx context.Context, raw json.RawMessage) error {
	params, err := decodeParams[protocol.DidChangeTextDocumentParams](raw)
	if err != nil {
		return err
	}
	changed := params.TextDocument
	path := pathOf(changed.URI)
	text, isOpen := s.state.Buffer(path)
	if path != "" && !isOpen {
		return errors.New(changed.URI + " is not open")
	}
	text = applyChanges(text, params)
	s.setBuffer(ctx, document{uri: changed.URI, version: changed.Version}, text)
	return nil
}

// applyChanges returns the text of a buffer after the changes. Each change applies to the result of the one before.
func applyChanges(text string, params protocol.DidChangeTextDocumentParams) string {
	for _, change := range params.ContentChanges {
		switch change := change.(type) {
		case protocol.TextDocumentContentChangeEventWhole:
			text = change.Text
		case protocol.TextDocumentContentChangeEvent:
			start := positionOf(change.Range.Start).In(text)
			end := positionOf(change.Range.End).In(text)
			end = max(start, end) // a range that runs backwards counts as empty
			text = text[:start] + change.Text + text[end:]
		}
	}
	return text
}

func (s *server) didClose(ctx context.Context, raw json.RawMessage) error {
	params, err := decodeParams[protocol.DidCloseTextDocumentParams](raw)
	if err != nil {
		return err
	}
	path := pathOf(params.TextDocument.URI)
	documents := maps.Clone(s.state.documents)
	delete(documents, path)
	s.replaceState(ctx, s.state.Close(path), documents)
	return nil
}

// setBuffer moves to a state in which a document is open and has the given text.
func (s *server) setBuffer(ctx context.Context, d document, text string) {
	path := pathOf(d.uri)
	if path == "" { // a buffer with no file belongs to no package
		return
	}
	documents := map[string]document{}
	maps.Copy(documents, s.state.documents)
	documents[path] = d
	s.replaceState(ctx, s.state.Edit(path, text), documents)
}

// replaceState cancels all work on the current state, and has the publisher check a new one.
func (s *server) replaceState(ctx context.Context, workspace *editor.Workspace, documents map[string]document) {
	s.state.cancel(errStale)
	s.state = newState(ctx, workspace, documents)
	s.publisher.schedule(s.state)
}
