package security

import (
	"context"
	"time"
)

const (
	// DefaultWindow is how old a request may be, unless [Config] says otherwise.
	DefaultWindow = 10 * time.Second
	// MaxAhead is how far in the future a request may be dated.
	MaxAhead = 2 * time.Second
	// NonceGrace is how long a nonce outlives the window of its request.
	NonceGrace = time.Second
)

// A Claim is a request's demand to be the first with its nonce.
type Claim struct {
	KeyID   string
	Nonce   string
	Created time.Time
	Expires time.Time     // zero unless the signer set an end of its own
	Window  time.Duration // of the guard that makes the claim
}

// Deadline returns the last moment at which the claim can be granted.
func (c Claim) Deadline() time.Time {
	end := c.Created.Add(c.Window)
	if !c.Expires.IsZero() && c.Expires.Before(end) {
		return c.Expires
	}
	return end
}

// timely refuses a claim that is stale, or dated further ahead than allowed.
func (c Claim) timely(now time.Time) error {
	switch {
	case now.After(c.Deadline()):
		return CodeStale
	case c.Created.After(now.Add(MaxAhead)):
		return CodeEarly
	}
	return nil
}

// A NonceStore remembers the nonces of the requests that ran.
//
// A store that starts, is emptied, or meets a wider window than before has lost
// its memory: it cannot know what was granted until then, which includes
// requests dated up to [MaxAhead] later. It vouches only for requests created
// from the first whole second after that.
type NonceStore interface {
	// Claim returns nil at most once for a key id and nonce, which it then keeps
	// for the widest window it has met, counted from Created, plus [NonceGrace].
	// In the same atomic step it checks the time again by its own clock, so that
	// a slow body or a lagging server gains nothing. It refuses with
	// [CodeStale], [CodeEarly] or [CodeReplay]; any other error means that the
	// store is unavailable.
	Claim(ctx context.Context, c Claim) error
	// Ready waits until the store can vouch for a request created now, under
	// the given window. A store that is full says so at once.
	Ready(ctx context.Context, window time.Duration) error
	// Entries lists up to limit live nonces, those with longest to live first.
	Entries(ctx context.Context, limit int) ([]Entry, error)
}

// An Entry is a nonce that a store holds.
type Entry struct {
	KeyID   string
	Nonce   string
	Expires time.Time // by the store's clock
}
