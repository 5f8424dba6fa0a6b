package spec

// Attributes is an entry of [attributes].
type Attributes struct {
	Records[Attribute]
	Subjects     Named[Subject]   `key:"subjects" is:"rows listed" doc:"What attributes can stand on."`
	ScopeAliases Named[String]    `key:"scope_aliases" doc:"Other names of scopes."`
	Syntaxes     Named[Syntax]    `key:"syntaxes" is:"required" doc:"The ways to write an attribute."`
	Families     Named[[]String]  `key:"families" doc:"Sets of spellings, with {name} for the name."`
	Rows         Named[Attribute] `key:"rows" is:"rows" doc:"The attributes."`
}

// A Subject is an entry of subjects.
type Subject struct {
	Member
	Within []String `key:"within" doc:"Wider subjects. Whatever can stand on one of them can stand on this."`
}

// A Syntax is an entry of syntaxes.
type Syntax struct {
	Form String `key:"form" is:"short" doc:"How it looks, with {name}, {scope} or {scoped}. Default: {scoped}."`

	Strip String `key:"strip" doc:"Also find each name with this text on both sides."`

	StripScopes []String `key:"strip_scopes" doc:"The scopes in which strip applies. Default: all."`

	Keywords String `key:"keywords" doc:"The keyword set that must have each spelling as a word."`

	IgnoreCase Bool `key:"ignore_case" doc:"Match in any ASCII letter case."`

	IgnoreScope Bool `key:"ignore_scope" doc:"Match whatever the scope."`

	Fallback String `key:"fallback" doc:"The spelling's name that stands for every unknown one."`

	About
	Amend
}

// An Attribute is a row of [attributes].
type Attribute struct {
	Row
	Spellings []AttributeSpelling `key:"spellings" doc:"Each as syntax:name, syntax:scope::name or family:name."`
	Accessors Named[[]String]     `key:"accessors" doc:"Methods that are true for the spellings that they list."`
	Subjects  []String            `key:"subjects" doc:"What it can stand on. Default: anything."`
	Args      []Argument          `key:"args" doc:"Its arguments."`
	Excludes  []String            `key:"excludes" doc:"Attributes that cannot stand with it; this holds both ways."`
}

// An AttributeSpelling is an item of spellings.
type AttributeSpelling struct {
	Spelling String   `key:"spelling" is:"short required" doc:"syntax:name, syntax:scope::name or family:name."`
	Version  Int      `key:"version" doc:"What the version query answers. Default: 1."`
	When     Cond     `key:"when" doc:"The dialects that have it."`
	Subjects []String `key:"subjects" doc:"What it can stand on. Default: the attribute's subjects."`
}

// An Argument is an item of args.
type Argument struct {
	Name     String `key:"name" is:"short required" doc:"Its name."`
	Kind     String `key:"kind" doc:"What it must be, in the host's own terms."`
	Optional Bool   `key:"optional" doc:"It may be left out."`
	Variadic Bool   `key:"variadic" doc:"It may be repeated."`
}
