package spec

// Variants is an entry of [variants].
type Variants struct {
	Definition

	Subset String `key:"subset" oneof:"zero off" doc:"Whether a strict subset of another match scores zero (default)."`

	IgnoreCase Cond `key:"ignore_case" doc:"The dialects in which words outside quotes are read in lower case."`

	SingleQuotes Cond `key:"single_quotes" doc:"The dialects in which 'name' is a string without backslash escapes."`

	TrueWords []String `key:"true_words" doc:"Conditions that are constant and true, besides integers."`

	FalseWords []String `key:"false_words" doc:"Conditions that are constant and false, besides zero."`

	Directives Named[Directive] `key:"directives" is:"required" doc:"The ways to use selectors."`

	Sets Named[TraitSet] `key:"sets" is:"required definitions" doc:"The sets of traits, in canonical order."`
}

// A Directive is an entry of directives.
type Directive struct {
	Ties String   `key:"ties" oneof:"first last" doc:"Which of equal scores wins. Default: first."`
	Bare []String `key:"bare" doc:"Traits that take no properties in this directive."`
	About
	Amend
}

// A TraitSet is an entry of sets.
type TraitSet struct {
	Ordered Bool `key:"ordered" doc:"Its traits are constructs: matched as a subsequence, position p worth 2^(p-1)."`

	Boundary String `key:"boundary" doc:"The construct at whose innermost use a context starts."`

	Scores Bool `key:"scores" doc:"Its traits may have a score(n)."`

	When Cond `key:"when" doc:"The dialects that have it."`

	Dynamic Cond `key:"dynamic" doc:"The dialects in which its traits are decided at run time."`

	Traits Named[Trait] `key:"traits" is:"listed" doc:"Its traits, in canonical order."`

	Doc String `key:"doc" doc:"What it describes."`

	Override Bool `key:"override" doc:"Let the settings given here replace earlier ones."`
}

// A Trait is an entry of traits.
type Trait struct {
	Properties Value `key:"properties" doc:"The names that can match, or: names, clauses, condition or expression."`

	Clauses Named[Clause] `key:"clauses" doc:"The clauses whose arguments are checked."`

	Weight Int `key:"weight" doc:"k, for a worth of 2^(l+k) among l constructs."`

	Wildcard String `key:"wildcard" doc:"The name that every context has, and that is worth nothing."`

	Modes Named[Mode] `key:"modes" doc:"Names that test nothing, but say how much of their selector must match."`

	Together Bool `key:"together" doc:"In the modes any and none, its names are one test: a context needs them all."`

	Single Bool `key:"single" doc:"It takes one property."`

	When Cond `key:"when" doc:"The dialects that have it."`

	Dynamic Cond `key:"dynamic" doc:"The dialects in which it is, or as a condition may be, decided at run time."`

	Spellings Named[Cond] `key:"spellings" doc:"How it is written, and in which dialects. Default: as its key."`

	Doc String `key:"doc" doc:"What it describes."`

	Amend
}

// A Mode is an entry of modes.
type Mode struct {
	Match String `key:"match" is:"short required" oneof:"all any none inert" doc:"How much of the selector must match. An inert name changes nothing."`

	Amend
}

// A Clause is an entry of clauses.
type Clause struct {
	Argument String `key:"argument" oneof:"none expression divisor" doc:"What it takes. A divisor matches its multiples. Default: none."`

	Excludes []String `key:"excludes" doc:"Clauses that cannot stand with it."`
}
