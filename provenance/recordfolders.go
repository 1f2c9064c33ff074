package provenance

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/trustbench/trustbench/provenance/change"
	"github.com/trustbench/trustbench/provenance/internal/canon"
)

// A folderVisit is a folder whose children may have changed.
type folderVisit struct {
	spot
	deserted bool // it is gone from the disk
	above    bool // it only encloses what the user gave, and keeps its metadata
}

// recordFolders gives a version to each folder that the pass changed. A folder's
// content is what the log says of its children, so a file that was held back
// counts with its last good version.
func (r *recorder) recordFolders(ctx context.Context, s *survey) error {
	for visits := range slices.Chunk(folderVisits(s), batchSize) {
		err := r.commit(ctx, func(b *batch) (added []*Version, err error) {
			for _, visit := range visits {
				if v := r.draftFolder(visit); v != nil {
					if err := b.add(v, visit.spot); err != nil {
						return nil, err
					}
					added = append(added, v)
				}
			}
			return added, nil
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// folderVisits lists each folder after all those beneath it.
func folderVisits(s *survey) []folderVisit {
	var visits []folderVisit
	for _, e := range s.folders {
		visits = append(visits, folderVisit{spot: e.spot})
	}
	for _, at := range s.deserted {
		visits = append(visits, folderVisit{spot: at, deserted: true})
	}
	listed := map[*node]bool{}
	for _, e := range s.given {
		for _, n := range e.node.enclosing() {
			if !s.seen[n] && !listed[n] {
				listed[n] = true
				visits = append(visits, folderVisit{spot: spot{node: n, home: n}, above: true})
			}
		}
	}
	depth := func(v folderVisit) (levels int) {
		for n := v.node; n != nil; n = n.parent {
			levels++
		}
		return levels
	}
	slices.SortFunc(visits, func(a, b folderVisit) int {
		return cmp.Or(depth(b)-depth(a), cmp.Compare(a.node.path, b.node.path))
	})
	return visits
}

// draftFolder returns a folder's next version, or nil if it needs none.
func (r *recorder) draftFolder(visit folderVisit) *Version {
	n := visit.node
	base, children := n.current(), n.listing(math.MaxInt64)
	options := r.options
	if visit.above || visit.deserted { // it was not seen, so only its list of children can change
		options = RecordOptions{Scheme: options.Scheme}
		if !n.isFolder() && (base != nil || len(children) == 0) {
			return nil
		}
	}
	if visit.deserted && !n.tracksChildren() {
		return r.draftRemoval(base)
	}
	var text canon.Text
	for _, child := range children {
		text = text.EscapedLine(child.Value, child.Name)
	}
	if base == nil {
		return cmp.Or(options.draftReturn(n, Folder, contentIn(text)), options.draft(Folder, contentIn(text)))
	}
	v := options.draft(Folder, contentIn(text), base)
	v.Object = base.Object
	switch {
	case base.Kind != Folder:
		v.ContentDigit, v.JudgedWhole = change.Replace, true
	case v.Hash != base.Hash:
		v.ContentDigit = change.Fields(n.listing(base.position), children)
	case v.Metadata == base.Metadata:
		return nil
	}
	return v
}

// listing returns the name, kind and hash of each child that a folder had just
// before a position in the log.
func (n *node) listing(position int64) []change.Field {
	var children []change.Field
	for _, name := range n.childNames() {
		if v := n.children[name].heldBefore(position); v != nil {
			children = append(children, change.Field{Name: name, Value: childLine(v.Kind, v.Hash)})
		}
	}
	return children
}

// childLine is how a child starts its line in the content of its folder.
func childLine(kind Kind, hash Hash) string { return string(kind) + " " + hash.String() }
