package change

// A Field is a named value: an item of metadata, or a folder's child and its hash.
type Field struct{ Name, Value string }

// Fields returns the digit between two lists sorted by name. A new name is an
// insert, a vanished one a delete, and a new value under an old name a replace.
func Fields(before, after []Field) Digit {
	var found edits
	for len(before) > 0 && len(after) > 0 {
		switch old, now := before[0], after[0]; {
		case old.Name < now.Name:
			found.delete, before = true, before[1:]
		case old.Name > now.Name:
			found.insert, after = true, after[1:]
		default:
			found.replace = found.replace || old.Value != now.Value
			before, after = before[1:], after[1:]
		}
	}
	found.hunk(len(before), len(after))
	return found.digit()
}
