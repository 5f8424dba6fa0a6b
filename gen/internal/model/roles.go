package model

// Roles says which piece of a definition serves which purpose. Later phases look here and not at the names of
// functions, since the author may rename a function or leave it out.
// A role is nil if the definition's kind does not have it.
type Roles struct {
	Table    *Enum    // the main enum: the rows of a table, the tokens of a keyword set, or the attributes
	FlagSet  *FlagSet // the flag set itself, or the flags of a keyword set
	Words    *Words   // the spellings of a table or a keyword set
	Statuses *Enum    // the statuses that a keyword can have; row 0 is "disabled"

	Spellings *Enum     // the ways in which attributes are written
	Args      *Enum     // the arguments of attributes
	Subjects  *Subjects // the things that attributes can be applied to

	Rules    *Func // the function of a decision table; its body is a *Decision
	Matrix   *Matrix
	Variants *Variants
	Encoding *Encoding
}

// Subjects is the enum of the things that attributes can be applied to. They form a hierarchy,
// in which a parameter may lie within "variable", for example.
type Subjects struct {
	*Enum
	Within []List // for each row, its direct parents in the hierarchy
}

// Words holds the spellings of a table or a keyword set: a lookup, and columns with a cell for each of its entries.
type Words struct {
	Lookup   *Lookup
	Rows     *Column // the row that the entry spells, whatever the dialect
	Found    *Column // the row that the lookup functions return, which may depend on the dialect
	Statuses *Column // the keyword's status; the column is nil for a table
	Flags    *Column // the keyword's flags; the column is nil for a table

	// Shared has the entries that spell different rows in different dialects, each with those rows.
	Shared map[int][]*Sharer
}

// A Sharer is one of several rows that share an entry of Words.
type Sharer struct {
	Spelling string           // as this row writes it, which may differ from the others in letter case
	Cells    map[*Column]Cell // the cells that the entry would have if it belonged to this row alone
}
