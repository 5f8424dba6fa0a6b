package lsp

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log"
	"runtime/debug"
	"sync"

	"github.com/sourcegraph/jsonrpc2"
	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/rulec/rulec/gen/editor"
)

// The error codes that the protocol adds to those of JSON-RPC.
const (
	codeNotInitialized  = -32002
	codeCancelled       = -32800
	codeContentModified = -32801
	codeRequestFailed   = -32803
)

// The reasons for which a request can be stopped early.
var (
	errCancelled = &jsonrpc2.Error{Code: codeCancelled, Message: "the request was cancelled"}
	errStale     = &jsonrpc2.Error{Code: codeContentModified, Message: "the rules have changed since the request"}
)

// maxRunning limits how many requests are worked on at once, and so the memory that a flood of them can take.
const maxRunning = 4

// A server serves one editor.
type server struct {
	log       *log.Logger
	publisher *publisher
	slots     chan struct{}  // a semaphore, which holds a value for each request that is being worked on
	pending   sync.WaitGroup // counts the requests that have not been answered
	cancels   sync.Map       // a context.CancelCauseFunc for the jsonrpc2.ID of each pending request
	done      chan phase     // receives the last phase when the conversation ends

	// Only the goroutine that reads the messages touches these.
	phase        phase
	state        *state
	needsWatcher bool // the editor can report changes on disk, and has not yet been asked to
}

// Serve talks to an editor over in and out, until the editor sends "exit" or hangs up. It fails unless the editor
// has sent "shutdown" first. Problems that do not end the conversation are written to logs.
func Serve(in io.Reader, out, logs io.Writer) error {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	logger := log.New(logs, "rulec: ", 0)
	s := &server{
		log:       logger,
		publisher: newPublisher(logger),
		slots:     make(chan struct{}, maxRunning),
		done:      make(chan phase, 1),
		state:     newState(ctx, editor.New(), nil),
	}
	conn := jsonrpc2.NewConn(ctx, newStream(in, out, s.finish), s, jsonrpc2.SetLogger(logger))
	go s.publisher.run(ctx, conn)

	lastPhase := <-s.done
	if lastPhase != shutDown {
		return errors.New("the editor left without shutting the server down")
	}
	return nil
}

// finish makes Serve return.
func (s *server) finish() {
	select {
	case s.done <- s.phase:
	default: // it has been called before, as when the editor sends "exit" and then hangs up
	}
}

// Handle implements jsonrpc2.Handler. It is called for each message in turn, on the goroutine that reads them.
func (s *server) Handle(ctx context.Context, conn *jsonrpc2.Conn, message *jsonrpc2.Request) {
	params := json.RawMessage("null")
	if message.Params != nil {
		params = *message.Params
	}
	if !message.Notif {
		s.onRequest(request{conn: conn, id: message.ID, method: message.Method, params: params})
		return
	}
	err := catchPanic(s.log, func() error { return s.onNotification(ctx, conn, message.Method, params) })
	if err != nil {
		s.log.Printf("%s: %v", message.Method, err)
	}
}

// A request is a message that needs a reply.
type request struct {
	conn   *jsonrpc2.Conn
	id     jsonrpc2.ID
	method string
	params json.RawMessage
}

// reply sends a result, or err if that is not nil.
// Sending fails only if the editor is gone. The reading goroutine finds that out too, so it is ignored here.
func (r request) reply(result any, err error) {
	if err == nil {
		r.conn.Reply(context.Background(), r.id, result)
		return
	}
	var failure *jsonrpc2.Error
	if !errors.As(err, &failure) {
		failure = &jsonrpc2.Error{Code: codeRequestFailed, Message: err.Error()}
	}
	r.conn.ReplyWithError(context.Background(), r.id, failure)
}

func (r request) refuse(code int64, message string) {
	r.reply(nil, &jsonrpc2.Error{Code: code, Message: message})
}

// onRequest answers initialize, shutdown and wrong requests at once, and starts any other in the background.
func (s *server) onRequest(r request) {
	handler, isKnown := handlers[r.method]
	switch {
	case s.phase == starting && r.method == protocol.MethodInitialize:
		result, err := s.initialize(r.params)
		r.reply(result, err)
	case s.phase == starting:
		r.refuse(codeNotInitialized, "the first request must be initialize")
	case s.phase == shutDown || r.method == protocol.MethodInitialize:
		r.refuse(jsonrpc2.CodeInvalidRequest, "it is too late for "+r.method)
	case r.method == protocol.MethodShutdown:
		s.shutdown()
		r.reply(nil, nil)
	case !isKnown:
		r.refuse(jsonrpc2.CodeMethodNotFound, "rulec has no "+r.method)
	default:
		s.startRequest(r, handler)
	}
}

// startRequest answers a request in a new goroutine, from the current state.
// The handler's context is cancelled if the editor cancels the request, or the state is replaced.
func (s *server) startRequest(r request, handle handler) {
	state := s.state
	ctx, cancel := context.WithCancelCause(state.ctx)
	s.cancels.Store(r.id, cancel)
	s.pending.Add(1)
	go func() {
		defer s.pending.Done()
		defer cancel(nil)
		result, err := s.runHandler(ctx, handle, state, r.params)
		if errors.Is(err, context.Canceled) {
			err = context.Cause(ctx) // errCancelled or errStale
		}
		s.cancels.Delete(r.id)
		r.reply(result, err)
	}()
}

// runHandler calls a handler as soon as fewer than maxRunning others are running.
func (s *server) runHandler(ctx context.Context, handle handler, state *state, params json.RawMessage) (any, error) {
	if err := s.acquireSlot(ctx); err != nil {
		return nil, err
	}
	defer func() { <-s.slots }()
	var result any
	err := catchPanic(s.log, func() (err error) {
		result, err = handle(ctx, state, params)
		return err
	})
	return result, err
}

// acquireSlot takes one of the slots. It gives up only if it has to wait and ctx is done.
func (s *server) acquireSlot(ctx context.Context) error {
	// Try this alone first, because a select with two ready cases picks one at random.
	select {
	case s.slots <- struct{}{}:
		return nil
	default:
	}
	select {
	case s.slots <- struct{}{}:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// catchPanic calls work, and turns a panic into a logged error. A bug in rulec must not take the server down
// while someone is editing.
func catchPanic(logger *log.Logger, work func() error) (err error) {
	defer func() {
		if fault := recover(); fault != nil {
			logger.Printf("panic: %v\n%s", fault, debug.Stack())
			err = &jsonrpc2.Error{Code: jsonrpc2.CodeInternalError, Message: fmt.Sprint("a fault in rulec: ", fault)}
		}
	}()
	return work()
}

// decodeParams decodes the parameters of a message.
func decodeParams[P any](raw json.RawMessage) (P, error) {
	var params P
	if err := json.Unmarshal(raw, &params); err != nil {
		return params, &jsonrpc2.Error{Code: jsonrpc2.CodeInvalidParams, Message: err.Error()}
	}
	return params, nil
}
