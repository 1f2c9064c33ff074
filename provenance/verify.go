package provenance

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"
	"slices"
	"time"
)

// VerifyOptions adjusts [Ledger.Verify].
type VerifyOptions struct {
	// Scheme must be Paper for chains of the paper's scheme to pass.
	Scheme Scheme
	// Trust names keys to believe for this call, beside the [Ledger.Trusted] ones.
	Trust []PublicKey
	// Receipt, if set, is a head that the log must still begin with.
	Receipt *Receipt
	// OlderThan, if positive, passes over the files that were found intact more
	// recently than that and have kept their size and time.
	OlderThan time.Duration
	Progress  func(Progress)
}

// A Verification is what [Ledger.Verify] found.
type Verification struct {
	Intact int // files and links that match their latest version
	// Consistent counts those of the intact ones that have the paper's DNA,
	// which shows no more than that a chain agrees with itself.
	Consistent int
	// Recent counts the files that OlderThan passed over. They were not read,
	// and are not among the intact.
	Recent   int
	Bytes    int64 // in the intact files
	Ignored  int
	Skipped  int
	Problems []Problem // sorted by path
	// Passed names the intact files, in no order, after a check against sidecars or
	// a list. Those cover only what they name, where the ledger covers all that it holds.
	Passed []string
}

// OK reports whether something was checked, now or recently, and nothing is wrong.
func (v *Verification) OK() bool { return v.Intact+v.Recent > 0 && len(v.Problems) == 0 }

// Verify checks every record of the ledger against a trusted signed head, and
// then every byte of the files at or under the paths against their latest
// versions. What it finds wrong, in the ledger too, is a Problem, not an error.
func (l *Ledger) Verify(ctx context.Context, paths []string, options VerifyOptions) (*Verification, error) {
	h, err := l.replayToVerify(ctx, options)
	if fault, ok := errors.AsType[*BrokenError](err); ok && len(paths) > 0 {
		fault.Path = cmp.Or(fault.Path, paths[0])
		return &Verification{Problems: []Problem{fault.Problem}}, nil
	}
	if err != nil {
		return nil, err
	}
	defer l.spare.Store(h)
	return l.verifyFiles(ctx, h, paths, options)
}

// verifyFiles compares the disk with a history that was just replayed.
func (l *Ledger) verifyFiles(ctx context.Context, h *history, paths []string, options VerifyOptions) (*Verification, error) {
	s, err := l.survey(ctx, h, paths)
	if err != nil {
		return nil, err
	}
	v := &verifier{ledger: l, options: options, moves: newMoves(s.gone)}
	v.result = Verification{Ignored: s.ignored, Skipped: s.skipped, Problems: s.problems}
	if err := v.readFiles(ctx, s.files); err != nil {
		return nil, err
	}
	if err := v.explainDifferences(); err != nil {
		return nil, err
	}
	v.checkNames(s)
	v.checkGiven(s)
	sortProblems(v.result.Problems)
	return &v.result, nil
}

// replayToVerify reads every leaf afresh, under every key that is trusted.
func (l *Ledger) replayToVerify(ctx context.Context, options VerifyOptions) (*history, error) {
	trusted, err := l.TrustedKeys()
	if err != nil {
		return nil, err
	}
	keys := l.keyring()
	keys.also = slices.Concat(trusted, options.Trust)
	h, err := l.replayUnder(ctx, keys)
	if err == nil && options.Receipt != nil {
		err = h.checkReceipt(*options.Receipt)
	}
	return h, err
}

// A verifier is one call of Verify.
type verifier struct {
	ledger  *Ledger
	options VerifyOptions
	moves   *moves
	began   time.Time
	checks  checkRuns // nil without OlderThan
	notes   checkNotes
	differ  []reading
	result  Verification
}

func (v *verifier) report(p Problem) { v.result.Problems = append(v.result.Problems, p) }

// readFiles notes what it has checked even if it is interrupted.
func (v *verifier) readFiles(ctx context.Context, entries []entry) (err error) {
	v.began = v.ledger.config.Now()
	if v.options.OlderThan > 0 {
		if v.checks, err = v.ledger.loadChecks(entries); err != nil {
			return err
		}
	}
	v.notes = checkNotes{ledger: v.ledger, stored: v.began}
	defer v.notes.store()
	return v.ledger.readAll(ctx, entries, v.options.Progress, v.examine, v.take)
}

// examine reads a tracked file, and a new one only if it may be a vanished one.
func (v *verifier) examine(ctx context.Context, files *reader, e *entry) reading {
	found := reading{entry: e}
	var w want
	if e.base != nil {
		if v.recent(files, e) {
			return found
		}
		w = want{expect: &e.base.Hash, md5: e.base.Paper != nil}
	} else if len(v.moves.sizes) == 0 {
		return found
	} else if info, err := files.lstat(e.path); err != nil || !v.moves.sizes[info.Size()] {
		return found
	}
	found.content, found.err = files.read(ctx, e, w)
	found.read = found.err == nil
	return found
}

func (v *verifier) take(readings []reading) error {
	v.notes.now = v.ledger.config.Now()
	for _, found := range readings {
		switch {
		case v.moves.hold(found):
		case found.base == nil:
			v.report(neverRecorded(found.path))
		case absent(found.err):
			v.report(missing(found.path))
			v.notes.failed(found.base)
		case found.err != nil:
			v.report(unreadable(found.path, found.err))
			v.notes.failed(found.base)
		case !found.read:
			v.result.Recent++
		case found.hash != found.base.Hash || found.kind != found.base.Kind:
			v.differ = append(v.differ, found)
			v.notes.failed(found.base)
		case found.base.Paper == nil || v.checkPaperChain(found):
			v.result.Intact++
			v.result.Bytes += found.size
			v.notes.passed(found)
		}
	}
	v.notes.storeIfDue()
	return nil
}

// checkPaperChain recomputes the paper's DNA from the content back to each root.
func (v *verifier) checkPaperChain(found reading) bool {
	if v.options.Scheme != Paper {
		v.report(paperUnasked(found.path))
		return false
	}
	consistent := found.md5 == found.base.Paper.MD5 && found.base.paperChainRecomputes()
	if consistent {
		v.result.Consistent++
	} else {
		v.report(paperForged(found.path))
	}
	return consistent
}

// checkNames reports what has gone or moved, and the folders for which no file
// inside them speaks.
func (v *verifier) checkNames(s *survey) {
	for _, found := range v.moves.held() {
		if source := v.moves.source(found); source != nil {
			v.report(Problem{Path: found.path, Kind: Moved, Detail: "it was recorded as " + source.Path, From: source.Path})
		} else {
			v.report(neverRecorded(found.path))
		}
	}
	for _, at := range s.gone {
		if !v.moves.moved(at) {
			v.report(missing(at.node.path))
		}
	}
	occupied := map[*node]bool{}
	for n := range s.seen {
		occupied[n.parent] = true
	}
	for _, e := range s.folders {
		if e.base == nil && !occupied[e.node] {
			v.report(neverRecorded(e.path))
		} else if e.base != nil && e.base.Kind != Folder {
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
		case failed[e.path] || failed[e.node.path]:
		case !e.node.tracked():
			v.report(neverRecorded(e.path))
		case e.node.countFiles() == 0:
			v.report(Problem{Path: e.path, Kind: Missing, Detail: "it holds no recorded file, so nothing was checked"})
		}
	}
}
