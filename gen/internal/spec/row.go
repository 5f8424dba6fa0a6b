package spec

// Row holds the keys of every row that has fields. A class takes the same keys as its rows.
type Row struct {
	About

	Number Int `key:"number" is:"pins" doc:"Its value in Go. The next row counts on from it."`

	Text String `key:"text" doc:"What String returns. Default: the key."`

	Extends []Names `key:"extends" doc:"Classes to inherit from, each a name or name = { arguments }; the later wins."`

	Params []Names `key:"params" is:"yields" doc:"A class's parameters for its {braces}: a name, or name = default."`

	When Cond `key:"when" doc:"The dialects that have it."`

	Bind String `key:"bind" doc:"Its constant in the host program, where the pattern does not give it."`

	Values Named[Value] `is:"rest" doc:"The value of a field."`

	Loop
	Allowance
	Amend
	Removal
}

// Base returns r. It lets one piece of code serve the types that embed a Row.
func (r *Row) Base() *Row { return r }

// Loop holds the key that repeats a row. See loop.go.
type Loop struct {
	For Value `key:"for" doc:"Repeat the row, filling in {braces}, over { n = [8, 16], i = \"0..31\" } or [{ n = 8 }]."`

	origin
}

// A TableRow is a row that a lookup finds by its key.
type TableRow struct {
	Row
	Lookup  Bool     `key:"lookup" doc:"Whether lookups find it. Default: true."`
	Aliases []String `key:"aliases" doc:"More keys that find it."`
}

// AsTableRow returns r. It lets one piece of code serve the types that embed a TableRow.
func (r *TableRow) AsTableRow() *TableRow { return r }
