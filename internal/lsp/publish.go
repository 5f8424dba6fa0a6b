package lsp

import (
	"context"
	"log"
	"maps"
	"reflect"
	"slices"
	"time"

	"github.com/sourcegraph/jsonrpc2"
	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/rulec/rulec/gen"
	"github.com/rulec/rulec/gen/editor"
)

// checkDelay is how long the publisher waits after an edit. A keystroke is often followed by a request for
// completions. That should go first, because checking keeps every core busy.
const checkDelay = 4 * time.Millisecond

// A publisher keeps the editor's diagnostics up to date. It works on one state at a time, always the newest.
type publisher struct {
	log  *log.Logger
	next chan *state                                  // holds the state that is waiting to be checked, if any
	sent map[string]protocol.PublishDiagnosticsParams // what the editor was last told about each file, by path
}

func newPublisher(logger *log.Logger) *publisher {
	return &publisher{
		log:  logger,
		next: make(chan *state, 1),
		sent: map[string]protocol.PublishDiagnosticsParams{},
	}
}

// schedule makes s the next state to check, in place of any that is still waiting. Only one goroutine may call it.
func (p *publisher) schedule(s *state) {
	select {
	case <-p.next:
	default:
	}
	p.next <- s
}

// run checks each scheduled state, until ctx is done.
func (p *publisher) run(ctx context.Context, conn *jsonrpc2.Conn) {
	for {
		select {
		case <-ctx.Done():
			return
		case s := <-p.next:
			// An error means that there is a newer state, or that the editor is gone. Neither needs handling.
			catchPanic(p.log, func() error { return p.publish(conn, s) })
		}
	}
}

// publish sends the diagnostics of a state in two rounds. The open files come first, since the search for the
// packages that include them can take a while.
func (p *publisher) publish(conn *jsonrpc2.Conn, s *state) error {
	select {
	case <-time.After(checkDelay):
	case <-s.ctx.Done():
		return s.ctx.Err()
	}
	open := slices.DeleteFunc(s.Open(), func(path string) bool { return !s.IsRuleFile(path) })
	problems, err := s.Problems(s.ctx)
	if err != nil {
		return err
	}
	if err := p.send(conn, s, open, problems); err != nil {
		return err
	}

	problems, err = s.AllProblems(s.ctx)
	if err != nil {
		return err
	}
	if err := p.send(conn, s, p.filesToUpdate(open, problems), problems); err != nil {
		return err
	}

	// Forget the files that are neither open nor faulty.
	maps.DeleteFunc(p.sent, func(path string, sent protocol.PublishDiagnosticsParams) bool {
		return len(sent.Diagnostics) == 0 && !slices.Contains(open, path)
	})
	return nil
}

// filesToUpdate returns the open files, those with problems, and those whose earlier problems may need clearing.
func (p *publisher) filesToUpdate(open []string, problems []editor.Problem) []string {
	files := slices.Clone(open)
	for _, problem := range problems {
		files = append(files, problem.Range.File)
	}
	files = slices.AppendSeq(files, maps.Keys(p.sent))
	slices.Sort(files)
	return slices.Compact(files)
}

// send tells the editor the problems of each of the files, unless it has the same ones for the same version.
func (p *publisher) send(conn *jsonrpc2.Conn, s *state, files []string, problems []editor.Problem) error {
	for _, path := range files {
		params := s.diagnosticsIn(path, problems)
		if err := s.ctx.Err(); err != nil {
			return err
		}
		if reflect.DeepEqual(params, p.sent[path]) {
			continue
		}
		p.sent[path] = params
		if err := conn.Notify(s.ctx, protocol.ServerTextDocumentPublishDiagnostics, params); err != nil {
			return err
		}
	}
	return nil
}

// diagnosticsIn returns the notification for those of the problems that are in one file.
func (s *state) diagnosticsIn(path string, problems []editor.Problem) protocol.PublishDiagnosticsParams {
	params := protocol.PublishDiagnosticsParams{
		URI:         s.uriOf(path),
		Diagnostics: []protocol.Diagnostic{}, // the protocol wants an empty array, not null
	}
	if open, isOpen := s.documents[path]; isOpen {
		params.Version = pointerTo(protocol.UInteger(open.version))
	}
	for _, problem := range problems {
		if problem.Range.File == path {
			params.Diagnostics = append(params.Diagnostics, s.diagnosticOf(problem))
		}
	}
	return params
}

var severities = map[gen.Severity]protocol.DiagnosticSeverity{
	gen.Error:   protocol.DiagnosticSeverityError,
	gen.Warning: protocol.DiagnosticSeverityWarning,
}

func (s *state) diagnosticOf(problem editor.Problem) protocol.Diagnostic {
	d := protocol.Diagnostic{
		Range:    rangeOf(problem.Range),
		Severity: pointerTo(severities[problem.Severity]),
		Source:   pointerTo("rulec"),
		Message:  problem.Message,
	}
	for _, note := range problem.Notes {
		related := protocol.DiagnosticRelatedInformation{Location: s.locationOf(note.Range), Message: note.Message}
		d.RelatedInformation = append(d.RelatedInformation, related)
	}
	return d
}
