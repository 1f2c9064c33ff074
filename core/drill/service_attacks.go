package drill

import (
	"context"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"time"
)

// The attacks on a user's service alter a request as little as they can: if the
// service runs one, it does what the original did and nothing worse.

const needsKey = "It needs a key to sign with."

func skipped(why string) (Outcome, error) { return Outcome{Verdict: NotApplicable, Detail: why}, nil }

func inapplicable(why string) func(*visit, context.Context) (Outcome, error) {
	return func(*visit, context.Context) (Outcome, error) { return skipped(why) }
}

func (v *visit) replay(ctx context.Context) (Outcome, error) {
	return v.attempt(ctx, "The same bytes, sent again,", v.original, 1)
}

func (v *visit) lateReplay(ctx context.Context) (Outcome, error) {
	if v.Window == 0 {
		return skipped("It needs to be told how long to wait.")
	}
	select {
	case <-ctx.Done():
		return Outcome{}, ctx.Err()
	case <-time.After(time.Until(v.sentAt.Add(v.Window))):
	}
	return v.attempt(ctx, fmt.Sprintf("The same bytes, sent again after %s,", v.Window), v.original, 1)
}

func (v *visit) race(ctx context.Context) (Outcome, error) {
	if v.Signed == nil {
		return skipped("It needs a key, to make a request that the service has not seen.")
	}
	fresh, err := v.Signed()
	if err != nil {
		return Outcome{}, err
	}
	accepted, err := sendTogether(ctx, v.Transport, fresh)
	if err != nil {
		return Outcome{}, err
	}
	detail := fmt.Sprintf("Of %d copies of a new request, sent together, the service accepted %d.", raceCopies, accepted)
	switch accepted {
	case 0:
		return skipped(detail + " That proves nothing.")
	case 1:
		return Outcome{Verdict: Refused, Executed: 1, Detail: detail}, nil
	}
	if v.Probe != nil {
		// One copy was right to change the state, so the probe can only tell
		// whether a success means that a copy ran.
		got, changed, err := v.observe(ctx, fresh)
		if err != nil {
			return Outcome{}, err
		} else if got.succeeded() && !changed {
			return skipped(detail + " It also accepts copies that it does not run, and the probe cannot count those that ran.")
		}
	}
	return Outcome{Verdict: AcceptedAgain, Executed: accepted, Detail: detail}, nil
}

// alter attacks with a changed request. With a key it changes one that the
// service has not seen, so that only the signature can give the change away.
func (v *visit) alter(ctx context.Context, how string, change func(*request)) (Outcome, error) {
	if v.Signed == nil {
		altered := clone(v.original)
		change(altered)
		return v.attempt(ctx, "A copy "+how, altered, 1)
	}
	fresh, err := v.Signed()
	if err != nil {
		return Outcome{}, err
	}
	change(fresh)
	return v.attempt(ctx, "A newly signed request, sent "+how+",", fresh, 0)
}

func (v *visit) changedMethod(ctx context.Context) (Outcome, error) {
	if v.original.Method != http.MethodGet {
		return skipped("Another method could destroy something, so only a GET is changed.")
	}
	return v.alter(ctx, "as HEAD", func(r *request) { r.Method = http.MethodHead })
}

func (v *visit) changedPath(ctx context.Context) (Outcome, error) {
	target, err := url.Parse(v.original.URL)
	if err != nil {
		return Outcome{}, err
	}
	if target.Path == "" || strings.HasSuffix(target.Path, "/") {
		return skipped("The path ends in a slash already, and no other change is harmless.")
	}
	target.Path, target.RawPath = target.Path+"/", target.EscapedPath()+"/"
	return v.alter(ctx, "with a slash after its path", func(r *request) { r.URL = target.String() })
}

func (v *visit) changedQuery(ctx context.Context) (Outcome, error) {
	target, err := url.Parse(v.original.URL)
	if err != nil {
		return Outcome{}, err
	}
	if target.RawQuery != "" {
		target.RawQuery += "&"
	}
	target.RawQuery += "trustbench-drill=1"
	return v.alter(ctx, "with one more query parameter", func(r *request) { r.URL = target.String() })
}

func (v *visit) changedBody(ctx context.Context) (Outcome, error) {
	if len(v.original.Body) == 0 {
		return skipped("The request has no body.")
	}
	padding, how := byte(' '), "with a space after its body"
	if strings.HasPrefix(v.original.Header.Get("Content-Type"), "application/x-www-form-urlencoded") {
		padding, how = '&', "with an & after its body"
	}
	return v.alter(ctx, how, func(r *request) { r.Body = append(r.Body, padding) })
}

func (v *visit) strippedSignature(ctx context.Context) (Outcome, error) {
	if v.Signed == nil {
		return skipped(needsKey)
	}
	bare, err := v.Unsigned()
	if err != nil {
		return Outcome{}, err
	}
	return v.attempt(ctx, "The request without its signature", bare, 0)
}

func (v *visit) otherKey(ctx context.Context) (Outcome, error) {
	if v.Signed == nil {
		return skipped(needsKey)
	}
	forged, err := v.Forged()
	if err != nil {
		return Outcome{}, err
	}
	return v.attempt(ctx, "The request signed with another key of the same name", forged, 0)
}
