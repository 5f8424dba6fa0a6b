package load

import (
	"errors"
	"runtime"

	"github.com/BurntSushi/toml"
	"golang.org/x/sync/errgroup"

	"github.com/rulec/rulec/gen/internal/diag"
)

// Parse returns the tree of a TOML file, or nil after reporting why it has none.
func Parse(file *diag.File, errs *diag.List) *Node {
	before := errs.Errors()
	l := locator{file: file, text: file.Text, errs: errs}
	root, whole := l.locate()
	if errs.Errors() > before {
		return nil
	}
	// The library sees nothing past the locator's reach, where depth is unchecked.
	l.pieces[len(l.pieces)-1].end = min(l.lineEnd()+1, l.at+MaxKey, len(l.text))

	faults := make([]error, len(l.pieces))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, p := range l.pieces {
		group.Go(func() error {
			var values map[string]any
			if _, faults[i] = toml.Decode(p.header+l.text[p.start:p.end], &values); faults[i] == nil {
				fill(root, values)
			}
			return nil
		})
	}
	group.Wait()

	const remedy = "correct the TOML: text needs quotes, and so does a key with dots or symbols in it"
	for i, err := range faults {
		var syntax toml.ParseError
		if p := l.pieces[i]; errors.As(err, &syntax) {
			errs.Errorf(file.At(p.start+syntax.Position.Start-len(p.header)), "%.200s", syntax.Message).Fix(remedy)
		} else if err != nil {
			errs.Errorf(file.At(p.start), "%.200v", err).Fix(remedy)
		}
	}
	if !whole && errs.Errors() == before {
		errs.Errorf(file.At(l.at), "this is not TOML").Fix(remedy)
	}
	if errs.Errors() > before {
		return nil
	}
	return root
}

// fill gives the located nodes the values that the library decoded.
func fill(n *Node, value any) {
	if n == nil {
		return // the locator stopped short, which Parse reports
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
	default:
		n.Kind = Date
	}
}

func fillItems[T any](n *Node, values []T) {
	for i := range min(len(values), len(n.Items)) {
		fill(n.Items[i], values[i])
	}
}
