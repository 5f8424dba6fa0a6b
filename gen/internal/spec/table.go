package spec

// Records holds the keys of every kind of definition whose rows have fields. R is the type of a row.
type Records[R any] struct {
	RecordSettings
	Classes Named[R] `key:"classes" is:"classes" doc:"Keys that rows take over with extends."`
}

// RecordSettings is the part of Records that does not depend on the type of a row.
type RecordSettings struct {
	Definition

	Names StringOrBool `key:"names" doc:"Names each constant by {key}, {KEY}, {Key} or {camelKey}; false for none."`

	Type String `key:"type" doc:"The integer type behind the rows. Default: the smallest that fits, from 16 bits up."`

	Reserved []Int `key:"reserved" doc:"Numbers, and ranges such as \"7..9\", that no row may take."`

	Fields Named[Field] `key:"fields" is:"columns" doc:"The values that each row has."`

	Asserts Named[Cond] `key:"asserts" doc:"Named conditions on the fields that every row must meet."`

	Indexes Named[Index] `key:"indexes" doc:"Lookups by the values of fields."`

	Ranges Named[[]String] `key:"ranges" doc:"Named runs of rows, each as its first and last row."`

	Bind Bind `key:"bind" doc:"Constants of the host program that the rows stand for."`
}

// Spelling holds the keys that say how the words of a table or a keyword set may be written.
type Spelling struct {
	IgnoreCase Bool   `key:"ignore_case" doc:"Match keys in any ASCII letter case."`
	Strip      String `key:"strip" doc:"Also find each key with this text on both sides."`
	Lexing
}

// A Table is an entry of [table].
type Table struct {
	Records[TableRow]
	Spelling
	Rows Named[TableRow] `key:"rows" is:"rows listed" doc:"The rows, or an array of their keys."`
}
