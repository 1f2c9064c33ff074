package paper

// A Version is what the paper's metadata says of one version of a data object.
type Version struct {
	CVersion, MVersion string
	MD5, DNA           [16]byte
	Parents            []*Version // a merge extends the numbers of the first
}

// IsAncestor is the lineage test of section 5.2: a is an ancestor of b if a's
// numbers are a prefix of b's, and going back from b reaches a's DNA. At a merge
// it XORs out the other parents, and starts again from each of them.
//
// It compares values only. Two chains that took the same steps through the same
// contents are therefore one chain to it.
func IsAncestor(a, b *Version) bool {
	seen := map[*Version]bool{b: true}
	for queue := []*Version{b}; len(queue) > 0; queue = queue[1:] {
		if !queue[0].leadsBack() {
			continue
		}
		for _, parent := range queue[0].Parents {
			if parent.DNA == a.DNA && parent.CVersion == a.CVersion && parent.MVersion == a.MVersion {
				return true
			}
			if !seen[parent] {
				seen[parent] = true
				queue = append(queue, parent)
			}
		}
	}
	return false
}

// leadsBack reports whether one step back from v gives its first parent's numbers and DNA.
func (v *Version) leadsBack() bool {
	if len(v.Parents) == 0 {
		return false
	}
	first := v.Parents[0]
	var others [][16]byte
	for _, other := range v.Parents[1:] {
		others = append(others, other.DNA)
	}
	extends := func(number, prefix string) bool { return number != "" && number[:len(number)-1] == prefix }
	return extends(v.CVersion, first.CVersion) && extends(v.MVersion, first.MVersion) &&
		Back(v.CVersion, v.MVersion, v.MD5, v.DNA, others...) == first.DNA
}
