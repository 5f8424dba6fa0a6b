package spec

// Bind ties rows to constants that already exist.
type Bind struct {
	Type String `key:"type" is:"required" doc:"Their type: go/token.Token, int, or a type of the output package."`

	Names String `key:"names" doc:"The pattern of their names. Default: {KEY}."`

	Miss String `key:"miss" doc:"The constant for what is no row. Default: zero."`

	Placeholder String `key:"placeholder" doc:"A constant shared by rows that have none. It maps back to no row."`
}
