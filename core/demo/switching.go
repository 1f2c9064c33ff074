package demo

import (
	"context"
	"io"
	"sync"
	"time"

	"github.com/trustbench/trustbench/security"
)

// switchingStore is a nonce store whose backing can be exchanged under a running
// guard. The next store knows nothing of what the last one granted, even if it is
// a Redis with a long memory of its own, so a switch counts as lost memory: a
// request dated no later than one that ran before the switch is refused.
type switchingStore struct {
	now func() time.Time

	mu        sync.RWMutex // claims hold it for reading, so none straddles a switch
	current   security.NonceStore
	forgotten time.Time // the latest date among requests that earlier stores saw

	latestMu sync.Mutex
	latest   time.Time // the latest date among all requests so far
}

func (s *switchingStore) store() security.NonceStore {
	s.mu.RLock()
	defer s.mu.RUnlock()
	return s.current
}

// switchTo takes next in place of the current store, and closes that one.
func (s *switchingStore) switchTo(next security.NonceStore) error {
	s.mu.Lock()
	previous := s.current
	s.current, s.forgotten = next, s.latest
	s.mu.Unlock()
	if closer, ok := previous.(io.Closer); ok {
		return closer.Close()
	}
	return nil
}

// restart makes the current store lose its memory. One that is not ours to empty
// is treated as if it had been switched for another.
func (s *switchingStore) restart() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if memory, ok := s.current.(*security.MemoryStore); ok {
		memory.Flush()
	} else {
		s.forgotten = s.latest
	}
}

// Claim implements [security.NonceStore].
func (s *switchingStore) Claim(ctx context.Context, claim security.Claim) error {
	s.mu.RLock()
	defer s.mu.RUnlock()
	if !claim.Created.After(s.forgotten) {
		return &security.Refusal{
			Code:   security.CodeStoreUnavailable,
			Detail: "it was signed before the nonce store was changed or restarted, so it may have run",
		}
	}
	s.latestMu.Lock()
	if claim.Created.After(s.latest) {
		s.latest = claim.Created
	}
	s.latestMu.Unlock()
	return s.current.Claim(ctx, claim)
}

// Ready implements [security.NonceStore].
func (s *switchingStore) Ready(ctx context.Context, window time.Duration) error {
	s.mu.RLock()
	current, vouchesFrom := s.current, s.forgotten.Add(time.Second) // dates are whole seconds
	s.mu.RUnlock()
	select {
	case <-time.After(vouchesFrom.Sub(s.now())):
		return current.Ready(ctx, window)
	case <-ctx.Done():
		return ctx.Err()
	}
}

// Entries implements [security.NonceStore].
func (s *switchingStore) Entries(ctx context.Context, limit int) ([]security.Entry, error) {
	return s.store().Entries(ctx, limit)
}
