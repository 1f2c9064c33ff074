package drill

import (
	"bytes"
	"context"
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/trustbench/trustbench/security/stage"
)

// Each attack on a bank returns what was done, as a sentence without its full stop.
// Whether it worked is not for it to say: the balance tells.

func (b *bankRun) replay(ctx context.Context) (string, error) {
	paid, err := b.pay(ctx, 0)
	if err != nil {
		return "", err
	}
	return b.attack(ctx, copied(""), paid, "A transfer of %d was copied and sent again at once", honestAmount)
}

func (b *bankRun) lateReplay(ctx context.Context) (string, error) {
	delay := 3 * b.window // past every key's life and every timestamp's
	if b.window == 0 {
		delay = b.protocol.Webhook.Remember() + 24*time.Hour
	}
	paid, err := b.pay(ctx, 0)
	if err != nil {
		return "", err
	}
	b.clock.advance(delay)
	return b.attack(ctx, copied(""), paid, "A transfer of %d was sent again %s later, with %s",
		honestAmount, delay, b.windowInWords())
}

func (b *bankRun) windowInWords() string {
	if b.window == 0 {
		return "no window"
	}
	return "a window of " + b.window.String()
}

// clockAhead replays when a key that was kept for the window has just ended,
// but the request's date is still within it.
func (b *bankRun) clockAhead(ctx context.Context) (string, error) {
	ahead := max(time.Second, (b.window / 5).Truncate(time.Second)) // under the standard scheme, all that it allows
	delay := b.window + ahead/2
	paid, err := b.pay(ctx, ahead)
	if err != nil {
		return "", err
	}
	b.clock.advance(delay)
	return b.attack(ctx, copied(""), paid,
		"A transfer of %d from a clock %s ahead was sent again %s later, with a window of %s",
		honestAmount, ahead, delay, b.window)
}

func (b *bankRun) race(ctx context.Context) (string, error) {
	held, err := b.withhold(ctx, http.MethodPost, "/transfer", transfer(honestAmount))
	if err != nil {
		return "", err
	}
	b.meant = 1
	b.barrier.expect(RaceCopies)
	answers := raceAnswers(b.record(copied(""), held, func() []answer { return sendTogether(ctx, b.transport, held) }))
	accepted := len(answers.judged(AcceptedAgain))
	b.undecided = len(answers.judged(Inconclusive)) > 0
	if err = ctx.Err(); err == nil && accepted == 0 {
		err = honestRefused(answers.best())
	}
	return fmt.Sprintf(
		"A transfer of %d was sent as %d copies that reached the cache together, and the server accepted %d",
		honestAmount, RaceCopies, accepted), err
}

func (b *bankRun) cacheRestart(ctx context.Context) (string, error) {
	const delay = window / 2 // long enough for a cautious store to be back in service
	paid, err := b.pay(ctx, 0)
	if err != nil {
		return "", err
	}
	if err := b.memory.forget(ctx); err != nil {
		return "", err
	}
	b.restarted = true
	b.note(stage.Event{Kind: stage.Restart})
	b.clock.advance(delay)
	return b.attack(ctx, copied(""), paid,
		"After a transfer of %d the cache was emptied, and %s later the transfer was sent again",
		honestAmount, delay)
}

func (b *bankRun) intercept(ctx context.Context) (string, error) {
	held, err := b.withhold(ctx, http.MethodGet, "/accounts", "")
	if err != nil {
		return "", err
	}
	held.Method, held.URL, held.Body = http.MethodPost, b.origin+"/transfer", []byte(transfer(stolenAmount))
	return b.attack(ctx, copied("now a transfer"), held,
		"A request to see the accounts was intercepted, turned into a transfer of %d and sent first",
		stolenAmount)
}

func (b *bankRun) changedMethod(ctx context.Context) (string, error) {
	held, err := b.withhold(ctx, http.MethodOptions, "/transfer", transfer(honestAmount))
	if err != nil {
		return "", err
	}
	held.Method = http.MethodPost
	return b.attack(ctx, copied("OPTIONS to POST"), held,
		"An OPTIONS /transfer, which only asks about a transfer of %d, was sent on as POST", honestAmount)
}

func (b *bankRun) changedPath(ctx context.Context) (string, error) {
	held, err := b.withhold(ctx, http.MethodPost, "/preview", transfer(honestAmount))
	if err != nil {
		return "", err
	}
	held.URL = b.origin + "/transfer"
	return b.attack(ctx, copied("/preview to /transfer"), held,
		"A POST /preview, which only asks about a transfer of %d, was sent on to /transfer", honestAmount)
}

func (b *bankRun) changedQuery(ctx context.Context) (string, error) {
	held, err := b.withhold(ctx, http.MethodPost, "/transfer?preview=yes", transfer(honestAmount))
	if err != nil {
		return "", err
	}
	held.URL = b.origin + "/transfer?preview=no"
	return b.attack(ctx, copied("preview=yes to no"), held,
		"A transfer of %d with ?preview=yes was sent on with ?preview=no", honestAmount)
}

func (b *bankRun) changedBody(ctx context.Context) (string, error) {
	held, err := b.withhold(ctx, http.MethodPost, "/transfer", transfer(honestAmount))
	if err != nil {
		return "", err
	}
	raise(held)
	return b.attack(ctx, copied(fmt.Sprintf("amount %d to %d", honestAmount, stolenAmount)), held,
		"A transfer of %d was intercepted and sent on as one of %d", honestAmount, stolenAmount)
}

// raise changes a transfer's amount, and leaves any id in its body alone.
func raise(r *request) {
	r.Body = bytes.Replace(r.Body, []byte(transfer(honestAmount))[1:], []byte(transfer(stolenAmount))[1:], 1)
}

// changedHeader replays with each header changed in turn, until one copy runs. The
// story keeps only the last.
func (b *bankRun) changedHeader(ctx context.Context) (done string, err error) {
	paid, err := b.pay(ctx, 0)
	if err != nil {
		return "", err
	}
	// A header that no scheme signs, so that every scheme has one to change.
	paid.Header.Set("User-Agent", "customer")
	changes := headerChanges(paid)
	for _, c := range changes {
		b.recording.events = b.recording.events[:1]
		done, err = b.attack(ctx, copied(strings.TrimPrefix(c.how, "with ")), c.of(paid),
			"A transfer of %d was sent again %s", honestAmount, c.how)
		if err != nil || b.recording.events[1].Answers[0].Outcome == stage.Ran {
			return done, err
		}
	}
	return fmt.Sprintf("A transfer of %d was sent %d times more, each with one header changed, and none ran",
		honestAmount, len(changes)), nil
}

func (b *bankRun) strippedSignature(ctx context.Context) (string, error) {
	held, err := b.withhold(ctx, http.MethodPost, "/transfer", transfer(honestAmount))
	if err != nil {
		return "", err
	}
	if err := b.readSeal(ctx, held); err != nil {
		return "", err
	}
	held.Header, held.Body = http.Header{"Content-Type": held.Header["Content-Type"]}, []byte(transfer(stolenAmount))
	return b.attack(ctx, copied("no seal"), held,
		"A transfer was stripped of its signature and raised to %d", stolenAmount)
}

func (b *bankRun) otherKey(ctx context.Context) (string, error) {
	if err := b.rehearse(ctx, http.MethodPost, "/transfer", transfer(honestAmount)); err != nil {
		return "", err
	}
	theft, err := b.compose(ctx, http.MethodPost, "/transfer", transfer(stolenAmount))
	if err != nil {
		return "", err
	}
	forged, err := b.protocol.Forge(theft, b.key, b.clock.now())
	if err != nil {
		return "", err
	}
	return b.attack(ctx, stage.Event{Kind: stage.Forgery}, forged,
		"A transfer of %d was signed with a key of the attacker's own", stolenAmount)
}

func (b *bankRun) secondServer(ctx context.Context) (string, error) {
	second, err := b.serve(ctx, b.origin)
	if err != nil {
		return "", err
	}
	// An honest transfer goes to each server, so both are known to work.
	if err := b.rehearse(ctx, http.MethodPost, "/transfer", transfer(honestAmount)); err != nil {
		return "", err
	}
	paid, err := b.sign(ctx, 0, http.MethodPost, "/transfer", transfer(honestAmount))
	if err != nil {
		return "", err
	}
	b.meant = 1
	if err := b.honest(ctx, stage.Event{Server: "server 2"}, redirect(paid, b.origin, second)); err != nil {
		return "", err
	}
	return b.attack(ctx, stage.Event{Kind: stage.Copy, Server: "server 1"}, paid,
		"A transfer of %d ran on one server, and was sent again to another that shares its address and cache",
		honestAmount)
}

const stagingName = "staging"

// otherService signs for staging, and replays to production, which accepts the
// same key but has a cache of its own.
func (b *bankRun) otherService(ctx context.Context) (string, error) {
	staging, err := b.serveNothing(ctx, "")
	if err != nil {
		return "", err
	}
	if err := b.rehearse(ctx, http.MethodPost, "/transfer", transfer(honestAmount)); err != nil {
		return "", err
	}
	trial, err := b.sign(ctx, 0, http.MethodPost, staging+"/transfer", transfer(honestAmount))
	if err != nil {
		return "", err
	}
	if err := b.honest(ctx, stage.Event{Server: stagingName}, trial); err != nil {
		return "", err
	}
	return b.attack(ctx, stage.Event{Kind: stage.Copy, Server: "production"}, redirect(trial, staging, b.origin),
		"A trial transfer of %d was sent to staging, and then to production, which has the same key but its own cache",
		honestAmount)
}

// redirect returns a copy that goes to another server with its bytes unchanged, Host included.
func redirect(r *request, from, to string) *request {
	moved := clone(r)
	moved.URL, moved.Host = to+strings.TrimPrefix(r.URL, from), strings.TrimPrefix(from, "http://")
	return moved
}
