package load

import (
	"errors"
	"runtime"
	"strings"

	"github.com/BurntSushi/toml"
	"golang.org/x/sync/errgroup"

	"github.com/rulec/rulec/gen/internal/diag"
)

// Parse returns the tree of a TOML file, or nil after reporting why it has none.
// The locator builds the tree, and the TOML library then supplies the values of its scalars.
func Parse(file *diag.File, errs *diag.List) *Node {
	errorsBefore := errs.ErrorCount()
	hasFailed := func() bool { return errs.ErrorCount() > errorsBefore }

	l := locator{cursor: cursorAtStart(file), errs: errs}
	root, isComplete := l.locate()
	if hasFailed() {
		return nil
	}

	// If the locator stopped early, the library can best say what is wrong there. It gets the rest
	// of that line, and at most MaxKey bytes of it, since nothing has checked the depth of what follows.
	lastPiece := &l.pieces[len(l.pieces)-1]
	lastPiece.end = min(l.lineEnd()+1, l.at+MaxKey, len(l.text))

	faults := decodePieces(l.text, l.pieces, root)
	for i, err := range faults {
		if err != nil {
			l.pieces[i].report(err, file, errs)
		}
	}
	if !isComplete && !hasFailed() {
		reportSyntax(errs, file.At(l.at), "this is not TOML")
	}
	if hasFailed() {
		return nil
	}
	return root
}

// decodePieces fills in the values of the tree, and returns the library's error, or nil, for each piece.
// No two pieces hold the same value, so they can be decoded at the same time.
func decodePieces(text string, pieces []piece, root *Node) []error {
	faults := make([]error, len(pieces))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, p := range pieces {
		group.Go(func() error {
			var values map[string]any
			_, faults[i] = toml.Decode(p.header+text[p.start:p.end], &values)
			if faults[i] == nil {
				fill(root, values)
			}
			return nil
		})
	}
	group.Wait()
	return faults
}

// report reports an error that the library found in the piece, at its place in the file.
func (p piece) report(err error, file *diag.File, errs *diag.List) {
	offset := p.start
	message := err.Error()
	var syntax toml.ParseError
	if errors.As(err, &syntax) {
		offset += syntax.Position.Start - len(p.header)
		message = syntax.Message
	}
	reportSyntax(errs, file.At(offset), message)
}

// reportSyntax reports text that is not TOML. Where the cause is a character that an editor does not show, it says so.
func reportSyntax(errs *diag.List, pos diag.Pos, message string) {
	fix := "correct the TOML: text needs quotes, and so does a key with dots or symbols in it"
	switch {
	case strings.HasPrefix(pos.File.Text[pos.Offset:], "\u00a0"):
		fix = "this is a no-break space, as in text that is copied from a web page; replace it by a plain one"
	case strings.HasSuffix(message, "'0x0d'"):
		fix = "this line ends in a carriage return alone; save the file with LF or CRLF line ends"
	}
	errs.Errorf(pos, "%.200s", message).Fix("%s", fix)
}

// fill gives the located nodes the values that the library decoded.
func fill(n *Node, value any) {
	if n == nil {
		return // the locator stopped early, which Parse reports
	}
	switch value := value.(type) {
	case map[string]any:
		for key, item := range value {
			fill(n.Get(key), item)
		}
	case []map[string]any:
		fillItems(n, value)
	case []any:
		fillItems(n, value)
	case string:
		n.Kind, n.Text = String, value
	case int64:
		n.Kind, n.Int = Integer, value
	case float64:
		n.Kind, n.Float = Float, value
	case bool:
		n.Kind, n.Bool = Bool, value
	default: // no key takes a date, so its value is not kept
		n.Kind = Date
	}
}

func fillItems[T any](n *Node, values []T) {
	for i := range min(len(values), len(n.Items)) {
		fill(n.Items[i], values[i])
	}
}
