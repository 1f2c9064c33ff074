package drill

import (
	"context"
	"fmt"
	"slices"
)

const uncountable = "The service answers with success even when it does nothing, and a probe cannot count the copies that ran."

// race sends copies of the original together. Unless a request has run before,
// one of them must succeed.
func (v *serviceRun) race(ctx context.Context) error {
	r, err := v.next()
	if err != nil {
		return err
	}
	var answers raceAnswers
	effect := v.effectOf(ctx, func() { answers = sendTogether(ctx, v.via, r) })
	if err := v.note(ctx, answers...); err != nil {
		return err
	}
	best := trial{answers.best(), effect}
	switch err := checkOriginal(best); {
	case err == nil:
		v.spend(r)
		return v.judgeRace(ctx, answers)
	case v.spent == nil:
		return err
	case best.verdict() == Refused:
		v.skip(Race, notNew)
	default:
		v.outcomes[Race] = Outcome{Verdict: Inconclusive, Detail: fmt.Sprintf("The copies, sent together, got %s.", best)}
	}
	return nil
}

// judgeRace goes by the answers. One copy was right to change the state, so the
// probe can only tell what an answer means, from one more copy that gets it too.
func (v *serviceRun) judgeRace(ctx context.Context, answers raceAnswers) error {
	accepted, unclear := len(answers.judged(AcceptedAgain)), answers.judged(Inconclusive)
	outcome := Outcome{Verdict: Refused, Executed: accepted}
	outcome.Detail = fmt.Sprintf("Of %d copies, sent together, the service accepted %d.", len(answers), accepted)
	if accepted > 1 {
		outcome.Verdict = AcceptedAgain
	} else if len(unclear) > 0 {
		outcome.Verdict = Inconclusive
		outcome.Detail += fmt.Sprintf(" It neither accepted nor refused %d; one got %s.", len(unclear), unclear[0])
	}
	v.outcomes[Race] = outcome
	if v.probe == nil || outcome.Verdict == Refused {
		return nil
	}
	t, err := v.try(ctx, v.spent)
	switch {
	case accepted > 1 && t.ignored():
		v.revise(Race, NotApplicable, uncountable)
	case accepted == 1 && !slices.ContainsFunc(unclear, func(a answer) bool { return !a.like(t.answer) }):
		v.revise(Race, t.verdict(), fmt.Sprintf("One more copy got %s.", t))
	}
	return err
}
