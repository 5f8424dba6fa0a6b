package spec

// Rules is an entry of [rules].
type Rules struct {
	Definition

	Match String `key:"match" oneof:"first unique all" doc:"Whether the first case that matches wins (the default), no two may overlap, or all count."`

	Inputs Named[Input] `key:"inputs" doc:"What the cases test."`

	Outputs Named[Output] `key:"outputs" is:"columns" doc:"What the cases set."`

	Default Value `key:"default" doc:"The outputs if no case matches. Without it the cases must cover every input, unless match is all."`

	Cases Named[Case] `key:"cases" is:"rows" doc:"The cases, in order."`
}

// An Input is an entry of inputs.
type Input struct {
	Type String `key:"type" is:"short required" doc:"bool, string, an integer type, a table or a flag set."`
	Lazy Bool   `key:"lazy" doc:"Make a bool a func() bool that is called only if it is reached."`
	About
	Amend
}

// An Output is an entry of outputs.
type Output struct {
	Type    String `key:"type" is:"short required" doc:"bool, string, an integer type, a table or a flag set."`
	Default Value  `key:"default" doc:"The value where a case gives none."`
	About
	Amend
}

// A Case is an entry of cases.
type Case struct {
	When    Cond         `key:"when" doc:"The condition on the inputs and options. Default: true."`
	Before  String       `key:"before" doc:"The earlier case to stand in front of."`
	Outputs Named[Value] `is:"rest" doc:"The value of an output."`
	About
	Loop
	Amend
	Removal
}
