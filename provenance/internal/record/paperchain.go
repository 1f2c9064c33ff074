package record

import (
	"crypto/md5"
	"maps"

	"github.com/trustbench/trustbench/provenance/paper"
)

// PaperDNA computes the DNA of a version whose chain has the paper's scheme.
func (v *Version) PaperDNA() [md5.Size]byte {
	cversion, mversion := v.Numbers()
	return paper.DNA(cversion, mversion, v.Paper.MD5, v.parentsPaperDNA()...)
}

func (v *Version) parentsPaperDNA() (parents [][md5.Size]byte) {
	for _, parent := range v.Parents {
		parents = append(parents, parent.Paper.DNA)
	}
	return parents
}

// PaperChainRecomputes reports whether v and all its ancestors have the paper's DNA that they claim.
func (v *Version) PaperChainRecomputes() bool {
	graph, _ := numberAncestry(v)
	return paper.Consistent(maps.Values(statedInPaper(graph)))
}

// statedInPaper returns what the paper's metadata says of each version of a
// graph, in which parents come first.
func statedInPaper(graph []Numbered) map[*Version]*paper.Version {
	stated := make(map[*Version]*paper.Version, len(graph))
	for _, v := range graph {
		stated[v.Version] = &paper.Version{
			CVersion: v.CVersion, MVersion: v.MVersion, MD5: v.Paper.MD5, DNA: v.Paper.DNA,
		}
		for _, parent := range v.Parents {
			stated[v.Version].Parents = append(stated[v.Version].Parents, stated[parent])
		}
	}
	return stated
}

// PaperRelation is the answer of the paper's own test, [paper.IsAncestor], run
// in both directions. It is empty unless A and B have the paper's scheme. The
// test knows only lines of descent, so it calls cousins unrelated.
func (l Lineage) PaperRelation() Relation {
	if l.A.Paper == nil || l.B.Paper == nil {
		return ""
	}
	stated := statedInPaper(l.Graph)
	switch a, b := stated[l.A.Version], stated[l.B.Version]; {
	case a.DNA == b.DNA:
		return Same
	case paper.IsAncestor(a, b):
		return Ancestor
	case paper.IsAncestor(b, a):
		return Descendant
	}
	return Unrelated
}
