package security

// Known reports whether c is one of the guard's codes. Another server's problem
// document may hold anything in that member.
func (c Code) Known() bool { return c.Error() != string(c) }
