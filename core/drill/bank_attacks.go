package drill

import (
	"context"
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/trustbench/trustbench/core/demo"
	"github.com/trustbench/trustbench/security"
)

// Each attack on a bank returns its story, as a sentence without its full stop.
// Whether it worked is not for it to say: the balance tells.

func (b *bankRun) replay(ctx context.Context) (string, error) {
	paid, err := b.pay(ctx, 0)
	if err != nil {
		return "", err
	}
	return b.attack(ctx, paid, "A transfer of %d was copied and sent again at once", honestAmount)
}

func (b *bankRun) lateReplay(ctx context.Context) (string, error) {
	const delay = 3 * window // past every key's life and every timestamp's
	paid, err := b.pay(ctx, 0)
	if err != nil {
		return "", err
	}
	b.clock.advance(delay)
	return b.attack(ctx, paid, "A transfer of %d was sent again %s later, with a window of %s", honestAmount, delay, window)
}

// clockAhead replays when a key that was kept for the window has just ended,
// but the request's date is still within it.
func (b *bankRun) clockAhead(ctx context.Context) (string, error) {
	const ahead, delay = security.MaxAhead, window + time.Second
	paid, err := b.pay(ctx, ahead)
	if err != nil {
		return "", err
	}
	b.clock.advance(delay)
	return b.attack(ctx, paid, "A transfer of %d from a clock %s ahead was sent again %s later, with a window of %s",
		honestAmount, ahead, delay, window)
}

func (b *bankRun) race(ctx context.Context) (string, error) {
	held, err := b.withhold(ctx, http.MethodPost, "/transfer", transfer(honestAmount))
	if err != nil {
		return "", err
	}
	b.meant = 1
	b.barrier.expect(RaceCopies)
	answers := sendTogether(ctx, b.transport, held)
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
	b.clock.advance(delay)
	return b.attack(ctx, paid,
		"After a transfer of %d the cache was emptied, and %s later the transfer was sent again",
		honestAmount, delay)
}

func (b *bankRun) intercept(ctx context.Context) (string, error) {
	held, err := b.withhold(ctx, http.MethodGet, "/accounts", "")
	if err != nil {
		return "", err
	}
	held.Method, held.URL, held.Body = http.MethodPost, b.origin+"/transfer", []byte(transfer(stolenAmount))
	return b.attack(ctx, held,
		"A request to see the accounts was intercepted, turned into a transfer of %d and sent first",
		stolenAmount)
}

func (b *bankRun) changedMethod(ctx context.Context) (string, error) {
	held, err := b.withhold(ctx, http.MethodOptions, "/transfer", transfer(honestAmount))
	if err != nil {
		return "", err
	}
	held.Method = http.MethodPost
	return b.attack(ctx, held, "An OPTIONS /transfer, which only asks about a transfer of %d, was sent on as POST",
		honestAmount)
}

func (b *bankRun) changedPath(ctx context.Context) (string, error) {
	held, err := b.withhold(ctx, http.MethodPost, "/preview", transfer(honestAmount))
	if err != nil {
		return "", err
	}
	held.URL = b.origin + "/transfer"
	return b.attack(ctx, held, "A POST /preview, which only asks about a transfer of %d, was sent on to /transfer",
		honestAmount)
}

func (b *bankRun) changedQuery(ctx context.Context) (string, error) {
	held, err := b.withhold(ctx, http.MethodPost, "/transfer?preview=yes", transfer(honestAmount))
	if err != nil {
		return "", err
	}
	held.URL = b.origin + "/transfer?preview=no"
	return b.attack(ctx, held, "A transfer of %d with ?preview=yes was sent on with ?preview=no", honestAmount)
}

func (b *bankRun) changedBody(ctx context.Context) (string, error) {
	held, err := b.withhold(ctx, http.MethodPost, "/transfer", transfer(honestAmount))
	if err != nil {
		return "", err
	}
	held.Body = []byte(transfer(stolenAmount))
	return b.attack(ctx, held, "A transfer of %d was intercepted and sent on as one of %d", honestAmount, stolenAmount)
}

func (b *bankRun) strippedSignature(ctx context.Context) (string, error) {
	held, err := b.withhold(ctx, http.MethodPost, "/transfer", transfer(honestAmount))
	if err != nil {
		return "", err
	}
	held.Header, held.Body = http.Header{"Content-Type": held.Header["Content-Type"]}, []byte(transfer(stolenAmount))
	return b.attack(ctx, held, "A transfer was stripped of its signature and raised to %d", stolenAmount)
}

func (b *bankRun) otherKey(ctx context.Context) (string, error) {
	if _, err := b.withhold(ctx, http.MethodPost, "/transfer", transfer(honestAmount)); err != nil {
		return "", err
	}
	theft, err := b.compose(ctx, http.MethodPost, "/transfer", transfer(stolenAmount))
	if err != nil {
		return "", err
	}
	forged, err := demo.Protocol{Name: b.scheme}.Forge(theft, b.key, b.clock.now())
	if err != nil {
		return "", err
	}
	return b.attack(ctx, forged, "A transfer of %d was signed with a key of the attacker's own", stolenAmount)
}

func (b *bankRun) secondServer(ctx context.Context) (string, error) {
	second, err := b.serve(ctx, b.origin)
	if err != nil {
		return "", err
	}
	// An honest transfer goes to each server, so both are known to work.
	held, err := b.withhold(ctx, http.MethodPost, "/transfer", transfer(honestAmount))
	if err != nil {
		return "", err
	}
	b.meant = 1
	if err := b.honest(ctx, redirect(held, b.origin, second)); err != nil {
		return "", err
	}
	return b.attack(ctx, held,
		"A transfer of %d ran on one server, and was sent again to another that shares its address and cache",
		honestAmount)
}

// otherService signs for staging, and replays to production, which accepts the
// same key but has a cache of its own.
func (b *bankRun) otherService(ctx context.Context) (string, error) {
	staging, err := b.serveStaging(ctx)
	if err != nil {
		return "", err
	}
	if _, err := b.withhold(ctx, http.MethodPost, "/transfer", transfer(honestAmount)); err != nil {
		return "", err
	}
	trial, err := b.sign(ctx, 0, http.MethodPost, staging+"/transfer", transfer(honestAmount))
	if err != nil {
		return "", err
	}
	if err := b.honest(ctx, trial); err != nil {
		return "", err
	}
	return b.attack(ctx, redirect(trial, staging, b.origin),
		"A trial transfer of %d was sent to staging, and then to production, which has the same key but its own cache",
		honestAmount)
}

// redirect returns a copy that goes to another server with its bytes unchanged, Host included.
func redirect(r *request, from, to string) *request {
	moved := clone(r)
	moved.URL, moved.Host = to+strings.TrimPrefix(r.URL, from), strings.TrimPrefix(from, "http://")
	return moved
}
