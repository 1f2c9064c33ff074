package provenance

import (
	"context"
	"fmt"
	"time"

	bolt "go.etcd.io/bbolt"

	"github.com/trustbench/trustbench/provenance/internal/history"
	"github.com/trustbench/trustbench/provenance/internal/notes"
)

// A Status is what is known of a path in one site.
type Status struct {
	Site
	Files int // and links
	// Checked is the time of the last pass or repair that took in all of the path. It is zero if none has.
	Checked time.Time
	// Unchecked counts the files whose latest version the last check of them has not found here,
	// and Oldest is the earliest time at which one of the others was found intact.
	Unchecked int
	Oldest    time.Time
	// Problems are those that a check or a recording has found, and nothing has settled since.
	Problems []Problem
}

// Status says what is known of a path in its tracked folder and in each copy, or with an
// empty path of every site. For a path in a copy it tells of that alone. It reads no tracked file.
func (l *Ledger) Status(ctx context.Context, path string) (all []Status, err error) {
	scope := history.Scope{All: true}
	if path != "" {
		scope = l.beneath(path)
	}
	h, err := loadThroughCopies(scope, func(s history.Scope) (*history.History, error) { return l.load(ctx, s) })
	if err != nil {
		return nil, err
	}
	asked, err := l.askedOf(h, path)
	if err != nil {
		return nil, err
	}
	for _, a := range asked {
		status, err := l.statusOf(h, a)
		if err != nil {
			return nil, err
		}
		all = append(all, status)
	}
	return all, nil
}

// A region is a node in a site, with all beneath it that belongs to no other.
type region struct {
	site
	node *history.Node
}

// askedOf returns the regions that a path stands for.
func (l *Ledger) askedOf(h *history.History, path string) (asked []region, err error) {
	if path == "" {
		for _, s := range l.usersSites(h) {
			asked = append(asked, region{s, s.top})
		}
		return asked, nil
	}
	n, replica, err := l.locateThroughCopies(h, path)
	if err != nil {
		return nil, err
	}
	sites := sitesOf(h)
	for i, s := range sites {
		switch {
		case replica != nil && s.replica != replica:
		case n.Within(s.top) && n.Tracked() && (s.replica != nil || i == innermost(sites, n.Path)):
			asked = append(asked, region{s, n})
		case replica == nil && s.top.Tracked() && (s.top.Within(n) || h.Node(s.root()).Within(n)):
			asked = append(asked, region{s, s.top})
		}
	}
	if len(asked) == 0 {
		return nil, fmt.Errorf("%s: %w", path, ErrNotRecorded)
	}
	return asked, nil
}

func (l *Ledger) statusOf(h *history.History, r region) (Status, error) {
	status, sites := Status{Site: r.public()}, sitesOf(h)
	belongs := func(n *history.Node) bool {
		return n.Within(r.node) && (r.replica != nil || sites[innermost(sites, n.Path)] == r.site)
	}
	var tracked []*Version
	for _, top := range (site{top: r.node}).tops(sites) {
		top.EachCurrent(func(v *Version) {
			if v.Kind != Folder {
				tracked = append(tracked, v)
			}
		})
	}
	status.Files = len(tracked)
	open := openProblems{history: h, region: r, belongs: belongs, found: map[*history.Node]Problem{}}
	if err := h.EachCheck([]*history.Node{r.node}, open.take); err != nil {
		return status, err
	}
	if r.replica == nil {
		open.takeHolds()
	}
	status.Checked = open.checked
	err := h.View(func(tx *bolt.Tx) error {
		store := notes.In(tx)
		for _, v := range tracked {
			if at := r.foundIntact(store, v); at == 0 {
				status.Unchecked++
			} else if status.Oldest.IsZero() || at < status.Oldest.UnixNano() {
				status.Oldest = time.Unix(0, at).UTC()
			}
		}
		for n, p := range open.found {
			status.Problems = append(status.Problems, r.withReason(store, n, p))
		}
		return nil
	})
	if err != nil {
		return status, err
	}
	sortProblems(status.Problems)
	return status, l.nameGoodCopies(h, status.Problems)
}

// foundIntact returns when a version was last found in the site, or 0 if it never was or has failed a check since.
func (s site) foundIntact(store *notes.Store, v *Version) int64 {
	if s.replica == nil {
		return store.Check(v).At
	}
	if noted := store.Copy(s.replica.Number, v); noted.Intact(v) {
		return noted.Read
	}
	return 0
}

// withReason adds why a file of a copy is held.
func (s site) withReason(store *notes.Store, n *history.Node, p Problem) Problem {
	if s.replica != nil && n.Current() != nil {
		if held := store.Copy(s.replica.Number, n.Current()).Held; held.Known() && kindOfHold(held) == p.Kind {
			p.Reason = held.String()
			p.Detail += ": " + p.Reason
		}
	}
	return p
}

// nameGoodCopies says of each lost or damaged file which copy had it intact when it was last checked.
func (l *Ledger) nameGoodCopies(h *history.History, problems []Problem) error {
	replicas := h.Replicas()
	if len(replicas) == 0 || len(problems) == 0 {
		return nil
	}
	return h.View(func(tx *bolt.Tx) error {
		store := notes.In(tx)
		for i := range problems {
			p := &problems[i]
			if p.Kind != Corrupt && p.Kind != Suspect && p.Kind != Missing {
				continue
			}
			n, _ := l.match(h, p.Path)
			if own := h.ReplicaAt(p.Path); own != nil {
				n = l.nodeIn(h, copySite(h, own), p.Path)
			}
			for _, r := range replicas {
				if v := n.Current(); v != nil && n.Within(h.Original(r)) && store.Copy(r.Number, v).Intact(v) {
					p.GoodCopy = r.Name
					break
				}
			}
		}
		return nil
	})
}
