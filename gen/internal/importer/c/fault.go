package c

import (
	"fmt"

	"github.com/rulec/rulec/gen/internal/diag"
)

// A Fault says why some C cannot be read. Faults are returned and not reported on the spot, because one only
// matters if the table depends on that C.
type Fault = diag.Diagnostic

func faultf(pos diag.Pos, format string, args ...any) *Fault {
	return &Fault{Pos: pos, Severity: diag.Error, Message: fmt.Sprintf(format, args...)}
}
