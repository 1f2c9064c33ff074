package redisstore

import (
	"context"
	"crypto/rand"
	"errors"
	"sync"
	"time"

	"github.com/trustbench/trustbench/security"
	"github.com/trustbench/trustbench/security/internal/redisclient"
)

// A Scratch is a [Store] for a trial. Its keys have a random prefix, so it can
// lose its memory without disturbing the servers that use the same Redis, and
// it leaves nothing behind.
type Scratch struct {
	*Store

	mu      sync.Mutex
	claimed map[*partition][]string // kept so that Flush need not scan everyone's keys
}

// OpenScratch is [Open] for a [Scratch].
func OpenScratch(ctx context.Context, url string, dial DialFunc) (*Scratch, error) {
	store, err := openSpace(ctx, url, dial, "scratch-"+rand.Text()+":")
	if err != nil {
		return nil, err
	}
	return &Scratch{Store: store, claimed: make(map[*partition][]string)}, nil
}

// Claim implements [security.NonceStore].
func (s *Scratch) Claim(ctx context.Context, c security.Claim) error {
	p := s.partitionOf(c)
	s.mu.Lock()
	s.claimed[p] = append(s.claimed[p], p.nonceKey(c))
	s.mu.Unlock()
	return s.Store.Claim(ctx, c)
}

// Now returns the time by Redis's clock: in a cluster, by that of the first shard.
func (s *Scratch) Now(ctx context.Context) (time.Time, error) {
	primary, err := s.client.Primary(s.partitions[0].slot)
	if err != nil {
		return time.Time{}, err
	}
	return primary.Time(ctx).Result()
}

// Flush deletes the store's own keys, as a restart of Redis would.
func (s *Scratch) Flush(ctx context.Context) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.each(ctx, func(p *partition, ctx context.Context) error {
		primary, err := s.client.Primary(p.slot)
		if err != nil {
			return err
		}
		return primary.Del(ctx, append(s.claimed[p], p.markerKey())...).Err()
	})
}

// Close ends the store and deletes its keys.
func (s *Scratch) Close() error {
	s.stop()
	<-s.done // or a heartbeat would write the marker again
	ctx, cancel := context.WithTimeout(context.Background(), redisclient.Timeout)
	defer cancel()
	return errors.Join(s.Flush(ctx), s.Store.Close())
}
