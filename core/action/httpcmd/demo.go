package httpcmd

import (
	"context"
	"errors"
	"fmt"
	"net"
	"strings"
	"time"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/demo"
	"github.com/trustbench/trustbench/core/demo/bank"
	"github.com/trustbench/trustbench/core/gateway"
	"github.com/trustbench/trustbench/core/view"
)

// Demo changes the embedded server, and tells how it then stands. Whatever is not given stays as it is.
type Demo struct {
	Scheme       demo.Scheme    `placeholder:"NAME" path:"toml" help:"Check requests by this scheme: standard, stripe, slack, standard-webhooks, svix, github, shopify, your own FILE.toml, paper or off."`
	Window       *time.Duration `placeholder:"D" help:"How old a request may be. A webhook scheme has its own window."`
	Redis        string         `xor:"store" secret:"" placeholder:"URL" help:"Keep the cache in this Redis."`
	InMemory     bool           `xor:"store" help:"Keep the cache in memory again."`
	RestartCache bool           `help:"Make the cache forget every request, as a crash would."`
	ResetBank    bool           `help:"Give the accounts their opening balances."`
	Advance      time.Duration  `placeholder:"D" help:"Move the server's clock on by D."`
}

// DemoState is the result of [Demo].
type DemoState struct {
	Scheme   demo.Scheme   `json:"scheme"`
	WindowS  float64       `json:"window_s"`
	InRedis  bool          `json:"in_redis"`
	Balances bank.Balances `json:"balances"`

	asked    Demo
	protocol demo.Protocol
	window   time.Duration
}

// Title implements [action.Action].
func (*Demo) Title() string { return "Setting up the demo bank" }

// Run implements [action.Of]. It returns once the server would admit a new
// request, which takes up to three seconds after its cache has lost its memory.
func (d *Demo) Run(ctx context.Context, env *action.Env) (*DemoState, error) {
	protocol, err := d.protocol(env)
	if err != nil {
		return nil, err
	}
	if err := d.check(env, protocol); err != nil {
		return nil, err
	}
	// The cache moves first, so that a Redis that cannot be reached leaves the server as it was.
	if err := d.moveCache(ctx, env); err != nil {
		return nil, err
	}
	server := env.Server
	if err := d.apply(ctx, server, protocol); err != nil {
		return nil, err
	}
	balances, err := server.Balances()
	if err != nil {
		return nil, err
	}
	window := protocol.Window(server.Window())
	return &DemoState{
		Scheme: protocol.Name.Short(), WindowS: window.Seconds(), InRedis: server.UsesRedis(), Balances: balances,
		asked: *d, protocol: protocol, window: window,
	}, nil
}

// protocol returns what the server is to check.
func (d *Demo) protocol(env *action.Env) (demo.Protocol, error) {
	if d.Scheme == "" {
		return env.Server.Protocol(), nil
	}
	return d.Scheme.Load(env.Files)
}

func (d *Demo) check(env *action.Env, protocol demo.Protocol) error {
	switch {
	case d.Redis != "" && d.InMemory:
		return errors.New("the cache is either in Redis or in memory")
	case d.Redis != "" && env.Sandboxed():
		return fmt.Errorf("cannot use Redis: %w", action.ErrNoSockets)
	case d.Window != nil && protocol.Webhook != nil:
		return fmt.Errorf("the window cannot be set under %s: a webhook scheme's file decides it",
			protocol.Name.Title())
	case d.Window != nil:
		return gateway.CheckWindow(*d.Window)
	}
	return nil
}

func (d *Demo) moveCache(ctx context.Context, env *action.Env) error {
	switch {
	case d.InMemory:
		return env.Server.UseMemory(ctx)
	case d.Redis == "":
		return nil
	}
	err := env.Server.UseRedis(ctx, d.Redis, env.Sockets.Dial)
	if failed, ok := errors.AsType[*net.OpError](err); ok && failed.Op == "dial" {
		return fmt.Errorf("%w; start redis-server, or correct the URL", err)
	}
	return err
}

func (d *Demo) apply(ctx context.Context, server *demo.Server, protocol demo.Protocol) error {
	if err := server.Clock().Advance(d.Advance); err != nil {
		return err
	}
	if d.Scheme != "" {
		if err := server.SetScheme(protocol); err != nil {
			return err
		}
	}
	if d.Window != nil {
		if err := server.SetWindow(ctx, *d.Window); err != nil {
			return err
		}
	}
	if d.ResetBank {
		if err := server.ResetBank(); err != nil {
			return err
		}
	}
	if !d.RestartCache {
		return nil
	}
	if err := server.RestartCache(ctx); err != nil || server.Scheme() != demo.Standard {
		return err
	}
	return server.Ready(ctx)
}

// View implements [action.Result].
func (s *DemoState) View() view.View {
	store := "memory"
	if s.InRedis {
		store = "Redis"
	}
	window := "window " + view.Span(s.window)
	if s.window == 0 {
		window = "no window"
	}
	var sentences []string
	sayIf := func(changed bool, sentence string) {
		if changed {
			sentences = append(sentences, sentence)
		}
	}
	sayIf(s.asked.Scheme != "" || s.asked == Demo{}, whatIsChecked(s.protocol))
	sayIf(s.asked.Window != nil, "A request may now be "+view.Span(s.window)+" old.")
	sayIf(s.asked.Redis != "" || s.asked.InMemory, "The cache is in "+store+".")
	sayIf(s.asked.RestartCache, "The cache has lost its memory.")
	sayIf(s.asked.ResetBank, "The accounts are back at their opening balances.")
	sayIf(s.asked.Advance != 0, "The server's clock has moved on by "+view.Span(s.asked.Advance)+".")
	return view.View{
		Sentence: strings.Join(sentences, " "),
		Basis:    []string{"the demo bank", s.Scheme.Title(), window, "cache in " + store},
		Tables: []view.Table{view.Facts("Accounts",
			view.Fact{Name: "Checking", Value: view.Int(s.Balances.Checking)},
			view.Fact{Name: "Savings", Value: view.Int(s.Balances.Savings)})},
	}
}

func whatIsChecked(protocol demo.Protocol) string {
	if hook := protocol.Webhook; hook != nil {
		memory := "keeps no list of requests"
		if hook.Remember() > 0 {
			memory = "remembers its id for " + view.Span(hook.Remember())
		}
		return "The server checks a signature over " + hook.Over() + ", and " + memory + "."
	}
	switch protocol.Name {
	case demo.Paper:
		return "The server checks the paper's checksum, which covers only a time and a random string."
	case demo.Off:
		return "The server checks nothing, so every copy of a request runs."
	}
	return "The server checks a signature over the whole request, and remembers its nonce."
}
