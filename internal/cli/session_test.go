package cli

import (
	"errors"
	"strings"
	"testing"

	"github.com/rulec/rulec/gen"
)

func TestReport(t *testing.T) {
	tests := []struct {
		severity   gen.Severity
		strict     bool
		wantStderr string
		wantErr    error
	}{
		{severity: gen.Warning, wantStderr: "rulec: warning: m\n"},
		{severity: gen.Warning, strict: true, wantStderr: "rulec: error: m\n", wantErr: ErrFault},
		{severity: gen.Error, wantStderr: "rulec: error: m\n", wantErr: ErrFault},
	}
	for _, test := range tests {
		var stderr strings.Builder
		s := Session{Stderr: &stderr, Strict: test.strict}
		err := s.report(gen.Diagnostics{{Severity: test.severity, Message: "m"}})
		if !errors.Is(err, test.wantErr) || stderr.String() != test.wantStderr {
			t.Errorf("%+v: got %v and %q", test, err, stderr.String())
		}
	}
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, errors.New("the disk is full") }

func TestRunNoticesAFailedWrite(t *testing.T) {
	var stderr strings.Builder
	s := Session{Stdout: fullDisk{}, Stderr: &stderr}
	err := s.Run(Session.Schema)
	if !errors.Is(err, ErrFault) || !strings.Contains(stderr.String(), "the disk is full") {
		t.Errorf("got %v and %q", err, stderr.String())
	}
}
