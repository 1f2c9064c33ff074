package drill

import (
	"context"
	"fmt"
)

// sendChanged sends the changed requests before the service has seen the original.
func (v *serviceRun) sendChanged(ctx context.Context) error {
	for _, c := range changes(v.Request) {
		if v.leftOpen(c.drill) != "" || !v.begin(c.drill) {
			continue
		}
		if v.usedUp() {
			v.skip(c.drill, usedUp)
			continue
		}
		t, err := v.tryChanged(ctx, c)
		if err != nil {
			return err
		}
		r := v.judge(c.drill, "The request, sent "+c.how+",", t)
		if c.unreadable(t) {
			r.revise(Inconclusive, "The body is not text, so the change may only have made it unreadable.")
		}
		v.ignores = v.ignores || t.ignored()
		if !t.ran() {
			continue
		}
		v.spent = &t
		if c.drill == ChangedBody {
			if err := v.changeContent(ctx, r); err != nil {
				return err
			}
		}
	}
	return nil
}

func (v *serviceRun) tryChanged(ctx context.Context, c change) (trial, error) {
	a, err := v.next()
	if err != nil {
		return trial{}, err
	}
	return v.try(ctx, a.changed(c))
}

// changeContent follows a change of spacing that ran. A receiver that checks the
// signature over JSON which it has written again misses that, and nothing worse.
func (v *serviceRun) changeContent(ctx context.Context, r *result) error {
	c := contentChange(v.Request)
	if v.Webhook == nil || v.Signer == nil || c.obstacle != "" {
		return nil
	}
	t, err := v.tryChanged(ctx, c)
	if t.ran() || t.denied() {
		r.content = t.verdict()
	}
	r.revise(r.verdict, fmt.Sprintf("Another, sent %s, got %s.", c.how, t), t)
	return err
}
