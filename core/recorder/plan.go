package recorder

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/trustbench/trustbench/core/action/dnacmd"
	"github.com/trustbench/trustbench/core/command"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/internal/files"
)

// maxEdits is the share of a scenario's 1 MiB that goes to write and rot.
const maxEdits = 384 << 10

// plan is a scenario whose files still have the user's own paths.
type plan struct {
	initial []file // as they are before the first step
	steps   []step
	notes   []Note

	sys    files.System
	state  map[string]file // as the steps so far leave them
	seen   dnacmd.Scope    // where a file that turns up is new, and was not there all along
	edits  int
	stored stored
}

type step struct {
	Entry
	index      int // among the entries
	adapted    command.Line
	solution   command.Line // empty but for a task
	write, rot []file
}

// newPlan makes steps of the entries, but for those that failed gives a reason for.
func newPlan(sys files.System, entries []Entry, failed map[int]error) *plan {
	p := &plan{sys: sys, state: make(map[string]file), stored: stored{numbers: make(map[int]int)}}
	for i, entry := range entries {
		err := cmp.Or(entry.Refusal, failed[i])
		if err == nil {
			err = p.add(step{Entry: entry, index: i})
		}
		if err != nil {
			p.notes = append(p.notes, Note{Entry: i, Kind: LeftOut, Why: view.Explain(err, view.Window)})
		}
	}
	return p
}

// add appends a step, or else changes nothing.
func (p *plan) add(s step) error {
	line, rekeyed, err := p.stored.adapt(s.Entry)
	if err != nil {
		return err
	}
	s.adapted = line
	if err := p.checkNoneRemoved(s.before); err != nil {
		return err
	}
	initial, edits, err := p.sortInputs(&s)
	if err != nil {
		return err
	}
	if s.Solution != nil {
		own, err := p.addSolution(&s)
		if err != nil {
			return err
		}
		initial = append(initial, own...)
	}
	p.initial, p.edits, p.steps = append(p.initial, initial...), edits, append(p.steps, s)
	for _, f := range slices.Concat(initial, s.before.files, s.after.files) {
		p.state[f.path] = f
	}
	p.seen = slices.Concat(p.seen, s.before.scope, s.after.scope)
	p.stored.note(s.Entry)
	p.noteSecrets(s, rekeyed)
	return nil
}

func (p *plan) checkNoneRemoved(now snapshot) error {
	present := make(map[string]bool)
	for _, f := range now.files {
		present[f.path] = true
	}
	for _, path := range slices.Sorted(maps.Keys(p.state)) {
		if !present[path] && now.scope.Covers(path) {
			return fmt.Errorf("%s had been removed or moved, which a scenario cannot do", filepath.Base(path))
		}
	}
	return nil
}

// sortInputs finds which of a step's inputs the scenario starts with, and which
// the step must write. edits is the size of all that is written up to here.
func (p *plan) sortInputs(s *step) (initial []file, edits int, err error) {
	edits = p.edits
	for _, f := range s.before.files {
		switch old, known := p.state[f.path]; {
		case known && old.same(f):
			continue
		case !known && !p.seen.Covers(f.path):
			if !p.available(f) {
				return nil, 0, fmt.Errorf("%s is large, and has changed since", filepath.Base(f.path))
			}
			initial = append(initial, f)
			continue
		case !f.isText():
			return nil, 0, fmt.Errorf("%s had changed, and a step can write only small text files",
				filepath.Base(f.path))
		case known && old.looksLike(f):
			s.rot = append(s.rot, f)
		default:
			s.write = append(s.write, f)
		}
		edits += embeddedSize(f)
		if edits > maxEdits {
			return nil, 0, errors.New("the changes to its files do not fit in a scenario")
		}
	}
	return initial, edits, nil
}

// available reports whether a file can still be had as the action found it.
func (p *plan) available(f file) bool {
	if f.held() {
		return true
	}
	info, err := p.sys.Stat(f.path)
	return err == nil && f.looksLike(file{size: info.Size(), time: info.ModTime()})
}

func (p *plan) noteSecrets(s step, rekeyed bool) {
	note := func(why string) { p.notes = append(p.notes, Note{Entry: s.index, Kind: Secrets, Why: why}) }
	if s.masked || s.Solution != nil && s.Solution.masked {
		note("the values of its headers, and any private key, are masked")
	}
	if rekeyed {
		note("it uses the scenario's own keys in place of your key file")
	}
	if omitted := s.before.omitted; len(omitted) > 0 {
		names := view.Cut(strings.Join(omitted, ", "), 200)
		note("private keys, links and names that are not UTF-8 are not saved: " + names)
	}
}
