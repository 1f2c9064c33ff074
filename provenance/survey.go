package provenance

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/trustbench/trustbench/internal/files"
	"github.com/trustbench/trustbench/provenance/internal/history"
	"github.com/trustbench/trustbench/provenance/internal/notes"
	"github.com/trustbench/trustbench/provenance/internal/record"
	"github.com/trustbench/trustbench/provenance/internal/scan"
)

// A spot is a path under one that the user gave.
type spot struct {
	node *history.Node
	home *history.Node // the folder that was given, or the folder of the file that was
	base *Version      // what was current at the time of the survey, or nil
}

// An entry is something found on disk.
type entry struct {
	spot
	path  string // as it is spelled on disk
	kind  Kind
	named bool // the user gave this very path

	// The rest is filled in as the file is inspected.
	frozen     bool          // it lies in a frozen folder
	passedOver bool          // the call has not checked its time
	hold       record.Reason // why it was held before this call
	removed    *Version      // without a base, what the path held until its removal was signed
	notes      notes.File
	confirmed  bool // it is suspect, and the user has agreed to sign it
}

// last returns the version that the entry is compared with, or nil.
func (e *entry) last() *Version { return cmp.Or(e.base, e.removed) }

// A survey compares the names on disk with those in the log. It reads no content.
type survey struct {
	ledger  *Ledger
	history *history.History
	named   map[*history.Node]bool
	absent  map[*history.Node]bool // named, and not on disk
	seen    map[*history.Node]bool

	given     []entry // the user's paths; kind is empty where nothing is
	files     []entry // and links; those of one folder are neighbours
	folders   []entry
	gone      []spot   // files, links and empty folders
	deserted  []spot   // folders that are gone along with what they held
	leftovers []string // the folders that hold a file which was being written
	problems  []Problem
	ignored   int
	skipped   int
}

func (l *Ledger) newSurvey(h *history.History) *survey {
	return &survey{
		ledger: l, history: h,
		named: map[*history.Node]bool{}, seen: map[*history.Node]bool{}, absent: map[*history.Node]bool{},
	}
}

func (l *Ledger) survey(ctx context.Context, h *history.History, paths []string) (*survey, error) {
	if len(paths) == 0 {
		return nil, errors.New("no file or folder was given")
	}
	s := l.newSurvey(h)
	for _, path := range paths {
		if path == "" {
			return nil, errors.New("a path is empty")
		}
		n, onDisk, err := l.locate(h, path)
		if err != nil {
			return nil, err
		}
		if files.Within(l.config.Workspace, onDisk) {
			return nil, fmt.Errorf("%s: the workspace cannot track itself", path)
		}
		if r := h.ReplicaAt(n.Path); r != nil {
			return nil, copyError(h, path, r)
		}
		if !s.named[n] {
			s.named[n] = true
			s.given = append(s.given, entry{spot: spot{node: n}, path: onDisk})
		}
	}
	return s, s.visitAll(ctx)
}

func (s *survey) visitAll(ctx context.Context) error {
	// A folder goes before what it holds, which then has the folder as its home.
	slices.SortFunc(s.given, func(a, b entry) int { return len(a.node.Path) - len(b.node.Path) })
	for i := range s.given {
		if err := s.visitGiven(ctx, &s.given[i]); err != nil {
			return err
		}
	}
	return nil
}

func (s *survey) visitGiven(ctx context.Context, e *entry) error {
	e.home, e.base = e.node, e.node.Current()
	info, err := s.ledger.config.Files.Lstat(e.path)
	if scan.Absent(err) {
		s.absent[e.node] = true
		s.markGone(e.node, e.home)
		return nil
	}
	if err != nil {
		e.kind = File
		s.problems = append(s.problems, unreadable(e.path, err))
		return nil
	}
	var rules scan.Rules
	if e.kind = scan.KindOf(info.Mode()); e.kind == Folder {
		for i, above := range slices.Backward(e.node.Enclosing()) {
			dir := filepath.Join(e.path, strings.Repeat("../", i+1))
			if r := s.history.ReplicaAt(e.path); r != nil && !files.Within(r.Path, dir) {
				dir = above.Path // what lies above a copy is not the folder's
			}
			if rules, err = rules.With(s.ledger.config.Files, above.Path, dir); err != nil {
				return err
			}
		}
	} else {
		e.home = e.node.Parent
	}
	return s.visit(ctx, *e, rules, false)
}

// visit takes in an entry. Within an ignored folder only what is tracked counts.
func (s *survey) visit(ctx context.Context, e entry, rules scan.Rules, ignored bool) error {
	if s.seen[e.node] {
		return nil
	}
	if e.kind == "" { // a pipe, socket or device
		s.skipped++
		s.markGone(e.node, e.home)
		return nil
	}
	s.seen[e.node] = true
	e.named = s.named[e.node]
	if e.kind == Folder {
		return s.visitFolder(ctx, e, rules, ignored)
	}
	s.files = append(scan.RoomFor(s.files, 1), e)
	for _, child := range e.node.Children { // it was once a folder
		s.markGone(child, e.home)
	}
	return nil
}

func (s *survey) visitFolder(ctx context.Context, folder entry, rules scan.Rules, ignored bool) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	listing, err := scan.List(s.ledger.config.Files, folder.path)
	if err != nil {
		s.problems = append(s.problems, unreadable(folder.path, err))
		return nil
	}
	if slices.ContainsFunc(listing, func(e fs.DirEntry) bool { return e.Name() == IgnoreFile }) {
		if rules, err = rules.With(s.ledger.config.Files, folder.node.Path, folder.path); err != nil {
			return err
		}
	}
	s.folders = append(s.folders, folder)
	nodes, gone := matchListing(folder.node, listing)
	for _, n := range gone {
		s.markGone(n, folder.home)
	}
	for i, listed := range listing {
		n := nodes[i]
		e := entry{spot: spot{n, folder.home, n.Current()}, path: n.Path, kind: scan.KindOf(listed.Type())}
		if folder.path != folder.node.Path || filepath.Base(n.Path) != listed.Name() {
			e.path = filepath.Join(folder.path, listed.Name())
		}
		ignore := !s.named[n] && (ignored || rules.Ignore(n.Path, e.kind == Folder))
		if ignore && !n.Tracked() || e.path == s.ledger.config.Workspace || s.isCopy(e) {
			s.ignored++
			if files.Unfinished(e.path) {
				s.leftovers = append(s.leftovers, folder.path)
			}
		} else if err := s.visit(ctx, e, rules, ignore); err != nil {
			return err
		}
	}
	return nil
}

// isCopy reports whether an entry is the top of a known copy, which is no part of the folder around it.
func (s *survey) isCopy(e entry) bool {
	return e.kind == Folder && s.history.ReplicaAt(e.node.Path) != nil
}

// occupied returns the folders in which something was seen or has gone.
func (s *survey) occupied() map[*history.Node]bool {
	occupied := map[*history.Node]bool{}
	for n := range s.seen {
		occupied[n.Parent] = true
	}
	return occupied
}

// markGone notes that nothing tracked at or under n is on disk.
func (s *survey) markGone(n, home *history.Node) {
	if s.seen[n] {
		return
	}
	s.seen[n] = true
	switch at := (spot{n, home, n.Current()}); {
	case at.base == nil:
	case at.base.Kind == Folder && n.TracksChildren():
		s.deserted = append(s.deserted, at)
	default:
		s.gone = append(s.gone, at)
	}
	for _, child := range n.Children {
		s.markGone(child, home)
	}
}
