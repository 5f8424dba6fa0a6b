package golang

import "github.com/rulec/rulec/gen/internal/diag"

// A Table is what a map, an array, a slice or a function with a switch holds.
type Table struct {
	Name    string // for a method, Type.Method
	Pos     diag.Pos
	Comment []string // the lines above its declaration

	KeyType    *Type // a string or integer type; nil for a plain list, whose entries have only their order
	IgnoreCase bool  // the function changes the case of its argument before the switch
	Entries    []Entry
	Columns    []*Column
	IsPartial  bool // some values could not be read, so entries that look alike may differ

	ForTest TestInfo
}

// An Entry is one key of a Table. Its values are in the columns.
type Entry struct {
	Key Constant // in a plain list, the index
	Comments
}

// A Column holds one component of each entry's value: a constant, or a list of them.
// A table of structs has a column for each field, and one of plain values has a single column.
type Column struct {
	Name   string // such as pos_line for the field pos.line; empty for a plain value
	Type   *Type  // of the constants, even in a list
	IsList bool
	Cells  []*Cell // one for each entry; nil where the value is unknown, or lies behind a nil pointer
	Miss   *Cell   // what a function gives for any other key; nil if that is not known
	Access
}

// A Cell is the value of a Column for one entry. Unless the column is a list, it has exactly one item.
type Cell struct{ Items []Constant }

// Items returns the constants of all the cells.
func (c *Column) Items() []Constant {
	var items []Constant
	for _, cell := range c.Cells {
		if cell != nil {
			items = append(items, cell.Items...)
		}
	}
	return items
}

// An Access is the way from a value of the old table to one of its columns, in Go.
type Access struct {
	Result   int      // which result of a function
	Path     string   // the selectors, such as ".pos.line"
	Pointers []string // the prefixes of Path that are pointers, and so may be nil
}

// A TestInfo tells a test how to read the old table.
type TestInfo struct {
	Expr    string   // the Go expression of the table or the function; empty if no test can reach it
	Imports []string // the import specs that Expr and ArgumentType need
	IsMap   bool

	// The rest is for a function.
	Results      []Role // one for each result
	ArgumentType string // the type that a string must be converted to for the call, if any
	KnowsMiss    bool   // it is known what any other key gives, so it is safe to pass one
	IsUnread     []bool // for each entry, whether its case has code that was not understood
}

// A Role says what one result of a function is for.
type Role int

// The roles of results.
const (
	DataResult  Role = iota // a value, which becomes columns
	FoundResult             // a bool that is true for every key of the table, and false for any other
	ErrorResult             // an error that is nil for every key of the table, and for no other
)
