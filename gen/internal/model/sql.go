package model

// The types that the methods for package database/sql use.
var (
	// ScannedType is the type of the argument of Scan.
	ScannedType = &Type{Kind: KindSQL, Name: "interface{}"}
	// StoredType is the type of the first result of Value.
	StoredType = &Type{Kind: KindSQL, Name: "Value", Import: "database/sql/driver"}
)

// SQL is a value on its way to or from a database.
type SQL struct {
	Value Value // nil for NULL
	Bytes bool  // Value is a String, and the driver passes it as a []byte
}

func (s SQL) String() string {
	if s.Value == nil {
		return "{}" // TOML has no null
	}
	return s.Value.String()
}
