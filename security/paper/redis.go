package paper

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/trustbench/trustbench/security"
	"github.com/trustbench/trustbench/security/internal/redisclient"
	"github.com/trustbench/trustbench/security/redisstore"
)

// A RedisCache is a [Cache] that several servers can share. Since the Redis may
// serve others too, it lists and flushes only the keys that it put there itself.
type RedisCache struct {
	client *redisclient.Client
	own    Cache
	now    func() time.Time
}

// OpenRedis connects as [redisstore.Open] does. Keys end by the given clock, if
// that is moved ahead of Redis's own.
func OpenRedis(ctx context.Context, url string, dial redisstore.DialFunc, now func() time.Time) (*RedisCache, error) {
	client, err := redisclient.Open(ctx, url, dial)
	if err != nil {
		return nil, err
	}
	primary, err := client.Primary(0)
	if err == nil {
		err = primary.Ping(ctx).Err()
	}
	if err != nil {
		client.Close()
		return nil, &redisclient.OpenError{Addr: client.Addr(), Err: err}
	}
	return &RedisCache{client: client, own: NewMemoryCache(now), now: now}, nil
}

// Close ends the connection. The keys stay until they expire.
func (c *RedisCache) Close() error { return c.client.Close() }

// Has implements [Cache].
func (c *RedisCache) Has(ctx context.Context, key string) (bool, error) {
	primary, err := c.client.Primary(redisclient.Slot(key))
	if err != nil {
		return false, err
	}
	end, err := primary.Get(ctx, key).Int64()
	if errors.Is(err, redis.Nil) {
		return false, nil
	}
	return c.now().UnixMilli() < end, err
}

// Put implements [Cache]. The value is the key's end by the cache's clock.
func (c *RedisCache) Put(ctx context.Context, key string, life time.Duration) error {
	primary, err := c.client.Primary(redisclient.Slot(key))
	if err != nil {
		return err
	}
	if err := primary.Set(ctx, key, c.now().Add(life).UnixMilli(), life).Err(); err != nil {
		return err
	}
	return c.own.Put(ctx, key, life)
}

// Entries implements [Cache].
func (c *RedisCache) Entries(limit int) []security.Entry { return c.own.Entries(limit) }

// Flush implements [Cache].
func (c *RedisCache) Flush(ctx context.Context) error {
	deletions := make(map[*redis.Client]redis.Pipeliner)
	for _, entry := range c.Entries(security.DefaultCapacity) {
		primary, err := c.client.Primary(redisclient.Slot(entry.Nonce))
		if err != nil {
			return err
		}
		if deletions[primary.Client] == nil {
			deletions[primary.Client] = primary.Pipeline()
		}
		deletions[primary.Client].Del(ctx, entry.Nonce)
	}
	for _, pipe := range deletions {
		if _, err := pipe.Exec(ctx); err != nil {
			return err
		}
	}
	return c.own.Flush(ctx)
}

// KeyBytes repeats the paper's measurement: it sets a key of the scheme's length
// to "ok" and asks for its MEMORY USAGE. The transaction that makes the key also
// deletes it, so no other client ever sees it.
func (c *RedisCache) KeyBytes(ctx context.Context) (int64, error) {
	var checksum [32]byte
	rand.Read(checksum[:])
	key := fmt.Sprintf("%s%x", keyPrefix, checksum)
	primary, err := c.client.Primary(redisclient.Slot(key))
	if err != nil {
		return 0, err
	}
	transaction := primary.TxPipeline()
	transaction.Set(ctx, key, "ok", recommendedWindow)
	usage := transaction.MemoryUsage(ctx, key)
	transaction.Del(ctx, key)
	if _, err := transaction.Exec(ctx); err != nil {
		return 0, fmt.Errorf("measuring a key needs SET, MEMORY USAGE and DEL on a primary: %w", err)
	}
	return usage.Val(), nil
}
