// Package redisstore keeps the nonces of several servers in one Redis, version
// 7 or later. Start at [Open], and give the store to [security.NewGuard].
//
// The store notices when Redis may have forgotten a nonce, by a flush, a
// restart, a failover or an eviction, and then refuses the requests it can no
// longer vouch for. Two things are beyond it, and void the promise that a
// request runs once: two primaries that are live at the same time, and Redis's
// own clock stepping back.
package redisstore

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/trustbench/trustbench/security"
	"github.com/trustbench/trustbench/security/internal/redisclient"
)

const (
	markerKey   = "trustbench:marker"
	noncePrefix = "trustbench:nonce:"
)

// A DialFunc opens a connection, as [net.Dialer.DialContext] does.
type DialFunc = func(ctx context.Context, network, address string) (net.Conn, error)

// A Store is a [security.NonceStore] in Redis.
type Store struct {
	client *redis.Client
	space  string // goes before every key; empty but for a [Scratch]
	script *redis.Script
	queue  chan *pending
	stop   context.CancelFunc
	done   chan struct{} // closed when the last batch has been answered

	mu     sync.Mutex
	window time.Duration // the widest that this store's guards use
}

// Open connects to a redis://, rediss:// or unix:// URL through dial. It
// refuses a Redis that may evict keys or cannot run the store's script. The
// context bounds only the opening; call [Store.Close] to end the store.
func Open(ctx context.Context, url string, dial DialFunc) (*Store, error) {
	return openSpace(ctx, url, dial, "")
}

func openSpace(ctx context.Context, url string, dial DialFunc, space string) (*Store, error) {
	client, err := redisclient.New(url, dial)
	if err != nil {
		return nil, err
	}
	s := &Store{
		client: client,
		space:  space,
		script: redis.NewScript(claimScript),
		queue:  make(chan *pending, maxQueued),
		done:   make(chan struct{}),
	}
	if err := s.inspect(ctx); err != nil {
		client.Close()
		return nil, fmt.Errorf("cannot keep nonces in Redis at %s: %w", client.Options().Addr, err)
	}
	ctx, s.stop = context.WithCancel(context.WithoutCancel(ctx))
	go s.serve(ctx)
	return s, nil
}

func (s *Store) inspect(ctx context.Context) error {
	info := s.client.InfoMap(ctx, "memory")
	if err := info.Err(); err != nil {
		return err
	}
	if policy := info.Item("Memory", "maxmemory_policy"); policy != "noeviction" && info.Item("Memory", "maxmemory") != "0" {
		return fmt.Errorf("it may evict them: set its maxmemory-policy to noeviction, not %q", policy)
	}
	if _, _, err := s.run(ctx, nil); err != nil {
		return fmt.Errorf("it must be a primary of version 7 or later that allows INFO in scripts: %w", err)
	}
	return nil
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
	p := &pending{Claim: c, verdict: make(chan error, 1)}
	select {
	case s.queue <- p:
	default:
		return unavailable(errors.New("too many claims are waiting for Redis"))
	}
	select {
	case err := <-p.verdict:
		return err
	case <-ctx.Done():
		return unavailable(ctx.Err())
	case <-s.done:
		return unavailable(redis.ErrClosed)
	}
}

// Ready implements [security.NonceStore].
func (s *Store) Ready(ctx context.Context, window time.Duration) error {
	s.widen(window)
	for {
		wait, _, err := s.run(ctx, nil)
		if err != nil {
			return unavailable(err)
		}
		if wait <= 0 {
			return nil
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(wait):
		}
	}
}

// Entries implements [security.NonceStore]. Of more than limit nonces it lists
// those that Redis finds first.
func (s *Store) Entries(ctx context.Context, limit int) ([]security.Entry, error) {
	ends := make(map[string]*redis.DurationCmd)
	pipe := s.client.Pipeline()
	keys := s.client.Scan(ctx, 0, s.space+noncePrefix+"*", maxBatch).Iterator()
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
		keyID, nonce, ok := splitKey(strings.TrimPrefix(key, s.space))
		if ok && end.Val() > 0 { // else it has ended since the scan
			entries = append(entries, security.Entry{KeyID: keyID, Nonce: nonce, Expires: time.UnixMilli(end.Val().Milliseconds())})
		}
	}
	slices.SortFunc(entries, func(a, b security.Entry) int {
		return cmp.Or(b.Expires.Compare(a.Expires), cmp.Compare(a.KeyID, b.KeyID), cmp.Compare(a.Nonce, b.Nonce))
	})
	return entries, nil
}

// widen notes a guard's window and returns the widest so far.
func (s *Store) widen(window time.Duration) time.Duration {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.window = max(s.window, window)
	return s.window
}

// nonceKey quotes the key id, so that no two claims can spell the same key.
func nonceKey(c security.Claim) string { return noncePrefix + strconv.Quote(c.KeyID) + c.Nonce }

func splitKey(key string) (keyID, nonce string, ok bool) {
	key = strings.TrimPrefix(key, noncePrefix)
	quoted, _ := strconv.QuotedPrefix(key)
	keyID, err := strconv.Unquote(quoted)
	return keyID, key[len(quoted):], err == nil
}

func unavailable(cause error) error {
	return fmt.Errorf("%w: %w", security.CodeStoreUnavailable, cause)
}
