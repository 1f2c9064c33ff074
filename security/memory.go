package security

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
	"sync"
	"time"
)

// DefaultCapacity is how many nonces a [MemoryStore] holds unless told
// otherwise: enough for 75,000 requests a second under the default window.
const DefaultCapacity = 1_000_000

// readyPoll is how often Ready looks at a clock that its owner may move.
const readyPoll = 20 * time.Millisecond

// MemoryOptions configure a [MemoryStore]. The zero value is safe.
type MemoryOptions struct {
	// Capacity is the most nonces held at once; by default [DefaultCapacity].
	Capacity int
	// Now is the clock; by default [time.Now]. Give the guard the same one.
	Now func() time.Time
	// FreshKeys promises that no other store has ever granted a request under
	// the guard's keys, as when they were made in this run. The store is then
	// ready at once, since there is nothing it could have forgotten.
	FreshKeys bool
}

// A MemoryStore is the [NonceStore] of a single server. When it is full it
// refuses: evicting a live nonce would let its request run again.
type MemoryStore struct {
	capacity int
	clock    func() time.Time

	mu      sync.Mutex
	now     time.Time     // the latest time the clock has shown
	horizon time.Time     // requests created before it may have been forgotten
	window  time.Duration // the widest met
	// Each live nonce is in live, and in expiring under the Unix second at
	// which it ends, so that expiry costs nothing for those that stay. Neither
	// holds a pointer for a nonce, which the collector would have to follow.
	live     map[fingerprint]struct{}
	expiring map[int64]*bucket
}

// A fingerprint is the start of the SHA-256 of a key id and a nonce. Were two
// ever alike, a new request would be refused, and no copy admitted.
type fingerprint [16]byte

// A bucket is the nonces that end in the same second, in the order of their claims.
type bucket struct {
	fingerprints []fingerprint
	names        []byte // for each, a line with the key id and a line with the nonce
}

// NewMemoryStore returns an empty store. It starts no goroutine.
func NewMemoryStore(o MemoryOptions) *MemoryStore {
	s := &MemoryStore{capacity: cmp.Or(o.Capacity, DefaultCapacity), clock: orSystemClock(o.Now)}
	s.Flush()
	if o.FreshKeys {
		s.horizon = time.Time{}
	}
	return s
}

// Clone returns a store that knows what s knows now, and goes on by another
// clock. Each may then grant the same nonce once, so they must not guard the
// same effects.
func (s *MemoryStore) Clone(now func() time.Time) *MemoryStore {
	s.mu.Lock()
	defer s.mu.Unlock()
	clone := &MemoryStore{
		capacity: s.capacity, clock: orSystemClock(now), now: s.now, horizon: s.horizon, window: s.window,
		live: maps.Clone(s.live), expiring: make(map[int64]*bucket),
	}
	for end, c := range s.expiring {
		clone.expiring[end] = &bucket{slices.Clone(c.fingerprints), slices.Clone(c.names)}
	}
	return clone
}

// Flush empties the store, as a restart would.
func (s *MemoryStore) Flush() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.live, s.expiring = make(map[fingerprint]struct{}), make(map[int64]*bucket)
	s.advance()
	s.loseMemory()
}

// Claim implements [NonceStore].
func (s *MemoryStore) Claim(_ context.Context, c Claim) error {
	name := make([]byte, 0, 128)
	for _, line := range [...]string{c.KeyID, c.Nonce} { // neither can hold a line break
		name = append(append(name, line...), '\n')
	}
	sum := sha256.Sum256(name)
	id := fingerprint(sum[:])

	s.mu.Lock()
	defer s.mu.Unlock()
	s.advance()
	s.widen(c.Window)
	if err := c.timely(s.now); err != nil {
		return err
	}
	if c.Created.Before(s.horizon) {
		return fmt.Errorf("%w: the store's memory starts after the request was created", CodeStoreUnavailable)
	}
	if _, used := s.live[id]; used {
		return CodeReplay
	}
	if err := s.checkRoom(); err != nil {
		return err
	}
	end := c.Created.Add(s.window + NonceGrace + time.Second - 1).Unix() // rounded up
	ending := s.expiring[end]
	if ending == nil {
		ending = new(bucket)
		s.expiring[end] = ending
	}
	ending.fingerprints, ending.names = append(ending.fingerprints, id), append(ending.names, name...)
	s.live[id] = struct{}{}
	return nil
}

// Ready implements [NonceStore].
func (s *MemoryStore) Ready(ctx context.Context, window time.Duration) error {
	for !s.remembersWindow(window) {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(readyPoll):
		}
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.checkRoom()
}

func (s *MemoryStore) checkRoom() error {
	if len(s.live) >= s.capacity {
		return fmt.Errorf("%w: the store is full, with %d nonces", CodeStoreUnavailable, s.capacity)
	}
	return nil
}

func (s *MemoryStore) remembersWindow(window time.Duration) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.advance()
	s.widen(window)
	return !s.now.Before(s.horizon)
}

// Entries implements [NonceStore]. It never fails.
func (s *MemoryStore) Entries(_ context.Context, limit int) ([]Entry, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.advance()
	var entries []Entry
	for _, end := range slices.Backward(slices.Sorted(maps.Keys(s.expiring))) {
		for names := s.expiring[end].names; len(names) > 0 && len(entries) < limit; {
			entry := Entry{Expires: time.Unix(end, 0)}
			names, entry.Nonce = cutLastLine(names)
			names, entry.KeyID = cutLastLine(names)
			entries = append(entries, entry)
		}
	}
	return entries, nil
}

func cutLastLine(lines []byte) (before []byte, last string) {
	lines = bytes.TrimSuffix(lines, []byte("\n"))
	start := bytes.LastIndexByte(lines, '\n') + 1
	return lines[:start], string(lines[start:])
}

// advance reads the clock and drops the nonces that have ended. It ignores a
// step back, which would make their requests fresh again.
func (s *MemoryStore) advance() {
	// Requests are dated by the wall clock, so the monotonic reading must go.
	now, before := s.clock().Round(0), s.now
	if !now.After(before) {
		return
	}
	s.now = now
	if now.Unix() == before.Unix() {
		return
	}
	for end, ending := range s.expiring {
		if end > now.Unix() {
			continue
		}
		for _, id := range ending.fingerprints {
			delete(s.live, id)
		}
		delete(s.expiring, end)
	}
}

// widen notes a guard's window. Nonces kept for a narrower one end too soon.
func (s *MemoryStore) widen(window time.Duration) {
	if window > s.window && s.window != 0 {
		s.loseMemory()
	}
	s.window = max(s.window, window)
}

func (s *MemoryStore) loseMemory() {
	s.horizon = time.Unix(s.now.Add(MaxAhead).Unix()+1, 0)
}
