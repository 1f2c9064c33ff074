package drill

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"
)

// A serviceRun is one run of the drills against a service.
//
// Its order matters, since a service may take a request only once. After that it
// refuses a changed copy for its nonce, whatever it signs, and no race can be won.
// So those drills go first, and the drills that need a spent request go last.
type serviceRun struct {
	Service
	observer
	drills   []Drill
	onBegin  func(Drill)
	outcomes map[string]Outcome

	spent   *request // one that has run, or nil
	spentAt time.Time
	// ignores is set if the service has answered with success and done nothing.
	ignores bool
	// doubted holds, by drill, the refusals that came after a request had run.
	doubted map[string]answer
}

func (v *serviceRun) run(ctx context.Context) error {
	if err := v.checkProbe(ctx); err != nil {
		return err
	}
	v.doubted = make(map[string]answer)
	for _, step := range []func(context.Context) error{
		v.sendChanged, v.sendOriginal, v.replay, v.withoutTheKey, v.checkRefusals, v.lateReplay,
	} {
		if err := step(ctx); err != nil && v.reached && !errors.Is(err, ErrHonestRefused) {
			return fmt.Errorf("%w: %w", ErrUnfinished, err)
		} else if err != nil {
			return err
		}
	}
	return nil
}

// begin reports whether a drill was chosen and has no outcome yet. If so, it is announced.
func (v *serviceRun) begin(name string) bool {
	at := slices.IndexFunc(v.drills, func(d Drill) bool { return d.Name == name })
	if _, done := v.outcomes[name]; done || at < 0 {
		return false
	}
	v.onBegin(v.drills[at])
	return true
}

func (v *serviceRun) skip(name, why string) {
	v.outcomes[name] = Outcome{Verdict: NotApplicable, Detail: why}
}

// judge records a drill that sent one request, whose signature had run ranBefore times.
func (v *serviceRun) judge(name, what string, t trial, ranBefore int) {
	outcome := Outcome{Verdict: t.verdict(), Executed: ranBefore, Detail: fmt.Sprintf("%s got %s.", what, t)}
	if t.ran() {
		outcome.Executed++
	}
	v.outcomes[name] = outcome
	if outcome.Verdict == Refused && ranBefore == 0 && v.spent != nil {
		v.doubted[name] = t.answer
	}
}

// revise changes a drill's verdict in the light of a later request.
func (v *serviceRun) revise(name string, verdict Verdict, why string) {
	outcome := v.outcomes[name]
	outcome.Verdict, outcome.Detail = verdict, outcome.Detail+" "+why
	v.outcomes[name] = outcome
}

// next returns the request as its owner would send it: with a key, newly signed.
func (v *serviceRun) next() (*request, error) {
	if v.Signed == nil {
		return v.Request, nil
	}
	return v.Signed()
}

// usedUp reports whether the one request that there is without a key has run.
func (v *serviceRun) usedUp() bool { return v.spent != nil && v.Signed == nil }

const usedUp = "A changed copy has run, and used the request up. Try this drill alone, on a new request."

func (v *serviceRun) spend(r *request) { v.spent, v.spentAt = r, time.Now() }

// sendChanged sends the changed requests before the service has seen the original.
func (v *serviceRun) sendChanged(ctx context.Context) error {
	for _, c := range changes(v.Request) {
		if !v.begin(c.drill) {
			continue
		}
		if v.usedUp() {
			v.skip(c.drill, usedUp)
			continue
		}
		r, err := v.next()
		if err != nil {
			return err
		}
		r = c.of(r)
		t, err := v.try(ctx, r)
		if err != nil {
			return err
		}
		v.judge(c.drill, "The request, sent "+c.how+",", t, 0)
		if c.unreadable(t) {
			v.revise(c.drill, Inconclusive, "The body is not text, so the change may only have made it unreadable.")
		}
		v.ignores = v.ignores || t.ignored()
		if t.ran() {
			v.spend(r)
		}
	}
	return nil
}

// sendOriginal sees to it that a request has run, as a race if it can.
func (v *serviceRun) sendOriginal(ctx context.Context) error {
	switch {
	case !v.begin(Race):
	case v.usedUp():
		v.skip(Race, usedUp)
	case v.ignores: // or the probe is blind, and a race would run many times before that showed
		v.skip(Race, uncountable)
	default:
		return v.race(ctx)
	}
	if v.spent != nil {
		return nil
	}
	r, err := v.next()
	if err != nil {
		return err
	}
	t, err := v.try(ctx, r)
	if err != nil {
		return err
	}
	v.spend(r)
	return checkOriginal(t)
}

// checkOriginal returns an error unless the original request is seen to have run.
func checkOriginal(t trial) error {
	switch {
	case !t.succeeded():
		return honestRefused(t.answer)
	case t.effect == unchanged:
		return errors.New("the original request did not change the probe's answer, so the probe cannot show what a copy does")
	case t.effect == probeFailed:
		return errors.New("the probe failed around the original request, so it cannot show what a copy does")
	}
	return nil
}

// replay sends the spent request again. If that is refused, it goes on to change
// its headers. On a request that had not run, those changes would convict a sound
// service: it may well run once under another User-Agent.
func (v *serviceRun) replay(ctx context.Context) error {
	plain, headers := v.begin(Replay), v.begin(ChangedHeader)
	if !plain && !headers {
		return nil
	}
	t, err := v.try(ctx, v.spent)
	if err != nil {
		return err
	}
	v.judge(Replay, "The bytes that had run, sent again,", t, 1)
	switch {
	case !headers:
	case t.verdict() != Refused:
		v.skip(ChangedHeader, fmt.Sprintf("It needs a service that refuses an unchanged copy, but that got %s.", t))
	default:
		return v.changeHeaders(ctx)
	}
	return nil
}

// changeHeaders stops at the first copy that runs.
func (v *serviceRun) changeHeaders(ctx context.Context) error {
	all := headerChanges(v.spent)
	if len(all) == 0 {
		v.skip(ChangedHeader, "The request has no header to change.")
		return nil
	}
	v.outcomes[ChangedHeader] = Outcome{Verdict: Refused, Executed: 1, Detail: fmt.Sprintf(
		"The request that had run was sent %d times more, each with one header changed, and each was refused.", len(all))}
	for _, c := range all {
		t, err := v.try(ctx, c.of(v.spent))
		if err != nil {
			return err
		}
		if t.verdict() != Refused {
			v.judge(ChangedHeader, "The request that had run, sent again "+c.how+",", t, 1)
		}
		if t.ran() {
			break
		}
	}
	return nil
}

func (v *serviceRun) lateReplay(ctx context.Context) error {
	if !v.begin(LateReplay) {
		return nil
	}
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(time.Until(v.spentAt.Add(v.Window))):
	}
	t, err := v.try(ctx, v.spent)
	v.judge(LateReplay, fmt.Sprintf("The bytes that had run, sent again after %s,", v.Window), t, 1)
	return err
}
