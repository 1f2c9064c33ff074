// Package recorder keeps a list of the actions that a user has done, and saves it as a
// scenario that repeats elsewhere. It knows no command: each action and result speaks for
// itself, through the interfaces of package action. Start at [Recorder.Run] and [Save].
package recorder

import (
	"context"
	"slices"
	"sync"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/command"
	"github.com/trustbench/trustbench/core/scenario"
	"github.com/trustbench/trustbench/core/view"
)

// The oldest actions give way when a recording outgrows one of these.
const (
	maxEntries  = 500
	maxDetailed = 40 // entries that keep their tables and pictures
	maxHeld     = 64 << 20
)

// Recorder is the actions done so far. Its zero value is ready, and it is safe
// for concurrent use.
type Recorder struct {
	mu        sync.Mutex
	entries   []Entry
	forgotten int
}

// Entry is one action that gave a result. It is safe to show to others.
type Entry struct {
	Number  int // its place among all that were recorded, from 1
	Title   string
	Line    command.Line
	Brief   command.Line // Line, with each file by its short name
	View    view.View    // an excerpt of the result's
	Refusal error        // why a scenario cannot hold the action; nil if it can
	Figures []Figure     // of the result, that a step may expect

	// Script is the step's text and what it expects, for the user to edit. [Save] adds its command and files.
	Script scenario.Step
	// Solution, which the user may set, makes the step a task that starts from this action.
	Solution *Entry

	resolved      command.Line // Line, with one name for each file
	masked        bool
	before, after snapshot // of the files that it read, and those that it wrote
	used, stored  action.Stored
}

// Run is [command.Run], which also notes the action and the files that it used.
func (r *Recorder) Run(ctx context.Context, env *action.Env, a action.Action) command.Outcome {
	line := command.LineOf(a)
	entry := Entry{Title: a.Title(), Script: scenario.Step{Say: line.Help}, Refusal: refusal(env, a)}
	if entry.Refusal == nil {
		entry.before = capture(ctx, env, resolved(env, line), command.PathIn, command.PathBody, command.PathAt)
		entry.Refusal = entry.before.err
	}
	if referrer, ok := a.(action.Referrer); ok {
		entry.used = referrer.RefersTo(env)
	}

	outcome := command.Run(ctx, env, a)
	if outcome.Result == nil {
		return outcome
	}
	entry.Line, entry.View = outcome.Saved(), outcome.MaskedView().Excerpt()
	entry.resolved, entry.masked = resolved(env, entry.Line), !slices.Equal(line.Args(), entry.Line.Args())
	own := ownFolder(env)
	entry.Brief = renamed(entry.resolved, func(path string) string { return shortName(path, own) })
	if entry.Refusal == nil { // else it is never saved, and what it wrote may be a backup of the keys
		entry.Figures = figuresOf(outcome.Result, entry.masked)
		entry.Script.Expect = usualClaims(entry.Figures)
		entry.after = capture(ctx, env, entry.resolved, command.PathOut)
	}
	if storer, ok := outcome.Result.(action.Storer); ok {
		entry.stored = storer.Stores()
	}
	r.add(entry)
	return outcome
}

func refusal(env *action.Env, a action.Action) error {
	if err := action.SandboxRefusal(a); err != nil {
		return err
	}
	if personal, ok := a.(action.Personal); ok {
		return personal.Unshareable(env)
	}
	return nil
}

// Entries returns the actions, oldest first, and how many still older ones were forgotten.
func (r *Recorder) Entries() (entries []Entry, forgotten int) {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.Clone(r.entries), r.forgotten
}

func (r *Recorder) add(entry Entry) {
	r.mu.Lock()
	defer r.mu.Unlock()
	entry.Number = r.forgotten + len(r.entries) + 1
	r.entries = append(r.entries, entry)
	if old := len(r.entries) - 1 - maxDetailed; old >= 0 {
		v := &r.entries[old].View
		*v = view.View{
			Verdict: v.Verdict, Sentence: v.Sentence, Basis: v.Basis,
			Notes: []string{"The details of this result are no longer kept."},
		}
	}
	keep := min(maxEntries, fitting(r.entries))
	excess := len(r.entries) - keep
	r.entries, r.forgotten = slices.Delete(r.entries, 0, excess), r.forgotten+excess
}

// fitting returns how many of the latest entries hold no more than maxHeld
// bytes between them. Equal contents are stored once, and so counted once.
func fitting(entries []Entry) int {
	held, counted := 0, make(map[content]bool)
	for i, entry := range slices.Backward(entries) {
		for _, field := range entry.Line.Fields {
			held += len(field.Value)
		}
		for _, f := range slices.Concat(entry.before.files, entry.after.files) {
			held += len(f.path) + fileOverhead
			if !counted[f.content] {
				counted[f.content] = true
				held += len(f.bytes())
			}
		}
		if held > maxHeld {
			return len(entries) - 1 - i
		}
	}
	return len(entries)
}
