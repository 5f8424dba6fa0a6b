package model

// A Probe is the body that finds its arguments in a lookup, and returns that entry's cell in each of some columns.
type Probe struct {
	Lookup  *Lookup
	Columns []*Column
	Form    Form
	Reading Reading
	Word    *ByteSet // for the form Scanning, the bytes that a word consists of
	Prefix  *Prefix  // for the form Matching, where a key may end
}

// A Form says how the arguments of a Probe give its key.
type Form uint8

// The forms. All but General look up one string, and their code is tuned for a lexer's inner loop.
const (
	General  Form = iota // the arguments are the key, and may have any types
	OfString             // (s string)
	OfBytes              // (s []byte)
	InString             // (src string, start, end int): the key is src[start:end]
	InBytes              // (src []byte, start, end int): the same

	// The last two take (src, start), where src is a string or bytes, and find the end of the key themselves.
	// They return a row, the offset of the end, and whether they found a row. See probe_lexing.go.

	Scanning // the key is the whole word at start
	Matching // the key is the longest one that src[start:] begins with
)

// A Reading says what a Probe does with a key that it does not find.
type Reading uint8

// The readings. All but Finds return a row and an error.
const (
	Finds      Reading = iota // it returns the cells of the miss, as a Lookup function does
	Parses                    // it returns an error, as a Parse function does
	Unmarshals                // like Parses, but "" gives zero if Enum.EmptyIsZero is set, as in UnmarshalText
	Scans                     // like Unmarshals, but the argument is an SQL value, which may be NULL or a number
)
