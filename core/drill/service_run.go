package drill

import (
	"context"
	"errors"
	"fmt"
	"slices"
)

// A serviceRun is one run of the drills against a service.
//
// Its order matters, since a service may take a request only once. After that it
// refuses a changed copy for its nonce, whatever it signs, and no race can be won.
// So those drills go first, and the drills that need a spent request go last.
type serviceRun struct {
	Service
	observer
	drills  []Drill
	onBegin func(Drill)
	results map[string]*result

	spent *trial // a request that has run, or nil
	// ignores is set if the service has answered with success and done nothing.
	ignores bool
	// padded is set once each new request needs a body of its own, and usedOnce
	// if even that is not new to the service.
	padded, usedOnce bool
}

// A result is how a drill stands so far, and the requests that show it.
type result struct {
	verdict  Verdict
	executed int
	detail   string
	trials   []trial
	// refusal is the answer to a new request, if the verdict rests on it. It is doubted
	// if another request had run by then, since the service may take nothing after that.
	refusal *answer
	doubted bool
	// header is the one whose change let a copy run.
	header string
	// content is what became of a change to the body's content, after one to its spacing ran.
	content Verdict
}

func newServiceRun(s Service, drills []Drill, begin func(Drill)) *serviceRun {
	return &serviceRun{
		Service: s, observer: observer{via: s.Transport, probe: s.Probe},
		drills: drills, onBegin: begin, results: make(map[string]*result),
	}
}

func (v *serviceRun) run(ctx context.Context) error {
	for _, d := range v.drills {
		if why := v.obstacle(d.Name); why != "" && v.begin(d.Name) {
			v.skip(d.Name, why)
		}
	}
	if err := v.checkProbe(ctx); err != nil {
		return err
	}
	type step = func(context.Context) error
	steps := []step{v.sendChanged, v.sendOriginal, v.replay, v.withoutTheKey}
	if v.Webhook != nil {
		// A receiver may know a repeat by an id that we cannot renew, so all that needs a new request
		// goes first. It comes again at the end, for the drills that [serviceRun.sendHonest] has withdrawn.
		steps = []step{v.sendChanged, v.withoutTheKey, v.sendOriginal, v.replay, v.sendChanged, v.withoutTheKey}
	}
	for _, next := range append(steps, v.checkRefusals, v.lateReplay) {
		if err := next(ctx); err != nil && v.reached && !errors.Is(err, ErrHonestRefused) {
			return fmt.Errorf("%w: %w", ErrUnfinished, err)
		} else if err != nil {
			return err
		}
	}
	return nil
}

// begin reports whether a drill was chosen and has no result yet. If so, it is announced.
func (v *serviceRun) begin(name string) bool {
	at := slices.IndexFunc(v.drills, func(d Drill) bool { return d.Name == name })
	if v.results[name] != nil || at < 0 {
		return false
	}
	v.onBegin(v.drills[at])
	return true
}

func (v *serviceRun) skip(name, why string) {
	v.results[name] = &result{verdict: NotApplicable, detail: why}
}

// judge records a drill by the one request that it sent.
func (v *serviceRun) judge(name, what string, t trial) *result {
	r := &result{verdict: t.verdict(), detail: fmt.Sprintf("%s got %s.", what, t), trials: []trial{t}}
	if t.ran() {
		r.executed++
	}
	switch {
	case t.repeat:
		r.executed, r.trials = r.executed+1, []trial{*v.spent, t}
	case r.verdict == Refused:
		r.refusal, r.doubted = &t.answer, v.spent != nil
	}
	v.results[name] = r
	return r
}

// verdictOf is empty for a drill that has no result.
func (v *serviceRun) verdictOf(name string) Verdict {
	if r := v.results[name]; r != nil {
		return r.verdict
	}
	return ""
}

// revise changes the verdict, in the light of any later requests.
func (r *result) revise(verdict Verdict, why string, later ...trial) {
	r.verdict, r.detail, r.trials = verdict, r.detail+" "+why, append(r.trials, later...)
}
