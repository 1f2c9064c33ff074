package command

// PathRole is what an action does with the file that a field names. It is the
// value of the field's path tag.
type PathRole string

// The roles of a path.
const (
	NoPath   PathRole = ""
	PathIn   PathRole = "in"   // it is read
	PathOut  PathRole = "out"  // it is written
	PathName PathRole = "name" // it is only looked up
	PathBody PathRole = "body" // it is read as a request's body
	PathKeys PathRole = "keys" // it is a key set
	// PathAt is for a value that, as in curl, names a file to read only if it starts with @.
	PathAt PathRole = "at"
	// pathTOML is for a value that names a file to read only if it ends in .toml. Its field has [PathIn] or [NoPath].
	pathTOML PathRole = "toml"
)

// secretKind is the value of a field's secret tag. It is empty for a URL or a header.
type secretKind string

const (
	secretInBody secretKind = "body"
	secretInCurl secretKind = "curl"
)
