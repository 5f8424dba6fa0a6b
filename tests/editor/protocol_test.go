package editor

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"strings"
	"testing"

	"github.com/sourcegraph/jsonrpc2"
	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/rulec/rulec/tests/kit"
)

// The codes of the errors that the Language Server Protocol adds to those of JSON-RPC.
const (
	codeNotInitialized   = -32002
	codeRequestCancelled = -32800
	codeContentModified  = -32801
)

// codeOf returns the code of an error that the server has answered with, or else 0.
func codeOf(err error) int64 {
	var failure *jsonrpc2.Error
	if errors.As(err, &failure) {
		return failure.Code
	}
	return 0
}

// frame puts the header of a message before its body.
func frame(body string) string { return fmt.Sprintf("Content-Length: %d\r\n\r\n%s", len(body), body) }

// Messages that come too early, too late or malformed get the error that the protocol prescribes, or are ignored.
// The server must go on working.
func TestMessagesOutOfTurn(t *testing.T) {
	t.Parallel()
	e := kit.StartEditor(newProject(t), rulec)
	somewhere := at(e, app, "&& Mod‸ern")
	expectError := func(method string, params any, code int64) {
		t.Helper()
		err := e.Call(method, params, nil)
		if codeOf(err) != code {
			t.Errorf("%s: %v, want code %d", method, err, code)
		}
	}
	expectSuccess := func(method string, params any) {
		t.Helper()
		if err := e.Call(method, params, nil); err != nil {
			t.Errorf("%s: %v", method, err)
		}
	}
	e.Open(app, "too early")
	expectError("textDocument/hover", somewhere, codeNotInitialized)
	expectSuccess("initialize", nil)
	expectError("initialize", nil, jsonrpc2.CodeInvalidRequest)
	expectError("textDocument/formatting", somewhere, jsonrpc2.CodeMethodNotFound)
	expectError("textDocument/hover", []int{1}, jsonrpc2.CodeInvalidParams)
	expectSuccess("textDocument/hover", nil)
	expectSuccess("textDocument/completion", e.At(app, protocol.Position{Line: 1 << 31, Character: 1 << 31}))

	e.Change(app, nil, "never opened")
	e.Notify("textDocument/didClose", e.At(base, protocol.Position{}))
	e.Notify("textDocument/didOpen", 7)
	e.Notify("$/cancelRequest", map[string]string{"id": "none"})
	e.Notify("$/unheardOf", nil)
	junk := frame("{") + frame("[]") + frame("null") + frame(`{"id":1.5,"method":"x"}`) + "\r\nX: y\r\n\r\n"
	_, err := io.WriteString(e.Stdin, junk)
	kit.Must(t, err)
	if hover(e, somewhere) == "" {
		t.Error("there is no hover after all that")
	}

	expectSuccess("shutdown", nil)
	expectError("textDocument/hover", somewhere, jsonrpc2.CodeInvalidRequest)
	status, logs := e.Exit()
	if status != 0 || strings.Contains(logs, "panic") || len(e.Published()) > 0 {
		t.Errorf("status %d, diagnostics %v, logs:\n%s", status, e.Published(), logs)
	}
}

func TestLeavingWithoutShutdownFails(t *testing.T) {
	t.Parallel()
	status, _ := kit.StartEditor(newProject(t), rulec).Exit()
	if status != 1 {
		t.Errorf("exit gives status %d", status)
	}
	e := kit.StartEditor(newProject(t), rulec)
	e.Stdin.Close()
	if err := e.Process.Wait(); err == nil {
		t.Error("hanging up gives status 0")
	}
}

// pigeons returns rules whose proof takes far longer than any test may.
// Their condition puts n+1 pigeons into n holes, one to a hole, and a SAT solver is slow to refute that.
func pigeons(n int) string {
	var options, terms []string
	for pigeon := range n + 1 {
		var holes []string
		for hole := range n {
			options = append(options, fmt.Sprintf("P%dH%d = 'bool'", pigeon, hole))
			holes = append(holes, fmt.Sprintf("P%dH%d", pigeon, hole))
			for other := range pigeon {
				terms = append(terms, fmt.Sprintf("!(P%dH%d && P%dH%[2]d)", pigeon, hole, other))
			}
		}
		terms = append(terms, "("+strings.Join(holes, "||")+")")
	}
	return fmt.Sprintf("package.proof_budget = 3600\ntable.T.rows.r.when = '%s'\n[options]\n%s\n",
		strings.Join(terms, "&&"), strings.Join(options, "\n"))
}

// While proofs run, the server must still answer. It must give up a request that is cancelled, or whose buffer changes.
func TestStaleWorkIsDropped(t *testing.T) {
	t.Parallel()
	e := kit.NewEditor(kit.NewModule(t), rulec)
	const file = "slow/rulec.toml"
	slow := pigeons(16)
	e.Open(file, slow)
	row := e.At(file, find(t, slow, "rows.‸r"))
	renaming := protocol.RenameParams{TextDocumentPositionParams: row, NewName: "s"}
	start := func(id uint64) jsonrpc2.Waiter {
		withID := jsonrpc2.PickID(jsonrpc2.ID{Num: id})
		waiter, err := e.Conn.DispatchCall(t.Context(), "textDocument/rename", renaming, withID)
		kit.Must(t, err)
		return waiter
	}
	const cancelledID, outdatedID = 1001, 1002
	cancelled := start(cancelledID)
	outdated := start(outdatedID)
	if hover(e, row) == "" {
		t.Error("there is no hover while proofs run")
	}

	e.Notify("$/cancelRequest", map[string]int{"id": cancelledID})
	if err := cancelled.Wait(t.Context(), nil); codeOf(err) != codeRequestCancelled {
		t.Errorf("a cancelled request ends with %v", err)
	}
	e.Change(file, nil, "table.T.wehn = 1")
	if err := outdated.Wait(t.Context(), nil); codeOf(err) != codeContentModified {
		t.Errorf("an outdated request ends with %v", err)
	}
	if found := e.Diagnostics(file); len(found) != 1 || len(e.Published()) != 1 {
		t.Errorf("%+v", e.Published())
	}
}

// The server changes no file, not even on saving or renaming. It only tells the editor what to change.
func TestNothingIsWritten(t *testing.T) {
	t.Parallel()
	e := kit.NewEditor(newProject(t), rulec)
	contents := func() map[string]string {
		all := map[string]string{}
		kit.Must(t, fs.WalkDir(os.DirFS(e.Dir), ".", func(name string, _ fs.DirEntry, err error) error {
			text, _ := os.ReadFile(e.Path(name)) // a directory has none
			all[name] = string(text)
			return err
		}))
		return all
	}
	before := contents()
	e.Open("new/rulec.toml", "table.T.rows = ['a']")
	e.Open(app, e.Read(app)+"# changed")
	e.Notify("textDocument/didSave", e.At(app, protocol.Position{}))
	e.Diagnostics(app)
	e.Diagnostics("new/rulec.toml")
	_, err := rename(e, at(e, app, "&& Mod‸ern"), "Recent")
	kit.Must(t, err)
	if !maps.Equal(before, contents()) {
		t.Error("the disk has changed")
	}
}
