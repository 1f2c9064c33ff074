package drill

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/trustbench/trustbench/security"
	"github.com/trustbench/trustbench/security/stage"
)

// copyOfSpent returns the request that has run, to be sent again.
func (v *serviceRun) copyOfSpent() attempt {
	return attempt{request: v.spent.request, kind: stage.Copy, dated: v.spent.dated, id: v.spent.id, repeat: true}
}

// tryAgain sends the bytes that have run.
func (v *serviceRun) tryAgain(ctx context.Context) (trial, error) {
	a := v.copyOfSpent()
	a.mayBeDropped = v.Webhook != nil
	return v.try(ctx, a)
}

// judgeCopy is [serviceRun.judge] for a copy that is meant to arrive while its date is good.
func (v *serviceRun) judgeCopy(name, what string, t trial) *result {
	r := v.judge(name, what, t)
	if v.expired(t) {
		r.revise(Inconclusive, "By then its date was too old, so this does not show that a prompt copy is refused.")
	}
	return r
}

// expired reports whether a copy may have been refused only because it has grown too old since its original ran.
func (v *serviceRun) expired(t trial) bool {
	tooOld := func(t trial) bool {
		return v.Webhook != nil && !t.dated.IsZero() && t.at.Sub(t.dated) > v.Webhook.Window()
	}
	return t.verdict() == Refused && (t.code == security.CodeStale || tooOld(t) && !tooOld(*v.spent))
}

// replay sends a spent request again. If that is refused, it goes on to change what
// is not signed. On a request that had not run, those changes would convict a sound
// service: it may well run once under another User-Agent.
func (v *serviceRun) replay(ctx context.Context) error {
	open := slices.DeleteFunc(changes(v.Request), func(c change) bool {
		return v.leftOpen(c.drill) == "" || !v.begin(c.drill)
	})
	plain, headers := v.begin(Replay), v.begin(ChangedHeader)
	if !plain && !headers && len(open) == 0 {
		return nil
	}
	if err := v.renew(ctx); err != nil {
		return err
	}
	t, err := v.tryAgain(ctx)
	if err != nil {
		return err
	}
	refuses := v.judgeCopy(Replay, "The bytes that had run, sent again,", t).verdict == Refused
	for _, c := range open {
		if err := v.changeOpenPart(ctx, c, refuses); err != nil {
			return err
		}
	}
	if headers && refuses {
		return v.changeHeaders(ctx)
	}
	v.skip(ChangedHeader, fmt.Sprintf("It needs a service that refuses an unchanged copy, but that got %s.", t))
	return nil
}

// changeOpenPart tries a change that the scheme cannot notice. It is lost if it makes
// a request run twice. It is never won, since a request that was held back would run.
func (v *serviceRun) changeOpenPart(ctx context.Context, c change, refusesCopies bool) error {
	limit := fmt.Sprintf("The scheme does not sign the %s, so no receiver can tell that it was changed on the way. "+
		"Let nothing depend on it.", v.leftOpen(c.drill))
	if !refusesCopies {
		v.skip(c.drill, limit)
		return nil
	}
	if err := v.renew(ctx); err != nil {
		return err
	}
	t, err := v.try(ctx, v.copyOfSpent().changed(c))
	if r := v.judge(c.drill, "The request that had run, sent again "+c.how+",", t); r.verdict == Refused {
		r.verdict, r.detail = NotApplicable, limit+" A copy of a request that had run was still refused."
	}
	return err
}

// changeHeaders stops at the first copy that runs.
func (v *serviceRun) changeHeaders(ctx context.Context) error {
	if err := v.renew(ctx); err != nil {
		return err
	}
	all := v.headerChanges(v.spent.request)
	if len(all) == 0 {
		v.skip(ChangedHeader, "The request has no header to change.")
		return nil
	}
	refused := &result{verdict: Refused, executed: 1, trials: []trial{*v.spent}, detail: fmt.Sprintf(
		"The request that had run was sent %d times more, each with one header changed, and each "+
			"was refused.", len(all))}
	v.results[ChangedHeader] = refused
	for _, c := range all {
		if err := v.renewIfOld(ctx); err != nil {
			return err
		}
		t, err := v.try(ctx, v.copyOfSpent().changed(c))
		if err != nil {
			return err
		}
		if t.verdict() == Refused && !v.expired(t) {
			refused.trials = append(refused.trials, t)
			continue
		}
		v.judgeCopy(ChangedHeader, "The request that had run, sent again "+c.how+",", t).header = c.header
		if t.ran() {
			break
		}
	}
	return nil
}

func (s Service) headerChanges(r *request) []change {
	if s.Webhook == nil {
		return headerChanges(r)
	}
	all := headerChanges(r, s.Webhook.Headers()...)
	if separator := s.Webhook.Separator(); separator != "" {
		all = append(all, extraSignature(s.Webhook.SignatureHeader(), separator))
	}
	return all
}

// lateReplay really waits. See [serviceRun.sendBackdated] for the drill that does not.
func (v *serviceRun) lateReplay(ctx context.Context) error {
	if !v.begin(LateReplay) {
		return nil
	}
	if err := sleep(ctx, time.Until(v.spent.at.Add(v.Wait))); err != nil {
		return err
	}
	t, err := v.tryAgain(ctx)
	v.judge(LateReplay, fmt.Sprintf("The bytes that had run, sent again after %s,", v.Wait), t)
	return err
}
