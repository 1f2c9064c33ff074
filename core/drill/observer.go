package drill

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"time"
)

const (
	// leastQuiet is the shortest time for which a state must hold still before the next request is sent.
	leastQuiet = 30 * time.Millisecond
	// mostLateChanges is how often a state may change after the probe's wait, and still be put down to a request.
	mostLateChanges = 3
)

// An observer sends requests to a service one after another, and asks the probe
// before and after each. It sends none while the last one's effect may be on its way.
type observer struct {
	via     http.RoundTripper
	probe   *Probe // nil if there is none
	reached bool   // a request may have got to the service
	// unseen is set once a new request has been answered with success, and no effect has followed.
	unseen bool
}

// checkProbe returns an error unless the state stays the same while nothing is sent.
func (o *observer) checkProbe(ctx context.Context) error {
	if o.probe == nil {
		return nil
	}
	first, err := o.probe.read(ctx, o.via)
	if err != nil {
		return err
	}
	second, err := o.readAfter(ctx, o.quiet())
	if err == nil && second.digest != first.digest {
		err = fmt.Errorf("%w; the request was not sent", ErrProbeRestless)
	}
	return err
}

func (o *observer) quiet() time.Duration { return max(o.probe.Wait, leastQuiet) }

func (o *observer) readAfter(ctx context.Context, wait time.Duration) (state, error) {
	if err := sleep(ctx, wait); err != nil {
		return state{}, err
	}
	return o.probe.read(ctx, o.via)
}

func sleep(ctx context.Context, d time.Duration) error {
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(d):
		return nil
	}
}

// try sends one request.
func (o *observer) try(ctx context.Context, a attempt) (trial, error) {
	return o.observe(ctx, a, func() raceAnswers { return raceAnswers{send(ctx, o.via, a.request)} })
}

// tryTogether sends the copies of a race.
func (o *observer) tryTogether(ctx context.Context, a attempt) (trial, error) {
	return o.observe(ctx, a, func() raceAnswers { return sendTogether(ctx, o.via, a.request) })
}

// observe returns an error if the drills cannot go on: they were cancelled, the service has
// never been reached, or its state never settles. Any other silence is for a verdict to tell.
func (o *observer) observe(ctx context.Context, a attempt, act func() raceAnswers) (trial, error) {
	var before state
	var errBefore error
	if o.probe != nil {
		before, errBefore = o.probe.read(ctx, o.via)
	}
	t := trial{attempt: a, at: time.Now()}
	t.answers = act()
	t.answer = t.answers.best()
	for _, got := range t.answers {
		o.reached = o.reached || got.connected
	}
	if !o.reached && ctx.Err() == nil {
		return t, t.failure
	}
	if o.probe == nil {
		return t, ctx.Err()
	}
	after, err := o.settled(ctx, before, t.answer)
	switch {
	case errors.Is(err, ErrProbeRestless):
		return t, err
	case err != nil || errBefore != nil:
		t.effect = probeFailed
	case after.digest == before.digest:
		t.effect = unchanged
		o.unseen = o.unseen || t.succeeded() && !t.repeat
	case o.unseen && t.answer.verdict() == Refused:
		t.effect = unexplained
	default:
		t.effect, t.growth = changed, after.since(before)
	}
	return t, ctx.Err()
}

// settled returns the state after a request. Unless the answer and the state agree that it was refused, the
// state must hold still for a second wait, so that an effect that is late or comes in steps stays this request's.
func (o *observer) settled(ctx context.Context, before state, got answer) (state, error) {
	last, err := o.readAfter(ctx, o.probe.Wait)
	if err != nil || got.verdict() == Refused && last.digest == before.digest {
		return last, err
	}
	for range mostLateChanges + 1 {
		next, err := o.readAfter(ctx, o.quiet())
		if err != nil || next.digest == last.digest {
			return next, err
		}
		// The service is slower than was said, and the next effect may be later still.
		last, o.probe = next, &Probe{Request: o.probe.Request, Field: o.probe.Field, Wait: 2 * o.quiet()}
	}
	return last, ErrProbeRestless
}
