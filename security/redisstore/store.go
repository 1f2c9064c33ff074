package redisstore

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"slices"
	"sync"
	"time"

	"github.com/redis/go-redis/v9"
	"golang.org/x/sync/errgroup"

	"github.com/trustbench/trustbench/security"
	"github.com/trustbench/trustbench/security/internal/redisclient"
)

// ErrShard is among the causes of a cluster's refusal. Other shards may be granting claims meanwhile.
var ErrShard = errors.New("in a shard of the cluster")

// A DialFunc opens a connection, as [net.Dialer.DialContext] does.
type DialFunc = func(ctx context.Context, network, address string) (net.Conn, error)

// A Store is a [security.NonceStore] in Redis.
type Store struct {
	client     *redisclient.Client
	space      string // goes before every key; empty but for a [Scratch]
	script     *redis.Script
	partitions []*partition
	stop       context.CancelFunc
	done       chan struct{} // closed when the last batch has been answered

	mu     sync.Mutex
	window time.Duration // the widest that this store's guards use
}

// Open connects through dial to a URL of one of these forms, with rediss for TLS:
//
//	redis://[user:password@]host:6379[/0]
//	redis+cluster://[user:password@]host:6379[,host:6379]
//	redis+sentinel://[user:password@]host:26379[,host:26379]/name[/0][?sentinel_password=password]
//	unix:///path
//
// It refuses a Redis that may evict keys or cannot run the store's script. The
// context bounds only the opening; call [Store.Close] to end the store.
func Open(ctx context.Context, url string, dial DialFunc) (*Store, error) {
	return openSpace(ctx, url, dial, "")
}

func openSpace(ctx context.Context, url string, dial DialFunc, space string) (*Store, error) {
	client, err := redisclient.Open(ctx, url, dial)
	if failed, ok := errors.AsType[*redisclient.OpenError](err); ok {
		return nil, cannotKeep(failed.Addr, failed.Err)
	}
	if err != nil {
		return nil, err
	}
	s := &Store{client: client, space: space, script: redis.NewScript(claimScript), done: make(chan struct{})}
	tags, room := []string{""}, maxQueued
	if s.clustered() {
		tags, room = hashTags(), maxBatch
	}
	for _, tag := range tags {
		s.partitions = append(s.partitions, &partition{
			store: s, prefix: space + keyPrefix + tag, slot: redisclient.Slot(tag), queue: make(chan *pending, room),
		})
	}
	if err := s.inspect(ctx); err != nil {
		client.Close()
		return nil, cannotKeep(client.Addr(), err)
	}
	ctx, s.stop = context.WithCancel(context.WithoutCancel(ctx))
	go s.serve(ctx)
	return s, nil
}

func cannotKeep(addr string, cause error) error {
	return fmt.Errorf("cannot keep nonces in Redis at %s: %w", addr, cause)
}

func (s *Store) clustered() bool { return s.client.Mode() == redisclient.Cluster }

// primaries returns each server that holds a partition, once.
func (s *Store) primaries() ([]*redis.Client, error) {
	var servers []*redis.Client
	for _, p := range s.partitions {
		primary, err := s.client.Primary(p.slot)
		if err != nil {
			return nil, err
		}
		if !slices.Contains(servers, primary.Client) {
			servers = append(servers, primary.Client)
		}
	}
	return servers, nil
}

// each runs f on all partitions at once, and returns the first failure.
func (s *Store) each(ctx context.Context, f func(*partition, context.Context) error) error {
	group, ctx := errgroup.WithContext(ctx)
	for _, p := range s.partitions {
		group.Go(func() error { return f(p, ctx) })
	}
	return group.Wait()
}

func (s *Store) inspect(ctx context.Context) error {
	servers, err := s.primaries()
	if err != nil {
		return err
	}
	for _, server := range servers {
		info := server.InfoMap(ctx, "memory")
		if err := info.Err(); err != nil {
			return err
		}
		policy := info.Item("Memory", "maxmemory_policy")
		if policy != "noeviction" && info.Item("Memory", "maxmemory") != "0" {
			return fmt.Errorf("%s may evict them: set its maxmemory-policy to noeviction, not %q",
				server.Options().Addr, policy)
		}
	}
	for _, p := range s.partitions {
		_, _, err := p.run(ctx, nil)
		_, refused := errors.AsType[redis.Error](err)
		if refused && !redis.IsClusterDownError(err) && !redis.HasErrorPrefix(err, "CLOCK") {
			return fmt.Errorf("it must be a primary of version 7 or later that allows INFO in scripts: %w", err)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (s *Store) serve(ctx context.Context) {
	defer close(s.done)
	var wg sync.WaitGroup
	for _, p := range s.partitions {
		wg.Go(func() { p.serve(ctx) })
	}
	wg.Wait()
}

// Close ends the store. Claims that are waiting, and later ones, are refused.
func (s *Store) Close() error {
	s.stop()
	err := s.client.Close()
	<-s.done
	return err
}

// Claim implements [security.NonceStore].
func (s *Store) Claim(ctx context.Context, c security.Claim) error {
	p, claim := s.partitionOf(c), &pending{Claim: c, verdict: make(chan error, 1)}
	select {
	case p.queue <- claim:
	default:
		return p.unavailable(errors.New("too many claims are waiting for Redis"))
	}
	select {
	case err := <-claim.verdict:
		return err
	case <-ctx.Done():
		return p.unavailable(ctx.Err())
	case <-s.done:
		return p.unavailable(redis.ErrClosed)
	}
}

// Ready implements [security.NonceStore]. A cluster is ready when all its shards are.
func (s *Store) Ready(ctx context.Context, window time.Duration) error {
	s.widen(window)
	return s.each(ctx, (*partition).ready)
}

// Entries implements [security.NonceStore]. Of more than limit nonces it lists
// those that Redis finds first.
func (s *Store) Entries(ctx context.Context, limit int) ([]security.Entry, error) {
	servers, err := s.primaries()
	if err != nil {
		return nil, err
	}
	var entries []security.Entry
	for _, server := range servers {
		found, err := s.entriesOn(ctx, server, limit)
		if err != nil {
			return nil, err
		}
		entries = append(entries, found...)
	}
	slices.SortFunc(entries, func(a, b security.Entry) int {
		return cmp.Or(b.Expires.Compare(a.Expires), cmp.Compare(a.KeyID, b.KeyID), cmp.Compare(a.Nonce, b.Nonce))
	})
	return entries[:min(len(entries), max(limit, 0))], nil
}

func (s *Store) entriesOn(ctx context.Context, server *redis.Client, limit int) ([]security.Entry, error) {
	pattern := s.space + keyPrefix + noncePrefix + "*"
	if s.clustered() {
		pattern = s.space + keyPrefix + "{*}:" + noncePrefix + "*"
	}
	ends := make(map[string]*redis.DurationCmd)
	pipe := server.Pipeline()
	keys := server.Scan(ctx, 0, pattern, maxBatch).Iterator()
	for key := range keys.Vals(ctx) {
		if len(ends) >= limit {
			break
		}
		ends[key] = pipe.PExpireTime(ctx, key)
	}
	if _, err := pipe.Exec(ctx); err != nil || keys.Err() != nil {
		return nil, cmp.Or(keys.Err(), err)
	}
	var entries []security.Entry
	for key, end := range ends {
		keyID, nonce, ok := splitKey(key)
		if ok && end.Val() > 0 { // else it has ended since the scan
			expires := time.UnixMilli(end.Val().Milliseconds())
			entries = append(entries, security.Entry{KeyID: keyID, Nonce: nonce, Expires: expires})
		}
	}
	return entries, nil
}

// widen notes a guard's window and returns the widest so far.
func (s *Store) widen(window time.Duration) time.Duration {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.window = max(s.window, window)
	return s.window
}
