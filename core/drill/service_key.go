package drill

import (
	"context"
	"fmt"
)

// A service may go by a signature or a nonce that the request carried before it
// was signed here, and ignore ours. It then accepts what lacks the key, and refuses
// what is newly signed, and neither says anything about it.
const (
	notOurs = "But the service refuses it once it is changed, so it checks another signature than this key's."
	notNew  = "The service refuses even a newly signed request once one has run, so this proves nothing."
)

// withoutTheKey sends the request under another key, and under none.
func (v *serviceRun) withoutTheKey(ctx context.Context) error {
	var ran []string
	if v.begin(OtherKey) {
		forged, err := v.Forged()
		if err != nil {
			return err
		}
		t, err := v.try(ctx, forged)
		if err != nil {
			return err
		}
		v.judge(OtherKey, "The request signed with another key of the same name", t, 0)
		if t.ran() {
			ran = append(ran, OtherKey)
		}
	}
	if !v.begin(StrippedSignature) && ran == nil {
		return nil
	}
	t, err := v.try(ctx, v.Request)
	v.judge(StrippedSignature, "The request without this key's signature", t, 0)
	// A service that refused the other key does go by ours, and so has no excuse.
	if err != nil || !t.ran() || v.outcomes[OtherKey].Verdict == Refused {
		return err
	}
	return v.excuse(ctx, append(ran, StrippedSignature))
}

// excuse withdraws the drills that ran without the key, if something else guards the request.
func (v *serviceRun) excuse(ctx context.Context, drills []string) error {
	c := bodyChange(v.Request)
	if c.obstacle != "" {
		c = queryChange()
	}
	t, err := v.try(ctx, c.of(v.Request))
	for _, name := range drills {
		if t.verdict() == Refused && !c.unreadable(t) {
			v.revise(name, NotApplicable, notOurs)
		} else if !t.ran() {
			v.revise(name, Inconclusive, fmt.Sprintf("The service may check another signature: changed, it got %s.", t))
		}
	}
	return err
}

// checkRefusals sends one more honest request, if the service may have refused
// others only because the first had run.
func (v *serviceRun) checkRefusals(ctx context.Context) error {
	if len(v.doubted) == 0 {
		return nil
	}
	r, err := v.next()
	if err != nil {
		return err
	}
	honest, err := v.try(ctx, r)
	for name, refusal := range v.doubted {
		if honest.verdict() == Inconclusive {
			v.revise(name, Inconclusive, fmt.Sprintf("A newly signed request, to compare it with, got %s.", honest))
		} else if !honest.ran() && honest.like(refusal) {
			v.revise(name, NotApplicable, notNew)
		}
	}
	return err
}
