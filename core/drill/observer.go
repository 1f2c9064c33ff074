package drill

import (
	"context"
	"errors"
	"fmt"
	"net/http"
)

// An effect is what the probe saw of a request.
type effect int

const (
	unprobed effect = iota
	unchanged
	changed
	probeFailed
)

// A trial is what became of one request.
type trial struct {
	answer
	effect effect
}

// verdict judges a request that should not have run.
func (t trial) verdict() Verdict {
	switch {
	case t.effect == changed:
		return AcceptedAgain
	case t.effect == unchanged && !t.putOff():
		return Refused
	case t.effect == probeFailed:
		return Inconclusive
	}
	return t.answer.verdict()
}

func (t trial) ran() bool { return t.verdict() == AcceptedAgain }

// ignored reports whether the service answered with success, but did nothing.
func (t trial) ignored() bool { return t.succeeded() && t.effect == unchanged }

// String completes "The request got …".
func (t trial) String() string {
	switch {
	case t.effect == changed:
		return t.answer.String() + ", and the probe's answer changed"
	case t.effect == probeFailed:
		return t.answer.String() + ", but the probe failed"
	case t.verdict() == Inconclusive && t.putOff():
		return t.answer.String() + ", which does not show whether it would run later"
	case t.verdict() == Inconclusive:
		return t.answer.String() + ", which does not show whether it ran"
	case t.effect == unchanged:
		return t.answer.String() + ", and the probe's answer stayed the same"
	}
	return t.answer.String()
}

// An observer sends requests to a service, and asks the probe before and after.
type observer struct {
	via     http.RoundTripper
	probe   Maker // nil if there is none
	reached bool  // a request may have got to the service
}

// checkProbe returns an error unless the probe gives the same answer twice.
func (o *observer) checkProbe(ctx context.Context) error {
	if o.probe == nil {
		return nil
	}
	first, err := o.state(ctx)
	if err != nil {
		return err
	}
	second, err := o.state(ctx)
	if err == nil && second != first {
		err = errors.New("the probe's answer changes by itself, so it cannot show what a copy does; the request was not sent")
	}
	return err
}

func (o *observer) state(ctx context.Context) (digest, error) {
	probe, err := o.probe()
	if err != nil {
		return digest{}, err
	}
	got := send(ctx, o.via, probe)
	if got.failure == nil && got.status/100 != 2 {
		return digest{}, fmt.Errorf("the probe must succeed, but it got %s", got)
	}
	return got.digest, got.failure
}

// effectOf calls act, and returns what the probe saw of it.
func (o *observer) effectOf(ctx context.Context, act func()) effect {
	if o.probe == nil {
		act()
		return unprobed
	}
	before, errBefore := o.state(ctx)
	act()
	after, errAfter := o.state(ctx)
	switch {
	case errBefore != nil || errAfter != nil:
		return probeFailed
	case after != before:
		return changed
	}
	return unchanged
}

// try sends one request.
func (o *observer) try(ctx context.Context, r *request) (t trial, err error) {
	t.effect = o.effectOf(ctx, func() { t.answer = send(ctx, o.via, r) })
	return t, o.note(ctx, t.answer)
}

// note returns an error if the drills cannot go on: they were cancelled, or the
// service has never been reached. Any other silence is for a verdict to tell.
func (o *observer) note(ctx context.Context, answers ...answer) error {
	for _, got := range answers {
		o.reached = o.reached || got.connected
	}
	if ctx.Err() == nil && !o.reached {
		return answers[0].failure
	}
	return ctx.Err()
}
