package model

import (
	"iter"
	"slices"

	"github.com/rulec/rulec/gen/internal/diag"
)

// An Enum is a Go integer type whose values are the rows of a table.
type Enum struct {
	Name       string // its name in the rules; its Go name is Type.Name
	Doc        string
	Type       *Type    // the enum as a type, of KindRow
	Underlying *Type    // the integer type that it is declared as
	Pinned     bool     // the author chose Underlying
	Count      string   // the Go name of the constant that counts the rows, or ""
	Reserved   Reserved // the numbers that no row may have
	Rows       []*Row   // in the order of the rules; append to it with Add
	Fields     []*Field
	Words      *Words // its spellings, if it is the enum of a table or a keyword set

	// EmptyIsZero says that zero is marshalled as the empty text, and the empty text is unmarshalled as zero.
	// That is so if no row has the number zero and no row is spelled "".
	EmptyIsZero bool

	byKey map[string]*Row
	// byNumber is nil while the numbers count up by one, as they nearly always do.
	byNumber map[Int]*Row
}

// A Row is a value of an Enum.
type Row struct {
	Enum   *Enum
	Index  int    // its place in Enum.Rows
	Key    string // its name in the rules
	Text   string // what the generated String method returns for it
	Go     string // the name of its Go constant, or "" if it has none
	Doc    string
	Number Int   // its value in Go
	Pinned bool  // the author chose the number, or reserved the one before it
	When   *Cond // the dialects that have it, for a row of a table, an attribute or its spelling; otherwise nil
	Pos    diag.Pos
}

// A Field is a value that each row of an enum has, such as the precedence of an operator.
type Field struct {
	Name      string  // its name in rules and dumps
	Column    *Column // a cell for each row
	Condition bool    // the author wrote conditions, and each cell says whether its condition holds
	Accessor  *Func   // the method that reads it, which `api` may leave out
}

func (r *Row) String() string { return String(r.Key).String() }

// NewEnum returns an enum that has no rows yet, and capacity for the given number of them.
func NewEnum(name, goName string, capacity int) *Enum {
	e := &Enum{Name: name, Rows: make([]*Row, 0, capacity), byKey: make(map[string]*Row, capacity)}
	e.Type = &Type{Kind: KindRow, Name: goName, Enum: e}
	return e
}

// Add appends a row, and sets its Enum and Index. Its Key and Number must be set already.
func (e *Enum) Add(r *Row) {
	if e.Consecutive() && !e.isNextNumber(r.Number) {
		e.byNumber = make(map[Int]*Row, cap(e.Rows))
		for _, earlier := range e.Rows {
			e.byNumber[earlier.Number] = earlier
		}
	}
	r.Enum = e
	r.Index = len(e.Rows)
	e.Rows = append(e.Rows, r)
	e.byKey[r.Key] = r
	if e.byNumber != nil {
		e.byNumber[r.Number] = r
	}
}

// isNextNumber reports whether n is one more than the number of the last row. The first row may have any number.
func (e *Enum) isNextNumber(n Int) bool {
	if len(e.Rows) == 0 {
		return true
	}
	next, _ := e.Rows[len(e.Rows)-1].Number.Add(1)
	return n == next
}

// Stored reports whether the author has pinned or reserved a number.
// That is taken to mean that programs store the numbers, so that changing one breaks them.
func (e *Enum) Stored() bool {
	return e.Reserved != nil || slices.ContainsFunc(e.Rows, func(r *Row) bool { return r.Pinned })
}

// Row returns the row with the given key, or nil.
func (e *Enum) Row(key string) *Row { return e.byKey[key] }

// Consecutive reports whether each row's number is one more than that of the row before.
func (e *Enum) Consecutive() bool { return e.byNumber == nil }

// Numbered returns the row with the number n, or n itself if there is none.
func (e *Enum) Numbered(n Int) Value {
	if row := e.byNumber[n]; row != nil {
		return row
	}
	if e.Consecutive() && len(e.Rows) > 0 {
		i := n.bits - e.Rows[0].Number.bits
		if i < uint64(len(e.Rows)) && e.Rows[i].Number == n {
			return e.Rows[i]
		}
	}
	return n
}

// HasNumber reports whether some row has the number n.
func (e *Enum) HasNumber(n Int) bool {
	_, isRow := e.Numbered(n).(*Row)
	return isRow
}

// NoRow returns the least number from zero up that no row has.
func (e *Enum) NoRow() Int {
	n := Int{}
	for e.HasNumber(n) {
		n, _ = n.Add(1)
	}
	return n
}

// Bounds returns the least and the greatest number of a row.
func (e *Enum) Bounds() (least, most Int) {
	for i, row := range e.Rows {
		if i == 0 || row.Number.Compare(least) < 0 {
			least = row.Number
		}
		if i == 0 || row.Number.Compare(most) > 0 {
			most = row.Number
		}
	}
	return least, most
}

// Keys yields the key of each row.
func (e *Enum) Keys() iter.Seq[string] {
	return Names(e.Rows, func(r *Row) string { return r.Key })
}

// Names yields the name of each item. Errors use it to list the candidates for a "did you mean".
func Names[T any](items []T, name func(T) string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for _, item := range items {
			if !yield(name(item)) {
				return
			}
		}
	}
}
