package redisstore

import (
	"context"
	"crypto/rand"
	"errors"
	"sync"
	"time"

	"github.com/trustbench/trustbench/security"
)

// A Scratch is a [Store] for a trial. Its keys have a random prefix, so it can
// lose its memory without disturbing the servers that use the same Redis, and
// it leaves nothing behind.
type Scratch struct {
	*Store

	mu      sync.Mutex
	claimed []string // kept so that Flush need not scan everyone's keys
}

// OpenScratch is [Open] for a [Scratch].
func OpenScratch(ctx context.Context, url string, dial DialFunc) (*Scratch, error) {
	store, err := openSpace(ctx, url, dial, "scratch-"+rand.Text()+":")
	if err != nil {
		return nil, err
	}
	return &Scratch{Store: store}, nil
}

// Claim implements [security.NonceStore].
func (s *Scratch) Claim(ctx context.Context, c security.Claim) error {
	s.mu.Lock()
	s.claimed = append(s.claimed, s.space+nonceKey(c))
	s.mu.Unlock()
	return s.Store.Claim(ctx, c)
}

// Now returns the time by Redis's clock.
func (s *Scratch) Now(ctx context.Context) (time.Time, error) { return s.client.Time(ctx).Result() }

// Flush deletes the store's own keys, as a restart of Redis would.
func (s *Scratch) Flush(ctx context.Context) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.client.Del(ctx, append(s.claimed, s.space+markerKey)...).Err()
}

// Close ends the store and deletes its keys.
func (s *Scratch) Close() error {
	s.stop()
	<-s.done // or a heartbeat would write the marker again
	ctx, cancel := context.WithTimeout(context.Background(), timeout)
	defer cancel()
	return errors.Join(s.Flush(ctx), s.Store.Close())
}
