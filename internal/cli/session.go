// Package cli carries out the commands of rulec. Each is a method of [Session] that calls package gen and prints
// what that returns. Package cmdline parses the command line and calls these methods, and tests call them directly.
//
// Start with session.go. Each of the other files holds the commands of one topic.
package cli

import (
	"errors"
	"fmt"
	"io"

	"github.com/rulec/rulec/gen"
)

// A command returns one of these errors after it has printed what went wrong. They decide the exit status.
var (
	// ErrFault means faults in the rules, stale output, a failed write, or a difference that FailOn selects.
	ErrFault = errors.New("rulec: fault")
	// ErrUsage means that the command was given wrong arguments.
	ErrUsage = errors.New("rulec: wrong call")
)

// A Session runs commands. Results go to Stdout and diagnostics to Stderr.
type Session struct {
	Stdout, Stderr io.Writer
	Format         gen.Format // of both results and diagnostics
	Strict         bool       // treat warnings as errors
}

// Run runs a command in s, and fails if any write to Stdout fails, as on a full disk.
// The commands therefore need not check their own writes.
func (s Session) Run(command func(Session) error) error {
	stdout := &stickyErrorWriter{Writer: s.Stdout}
	s.Stdout = stdout
	err := command(s)
	if stdout.err != nil {
		const fix = "free some space, or send it somewhere else, and run again"
		return s.report(newError(fix, "the result is incomplete: %v", stdout.err))
	}
	return err
}

// A stickyErrorWriter remembers its first error, and writes nothing after that.
type stickyErrorWriter struct {
	io.Writer
	err error
}

func (w *stickyErrorWriter) Write(p []byte) (n int, err error) {
	if w.err == nil && len(p) > 0 {
		n, w.err = w.Writer.Write(p)
	}
	return n, w.err
}

// report prints diagnostics, and returns ErrFault if there is an error among them.
func (s Session) report(diagnostics gen.Diagnostics) error {
	var failure error
	for _, d := range diagnostics {
		if s.Strict {
			d.Severity = gen.Error
		}
		if d.Severity == gen.Error {
			failure = ErrFault
		}
		fmt.Fprint(s.Stderr, d.Render(s.Format))
	}
	return failure
}

// reportAs prints the diagnostics in err, and returns failure, which is ErrFault or ErrUsage.
// If err is nil or holds no diagnostics, it prints nothing and returns err.
func (s Session) reportAs(failure, err error) error {
	var diagnostics gen.Diagnostics
	if !errors.As(err, &diagnostics) {
		return err
	}
	s.report(diagnostics)
	return failure
}

// usageError prints a message about wrong arguments, and returns ErrUsage.
func (s Session) usageError(fix, format string, args ...any) error {
	return s.reportAs(ErrUsage, newError(fix, format, args...))
}

// newError returns one error that has no place in any file.
func newError(fix, format string, args ...any) gen.Diagnostics {
	return gen.Diagnostics{{Severity: gen.Error, Message: fmt.Sprintf(format, args...), Fix: fix}}
}
