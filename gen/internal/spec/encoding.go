package spec

// An Encoding is an entry of [encoding].
type Encoding struct {
	Records[EncodingRow]
	Spelling
	Width    Int                `key:"width" is:"required" doc:"The bits of a word: 8, 16, 32 or 64."`
	Operands Named[Operand]     `key:"operands" doc:"What the words hold besides their fixed bits."`
	Rows     Named[EncodingRow] `key:"rows" is:"rows" doc:"The instructions."`
}

// An Operand is an entry of operands.
type Operand struct {
	Type String `key:"type" is:"short required" doc:"An integer type, or a table that gives its rows numbers."`
	About
	Allowance
	Amend
}

// An EncodingRow is an instruction: a row with the bit pattern of its machine words.
type EncodingRow struct {
	TableRow
	Bits  String `key:"bits" doc:"Its word from the highest bit: 0, 1, ? and slices of operands, such as imm[12|10:5]."`
	Where Cond   `key:"where" doc:"The condition that its operands must meet."`
}
