package demo

import (
	"context"
	"time"

	"github.com/trustbench/trustbench/security"
	"github.com/trustbench/trustbench/security/redisstore"
)

// redisByClock lets a server whose clock has been moved use Redis, which judges
// a claim by its own. It dates each claim back by the clock's lead. The lead only
// grows, so a copy is never dated later than its original, and is stale by the
// time the original's nonce ends.
type redisByClock struct {
	*redisstore.Store
	clock *Clock
}

// lead is in whole seconds, as the dates of requests are.
func (r redisByClock) lead() time.Duration { return r.clock.Ahead().Truncate(time.Second) }

// Claim implements [security.NonceStore].
func (r redisByClock) Claim(ctx context.Context, claim security.Claim) error {
	lead := r.lead()
	claim.Created = claim.Created.Add(-lead)
	if !claim.Expires.IsZero() {
		claim.Expires = claim.Expires.Add(-lead)
	}
	err := r.Store.Claim(ctx, claim)
	if err == nil && r.lead() != lead { // a copy under the new lead may have overtaken this one
		return &security.Refusal{
			Code:   security.CodeStoreUnavailable,
			Detail: "the server's clock was moved while the request was checked",
		}
	}
	return err
}

// Entries implements [security.NonceStore].
func (r redisByClock) Entries(ctx context.Context, limit int) ([]security.Entry, error) {
	entries, err := r.Store.Entries(ctx, limit)
	for i := range entries {
		entries[i].Expires = entries[i].Expires.Add(r.lead())
	}
	return entries, err
}
