package spec

// A Matrix is an entry of [matrix].
type Matrix struct {
	Definition

	From String `key:"from" is:"required" doc:"The table of the actual argument: one line of cells a row."`

	To String `key:"to" is:"required" doc:"The table of the dummy argument: one column a row."`

	Header []String `key:"header" doc:"The columns of this package's arrays. Default: every row, in order."`

	Default Value `key:"default" doc:"The cell that is not given. Without it, a missing cell is an error."`

	Combine String `key:"combine" oneof:"sum lexicographic dominance" doc:"How candidates are compared. Default: sum."`

	Ties String `key:"ties" oneof:"ambiguous first eager" doc:"What a tie means. Default: ambiguous, at the minimum."`

	Cells Named[Value] `key:"cells" doc:"A line: an array, or a table by column, of distances, inf and \"unranked\"."`

	Overrides Named[MatrixOverride] `key:"overrides" doc:"Cells that differ in some dialects."`
}

// A MatrixOverride is an entry of overrides.
type MatrixOverride struct {
	When  Cond         `key:"when" is:"required" doc:"The dialects that it applies in."`
	Cells Named[Value] `key:"cells" doc:"The lines, or parts of lines, that it replaces."`
	Doc   String       `key:"doc" doc:"Why these cells differ."`
	Amend
}
