package httpcmd

import (
	"context"
	"fmt"
	"net/netip"
	"strings"
	"time"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/demo"
	"github.com/trustbench/trustbench/core/drill/load"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/internal/mask"
	"github.com/trustbench/trustbench/security"
)

// Load keeps a server busy with freshly signed requests, and measures its answers.
type Load struct {
	URL         string        `arg:"" secret:"" help:"Where to send them. A path alone, such as /ping, goes to the embedded server."`
	Connections int           `default:"16" placeholder:"N" help:"How many clients, each waiting for its answer; by default ${default}."`
	Duration    time.Duration `default:"5s" placeholder:"D" help:"How long to keep it up; by default ${default}."`
	RequestFlags
	Key    string      `placeholder:"ID" help:"The key to sign with. By default, the first of the set."`
	Scheme demo.Scheme `placeholder:"NAME" path:"toml" help:"How to sign, as in http send. By default standard, or what the embedded server checks."`
	Yes    bool        `help:"Do not ask before loading a server beyond this machine."`
}

// Title implements [action.Action].
func (l *Load) Title() string { return "A load test of " + serverName(l.URL) }

// Run implements [action.Of].
func (l *Load) Run(ctx context.Context, env *action.Env) (*LoadReport, error) {
	plan := load.Plan{Connections: l.Connections, Duration: l.Duration}
	if err := plan.Check(); err != nil {
		return nil, err
	}
	pattern, err := l.pattern(ctx, env, l.URL)
	if err != nil {
		return nil, err
	}
	defer pattern.close()
	if l.Scheme != "" {
		if err := pattern.use(l.Scheme); err != nil {
			return nil, err
		}
	}
	key, err := pattern.key(l.Keys, l.Key)
	if err != nil {
		return nil, err
	}
	if err := l.ask(env, pattern); err != nil {
		return nil, err
	}
	if pattern.entry.Draft.ForEmbedded() {
		if err := env.Server.SetScheme(pattern.protocol); err != nil {
			return nil, err
		}
	}
	sign := pattern.signed(key)
	if pattern.knownByDate() { // there are too few dates for a load, so requests share them
		sign = pattern.maker(pattern.protocol.Sign, key)
	}
	// The first signature fetches the server's time, which is no part of the load.
	if _, err := sign(); err != nil {
		return nil, explain(err)
	}
	pattern.close()
	start := time.Now()
	plan.Dial, plan.Roots = pattern.transport.DialContext, pattern.entry.Roots()
	plan.Sign = func() (*security.SignedRequest, error) {
		env.Progress("Sending", min(time.Since(start), l.Duration).Milliseconds(), l.Duration.Milliseconds())
		return sign()
	}
	report, err := load.Run(ctx, plan)
	if err != nil {
		return nil, explain(err)
	}
	report.FirstError = mask.Message(report.FirstError)
	return &LoadReport{
		Connections: l.Connections, Report: *report, server: serverName(l.URL), scheme: pattern.protocol.Name,
	}, nil
}

func (l *Load) ask(env *action.Env, p *pattern) error {
	if l.Yes || p.entry.Draft.ForEmbedded() || isLoopback(p.request.URL.Hostname()) {
		return nil
	}
	question := fmt.Sprintf("This sends %s as fast as %s allow, for %s. It can overwhelm a server. "+
		"Is this one yours to load?",
		p.summary(), view.Count(l.Connections, "connection"), view.Span(l.Duration))
	if !env.Confirm(question) {
		return view.Remedy{Goal: "say that it is yours to load", Flag: "add --yes"}.
			For(fmt.Errorf("nothing was sent: %s is not this machine", p.request.URL.Host))
	}
	return nil
}

// isLoopback looks up no name: what one stands for can change before it is dialled.
func isLoopback(host string) bool {
	address, err := netip.ParseAddr(host)
	return strings.EqualFold(host, "localhost") || err == nil && address.IsLoopback()
}
