package kit

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"log"
	"net/url"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/sourcegraph/jsonrpc2"
	protocol "github.com/tliron/glsp/protocol_3_16"
)

// patience is how long a test waits for the server before it gives up.
const patience = time.Minute

// An Editor is a client of `rulec lsp`, on the standard input and output of a real process.
// Its methods take the names of files relative to the module.
type Editor struct {
	*Module
	Process *exec.Cmd
	Stdin   io.WriteCloser // the server's input, for a test to write malformed messages to
	Conn    *jsonrpc2.Conn

	logs     bytes.Buffer                // the server's standard error
	versions map[string]protocol.Integer // of each open buffer, by the name of its file

	mu        sync.Mutex // guards published
	published []protocol.PublishDiagnosticsParams
	arrived   chan struct{} // wakes Await when published has grown
}

// StartEditor starts the server from the given rulec command, but sends it nothing, not even "initialize".
func StartEditor(m *Module, rulec string) *Editor {
	e := &Editor{Module: m, Process: m.Command(rulec, "lsp")}
	e.versions = map[string]protocol.Integer{}
	e.arrived = make(chan struct{}, 1)
	e.Process.Stderr = &e.logs
	stdin, err := e.Process.StdinPipe()
	Must(m.T, err)
	stdout, err := e.Process.StdoutPipe()
	Must(m.T, err)
	Must(m.T, e.Process.Start())
	m.T.Cleanup(func() { e.Process.Process.Kill() })
	e.Stdin = stdin

	pipes := struct {
		io.Reader
		io.WriteCloser
	}{stdout, stdin}
	stream := jsonrpc2.NewBufferedStream(pipes, jsonrpc2.VSCodeObjectCodec{})
	silently := jsonrpc2.SetLogger(log.New(io.Discard, "", 0))
	e.Conn = jsonrpc2.NewConn(context.Background(), stream, e, silently)
	return e
}

// NewEditor starts and initializes the server. When the test ends, it calls Stop.
func NewEditor(m *Module, rulec string) *Editor {
	e := StartEditor(m, rulec)
	Must(m.T, e.Call("initialize", map[string]string{"rootUri": e.URI(".")}, nil))
	e.Notify("initialized", struct{}{})
	m.T.Cleanup(e.Stop)
	return e
}

// Stop shuts the server down, unless it has ended. The server must exit with status 0, and have logged nothing.
func (e *Editor) Stop() {
	if e.Process.ProcessState != nil {
		return
	}
	Must(e.T, e.Call("shutdown", nil, nil))
	status, logs := e.Exit()
	if status != 0 || logs != "" {
		e.T.Errorf("the server ended with status %d, and logged:\n%s", status, logs)
	}
}

// Exit tells the server to end, and returns its exit status and its standard error.
func (e *Editor) Exit() (status int, logs string) {
	e.Notify("exit", nil)
	<-e.Conn.DisconnectNotify()
	e.Process.Wait()
	return e.Process.ProcessState.ExitCode(), e.logs.String()
}

// Handle implements jsonrpc2.Handler. It keeps the diagnostics that the server sends, and ignores other messages.
func (e *Editor) Handle(_ context.Context, _ *jsonrpc2.Conn, message *jsonrpc2.Request) {
	if message.Method != protocol.ServerTextDocumentPublishDiagnostics {
		return
	}
	var params protocol.PublishDiagnosticsParams
	if err := json.Unmarshal(*message.Params, &params); err != nil {
		return
	}
	e.mu.Lock()
	e.published = append(e.published, params)
	e.mu.Unlock()
	select {
	case e.arrived <- struct{}{}:
	default: // a signal is waiting already
	}
}

// URI returns the URI of a file.
func (e *Editor) URI(name string) string {
	path := "/" + strings.TrimPrefix(filepath.ToSlash(e.Path(name)), "/")
	return (&url.URL{Scheme: "file", Path: path}).String()
}

// Call sends a request, and waits for its result.
func (e *Editor) Call(method string, params, result any) error {
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	return e.Conn.Call(ctx, method, params, result)
}

// Notify sends a notification.
func (e *Editor) Notify(method string, params any) {
	Must(e.T, e.Conn.Notify(context.Background(), method, params))
}

// Open opens a file with the given text in its buffer.
func (e *Editor) Open(name, text string) {
	e.versions[name]++
	item := protocol.TextDocumentItem{URI: e.URI(name), LanguageID: "toml", Version: e.versions[name], Text: text}
	e.Notify("textDocument/didOpen", protocol.DidOpenTextDocumentParams{TextDocument: item})
}

// Change replaces a range of a buffer, or the whole buffer if the range is nil.
func (e *Editor) Change(name string, at *protocol.Range, text string) {
	e.versions[name]++
	params := protocol.DidChangeTextDocumentParams{
		ContentChanges: []any{protocol.TextDocumentContentChangeEvent{Range: at, Text: text}},
	}
	params.TextDocument.URI = e.URI(name)
	params.TextDocument.Version = e.versions[name]
	e.Notify("textDocument/didChange", params)
}

// At returns the parameters of a request about a position.
func (e *Editor) At(name string, p protocol.Position) protocol.TextDocumentPositionParams {
	file := protocol.TextDocumentIdentifier{URI: e.URI(name)}
	return protocol.TextDocumentPositionParams{TextDocument: file, Position: p}
}

// Published returns all the diagnostics that have arrived, in order.
func (e *Editor) Published() []protocol.PublishDiagnosticsParams {
	e.mu.Lock()
	defer e.mu.Unlock()
	return e.published
}

// latest returns the last diagnostics that have arrived for a file, and whether any have.
func (e *Editor) latest(name string) (protocol.PublishDiagnosticsParams, bool) {
	for _, params := range slices.Backward(e.Published()) {
		if params.URI == e.URI(name) {
			return params, true
		}
	}
	return protocol.PublishDiagnosticsParams{}, false
}

// Await waits until the latest diagnostics of a file satisfy isWanted, and returns them.
func (e *Editor) Await(name string, isWanted func(protocol.PublishDiagnosticsParams) bool) []protocol.Diagnostic {
	e.T.Helper()
	deadline := time.After(patience)
	for {
		latest, ok := e.latest(name)
		if ok && isWanted(latest) {
			return latest.Diagnostics
		}
		select {
		case <-e.arrived:
		case <-deadline:
			e.T.Fatalf("%s never got the diagnostics that were expected; the last were %+v", name, latest)
		}
	}
}

// Diagnostics waits for the diagnostics of the current version of a buffer.
func (e *Editor) Diagnostics(name string) []protocol.Diagnostic {
	e.T.Helper()
	return e.Await(name, func(p protocol.PublishDiagnosticsParams) bool {
		return p.Version != nil && *p.Version == protocol.UInteger(e.versions[name])
	})
}

// Complete returns the completions at a position.
func (e *Editor) Complete(name string, p protocol.Position) []protocol.CompletionItem {
	var list protocol.CompletionList
	Must(e.T, e.Call("textDocument/completion", e.At(name, p), &list))
	return list.Items
}
