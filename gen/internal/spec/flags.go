package spec

// Grouping holds the keys of every kind of definition that makes a flag set.
type Grouping struct {
	Groups Named[Group] `key:"groups" doc:"Named sets of flags."`
	Wide   Bool         `key:"wide" doc:"Allow more than 64 flags, by making the type a struct."`
}

// Flags is an entry of [flags].
type Flags struct {
	Definition
	Grouping

	Names StringOrBool `key:"names" doc:"Names each constant by {key}, {KEY}, {Key} or {camelKey}; false for none."`

	Type String `key:"type" doc:"The integer type behind the flags. Default: the smallest that fits, from 16 bits up."`

	Reserved []Int `key:"reserved" doc:"Bits, and ranges such as \"7..9\", that no member may take."`

	Members Named[FlagMember] `key:"members" is:"rows listed" doc:"The flags, or an array of their keys."`
}

// A FlagMember is an entry of members.
type FlagMember struct {
	Member
	Bit     Int      `key:"bit" is:"pins" doc:"Its bit, from 0. The next member counts on from it."`
	Implies []String `key:"implies" doc:"The members that enabling it enables too."`
}

// Member holds the keys of a row that has no fields: a flag, or a subject of attributes.
type Member struct {
	About
	Loop
	Allowance
	Amend
	Removal
}

// A Group is an entry of groups.
type Group struct {
	Members []String `key:"members" is:"short" doc:"Flags and other groups."`
	All     Bool     `key:"all" doc:"Start from every flag that is not a veto."`
	Except  []String `key:"except" doc:"Flags and groups to leave out."`
	About
	Amend
}
