package drill

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/trustbench/trustbench/internal/mask"
	"github.com/trustbench/trustbench/security"
	"github.com/trustbench/trustbench/security/stage"
)

const (
	usedUp = "A changed copy has run, and used the request up. Try this drill alone, on a new request."
	notNew = "The service refuses even a newly signed request once one has run, so this proves nothing."
)

// next returns the request as its owner would send it: with a key, newly signed.
func (v *serviceRun) next() (attempt, error) {
	if v.Signer == nil {
		return v.attemptOf(v.Request, time.Time{}), nil
	}
	return v.sign(v.Signer.Sign, 0)
}

// sign returns a new request of some age.
func (v *serviceRun) sign(with func([]byte, time.Time) (*request, error), age time.Duration) (attempt, error) {
	now, err := v.Signer.Now()
	if err != nil {
		return attempt{}, err
	}
	body := v.Request.Body
	if v.padded {
		body = padded(v.Request)
	}
	r, err := with(body, now.Add(-age))
	if err != nil {
		return attempt{}, err
	}
	return v.attemptOf(r, now.Add(-age)), nil
}

func (s Service) attemptOf(r *request, dated time.Time) attempt {
	a := attempt{request: r, kind: stage.Original, dated: dated}
	if s.Webhook != nil {
		proof, _ := s.Webhook.Proof(r) // without one there is no date and no id
		a.dated, a.id = proof.Created, proof.ID
		if s.Signer == nil && a.id != "" {
			a.id = mask.Hidden
		}
	}
	return a
}

// usedUp reports whether the one request that there is without a key has run.
func (v *serviceRun) usedUp() bool { return v.spent != nil && v.Signer == nil }

// mayPad reports whether a new request may repeat an old one's signed bytes, and a padded body would cure that.
func (s Service) mayPad() bool {
	return s.Signer != nil && s.Webhook != nil && paddable(s.Request) &&
		(!s.Webhook.Covers().Has(security.PartNonce) || !s.Webhook.HasID(s.Request.Body))
}

// sendHonest sends a request that should run, and spends it if it does.
//
// Where no id is signed, a sound receiver knows a repeat by its body, so from then on each
// body is padded. That is not done from the start, since other receivers check the
// signature over JSON that they have written again, and would refuse the padding.
func (v *serviceRun) sendHonest(ctx context.Context, by func(context.Context, attempt) (trial, error)) (trial, error) {
	a, err := v.next()
	if err != nil {
		return trial{}, err
	}
	t, err := by(ctx, a)
	switch {
	case err != nil:
		return t, err
	case checkOriginal(t) == nil:
		v.spent = &t
		return t, nil
	case v.padded || !v.mayPad() || t.verdict() != Refused:
		return t, nil
	}
	v.padded = true
	again, err := v.sendHonest(ctx, by)
	if err != nil || checkOriginal(again) != nil {
		return t, err
	}
	for name, r := range v.results {
		if r.verdict == Refused && r.refusal != nil && r.refusal.like(t.answer) {
			delete(v.results, name) // it may have been refused only as a repeat, and is tried again
		}
	}
	return again, nil
}

// checkOriginal returns an error unless the original request is seen to have run.
func checkOriginal(t trial) error {
	switch {
	case !t.succeeded():
		return honestRefused(t.answer)
	case t.effect == unchanged:
		return ErrProbeBlind
	case t.effect == probeFailed:
		return errors.New("the probe failed around the original request, so it cannot show what a copy does")
	}
	return nil
}

// sendOriginal sees to it that a request has run, as a race if it can.
func (v *serviceRun) sendOriginal(ctx context.Context) error {
	if v.begin(Race) {
		if err := v.race(ctx); err != nil {
			return err
		}
	}
	return v.ensureSpent(ctx)
}

func (v *serviceRun) ensureSpent(ctx context.Context) error {
	if v.spent != nil {
		return nil
	}
	t, err := v.sendHonest(ctx, v.try)
	if err != nil {
		return err
	}
	return checkOriginal(t)
}

// renew has a new request run, for a drill to copy. A webhook's drills each get their
// own. If there can be none, the last one that ran stays in use.
func (v *serviceRun) renew(ctx context.Context) error {
	if v.Webhook == nil {
		return v.renewIfOld(ctx)
	}
	return v.spendAnother(ctx)
}

// renewIfOld sees to it that a copy is not refused for its date, as it may be after the probe's waits.
func (v *serviceRun) renewIfOld(ctx context.Context) error {
	if v.Signer == nil || time.Since(v.spent.at) < max(v.Signer.Window, security.DefaultWindow)/2 {
		return nil
	}
	return v.spendAnother(ctx)
}

func (v *serviceRun) spendAnother(ctx context.Context) error {
	if v.Signer == nil || v.usedOnce {
		return nil
	}
	t, err := v.sendHonest(ctx, v.try)
	v.usedOnce = checkOriginal(t) != nil
	return err
}

// checkRefusals sends one more honest request, if the service may have refused
// others only because the first had run, or because the key is not its own.
func (v *serviceRun) checkRefusals(ctx context.Context) error {
	var doubted []*result
	for _, r := range v.results {
		if r.doubted || r.refusal != nil && v.spent.keyless {
			doubted = append(doubted, r)
		}
	}
	if doubted == nil {
		return nil
	}
	a, err := v.next()
	if err != nil {
		return err
	}
	a.kind = stage.Rehearsal
	honest, err := v.try(ctx, a)
	for _, r := range doubted {
		if honest.verdict() == Inconclusive {
			r.revise(Inconclusive, fmt.Sprintf("A newly signed request, to compare it with, got %s.", honest), honest)
		} else if !honest.ran() && honest.like(*r.refusal) {
			r.revise(NotApplicable, "A newly signed request is refused in the same way, so this proves nothing.",
				honest)
		}
	}
	return err
}
