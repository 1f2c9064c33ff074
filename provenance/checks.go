package provenance

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/trustbench/trustbench/provenance/internal/history"
)

// A Check is what one pass or repair found in one site.
type Check struct {
	Site
	Repair bool
	Time   time.Time
	Signer ID       // zero if it was not signed
	Paths  []string // what was checked, with all beneath it
	Intact int
	Recent int   // not read again
	Bytes  int64 // in the files that were intact or repaired
	// Problems are those that were left, without their Detail, and Repaired lacks Kept. Neither is signed.
	Problems []Problem
	Repaired []Repaired
}

func siteOfCheck(h *history.History, c *history.Check) site {
	if c.Replica != nil {
		return copySite(h, c.Replica)
	}
	return site{top: h.Folder(c.Folder)}
}

// publicCheck spells out the names of a check. With a node, it leaves out the problems and repairs of all others.
func publicCheck(h *history.History, c *history.Check, only *history.Node) Check {
	s, folder := siteOfCheck(h, c), h.Folder(c.Folder)
	out := Check{
		Site: s.public(), Repair: c.Repair, Time: c.Time, Signer: c.Signer,
		Intact: c.Intact, Recent: c.Recent, Bytes: c.Bytes,
	}
	for _, name := range c.Names {
		out.Paths = append(out.Paths, s.pathOf(folder.Descend(name)))
	}
	for _, f := range c.Problems {
		if n := folder.Descend(f.Name); only == nil || overlap(n, only) {
			out.Problems = append(out.Problems, Problem{Path: s.pathOf(n), Kind: f.Kind})
		}
	}
	for _, r := range c.Repaired {
		if n := folder.Descend(r.Name); only == nil || n.Within(only) {
			out.Repaired = append(out.Repaired, Repaired{Path: s.pathOf(n), Was: r.Kind, From: r.From})
		}
	}
	return out
}

func overlap(a, b *history.Node) bool { return a.Within(b) || b.Within(a) }

// LogWithChecks is [Ledger.Log], with the passes and repairs that took in the path, in its tracked folder or a
// copy, oldest first. Each has only the problems and repairs of that path. The path may itself be in a copy.
func (l *Ledger) LogWithChecks(ctx context.Context, path string) (chain Chain, checks []Check, err error) {
	h, err := loadThroughCopies(l.at(path), func(s history.Scope) (*history.History, error) { return l.load(ctx, s) })
	if err != nil {
		return chain, nil, err
	}
	n, _, err := l.locateThroughCopies(h, path)
	if err != nil {
		return chain, nil, err
	}
	if n.Last() == nil {
		return chain, nil, fmt.Errorf("%s: %w", path, ErrNotRecorded)
	}
	err = h.EachCheck([]*history.Node{n}, func(c *history.Check) bool {
		if c.Position < n.Last().Origin {
			return false
		}
		tookIn := func(name string) bool { return overlap(h.Folder(c.Folder).Descend(name), n) }
		if slices.ContainsFunc(c.Names, tookIn) {
			checks = append(checks, publicCheck(h, c, n))
		}
		return true
	})
	slices.Reverse(checks)
	return n.Last().Chain(), checks, err
}
