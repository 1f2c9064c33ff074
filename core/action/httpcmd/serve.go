package httpcmd

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/demo"
	"github.com/trustbench/trustbench/core/demo/bank"
	"github.com/trustbench/trustbench/core/gateway"
	"github.com/trustbench/trustbench/core/gateway/metrics"
	"github.com/trustbench/trustbench/scheduling"
	"github.com/trustbench/trustbench/security"
	"github.com/trustbench/trustbench/security/paper"
	"github.com/trustbench/trustbench/security/redisstore"
	"github.com/trustbench/trustbench/security/webhook"
)

// Serve guards the demo bank, or the user's own service, until it is told to stop.
// SIGHUP makes it read its keys, rules and certificate again.
type Serve struct {
	Listen    string        `default:"127.0.0.1:8080" placeholder:"ADDR" help:"Where to listen; by default ${default}. Port 0 picks a free one."`
	Metrics   string        `placeholder:"ADDR" help:"Serve Prometheus metrics at /metrics on this address. A bare port means loopback."`
	PublicURL []string      `name:"public-url" sep:"none" placeholder:"URL" help:"A URL that clients sign for. Repeat it for more. By default, the listen address."`
	Keys      string        `placeholder:"FILE" path:"keys" help:"A JSON Web Key Set. By default, the workspace's own."`
	Redis     string        `secret:"" placeholder:"URL" help:"Keep nonces in this Redis, to share them between servers."`
	Window    time.Duration `default:"10s" help:"How old a request may be."`
	Scheme    demo.Scheme   `default:"standard" placeholder:"NAME" path:"toml" help:"As in http send. All but standard let replays through, so they guard only the demo bank, on loopback."`

	Upstream        string        `secret:"" placeholder:"URL" help:"Guard this service, such as http://127.0.0.1:3000, in place of the demo bank."`
	UpstreamCACert  string        `name:"upstream-cacert" placeholder:"FILE" path:"in" help:"Trust these PEM certificates for an https upstream, in place of the system's."`
	UpstreamTimeout time.Duration `default:"1m" help:"How long the upstream may take to begin a reply, or be silent within one; 0 means no limit."`
	TLSCert         string        `name:"tls-cert" placeholder:"FILE" path:"in" help:"Serve HTTPS with this PEM certificate chain."`
	TLSKey          string        `name:"tls-key" placeholder:"FILE" path:"in" help:"The certificate's PEM private key."`
	ClientTimeout   time.Duration `default:"1m" help:"How long a client may take to send a request, or to take the next part of a reply."`
	SlowReaders     int           `default:"256" help:"How many clients may read their replies slowly at once; beyond that a stalled one is cut off, or a new request refused."`
	Drain           time.Duration `default:"90s" help:"How long requests may take to finish once the server is told to stop."`

	Rules    string            `placeholder:"FILE" path:"in" help:"The rules that give each request its level. Without them all are equal."`
	Workers  int               `default:"64" help:"How many requests may run at once."`
	Capacity int               `default:"1000" help:"How many may wait; 0 means no limit."`
	Timeout  time.Duration     `default:"5s" help:"How long one may wait; 0 means no limit."`
	Policy   scheduling.Policy `enum:"fifo,strict,paper,adaptive" default:"adaptive" help:"Who is served next: one of ${enum}."`
}

// Title implements [action.Action].
func (*Serve) Title() string { return "The gateway" }

// Run implements [action.Of]. The end of ctx is the request to stop, and no error.
func (s *Serve) Run(ctx context.Context, env *action.Env) (action.Result, error) {
	hangUps, undo := catchHangUps()
	defer undo()
	err := (&serving{s, hangUps}).serve(ctx, env)
	if ctx.Err() != nil && errors.Is(err, ctx.Err()) {
		err = nil
	}
	return nil, err
}

// serving is one run of [Serve].
type serving struct {
	*Serve
	hangUps <-chan os.Signal
}

func (s *serving) serve(ctx context.Context, env *action.Env) error {
	switch {
	case env.Sandboxed():
		return fmt.Errorf("serve: %w", action.ErrNoSockets)
	case !strings.Contains(s.Listen, ":"):
		return errors.New("--listen takes a host and a port, such as 127.0.0.1:8080")
	}
	if err := gateway.CheckWindow(s.Window); err != nil {
		return fmt.Errorf("--window: %w", err)
	}
	server, err := s.server(env)
	if err != nil {
		return err
	}
	protocol, err := s.Scheme.Load(env.Files)
	if err != nil {
		return err
	}
	if protocol.Name != demo.Standard {
		return s.serveUnsafe(ctx, env, server, protocol)
	}
	return s.serveStandard(ctx, env, server)
}

func (s *serving) serveStandard(ctx context.Context, env *action.Env, server gateway.Config) error {
	keys, err := s.keys(env)
	if err != nil {
		return err
	}
	config := security.Config{Keys: keys, PublicURLs: s.PublicURL, Window: s.Window, Now: env.Now}
	if s.Redis == "" {
		// Not even a key made just now lets it start at once: a reload may bring in older ones.
		config.Store = security.NewMemoryStore(security.MemoryOptions{Now: env.Now})
	} else {
		var store *redisstore.Store
		err := keepTrying(ctx, func(ctx context.Context) (err error) {
			store, err = redisstore.Open(ctx, s.Redis, env.Sockets.Dial)
			return err
		})
		if err != nil {
			return err
		}
		defer store.Close()
		config.Store = store
	}
	server.Store = &gateway.LoggedStore{NonceStore: config.Store}
	config.Store = server.Store
	guard, err := security.NewGuard(config)
	if err != nil {
		return err
	}
	server.Guard = guard
	return s.listen(ctx, env, server, guard.Ready)
}

// serveUnsafe refuses the flags that would suggest a protection which the scheme lacks.
func (s *serving) serveUnsafe(
	ctx context.Context, env *action.Env, server gateway.Config, protocol demo.Protocol,
) (err error) {
	switch {
	case len(s.PublicURL) > 0:
		return fmt.Errorf("--scheme %s is for loopback only, so it takes no --public-url", s.Scheme)
	case s.Upstream != "":
		return fmt.Errorf("--scheme %s lets replays through, so it takes no --upstream", s.Scheme)
	case s.Keys != "" && protocol.Webhook == nil:
		return fmt.Errorf("--scheme %s checks no key, so it takes no --keys", s.Scheme)
	case s.Redis != "" && s.Scheme == demo.Off:
		return errors.New("--scheme off remembers nothing, so it takes no --redis")
	case s.Window != security.DefaultWindow && protocol.Webhook != nil:
		return fmt.Errorf("--scheme %s decides how old a request may be, so it takes no --window", s.Scheme)
	}
	config := security.Config{Window: s.Window, Now: env.Now}
	if protocol.Webhook != nil {
		if config.Keys, err = secretsFor(env, s.Keys, protocol.Webhook); err != nil {
			return err
		}
	}
	cache := paper.NewMemoryCache(env.Now)
	if s.Redis != "" {
		shared, err := paper.OpenRedis(ctx, s.Redis, env.Sockets.Dial, env.Now)
		if err != nil {
			return err
		}
		defer shared.Close()
		cache = shared
	}
	guard, err := protocol.NewGuard(config, demo.Memory{Checksums: cache, IDs: demo.NewIDs(cache)})
	if err != nil {
		return err
	}
	server.Guard = guard
	return s.listen(ctx, env, server, func(context.Context) error { return nil })
}

// secretsFor refuses a set that has no key for a webhook scheme.
func secretsFor(env *action.Env, file string, hook *webhook.Scheme) (*security.KeySet, error) {
	keys, err := loadKeys(env, file)
	if err != nil {
		return nil, err
	}
	err = errors.New("it holds no usable key")
	for _, key := range keys.Keys() {
		if err = hook.CheckKey(key); err == nil {
			return keys, nil
		}
	}
	return nil, fmt.Errorf("%s: %w", keysPath(env, file), err)
}

// keys refuses a set under which no request could pass.
func (s *Serve) keys(env *action.Env) (*security.KeySet, error) {
	keys, err := loadKeys(env, s.Keys)
	if err != nil {
		return nil, err
	}
	switch use, name := security.UseOf(keys), keysPath(env, s.Keys); {
	case len(use.Known) > 0:
		return keys, nil
	case len(use.TooShort) > 0:
		return nil, fmt.Errorf("%s: it holds no usable key, since the standard scheme takes no secret "+
			"of under 32 bytes, such as %q; add one with http keygen", name, use.TooShort[0])
	default:
		return nil, fmt.Errorf("%s: it holds no usable key; add one with http keygen", name)
	}
}

// listen tells the URL once awaitGuard has returned, and serves until ctx ends.
func (s *serving) listen(
	ctx context.Context, env *action.Env, config gateway.Config, awaitGuard func(context.Context) error,
) (err error) {
	if config.Upstream == nil {
		accounts, failure := bank.Open("", env.Now)
		if failure != nil {
			return failure
		}
		defer func() { err = errors.Join(err, accounts.Close()) }()
		config.Handler = accounts
	}
	listener, err := env.Sockets.Listen(ctx, "tcp", s.Listen)
	if err != nil {
		return fmt.Errorf("%w; choose another address with --listen", err)
	}
	if s.Metrics != "" {
		if config.Metrics, err = env.Sockets.Listen(ctx, "tcp", metrics.Address(s.Metrics)); err != nil {
			return errors.Join(fmt.Errorf("%w; choose another address with --metrics", err), listener.Close())
		}
	}
	server, err := gateway.Start(listener, config)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, server.Close()) }()
	if err := keepTrying(ctx, awaitGuard); err != nil {
		return err
	}
	ready := struct {
		URL     string `json:"url"`
		Metrics string `json:"metrics,omitempty"`
	}{server.URL(), server.MetricsURL()}
	_ = json.NewEncoder(env.Out).Encode(ready) // if its reader has gone, the clients are still served
	for {
		select {
		case <-s.hangUps:
			server.Reload(s.files(env))
		case <-ctx.Done():
			return nil
		case <-server.Stopped():
			return nil
		}
	}
}
