package spec

// Lexing holds the keys that ask for functions for a lexer. A lookup takes a whole word,
// whereas these functions take the source and an offset, and find where the word ends.
type Lexing struct {
	Scan String `key:"scan" doc:"The bytes of a word, as in \"A-Za-z0-9_\". It adds Scan, which also finds the end."`

	Prefix Prefix `key:"prefix" doc:"true, or where a key may end. It adds Match, which finds the longest key."`
}

// Prefix is the value of the key prefix.
type Prefix struct {
	Match    Bool   `key:"match" is:"short implied" doc:"Whether there is a Match. Default: true."`
	Boundary String `key:"boundary" doc:"A match ends before one of these characters, or at the end of the source."`
	Only     String `key:"only" doc:"A bool field or a condition. A row for which it is false must reach the end."`
}
