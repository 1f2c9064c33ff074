package provenance

import (
	"context"
	"fmt"
	"path/filepath"
	"time"

	"github.com/trustbench/trustbench/provenance/internal/history"
	"github.com/trustbench/trustbench/provenance/internal/notes"
	"github.com/trustbench/trustbench/provenance/internal/scan"
)

// A verifier is one call of Verify.
type verifier struct {
	ledger     *Ledger
	options    VerifyOptions
	moves      *moves
	began      time.Time
	checks     map[*Version]notes.Check // nil without OlderThan
	inspection *inspection
	result     Verification
	tallies    tallies
	held       []reading
	leftovers  []string // as in the survey
}

func (v *verifier) report(p Problem) { v.result.Problems = append(v.result.Problems, p) }

// readFiles notes what it has checked even if it is interrupted.
func (v *verifier) readFiles(ctx context.Context, h *history.History, entries []entry) (err error) {
	v.began = v.ledger.config.Now()
	if v.options.OlderThan > 0 {
		if v.checks, err = lastChecks(h, entries); err != nil {
			return err
		}
	}
	if v.inspection, err = v.ledger.inspect(h, entries); err != nil {
		return err
	}
	defer func() {
		if err != nil {
			_ = v.inspection.save()
		}
	}()
	if err := v.ledger.readAll(ctx, entries, v.options.Progress, v.examine, v.take); err != nil {
		return err
	}
	decided, err := v.inspection.conclude(ctx)
	for _, found := range decided {
		v.reportDifference(found)
	}
	return err
}

// examine reads a tracked file, and a new one only if it may be a vanished or removed one.
func (v *verifier) examine(ctx context.Context, files *scan.Reader, e *entry) reading {
	switch {
	case e.base != nil && v.recent(files, e):
		e.passedOver = true
	case e.base != nil:
		return v.ledger.readEntry(ctx, files, e, scan.Want{Expect: &e.base.Hash, MD5: e.base.Paper != nil})
	case e.removed != nil:
		return v.ledger.readEntry(ctx, files, e, scan.Want{})
	case len(v.moves.sizes) > 0:
		if info, err := files.Lstat(e.path); err == nil && v.moves.sizes[info.Size()] {
			return v.ledger.readEntry(ctx, files, e, scan.Want{})
		}
	}
	return reading{entry: e}
}

func (v *verifier) take(readings []reading) error {
	note := func(found reading, c notes.Check) {
		v.inspection.checks = append(v.inspection.checks, versionCheck{found.base, c})
	}
	for _, found := range readings {
		if !found.frozen && v.moves.hold(found) {
			continue
		}
		decided := v.inspection.judge(&found)
		switch {
		case found.base == nil:
			v.reportDifference(found)
		case scan.Absent(found.err):
			v.report(missing(found.path))
			note(found, notes.Check{})
		case found.err != nil:
			v.report(unreadable(found.path, found.err))
			note(found, notes.Check{})
		case !found.read:
			v.result.Recent++
			v.tallies.of(found.base).recent++
		case !found.holds(found.base):
			note(found, notes.Check{})
			if decided {
				v.reportDifference(found)
			}
		case found.base.Paper == nil || v.checkPaperChain(found):
			v.result.countIntact(v.ledger.config.Files, found)
			v.tallies.of(found.base).count(found.Content)
			note(found, notes.Check{At: found.at, Modified: found.Modified})
		}
	}
	_ = v.inspection.saveIfDue() // see Verify
	return nil
}

// reportDifference reports a file that is not the latest version at its path.
func (v *verifier) reportDifference(found reading) {
	switch {
	case found.isHeld():
		v.report(found.heldProblem())
		v.held = append(v.held, found)
	case found.base != nil:
		v.report(changed(found.entry, fmt.Sprintf("%d bytes then, %d now", found.base.Size, found.Size)))
	case found.read && found.holds(found.removed):
		v.report(Problem{Path: found.path, Kind: New, Detail: "it is back, unchanged, after its removal was signed"})
	default:
		v.report(neverRecorded(found.path))
	}
}

func (v *verifier) checkPaperChain(found reading) bool {
	p, failed := paperProblem(found, v.options.Scheme)
	if failed {
		v.report(p)
	} else {
		v.result.Consistent++
	}
	return !failed
}

// paperProblem recomputes the paper's DNA from the content back to each root.
func paperProblem(found reading, asked Scheme) (p Problem, failed bool) {
	if asked != Paper {
		return paperUnasked(found.path), true
	}
	return paperForged(found.path), found.MD5 != found.base.Paper.MD5 || !found.base.PaperChainRecomputes()
}

// checkNames reports what has gone or moved, and the folders for which no file
// inside them speaks.
func (v *verifier) checkNames(h *history.History, s *survey) {
	for _, found := range v.moves.held() {
		if source := v.moves.source(found); source != nil {
			v.report(moved(found.path, source.Path))
		} else {
			v.report(neverRecorded(found.path))
		}
	}
	for _, at := range s.gone {
		if !v.moves.moved(at) {
			v.report(missing(at.node.Path))
			v.inspection.checks = append(v.inspection.checks, versionCheck{version: at.base})
		}
	}
	occupied := s.occupied()
	for _, e := range s.folders {
		switch {
		case e.node.IsFolder() || e.base == nil && occupied[e.node]:
		case h.Frozen(e.node):
			v.report(frozenProblem(&e))
		case e.base == nil:
			p := neverRecorded(e.path)
			p.EmptyFolder = true
			v.report(p)
		default:
			v.report(changed(&e, ""))
		}
	}
}

// checkGiven fails a path under which nothing was checked, unless it has failed already.
func (v *verifier) checkGiven(s *survey) {
	failed := map[string]bool{}
	for _, p := range v.result.Problems {
		for path := p.Path; !failed[path]; path = filepath.Dir(path) {
			failed[path] = true
		}
	}
	for _, e := range s.given {
		switch {
		case failed[e.path] || failed[e.node.Path]:
		case !e.node.Tracked():
			v.report(neverRecorded(e.path))
		case e.node.CountFiles() == 0:
			v.report(Problem{Path: e.path, Kind: Missing, Detail: "it holds no recorded file, so nothing was checked"})
		}
	}
}
