package drill

import (
	"context"
	"fmt"
	"slices"

	"github.com/trustbench/trustbench/security/stage"
)

const uncountable = "The service answers with success even when it does nothing, " +
	"and the probe shows no number or list by which to count the copies that ran."

// race sends copies of the original together. Unless a request has run before,
// one of them must succeed.
func (v *serviceRun) race(ctx context.Context) error {
	switch {
	case v.usedUp():
		v.skip(Race, usedUp)
		return nil
	case v.ignores && v.Signer == nil:
		v.skip(Race, "The service answers with success even when it does nothing, so this drill needs a key.")
		return nil
	case v.ignores: // or the probe is blind, and a race would run many times before that showed
		if err := v.ensureSpent(ctx); err != nil {
			return err
		}
	}
	t, err := v.sendHonest(ctx, v.tryTogether)
	if err != nil {
		return err
	}
	switch err := checkOriginal(t); {
	case err == nil:
		return v.judgeRace(ctx, t)
	case v.spent == nil:
		return err
	case t.verdict() == Refused:
		v.skip(Race, notNew)
	default:
		v.results[Race] = &result{
			verdict: Inconclusive, detail: fmt.Sprintf("The copies, sent together, got %s.", t), trials: []trial{t},
		}
	}
	return nil
}

// judgeRace goes by the answers if they are plain. One copy was right to change the state,
// so otherwise the probe must count the runs, or one more copy must show what an answer means.
func (v *serviceRun) judgeRace(ctx context.Context, raced trial) error {
	accepted, unclear := len(raced.answers.judged(AcceptedAgain)), raced.answers.judged(Inconclusive)
	r := &result{verdict: Refused, executed: accepted, trials: []trial{raced}}
	r.detail = fmt.Sprintf("Of %d copies, sent together, the service accepted %d.", len(raced.answers), accepted)
	if accepted > 1 {
		r.verdict = AcceptedAgain
	} else if len(unclear) > 0 {
		r.verdict = Inconclusive
		r.detail += fmt.Sprintf(" It neither accepted nor refused %d; one got %s.", len(unclear), unclear[0])
	}
	v.results[Race] = r
	if r.verdict == Refused {
		return v.checkRefusedCopies(ctx, r, raced)
	}
	if v.probe == nil && (v.Webhook == nil || accepted == 1) {
		return nil
	}
	t, err := v.tryAgain(ctx)
	switch {
	case err != nil:
	case accepted > 1 && t.ignored():
		return v.countRuns(ctx, r, raced)
	case accepted > 1 && t.succeeded() && !t.ran():
		r.executed, r.trials[0].runs = 1, uncounted
		r.revise(Inconclusive, fmt.Sprintf("One more copy got %s.", t), t)
	case accepted == 1 && !slices.ContainsFunc(unclear, func(a answer) bool { return !a.like(t.answer) }):
		r.revise(t.verdict(), fmt.Sprintf("One more copy got %s.", t), t)
	}
	return err
}

// runsOf compares how far a race moved the state with how far one request moves it, which
// may take one more. It returns 0 runs if the probe cannot count them.
func (v *serviceRun) runsOf(ctx context.Context, raced trial) (runs int, once []trial, err error) {
	switch {
	case raced.growth.single():
		return 1, nil, nil
	case v.Signer == nil || len(raced.growth) == 0:
		return 0, nil, nil
	}
	t, err := v.sendHonest(ctx, v.try)
	t.kind = stage.Rehearsal
	return raced.growth.runs(t.growth), []trial{t}, err
}

// checkRefusedCopies finds a service that does the work first, and only then sees that a copy has beaten it.
func (v *serviceRun) checkRefusedCopies(ctx context.Context, r *result, raced trial) error {
	runs, once, err := v.runsOf(ctx, raced)
	if runs > 1 {
		r.executed, r.trials[0].runs = runs, runs
		r.revise(AcceptedAgain, fmt.Sprintf("But the probe moved as far as %d requests move it.", runs), once...)
	}
	return err
}

// countRuns judges a race in which several copies were answered with success.
func (v *serviceRun) countRuns(ctx context.Context, r *result, raced trial) error {
	runs, once, err := v.runsOf(ctx, raced)
	if err != nil {
		return err
	}
	r.executed, r.trials[0].runs = max(runs, 1), runs
	switch unjudged := slices.ContainsFunc(raced.answers, answer.putOff); {
	case runs == 0:
		r.trials[0].runs = uncounted
		r.revise(NotApplicable, uncountable)
	case runs > 1:
		r.revise(AcceptedAgain, fmt.Sprintf("The probe moved as far as %d requests move it.", runs), once...)
	case unjudged:
		r.revise(Inconclusive, "The probe shows that 1 ran, but some were put off or got no answer.", once...)
	default:
		r.revise(Refused, "The probe shows that only 1 ran.", once...)
	}
	return nil
}
