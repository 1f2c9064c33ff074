package drill

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"time"

	"github.com/trustbench/trustbench/security"
)

// ErrUnfinished marks an error that came after the service had run the original request.
var ErrUnfinished = errors.New("the original request ran, but a drill could not finish")

// A Maker returns a request that is ready to send.
type Maker func() (*security.SignedRequest, error)

// Service is a server of the user's, and the request to attack it with. Every
// request that a drill sends it is real, and may run.
type Service struct {
	Transport http.RoundTripper
	// Each of these makes the request anew. Signed and Forged are nil if there is no key.
	Unsigned, Signed, Forged Maker
	// Probe, if set, makes a request whose answer shows the service's state.
	Probe Maker
	// Window is how long the late replay waits. If it is 0, that drill is not applicable.
	Window time.Duration
}

// Run sends the original request, which must succeed, and then runs the drills.
// It calls begin before each.
func (s Service) Run(ctx context.Context, drills []Drill, begin func(Drill)) ([]Outcome, error) {
	v := &visit{Service: s}
	if err := v.sendOriginal(ctx); err != nil {
		return nil, err
	}
	var outcomes []Outcome
	for _, d := range drills {
		begin(d)
		outcome, err := d.onService(v, ctx)
		if err != nil {
			return nil, fmt.Errorf("%w: %s: %w", ErrUnfinished, d.Name, err)
		}
		outcome.Name, outcome.Title, outcome.Blocked = d.Name, d.Title, outcome.Verdict != AcceptedAgain
		outcomes = append(outcomes, outcome)
	}
	return outcomes, nil
}

// visit is one run against a service.
type visit struct {
	Service
	original *request
	sentAt   time.Time
}

func (v *visit) sendOriginal(ctx context.Context) error {
	steady, err := v.state(ctx)
	if err != nil {
		return err
	}
	if again, err := v.state(ctx); err != nil {
		return err
	} else if again != steady {
		return errors.New("the probe's answer changes by itself, so it cannot show what a copy does; the request was not sent")
	}
	original := v.Signed
	if original == nil {
		original = v.Unsigned
	}
	if v.original, err = original(); err != nil {
		return err
	}
	got, changed, err := v.observe(ctx, v.original)
	v.sentAt = time.Now()
	switch {
	case err != nil:
		return err
	case !got.succeeded():
		return honestRefused(got)
	case v.Probe != nil && !changed:
		return errors.New("the original request did not change the probe's answer, so the probe cannot show what a copy does")
	}
	return nil
}

// state asks the probe. Without one the state is always the same.
func (v *visit) state(ctx context.Context) (answer, error) {
	if v.Probe == nil {
		return answer{}, nil
	}
	probe, err := v.Probe()
	if err != nil {
		return answer{}, err
	}
	got, err := send(ctx, v.Transport, probe)
	if err == nil && got.status/100 != 2 {
		err = fmt.Errorf("the probe must succeed, but it got %s", got)
	}
	return got, err
}

// observe sends a request, and reports whether the probe saw a change.
func (v *visit) observe(ctx context.Context, r *request) (got answer, changed bool, err error) {
	before, err := v.state(ctx)
	if err != nil {
		return got, false, err
	}
	if got, err = send(ctx, v.Transport, r); err != nil {
		return got, false, err
	}
	after, err := v.state(ctx)
	return got, after != before, err
}

// attempt sends a request that must not run. ranBefore is how often its
// signature has rightly run already.
func (v *visit) attempt(ctx context.Context, what string, r *request, ranBefore int) (Outcome, error) {
	got, changed, err := v.observe(ctx, r)
	if err != nil {
		return Outcome{}, err
	}
	ran, evidence := got.succeeded(), ""
	switch {
	case changed:
		ran, evidence = true, ", and the probe's answer changed"
	case busy(got):
		return Outcome{}, fmt.Errorf("the service answered %s, which does not say whether it would run the copy later", got)
	case v.Probe != nil:
		ran, evidence = false, ", and the probe's answer stayed the same"
	}
	outcome := Outcome{Verdict: Refused, Executed: ranBefore, Detail: fmt.Sprintf("%s got %s%s.", what, got, evidence)}
	if ran {
		outcome.Verdict, outcome.Executed = AcceptedAgain, ranBefore+1
	}
	return outcome, nil
}

// busy reports whether a server put a request off without judging it. A rate
// limit must not pass for protection against replay.
func busy(got answer) bool {
	switch got.status {
	case http.StatusRequestTimeout, http.StatusTooManyRequests,
		http.StatusBadGateway, http.StatusServiceUnavailable, http.StatusGatewayTimeout:
		return true
	}
	return false
}
