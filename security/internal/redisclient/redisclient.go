// Package redisclient connects to Redis, for the nonce store and for the paper's cache. Start at [New].
package redisclient

import (
	"context"
	"crypto/tls"
	"errors"
	"net"
	"strings"

	"github.com/redis/go-redis/v9"
	"github.com/redis/go-redis/v9/maintnotifications"
)

type dialFunc = func(ctx context.Context, network, address string) (net.Conn, error)

// New returns a client for a redis://, rediss:// or unix:// URL that
// connects through dial and never sends a command twice.
func New(url string, dial dialFunc) (*redis.Client, error) {
	if dial == nil {
		return nil, errors.New("the Redis store needs a function to dial with")
	}
	options, err := redis.ParseURL(strings.TrimSpace(url))
	if err != nil {
		// The parser's message may repeat the URL, password and all.
		return nil, errors.New("a Redis URL looks like redis://[user:password@]host:6379[/0]")
	}
	options.Dialer = dial
	if options.TLSConfig != nil {
		options.Dialer = withTLS(dial, options.TLSConfig)
	}
	// A batch that is sent twice would find its own nonces and call them replays.
	options.MaxRetries = -1
	options.DialerRetries = 1
	options.ContextTimeoutEnabled = true
	options.Protocol = 2
	options.DisableIdentity = true
	options.MaintNotificationsConfig = &maintnotifications.Config{Mode: maintnotifications.ModeDisabled}
	return redis.NewClient(options), nil
}

// withTLS is needed because go-redis leaves TLS to a dialer that it is given.
func withTLS(dial dialFunc, config *tls.Config) dialFunc {
	return func(ctx context.Context, network, address string) (net.Conn, error) {
		plain, err := dial(ctx, network, address)
		if err != nil {
			return nil, err
		}
		secure := tls.Client(plain, config)
		if err := secure.HandshakeContext(ctx); err != nil {
			plain.Close()
			return nil, err
		}
		return secure, nil
	}
}
