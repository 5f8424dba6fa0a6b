package spec

import (
	"maps"
	"slices"
)

// A Part is something generated that `api` can leave out or rename.
// To add one, list it here and have lower offer it under its key.
type Part struct {
	Key      string
	Doc      string
	Presence Presence

	// Fixed is true if Go's libraries call the part by its name, so that it cannot be renamed.
	Fixed bool
	// FormOf is the key of a part whose renaming this one follows. If Lookup is renamed Find, LookupAt becomes FindAt.
	FormOf string
	// NeededBy has the keys of the parts that take this one's result, and so are of no use without it.
	NeededBy []string
	// Parts is set for a secondary type, such as the Status of a keyword set. It lists the parts of that type.
	Parts []*Part
}

// A Presence says when a part is generated.
type Presence uint8

// The presences.
const (
	Usual     Presence = iota // unless it is set to false, or missing from a list
	OnRequest                 // only if it is named
	Basic                     // unless it is set to false by its full name; a list does not leave it out
	Always                    // it can only be renamed
)

var enumParts = []*Part{
	{Key: "Num", Doc: "The constant that counts the rows."},
	{Key: "Values", Doc: "The function that yields every row."},
	{Key: "String", Doc: "The method that returns a value's text."},
	{Key: "IsValid", Doc: "The method that reports whether a value is a row."},
}

var textPart = &Part{Key: "Text", Doc: "The methods MarshalText and UnmarshalText.", Fixed: true}

var textEnumParts = slices.Concat(enumParts, []*Part{textPart})

// storageParts are for the main type of a definition, and not for its secondary types.
var storageParts = []*Part{
	{Key: "ErrInvalid", Doc: "The variable that the type's errors wrap.", Presence: OnRequest},
	{Key: "SQL", Doc: "The methods Scan and Value.", Presence: OnRequest, Fixed: true},
	{Key: "Flag", Doc: "The methods Set and Type, for flag and pflag.", Presence: OnRequest, Fixed: true},
}

var suggestPart = &Part{Key: "Suggest", Doc: "The function that finds the nearest spelling.", Presence: OnRequest}

var recordParts = slices.Concat(textEnumParts, storageParts, []*Part{
	{Key: "Parse", Doc: "The function that reads a value from text.", Presence: OnRequest},
	{Key: "Lookup", Doc: "The lookup by a string."},
	{Key: "LookupAny", Doc: "The lookup that ignores the dialect."},
	{Key: "Token", Doc: "The method that returns a row's bound constant."},
	{Key: "ForToken", Doc: "The lookup by a bound constant."},
})

var tableParts = slices.Concat(recordParts, []*Part{
	{Key: "LookupBytes", Doc: "The lookup by bytes.", FormOf: "Lookup"},
	{Key: "LookupAt", Doc: "The lookup by a span of a string.", FormOf: "Lookup"},
	{Key: "LookupBytesAt", Doc: "The lookup by a span of bytes.", FormOf: "Lookup"},
	{Key: "Scan", Doc: "The call that `scan` adds."},
	{Key: "ScanBytes", Doc: "Scan for bytes.", FormOf: "Scan"},
	{Key: "Match", Doc: "The call that `prefix` adds."},
	{Key: "MatchBytes", Doc: "Match for bytes.", FormOf: "Match"},
	{Key: "LookupToken", Doc: "The lookup that gives a word's bound constant.", Presence: OnRequest},
	{Key: "LookupTokenAt", Doc: "LookupToken for a span of a string.", Presence: OnRequest, FormOf: "LookupToken"},
	{Key: "Spellings", Doc: "The method that lists a row's spellings.", Presence: OnRequest},
	suggestPart,
})

var flagParts = []*Part{
	{Key: "Has", Doc: "The method that tests for all of some flags."},
	{Key: "HasAny", Doc: "The method that tests for any of some flags."},
	{Key: "Union", Doc: "The method that does the work of | for wide flags."},
	{Key: "Intersect", Doc: "The method that does the work of & for wide flags."},
	{Key: "Without", Doc: "The method that does the work of &^ for wide flags."},
	{Key: "Members", Doc: "The method that yields each flag."},
	{Key: "String", Doc: "The method that returns a value's text."},
	{Key: "Parse", Doc: "The function that reads a value from text."},
	textPart,
}

var flagSetParts = slices.Concat(flagParts, storageParts, []*Part{
	{Key: "Lookup", Doc: "The lookup by a string.", Presence: OnRequest},
	{Key: "Enable", Doc: "The method that adds flags and all that they imply.", Presence: OnRequest},
	{Key: "Disable", Doc: "The method that removes flags and all that imply them.", Presence: OnRequest},
	{Key: "Apply", Doc: "The method that enables and disables flags by a text.", Presence: OnRequest},
	{Key: "Gob", Doc: "The methods GobEncode and GobDecode.", Presence: OnRequest, Fixed: true},
	suggestPart,
})

var keywordParts = slices.Concat(tableParts, []*Part{
	{Key: "Classify", Doc: "The lookup that gives a word's token and status."},
	{Key: "FlagsOf", Doc: "The lookup that gives a word's flags."},
	{Key: "Status", Doc: "The type of a word's status.", Presence: Always, Parts: textEnumParts},
	{Key: "Flags", Doc: "The type of a word's flags.", Presence: Always, Parts: flagParts},
})

var attributeParts = slices.Concat(recordParts, []*Part{
	{Key: "Version", Doc: "The lookup that gives a spelling's version."},
	{Key: "Spellings", Doc: "The methods that list an attribute's spellings.", Presence: Basic},
	{Key: "Args", Doc: "The methods that list an attribute's arguments.", Presence: Basic},
	{Key: "Excludes", Doc: "The methods that list what cannot stand with an attribute.", Presence: Basic},
	{Key: "Syntax", Doc: "The type of a syntax.", Presence: Always, Parts: textEnumParts},
	{Key: "Subject", Doc: "The type of a subject.", Presence: Always, Parts: textEnumParts},
	{Key: "Spelling", Doc: "The type of a spelling.", Presence: Always, Parts: spellingParts},
	{Key: "Arg", Doc: "The type of an argument.", Presence: Always, Parts: argParts},
})

var spellingParts = slices.Concat(enumParts, []*Part{
	{Key: "AppliesTo", Doc: "The method that tests whether a spelling can stand on a subject."},
	{Key: "Attr", Doc: "The method that returns a spelling's attribute.", Presence: Basic},
	{Key: "Syntax", Doc: "The method that returns a spelling's syntax.", Presence: Basic},
	{Key: "Scope", Doc: "The method that returns a spelling's scope.", Presence: Basic},
	{Key: "Name", Doc: "The method that returns a spelling's name.", Presence: Basic},
	{Key: "Version", Doc: "The method that returns a spelling's version.", Presence: Basic},
})

var argParts = slices.Concat(enumParts, []*Part{
	{Key: "Name", Doc: "The method that returns an argument's name.", Presence: Basic},
	{Key: "Kind", Doc: "The method that returns an argument's kind.", Presence: Basic},
	{Key: "Optional", Doc: "The method that reports whether an argument may be left out.", Presence: Basic},
	{Key: "Variadic", Doc: "The method that reports whether an argument may be repeated.", Presence: Basic},
})

var bestPart = &Part{Key: "Best", Doc: "The function that picks a candidate."}

var matrixParts = []*Part{
	{Key: "Distance", Doc: "The function that reads one cell of a matrix."},
	bestPart,
	{Key: "Rank", Doc: "The function that tells how each candidate fares."},
}

var rulesParts = []*Part{
	{Key: "Decide", Doc: "The function that applies a decision table.", Presence: Basic},
	{Key: "Case", Doc: "The type that names a case.", Presence: Always, Parts: textEnumParts},
	{Key: "Input", Doc: "The struct of inputs.", Presence: Always},
	{Key: "Result", Doc: "The struct of outputs.", Presence: Always},
}

var variantParts = []*Part{
	{Key: "ParseSelector", Doc: "The parser of selectors.", NeededBy: []string{"CheckSelector", "Best", "Resolve"}},
	{Key: "ParseContext", Doc: "The parser of contexts.", NeededBy: []string{"Push", "Best", "Resolve"}},
	{Key: "Push", Doc: "The method that adds a construct to a context."},
	{Key: "CheckSelector", Doc: "The function that checks a selector for a directive."},
	bestPart,
	{Key: "Resolve", Doc: "The function that scores every candidate."},
	{Key: "Directive", Doc: "The type of a directive.", Presence: Always, Parts: textEnumParts},
}

var encodingParts = slices.Concat(tableParts, []*Part{
	{Key: "Decode", Doc: "The function from a word to its row and operands."},
	{Key: "Encode", Doc: "The function from a row and its operands to their word."},
	{Key: "Operands", Doc: "The struct of operands.", Presence: Always},
})

// SharedParts are the parts that a package has once, whatever its definitions.
var SharedParts = []*Part{
	{Key: "Options", Doc: "The struct of options.", Presence: Always},
	{Key: "Dialect", Doc: "The type of a dialect.", Presence: Always},
	{Key: "NewDialect", Doc: "The function that makes a dialect.", Presence: Always},
	{Key: "Profile", Doc: "The function that returns the options of a profile."},
	{Key: "RankType", Doc: "The struct Rank, which matrices share.", Presence: Always},
	{Key: "Unranked", Doc: "The distance of an unranked cell.", Presence: Always},
	{Key: "ErrAmbiguous", Doc: "The error for a tie in a matrix.", Presence: Always},
	{Key: "ErrNoMatch", Doc: "The error for a call with no viable candidate.", Presence: Always},
}

var partsByKind = map[string][]*Part{
	"table":      tableParts,
	"flags":      flagSetParts,
	"keywords":   keywordParts,
	"attributes": attributeParts,
	"matrix":     matrixParts,
	"rules":      rulesParts,
	"variants":   variantParts,
	"encoding":   encodingParts,
}

// PartsOf returns the parts of a kind of definition. Those of "package" are the shared parts and all others.
func PartsOf(section string) []*Part {
	if section != "package" {
		return partsByKind[section]
	}
	all := slices.Clone(SharedParts)
	for _, kind := range slices.Sorted(maps.Keys(partsByKind)) {
		all = append(all, partsByKind[kind]...)
	}
	return all
}

// FindPart returns the part with the given key, or nil.
func FindPart(parts []*Part, key string) *Part {
	for _, part := range parts {
		if part.Key == key {
			return part
		}
	}
	return nil
}

// partsByAddress returns the parts by every key that `api` can use for them. The part String of the secondary type
// Status has the address "Status.String". Unless it is Basic, the plain "String" covers it too, along with
// the String of every other type; the map then holds the first part that has that key.
func partsByAddress(parts []*Part) map[string]*Part {
	addresses := map[string]*Part{}
	for _, part := range parts {
		addresses[part.Key] = part
	}
	for _, secondary := range parts {
		for _, part := range secondary.Parts {
			addresses[secondary.Key+"."+part.Key] = part
			if part.Presence != Basic && addresses[part.Key] == nil {
				addresses[part.Key] = part
			}
		}
	}
	return addresses
}
