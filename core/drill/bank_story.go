package drill

import (
	"context"
	"net/http"
	"net/url"
	"slices"
	"sync"

	"github.com/trustbench/trustbench/core/demo/bank"
	"github.com/trustbench/trustbench/security"
	"github.com/trustbench/trustbench/security/stage"
)

// A recording is a bank's run as the stage tells it.
type recording struct {
	events []stage.Event

	mu     sync.Mutex
	traces []security.Trace // since the last event
}

// observe is the guards' observer.
func (r *recording) observe(_ *http.Request, trace security.Trace) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.traces = append(r.traces, trace)
}

// answers pairs each answer with a trace. The copies of a race have the same bytes,
// so it goes by their code, which is all that tells them apart.
func (r *recording) answers(all []answer) (paired []stage.Answer) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, got := range all {
		a := stage.Answer{Status: got.status}
		switch {
		case got.succeeded():
			a.Outcome = stage.Ran
		case got.code != "":
			a.Outcome = stage.Refused
		}
		if i := slices.IndexFunc(r.traces, func(t security.Trace) bool { return codeOf(&t) == got.code }); i >= 0 {
			a.Trace = new(r.traces[i])
			r.traces = slices.Delete(r.traces, i, i+1)
		}
		paired = append(paired, a)
	}
	r.traces = nil
	return paired
}

// codeOf returns the code of a trace's refusal, if it has one.
func codeOf(trace *security.Trace) security.Code {
	if trace == nil || trace.Refusal == nil {
		return ""
	}
	return trace.Refusal.Code
}

func (b *bankRun) note(e stage.Event) {
	e.At = b.clock.now()
	b.recording.events = append(b.recording.events, e)
}

// record notes what became of a request that act sends, once or as a race.
func (b *bankRun) record(e stage.Event, r *request, act func() []answer) []answer {
	before, _ := b.bank.Balances() // if they cannot be read, the drill cannot be judged either
	answers := act()
	after, _ := b.bank.Balances()
	e.Request, e.Answers = labelOf(r), b.recording.answers(answers)
	if e.Server != stagingName {
		e.Balance = &stage.Balance{Before: before.Checking, After: after.Checking}
	}
	b.note(e)
	return answers
}

func (b *bankRun) send(ctx context.Context, e stage.Event, r *request) answer {
	return b.record(e, r, func() []answer { return []answer{send(ctx, b.transport, r)} })[0]
}

// readSeal has a server without money tell the date and nonce of the request that
// was just intercepted, for a story in which no copy will show them.
func (b *bankRun) readSeal(ctx context.Context, held *request) error {
	reader, err := b.serveNothing(ctx, b.origin)
	if err != nil {
		return err
	}
	got := send(ctx, b.transport, redirect(held, b.origin, reader))
	if trace := b.recording.answers([]answer{got})[0].Trace; trace != nil {
		label := &b.recording.events[len(b.recording.events)-1].Request
		label.Dated, label.Nonce, label.Covered = trace.Created, trace.Nonce, trace.Covered
	}
	return got.failure
}

// copied is the event of a copy that differs as change says, or not at all.
func copied(change string) stage.Event { return stage.Event{Kind: stage.Copy, Change: change} }

func (b *bankRun) story(d Drill) stage.Story {
	scheme := b.protocol.Name
	return stage.Story{Title: d.Title + ", under " + scheme.Title(), Seed: scheme.Seed(), Events: b.recording.events}
}

func labelOf(r *request) stage.Request {
	target, _ := url.Parse(r.URL) // the drill wrote it
	label := stage.Request{Method: r.Method, Path: target.RequestURI()}
	if !isPreview(r.Method, target) {
		label.Amount = bank.AmountOf(r.Method, target.Path, r.Body)
	}
	return label
}
