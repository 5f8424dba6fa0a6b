package lsp

import (
	"context"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/rulec/rulec/gen/editor"
)

// A state is a snapshot of what the editor has open. It is immutable, so any number of goroutines may use it.
type state struct {
	*editor.Workspace
	documents map[string]document // the open files, by their paths in the workspace

	ctx    context.Context // cancelled once there is a newer state
	cancel context.CancelCauseFunc
}

// A document is the editor's name and version for an open file. Its text is in the workspace.
type document struct {
	uri     protocol.DocumentUri
	version protocol.Integer
}

func newState(ctx context.Context, workspace *editor.Workspace, documents map[string]document) *state {
	s := &state{Workspace: workspace, documents: documents}
	s.ctx, s.cancel = context.WithCancelCause(ctx)
	return s
}
