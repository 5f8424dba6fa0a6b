package spec

// A Field is an entry of fields.
type Field struct {
	Type String `key:"type" is:"short required" doc:"bool, string, an integer type, float64, a table, a flag set, []T or condition."`

	Default Value `key:"default" doc:"The value of a row that gives none."`

	Is Cond `key:"is" doc:"The expression that computes it from the row's other fields."`

	Optional Bool `key:"optional" doc:"Rows may leave it out; its method also returns whether it is there."`

	Transitive Bool `key:"transitive" doc:"A list of rows of its own table also has all that the lists of those have."`

	Format String `key:"format" oneof:"decimal hex octal binary" doc:"How its integers are written. Default: decimal."`

	About
	Amend
}

// An Index is an entry of indexes.
type Index struct {
	Fields []String `key:"fields" is:"short required" doc:"The fields that make the key."`

	Unique StringOrBool `key:"unique" doc:"Whether a key has at most one row (default), or \"first\" for the first."`

	IgnoreCase Bool `key:"ignore_case" doc:"Match strings in any ASCII letter case."`

	About
	Amend
}
