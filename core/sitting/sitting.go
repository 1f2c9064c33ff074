// Package sitting keeps a list of the actions that a user has done, and saves it
// as a scenario that repeats elsewhere. Start at [Sitting.Run] and [Save].
package sitting

import (
	"context"
	"slices"
	"strings"
	"sync"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/action/httpcmd"
	"github.com/trustbench/trustbench/core/command"
	"github.com/trustbench/trustbench/core/scenario"
)

// The oldest actions give way when a sitting outgrows one of these.
const (
	maxEntries = 500
	maxResults = 40 // a result may hold a whole network
	maxHeld    = 64 << 20
)

// Sitting is the actions done so far. Its zero value is ready, and it is safe
// for concurrent use.
type Sitting struct {
	mu        sync.Mutex
	entries   []Entry
	forgotten int
}

// Entry is one action that gave a result.
type Entry struct {
	Args     []string      // masked
	Sentence string        // of the result
	Result   action.Result // nil once many later actions have been done
	Say      string        // the step's text, for the user to edit

	line          command.Line // with its paths resolved
	masked        bool
	before, after snapshot // of the files that it read, and those that it wrote
	expect        scenario.Expectations
	request       int // the number in the history of what it sent
	replayed      int // and of the request that this was a copy of
}

// Run is [command.Run], which also notes the action and the files that it used.
func (s *Sitting) Run(ctx context.Context, env *action.Env, a action.Action) command.Outcome {
	line := command.LineOf(a)
	entry := Entry{Say: line.Help, line: resolved(env, line)}
	if entry.Refusal() == "" {
		entry.before = capture(ctx, env, entry.line, command.PathIn, command.PathBody, command.PathAt)
	}
	if entry.Refusal() == "" && strings.HasPrefix(line.Command, "queue") {
		entry.before.err = queueCredentials(env.Files, line)
	}
	entry.replayed = replayTarget(env, line)

	outcome := command.Run(ctx, env, a)
	if outcome.Result == nil {
		return outcome
	}
	entry.Args, entry.Result, entry.Sentence = outcome.Saved().Args(), outcome.Result, outcome.MaskedView().Sentence
	entry.masked = !slices.Equal(line.Args(), entry.Args)
	if entry.masked {
		entry.line = resolved(env, outcome.Saved())
	}
	if entry.Refusal() == "" { // else it is never saved, and what it wrote may be a backup of the keys
		entry.expect = headlines(line.Command, outcome.Result)
		entry.after = capture(ctx, env, entry.line, command.PathOut)
	}
	if delivery, ok := outcome.Result.(*httpcmd.Delivery); ok {
		entry.request = delivery.Request
	}
	s.add(entry)
	return outcome
}

// Entries returns the actions, oldest first, and how many still older ones were forgotten.
func (s *Sitting) Entries() (entries []Entry, forgotten int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.entries), s.forgotten
}

func (s *Sitting) add(entry Entry) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.entries = append(s.entries, entry)
	if old := len(s.entries) - 1 - maxResults; old >= 0 {
		s.entries[old].Result = nil
	}
	keep := min(maxEntries, fitting(s.entries))
	excess := len(s.entries) - keep
	s.entries, s.forgotten = slices.Delete(s.entries, 0, excess), s.forgotten+excess
}

// fitting returns how many of the latest entries hold no more than maxHeld
// bytes between them. Equal contents are stored once, and so counted once.
func fitting(entries []Entry) int {
	held, counted := 0, make(map[content]bool)
	for i, entry := range slices.Backward(entries) {
		for _, arg := range entry.Args {
			held += len(arg)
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
