package record

import (
	"slices"
)

// A Relation is what one version is to another.
type Relation string

// The relations.
const (
	Same       Relation = "same"
	Ancestor   Relation = "ancestor"
	Descendant Relation = "descendant"
	Related    Relation = "related" // they share an ancestor
	Unrelated  Relation = "unrelated"
)

// A Lineage says how a version A stands to a version B, by recorded parents.
type Lineage struct {
	A, B     Numbered
	Relation Relation // of A to B
	// Path is a shortest way from A to B, both included: back to Common, then
	// forward. It is empty if they are unrelated.
	Path []Numbered
	// Common is the oldest version on the path, or nil.
	Common *Version
	// Graph is A, B and all their ancestors, each after its parents.
	Graph []Numbered
}

// Relate finds the lineage of two versions that one call of a ledger returned.
// It visits each ancestor once, however many ways lead to it.
func Relate(a, b *Version) Lineage {
	graph, numbered := numberAncestry(a, b)
	l := Lineage{A: numbered[a], B: numbered[b], Graph: graph}
	fromA, fromB := a.ancestry(), b.ancestry()
	switch {
	case a == b:
		l.Relation, l.Common = Same, a
	case fromB.has(a):
		l.Relation, l.Common = Ancestor, a
	case fromA.has(b):
		l.Relation, l.Common = Descendant, b
	default:
		l.Relation, l.Common = Related, nearestShared(graph, fromA, fromB)
	}
	if l.Common == nil {
		l.Relation = Unrelated
		return l
	}
	back := fromA.wayFrom(l.Common)
	slices.Reverse(back)
	for _, v := range append(back, fromB.wayFrom(l.Common)[1:]...) {
		l.Path = append(l.Path, numbered[v])
	}
	return l
}

// Inferred reports whether a link on the path was found by equal content, and
// not named by the user.
func (l Lineage) Inferred() bool {
	return slices.ContainsFunc(l.Path, func(v Numbered) bool { return v.Inferred && v.Version != l.Common })
}

// An ancestry holds a version and its ancestors, each with its shortest way to that version.
type ancestry map[*Version]way

type way struct {
	next  *Version // a child; nil at the end
	steps int
}

func (v *Version) ancestry() ancestry {
	found := ancestry{v: {}}
	for queue := []*Version{v}; len(queue) > 0; queue = queue[1:] {
		for _, parent := range queue[0].Parents {
			if !found.has(parent) {
				found[parent] = way{queue[0], found[queue[0]].steps + 1}
				queue = append(queue, parent)
			}
		}
	}
	return found
}

func (a ancestry) has(v *Version) bool {
	_, found := a[v]
	return found
}

func (a ancestry) wayFrom(v *Version) (versions []*Version) {
	for ; v != nil; v = a[v].next {
		versions = append(versions, v)
	}
	return versions
}

func nearestShared(graph []Numbered, a, b ancestry) (nearest *Version) {
	steps := func(v *Version) int { return a[v].steps + b[v].steps }
	for _, v := range graph {
		if a.has(v.Version) && b.has(v.Version) && (nearest == nil || steps(v.Version) <= steps(nearest)) {
			nearest = v.Version
		}
	}
	return nearest
}

// numberAncestry lists the tips and their ancestors, each after its parents.
func numberAncestry(tips ...*Version) (graph []Numbered, numbered map[*Version]Numbered) {
	numbered = map[*Version]Numbered{}
	for _, tip := range tips {
		chain := tip.Chain()
		for _, v := range slices.Concat(chain.Versions, chain.Merged) {
			numbered[v.Version] = v
		}
	}
	// A stand-in child of all the tips has the ancestors of each, and comes last.
	order := (&Version{Parents: tips}).ParentsFirst()
	for _, v := range order[:len(order)-1] {
		graph = append(graph, numbered[v])
	}
	return graph, numbered
}
