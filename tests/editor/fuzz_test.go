package editor

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/rulec/rulec/gen/editor"
	"github.com/rulec/rulec/internal/lsp"
	"github.com/rulec/rulec/tests/kit"
)

// A lockedBuffer collects the output of the server, which a goroutine may still write to after the server has ended.
type lockedBuffer struct {
	mu   sync.Mutex
	text bytes.Buffer
}

func (b *lockedBuffer) Write(p []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.text.Write(p)
}

func (b *lockedBuffer) String() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.text.String()
}

// rawMessage is not a method. In its place the fuzzer sends a word as the whole body of a message.
const rawMessage = ""

var fuzzedMethods = []string{
	"textDocument/completion", "textDocument/hover", "textDocument/definition", "textDocument/references",
	"textDocument/documentSymbol", "textDocument/codeAction", "textDocument/prepareRename", "textDocument/rename",
	"textDocument/didChange", "textDocument/didOpen", "textDocument/didClose", "textDocument/didSave",
	"$/cancelRequest", "initialize", "initialized", rawMessage,
}

// A step of a script is three bytes: the index of a method, and an offset in the buffer with its high byte first.
const stepSize = 3

// everyMethodAt returns a script that tries each method at one offset.
func everyMethodAt(offset int) (script []byte) {
	for i := range fuzzedMethods {
		script = append(script, byte(i), byte(offset>>8), byte(offset))
	}
	return script
}

// A clientInput is all that a client sends to the server in one session.
type clientInput struct {
	t        *testing.T
	messages strings.Builder
	requests int // how many of the messages need an answer
}

func requestID(n int) string { return fmt.Sprint("request-", n) }

func (c *clientInput) send(method string, params any) {
	message := map[string]any{"jsonrpc": "2.0", "method": method, "params": params}
	isNotification := strings.Contains(method, "/did") || method == "$/cancelRequest" || method == "initialized"
	if !isNotification {
		c.requests++
		message["id"] = requestID(c.requests)
	}
	body, err := json.Marshal(message)
	kit.Must(c.t, err)
	c.messages.WriteString(frame(string(body)))
}

// play opens a buffer with the given text, sends a message for each step of a script, and asks the server to shut down.
// The word serves as the text that is typed, as the new name in a rename, and as a raw message.
func (c *clientInput) play(uri, text, word string, script []byte) {
	document := map[string]any{"uri": uri, "text": text}
	c.send("initialize", nil)
	c.send("textDocument/didOpen", map[string]any{"textDocument": document})
	steps := min(len(script)/stepSize, len(fuzzedMethods))
	for step := range slices.Chunk(script[:steps*stepSize], stepSize) {
		method := fuzzedMethods[int(step[0])%len(fuzzedMethods)]
		if method == rawMessage {
			c.messages.WriteString(frame(word))
			continue
		}
		offset := int(step[1])<<8 | int(step[2])
		position := endOf(text[:min(offset, len(text))])
		here := protocol.Range{Start: position, End: position}
		// These are the parameters of all the methods together. Each ignores those that it does not know.
		c.send(method, map[string]any{
			"textDocument":   document,
			"position":       position,
			"range":          here,
			"newName":        word,
			"contentChanges": []any{map[string]any{"range": here, "text": word}},
			"id":             requestID(c.requests), // the request to cancel
		})
	}
	c.send("shutdown", nil)
}

// FuzzServer plays a script of messages about a buffer. The server must not panic, and must answer each request once.
func FuzzServer(f *testing.F) {
	m := newProject(f)
	uri := (&kit.Editor{Module: m}).URI(app)
	const include = "package.include = ['../base']\n"
	for _, test := range completions {
		before, after, _ := strings.Cut(include+test.rules, cursor)
		f.Add(before+after, "x", everyMethodAt(len(before)))
	}
	for _, rules := range []string{m.Read(app), m.Read(base), m.Read(ops), kit.Everything(f)} {
		f.Add(rules, `{"id":"a","method":"textDocument/hover"}`, everyMethodAt(70))
		f.Add("\ufeff"+strings.ReplaceAll(rules, "\n", "\r\n"), "😀\r", everyMethodAt(200))
	}

	f.Fuzz(func(t *testing.T, text, word string, script []byte) {
		text = strings.ToValidUTF8(text, "?") // as JSON would
		input := clientInput{t: t}
		input.play(uri, text, word, script)

		var out, logs lockedBuffer
		err := lsp.Serve(strings.NewReader(input.messages.String()), &out, &logs)
		if strings.Contains(logs.String(), "panic") {
			t.Fatal(logs.String())
		}
		mayHaveExited := strings.Contains(strings.ToLower(word), "exit") // by a raw message
		if err == nil {
			checkAnsweredOnce(t, out.String(), input.requests)
		} else if !mayHaveExited {
			t.Fatal(err)
		}

		// The server may have shut down before it came to the diagnostics, so work them out here.
		edited := editor.New().Edit(editor.Path(m.Path(app)), text)
		_, err = edited.Problems(t.Context())
		kit.Must(t, err)
	})
}

func checkAnsweredOnce(t *testing.T, out string, requests int) {
	for n := 1; n <= requests; n++ {
		answers := strings.Count(out, fmt.Sprintf(`{"id":%q,`, requestID(n)))
		if answers != 1 {
			t.Fatalf("request %d has %d answers:\n%s", n, answers, out)
		}
	}
}
