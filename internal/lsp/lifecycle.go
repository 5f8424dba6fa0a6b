package lsp

import (
	"context"
	"encoding/json"
	"slices"

	"github.com/sourcegraph/jsonrpc2"
	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/rulec/rulec/gen/editor"
)

// A phase says how far the conversation with the editor has come.
type phase int

const (
	starting phase = iota // until the "initialize" request
	running
	shutDown // after the "shutdown" request
)

// initializeParams has only the fields that rulec reads, so that no capability of a newer protocol can fail to decode.
type initializeParams struct {
	RootURI          protocol.DocumentUri
	WorkspaceFolders []protocol.WorkspaceFolder
	Capabilities     struct {
		Workspace struct {
			DidChangeWatchedFiles protocol.DidChangeWatchedFilesClientCapabilities
		}
	}
}

// roots returns the directories that the editor has open, without duplicates.
func (p initializeParams) roots() (roots []string) {
	folders := append(p.WorkspaceFolders, protocol.WorkspaceFolder{URI: p.RootURI})
	for _, folder := range folders {
		root := fileOf(folder.URI)
		if root != "" && !slices.Contains(roots, root) {
			roots = append(roots, root)
		}
	}
	return roots
}

// initialize handles the first request, in which the editor and the server tell each other what they can do.
func (s *server) initialize(raw json.RawMessage) (*protocol.InitializeResult, error) {
	params, err := decodeParams[initializeParams](raw)
	if err != nil {
		return nil, err
	}
	s.phase = running
	canWatch := params.Capabilities.Workspace.DidChangeWatchedFiles.DynamicRegistration
	s.needsWatcher = canWatch != nil && *canWatch
	s.state.Workspace = editor.New(params.roots()...) // safe to change, as no other goroutine has seen this state yet
	return &protocol.InitializeResult{
		ServerInfo:   &protocol.InitializeResultServerInfo{Name: "rulec"},
		Capabilities: capabilities(),
	}, nil
}

func capabilities() protocol.ServerCapabilities {
	triggers := []string{`"`, "'", ".", "!", "(", "[", "|"}
	actions := []protocol.CodeActionKind{protocol.CodeActionKindQuickFix}
	return protocol.ServerCapabilities{
		TextDocumentSync: protocol.TextDocumentSyncOptions{
			OpenClose: pointerTo(true),
			Change:    pointerTo(protocol.TextDocumentSyncKindIncremental),
			Save:      true,
		},
		CompletionProvider:     &protocol.CompletionOptions{TriggerCharacters: triggers},
		CodeActionProvider:     protocol.CodeActionOptions{CodeActionKinds: actions},
		RenameProvider:         protocol.RenameOptions{PrepareProvider: pointerTo(true)},
		HoverProvider:          true,
		DefinitionProvider:     true,
		ReferencesProvider:     true,
		DocumentSymbolProvider: true,
	}
}

// registerWatcher asks the editor to report changes on disk to the files that rules can depend on.
func (s *server) registerWatcher(ctx context.Context, conn *jsonrpc2.Conn) error {
	if !s.needsWatcher {
		return nil
	}
	s.needsWatcher = false
	watch := protocol.Registration{
		ID:     "files",
		Method: protocol.MethodWorkspaceDidChangeWatchedFiles,
		RegisterOptions: protocol.DidChangeWatchedFilesRegistrationOptions{
			Watchers: []protocol.FileSystemWatcher{{GlobPattern: "**/*.{toml,tmpl,go,mod}"}},
		},
	}
	params := protocol.RegistrationParams{Registrations: []protocol.Registration{watch}}
	// Do not wait for the reply: this goroutine is the one that would have to read it.
	_, err := conn.DispatchCall(ctx, protocol.ServerClientRegisterCapability, params)
	return err
}

// shutdown waits until the pending requests are answered, and then stops the work on diagnostics.
func (s *server) shutdown() {
	s.pending.Wait()
	s.state.cancel(errStale)
	s.phase = shutDown
}
