package drill

import (
	"context"
	"time"

	"github.com/trustbench/trustbench/security/redisstore"
)

// redisCache is the drills' own corner of a user's Redis.
type redisCache struct {
	nonces *redisstore.Scratch
}

func openRedis(ctx context.Context, url string, dial redisstore.DialFunc) (*redisCache, error) {
	nonces, err := redisstore.OpenScratch(ctx, url, dial)
	return &redisCache{nonces: nonces}, err
}

func (c *redisCache) close() error { return c.nonces.Close() }

// start returns the time for a drill to begin at, by Redis's clock. Under the
// standard scheme it first waits until the store is in service.
func (c *redisCache) start(ctx context.Context, scheme string) (time.Time, error) {
	if scheme == Standard {
		if err := c.nonces.Ready(ctx, window); err != nil {
			return time.Time{}, err
		}
	}
	return c.nonces.Now(ctx)
}
