package provenance

import (
	"cmp"
	"context"
	"math"
	"slices"
	"sync"

	"github.com/trustbench/trustbench/provenance/change"
	"github.com/trustbench/trustbench/provenance/internal/canon"
	"github.com/trustbench/trustbench/provenance/internal/history"
	"github.com/trustbench/trustbench/provenance/internal/scan"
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
	r.holdNewFolders(s)
	for visits := range slices.Chunk(folderVisits(s), batchSize) {
		err := r.commit(ctx, func(b *history.Batch) (added []*Version, err error) {
			for _, visit := range visits {
				if v := r.draftFolder(visit); v != nil {
					if err := b.Add(v, visit.node, visit.home); err != nil {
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

// holdNewFolders drops the new folders in which nothing was signed, if they lie in a frozen one or
// are not approved. It reports those for which nothing inside them speaks.
func (r *recorder) holdNewFolders(s *survey) {
	occupied, kept := sync.OnceValue(s.occupied), map[*history.Node]bool{}
	for _, e := range slices.Backward(s.folders) { // which has each before the one that holds it
		switch frozen := r.history.Frozen(e.node) && !r.accepts(&e); {
		case e.node.IsFolder() || kept[e.node] || e.node.TracksChildren(),
			!frozen && r.options.approves(e.node.Path, Hash{}):
			kept[e.node], kept[e.node.Parent] = true, true
		case e.base == nil && occupied()[e.node]:
		case frozen:
			r.result.Problems = append(r.result.Problems, frozenProblem(&e))
		default:
			r.result.Left = append(r.result.Left, neverRecorded(e.path))
		}
	}
	s.folders = slices.DeleteFunc(s.folders, func(e entry) bool { return !kept[e.node] })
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
	listed := map[*history.Node]bool{}
	for _, e := range s.given {
		for _, n := range e.node.Enclosing() {
			if !s.seen[n] && !listed[n] {
				listed[n] = true
				visits = append(visits, folderVisit{spot: spot{node: n, home: n}, above: true})
			}
		}
	}
	depth := func(v folderVisit) (levels int) {
		for n := v.node; n != nil; n = n.Parent {
			levels++
		}
		return levels
	}
	slices.SortFunc(visits, func(a, b folderVisit) int {
		return cmp.Or(depth(b)-depth(a), cmp.Compare(a.node.Path, b.node.Path))
	})
	return visits
}

// draftFolder returns a folder's next version, or nil if it needs none.
func (r *recorder) draftFolder(visit folderVisit) *Version {
	n := visit.node
	base, children := n.Current(), n.Listing(math.MaxInt64)
	options := r.options
	if visit.above || visit.deserted { // it was not seen, so only its list of children can change
		options = RecordOptions{Scheme: options.Scheme}
		if !n.IsFolder() && (base != nil || len(children) == 0) {
			return nil
		}
	}
	if visit.deserted && !n.TracksChildren() {
		return r.draftRemoval(base)
	}
	content := listingContent(children)
	if base == nil {
		return cmp.Or(options.draftReturn(n, Folder, content), options.draft(Folder, content))
	}
	v := options.draft(Folder, content, base)
	v.Object = base.Object
	switch {
	case base.Kind != Folder:
		v.ContentDigit, v.JudgedWhole = change.Replace, true
	case v.Hash != base.Hash:
		v.ContentDigit = change.Fields(n.Listing(base.Position), children)
	case v.Metadata == base.Metadata:
		return nil
	}
	return v
}

// listingContent returns the content of a folder with these children.
func listingContent(children []change.Field) scan.Content {
	var text canon.Text
	for _, child := range children {
		text = text.EscapedLine(child.Value, child.Name)
	}
	return scan.ContentIn(text)
}
