package drill

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/trustbench/trustbench/security/stage"
)

// A service may go by a signature that the request carried before it was signed here, and
// ignore ours. It then accepts what lacks the key, which says nothing about it.
const notOurs = "But the service refuses it once it is changed, so it checks another signature than this one."

// withoutTheKey sends what an attacker has who lacks the key: a request that has
// grown old, one under another key, and one under none.
func (v *serviceRun) withoutTheKey(ctx context.Context) error {
	var ran []string
	for _, attack := range []struct {
		name    string
		applies bool
		send    func(context.Context) (trial, error)
	}{{LateReplay, v.Wait == 0, v.sendBackdated}, {OtherKey, true, v.sendForged}} {
		if !attack.applies || !v.begin(attack.name) {
			continue
		}
		t, err := attack.send(ctx)
		if err != nil {
			return err
		}
		if t.ran() {
			ran, v.spent = append(ran, attack.name), cmp.Or(v.spent, &t)
		}
	}
	// A service that refused the other key does go by ours, and so has no excuse.
	excusable := v.verdictOf(OtherKey) != Refused
	if !v.begin(StrippedSignature) && (ran == nil || !excusable) {
		return nil
	}
	if v.usedUp() {
		v.skip(StrippedSignature, usedUp)
		return nil
	}
	a, err := v.stripped()
	if err != nil {
		return err
	}
	t, err := v.try(ctx, a)
	what := "The request without this key's signature"
	if v.Webhook != nil {
		what = "The request without " + v.Webhook.SignatureHeader()
	}
	v.judge(StrippedSignature, what, t)
	if err != nil || !t.ran() {
		return err
	}
	if v.spent = cmp.Or(v.spent, &t); !excusable {
		return nil
	}
	return v.excuse(ctx, append(slices.Clip(ran), StrippedSignature))
}

// sendBackdated stands in for a request that was held back, or copied and long forgotten.
func (v *serviceRun) sendBackdated(ctx context.Context) (trial, error) {
	age := cmp.Or(3*v.Signer.Window, time.Hour) // so far past the window that no clock's error excuses it
	a, err := v.sign(v.Signer.Sign, age)
	if err != nil {
		return trial{}, err
	}
	a.kind, a.change, a.age = stage.Copy, "backdated", age
	t, err := v.try(ctx, a)
	v.judge(LateReplay, fmt.Sprintf("A new request, signed with a date %s in the past,", age), t)
	return t, err
}

func (v *serviceRun) sendForged(ctx context.Context) (trial, error) {
	a, err := v.sign(v.Signer.Forge, 0)
	if err != nil {
		return trial{}, err
	}
	a.kind, a.change, a.keyless = stage.Forgery, "another key", true
	t, err := v.try(ctx, a)
	v.judge(OtherKey, "The request signed with another key of the same name", t)
	return t, err
}

// stripped returns the request without our signature. A webhook keeps its new id and its date.
func (v *serviceRun) stripped() (a attempt, err error) {
	a.request = v.Request
	if v.Webhook != nil {
		if a, err = v.next(); err != nil {
			return a, err
		}
		a.request = clone(a.request)
		a.Header.Del(v.Webhook.SignatureHeader())
	}
	a.kind, a.change, a.keyless = stage.Copy, "no signature", true
	return a, nil
}

// excuse withdraws the drills that ran without the key, if something else guards the request.
func (v *serviceRun) excuse(ctx context.Context, drills []string) error {
	c := bodyChange(v.Request)
	if c.obstacle != "" {
		c = queryChange()
	}
	a, err := v.stripped()
	if err != nil {
		return err
	}
	t, err := v.try(ctx, a.changed(c))
	for _, name := range drills {
		switch r := v.results[name]; {
		case t.ran(), v.Webhook != nil && !t.denied(): // which may have been refused as a repeat
		case t.verdict() == Refused && !c.unreadable(t):
			r.revise(NotApplicable, notOurs, t)
		default:
			r.revise(Inconclusive, fmt.Sprintf("The service may check another signature: changed, it got %s.", t), t)
		}
	}
	return err
}
