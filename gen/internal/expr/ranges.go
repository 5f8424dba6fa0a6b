package expr

import (
	"strings"

	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/model"
)

const rangeMark = ".."

// IsRange reports whether a text in a list of rows is a range, as in "first..last".
// It is not if a row has the whole text as its key.
func IsRange(enum *model.Enum, text string) bool {
	return strings.Contains(text, rangeMark) && enum.Row(text) == nil
}

// RowsNamed returns the rows that a key or a range stands for, or nil after reporting an error.
func RowsNamed(enum *model.Enum, text string, pos diag.Pos, errs *diag.List) model.List {
	if !IsRange(enum, text) {
		row := rowNamed(enum, text, pos, errs)
		if row == nil {
			return nil
		}
		return model.List{row}
	}
	splits := bestSplits(enum, text)
	best := splits[0]
	if len(splits) > 1 && best.knownEnds == 2 {
		errs.Errorf(pos, "this range can start at %s or at %s", diag.Quote(best.first), diag.Quote(splits[1].first)).
			Fix(`put blanks around the ".." that is meant, or list the rows`)
		return nil
	}
	first, _ := rowNamed(enum, best.first, pos, errs).(*model.Row)
	last, _ := rowNamed(enum, best.last, pos, errs).(*model.Row)
	return Between(first, last, pos, errs)
}

// A split is one way to cut a range into two keys. There can be several, since keys may
// have dots of their own: "a...b" runs from "a" to ".b", or else from "a." to "b".
type split struct {
	first, last string
	knownEnds   int // how many of the two keys name a row
}

// bestSplits returns the splits of a range that have the most known ends.
func bestSplits(enum *model.Enum, text string) (best []split) {
	for i := range text {
		if !strings.HasPrefix(text[i:], rangeMark) {
			continue
		}
		s := splitAt(enum, text, i)
		if best == nil || s.knownEnds > best[0].knownEnds {
			best = []split{s}
		} else if s.knownEnds == best[0].knownEnds {
			best = append(best, s)
		}
	}
	return best
}

// splitAt cuts a range at the ".." that starts at the given offset.
// Blanks around a key are dropped, unless a row has a key with those blanks.
func splitAt(enum *model.Enum, text string, offset int) split {
	var s split
	readEnd := func(key string) string {
		if enum.Row(key) == nil {
			key = strings.TrimSpace(key)
		}
		if enum.Row(key) != nil {
			s.knownEnds++
		}
		return key
	}
	s.first = readEnd(text[:offset])
	s.last = readEnd(text[offset+len(rangeMark):])
	return s
}

// Between returns the rows from first to last, both included.
// It returns nil if either is nil, or after reporting that they are in the wrong order.
func Between(first, last *model.Row, pos diag.Pos, errs *diag.List) (list model.List) {
	if first == nil || last == nil {
		return nil
	}
	if first.Index > last.Index {
		errs.Errorf(pos, "this range runs backwards").Fix("name the earlier row first")
		return nil
	}
	for _, row := range first.Enum.Rows[first.Index : last.Index+1] {
		list = append(list, row)
	}
	return list
}
