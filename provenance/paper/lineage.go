package paper

import (
	"crypto/md5"
	"hash"
	"iter"
)

// A Version is what the paper's metadata says of one version of a data object.
type Version struct {
	CVersion, MVersion string
	MD5, DNA           [16]byte
	Parents            []*Version // a merge extends the numbers of the first
}

// IsAncestor is the lineage test of section 5.2: a is an ancestor of b if a's
// numbers are a prefix of b's, and going back from b reaches a's DNA. At a merge
// it XORs out the other parents, and starts again from each of them. A step back
// arrives just when the step forward does, so that is the one that is taken.
//
// It compares values only. Two chains that took the same steps through the same
// contents are therefore one chain to it.
func IsAncestor(a, b *Version) bool {
	seen, keys := map[*Version]bool{b: true}, keyStates{}
	for queue := []*Version{b}; len(queue) > 0; queue = queue[1:] {
		if !queue[0].extendsFirstParent() || !keys.recomputes(queue[0]) {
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

// Consistent reports whether each of the versions has the DNA that its numbers,
// its MD5 and its parents' DNA give.
func Consistent(versions iter.Seq[*Version]) bool {
	keys := keyStates{}
	for v := range versions {
		if !keys.recomputes(v) {
			return false
		}
	}
	return true
}

// extendsFirstParent reports whether v's numbers are its first parent's and one digit more.
func (v *Version) extendsFirstParent() bool {
	extends := func(number, prefix string) bool { return number != "" && number[:len(number)-1] == prefix }
	return len(v.Parents) > 0 && extends(v.CVersion, v.Parents[0].CVersion) &&
		extends(v.MVersion, v.Parents[0].MVersion)
}

// keyStates holds, for each version, an MD5 that has taken in its composite.
// A child's goes on from its parent's. Calling [Key] at each step would make a
// chain's time quadratic in its length.
type keyStates map[*Version]hash.Cloner

func (k keyStates) of(v *Version) hash.Cloner {
	if k[v] != nil {
		return k[v]
	}
	state, taken := md5.New().(hash.Cloner), 0
	if v.extendsFirstParent() {
		first := v.Parents[0]
		state, _ = k.of(first).Clone() // MD5 always clones
		taken = min(len(first.CVersion), len(first.MVersion))
	}
	state.Write([]byte(Composite(v.CVersion[taken:], v.MVersion[taken:])))
	k[v] = state
	return state
}

func (k keyStates) recomputes(v *Version) bool {
	block := v.MD5
	for _, parent := range v.Parents {
		block = XOR(block, parent.DNA)
	}
	return encrypt([16]byte(k.of(v).Sum(nil)), block) == v.DNA
}
