// Package redisclient connects to one Redis, to a cluster, or to the primary
// that sentinels name, for the nonce store and for the paper's cache. Start at [Open].
//
// It uses a plain go-redis client for each server. The cluster and failover
// clients of go-redis believe whichever one node or sentinel they asked, so two
// of them can write to two primaries of the same keys, and the cluster client
// sends a command again when it has lost the reply.
package redisclient

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/redis/go-redis/v9"
	"github.com/redis/go-redis/v9/maintnotifications"
)

// Timeout is how long a server may take to answer.
const Timeout = 2 * time.Second

type dialFunc = func(ctx context.Context, network, address string) (net.Conn, error)

// A Client finds the primary for a key. It never sends a command twice, and follows no redirection.
type Client struct {
	*target
	dial  dialFunc
	only  *redis.Client // of a standalone Redis
	watch *watch        // of any other

	mu      sync.Mutex
	servers map[string]*redis.Client // by address; nil once closed
}

// A Primary is the server that holds a slot's keys.
type Primary struct {
	*redis.Client
	// Confirmed is a moment at which the server was the primary, so no client had
	// been given its successor yet. It is zero for a standalone Redis.
	Confirmed time.Time
}

// Open connects through dial. It refuses a server of another mode than the URL's, and gives the URL to use.
func Open(ctx context.Context, url string, dial dialFunc) (*Client, error) {
	if dial == nil {
		return nil, errors.New("the Redis store needs a function to dial with")
	}
	t, err := parse(url)
	if err != nil {
		return nil, err
	}
	c := &Client{target: t, dial: dial, servers: make(map[string]*redis.Client)}
	if err := c.greet(ctx); err != nil {
		return nil, &OpenError{Addr: c.Addr(), Err: err}
	}
	if t.mode == Standalone {
		c.only = c.connect(t.data, t.addrs[0])
		c.servers[t.addrs[0]] = c.only
		return c, nil
	}
	c.watch = startWatch(ctx, c)
	return c, nil
}

// An OpenError says that a URL is well formed, but leads to no Redis that can be used.
type OpenError struct {
	Addr string
	Err  error
}

func (e *OpenError) Error() string { return fmt.Sprintf("cannot use Redis at %s: %v", e.Addr, e.Err) }
func (e *OpenError) Unwrap() error { return e.Err }

// Mode returns the URL's mode, which is also the servers'.
func (c *Client) Mode() Mode { return c.mode }

// Addr returns the URL's addresses.
func (c *Client) Addr() string { return strings.Join(c.addrs, ",") }

// Primary returns the primary of a slot, which matters only in a cluster. It does not wait.
func (c *Client) Primary(slot int) (Primary, error) {
	if c.only != nil {
		return Primary{Client: c.only}, nil
	}
	addr, confirmed, err := c.watch.primary(slot)
	if err != nil {
		return Primary{}, err
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.servers == nil {
		return Primary{}, redis.ErrClosed
	}
	if c.servers[addr] == nil {
		c.servers[addr] = c.connect(c.data, addr)
	}
	return Primary{Client: c.servers[addr], Confirmed: confirmed}, nil
}

// Close ends all connections.
func (c *Client) Close() error {
	if c.watch != nil {
		c.watch.close()
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	var err error
	for _, server := range c.servers {
		err = cmp.Or(err, server.Close())
	}
	c.servers = nil
	return err
}

// greet succeeds if one of the URL's addresses answers, and none has the wrong mode.
func (c *Client) greet(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, Timeout)
	defer cancel()
	failures := make([]error, len(c.addrs))
	var wg sync.WaitGroup
	for i, addr := range c.addrs {
		wg.Go(func() { failures[i] = c.checkMode(ctx, addr) })
	}
	wg.Wait()
	for _, err := range failures {
		if _, wrong := errors.AsType[*modeError](err); wrong {
			return err
		}
	}
	if slices.Contains(failures, nil) {
		return nil
	}
	return failures[0]
}

// A modeError says that a URL has led to a server of another mode.
type modeError struct {
	addr string
	mode Mode
	url  string // the one to use
}

func (e *modeError) Error() string {
	what := map[Mode]string{Standalone: "a standalone Redis", Cluster: "a node of a cluster", Sentinel: "a sentinel"}
	return fmt.Sprintf("%s is %s, so use %s", e.addr, what[e.mode], e.url)
}

func (c *Client) checkMode(ctx context.Context, addr string) error {
	server := c.connect(c.seedOptions(), addr)
	defer server.Close()
	hello := redis.NewMapStringInterfaceCmd(ctx, "hello", 2) // which every ACL allows
	switch err := server.Process(ctx, hello); {
	case c.mode == Standalone && redis.HasErrorPrefix(err, "unknown command"):
		return nil // a proxy, or an old Redis
	case redis.IsAuthError(err) && c.mode == Sentinel:
		return errors.New(
			"it wants another user or password; a sentinel's go in ?sentinel_username= and sentinel_password=")
	case redis.HasErrorPrefix(err, "NOAUTH"):
		return errors.New("it wants a password, which goes before the host, as in redis://user:password@host")
	case err != nil:
		return err
	}
	mode := Mode(fmt.Sprint(hello.Val()["mode"]))
	if mode != Cluster && mode != Sentinel {
		mode = Standalone
	}
	if mode == c.mode {
		return nil
	}
	url := c.urlFor(mode, addr)
	if mode == Sentinel {
		url += "/" + watchedName(ctx, server)
	}
	return &modeError{addr: addr, mode: mode, url: url}
}

// watchedName returns the name of a sentinel's primary if it has one alone and will tell, and else a placeholder.
func watchedName(ctx context.Context, sentinel *redis.Client) string {
	primaries := redis.NewMapStringStringSliceCmd(ctx, "sentinel", "masters")
	if sentinel.Process(ctx, primaries) != nil || len(primaries.Val()) != 1 {
		return "NAME"
	}
	return primaries.Val()[0]["name"]
}

func (c *Client) connect(options redis.Options, addr string) *redis.Client {
	options.Addr = addr
	options.Dialer = c.dial
	if options.TLSConfig != nil {
		options.TLSConfig = options.TLSConfig.Clone()
		options.TLSConfig.ServerName = certifiedName(addr, options.TLSConfig.ServerName)
		options.Dialer = withTLS(c.dial, options.TLSConfig)
	}
	// A batch that is sent twice would find its own nonces and call them replays.
	options.MaxRetries = -1
	options.DialerRetries = 1
	options.ContextTimeoutEnabled = true
	options.Protocol = 2
	options.DisableIdentity = true
	options.MaintNotificationsConfig = &maintnotifications.Config{Mode: maintnotifications.ModeDisabled}
	return redis.NewClient(&options)
}

// certifiedName returns what the certificate of the server at addr must be for. Nodes
// announce IP addresses by default, and then share a certificate for the URL's host name.
func certifiedName(addr, urlHost string) string {
	host, _, _ := net.SplitHostPort(addr)
	if net.ParseIP(host) != nil && net.ParseIP(urlHost) == nil {
		return urlHost
	}
	return host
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
